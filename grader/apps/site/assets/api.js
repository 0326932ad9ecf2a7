// Talking to the server. A question is asked until it is answered, and a change is sent just once.
import { saveAs, showOnly } from "./dom.js";
import { say } from "./words.js";

export const access = { token: "", onRefused() {} };

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no answer came, so that nobody knows whether the request did.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {...string} segments */
export function pathOf(...segments) {
  return `api/${segments.map(encodeURIComponent).join("/")}`;
}

/** @param {Response} response */
const textOf = (response) => response.text();

/**
 * @typedef {{body?: FormData, headers?: Record<string, string>, signal?: AbortSignal,
 *   token?: string}} Options
 * @param {string} path
 * @param {Options} options
 * @param {(response: Response) => Promise<any>} read
 */
async function request(path, { body, headers, signal, token = access.token }, read = textOf) {
  // A connection can die without a word, as when a laptop changes networks.
  const limit = new AbortController();
  const stop = () => limit.abort();
  const timer = setTimeout(stop, body ? 180e3 : 40e3);
  signal?.addEventListener("abort", stop);
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body,
      headers: { ...headers, Authorization: `Bearer ${token}` },
      cache: "no-store",
      signal: limit.signal,
    });
    const { status } = response;
    if (status < 400)
      return { status, etag: response.headers.get("ETag"), body: await read(response) };
    if (status === 401 && token === access.token) access.onRefused();
    // A proxy's refusal is not JSON.
    const { error } = await response.json().catch(() => ({}));
    if (error || status < 500) throw new Refusal(error ?? say("web.refused", { status }), status);
  } catch (error) {
    if (error instanceof Refusal) throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
  throw new Refusal(say("web.no_answer"), 0);
}

/**
 * @param {string} path
 * @param {Options} options
 */
async function insist(path, options) {
  for (let pause = 250; ; pause = Math.min(2 * pause, 4000)) {
    options.signal?.throwIfAborted();
    try {
      return await request(path, options).finally(() => showOnly({ offline: false }));
    } catch (error) {
      const { status } = /** @type {Refusal} */ (error);
      if (![0, 429, 503].includes(status)) throw error;
      options.signal?.throwIfAborted();
      showOnly({ offline: status === 0 });
    }
    // At random, so that a whole class does not come back at once after a restart.
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

/**
 * @param {string} path
 * @param {Options} options
 */
export async function get(path, options = {}) {
  return JSON.parse((await insist(path, options)).body);
}

/**
 * @param {string} path
 * @param {SentFile[]} files
 * @param {Record<string, string | Blob>} fields
 * @returns {Promise<Receipt>}
 */
export async function post(path, files, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const file of files) body.append("file", file.body, file.name);
  return JSON.parse((await request(path, { body })).body);
}

/**
 * Reports each step of a run or an attempt as soon as the server has taken it.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} report
 * @param {() => boolean} wantsMore
 */
export async function follow(path, signal, report, wantsMore) {
  /** @type {Record<string, string>} */
  let headers = {};
  do {
    const { status, etag, body } = await insist(path, { headers, signal });
    if (status === 304) continue;
    report(JSON.parse(body));
    headers = { "If-None-Match": etag ?? "", Prefer: "wait=20" };
  } while (wantsMore());
}

/**
 * A link could not carry the token.
 * @param {string} assignment
 * @param {string} file
 */
export async function download(assignment, file) {
  const { body } = await request(pathOf("assignments", assignment, file), {}, (one) => one.blob());
  saveAs(`${assignment}-${file}`, body);
}
