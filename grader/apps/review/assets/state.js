// What the page knows, and how it talks to the server. The scripts of this folder run as one.
"use strict";

/**
 * The shapes are those of review/page_data.cpp.
 * @typedef {{exercise: string, file: string, number: number, text?: string}} Line
 * @typedef {{id: number, place: number, column: string, text: string, points: string,
 *   holders: number}} Item
 * @typedef {{number: number, what: string, student: string, is_undone: boolean}} Change
 * @typedef {{kind: "student" | "part" | "exercise", name: string, texts: string}} Ownerless
 * @typedef {Record<string, any>} Row One student in the list.
 * @typedef {Record<string, any>} Student A row, with the code, the results and the marks.
 * @typedef {Error & {status?: number, cell?: string | null}} Refusal
 */

const token = new URLSearchParams(location.search).get("token");
const state = {
  /** @type {number | null} */
  version: null,
  hidesNames: Boolean(sessionStorage.getItem("hides-names")),
  /** @type {{id: string, max: string}[]} */
  parts: [],
  /** @type {Map<string, Row>} */
  rows: new Map(),
  mistakes: [],
  replacedStamp: 0,
  /** @type {Item[]} */
  items: [],
  deleted: [],
  /** @type {Ownerless[]} */
  ownerless: [],
  /** @type {Change[]} */
  changes: [],
  /** @type {Student | null} */
  student: null,
};

/** @param {string} id */
function byId(id) {
  return document.getElementById(id);
}

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {string} text An empty one hides the element.
 */
function show(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/**
 * Replaces an element's children if they would differ. A button's `name` carries the focus over.
 * @param {string} id
 * @param {HTMLElement[]} nodes
 */
function redraw(id, nodes) {
  const parent = byId(id);
  if (parent.innerHTML === nodes.map((node) => node.outerHTML).join("")) return;
  const focused = parent.contains(document.activeElement) && document.activeElement.name;
  parent.replaceChildren(...nodes);
  if (focused) parent.querySelector(`[name="${focused}"]`)?.focus({ preventScroll: true });
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} path
 * @param {object} query
 */
function addressOf(path, query) {
  const names = state.hidesNames ? "hidden" : "shown";
  return `${path}?${new URLSearchParams({ ...query, names, token })}`;
}

/**
 * @param {string} path
 * @param {object} query
 * @param {object} [body]
 * @throws {Refusal}
 */
async function ask(path, query, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(addressOf(path, query), options).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("The server does not answer. Run grader review, and open its new address.");
  }
  const answer = await response.json().catch(() => ({ error: "The request is too large." }));
  if (response.ok) return answer;
  const refusal = new Error(answer.error.replace(/`/g, ""));
  throw Object.assign(refusal, { status: response.status, cell: answer.cell });
}

const steps = {
  last: Promise.resolve(),
  waiting: 0,
  isPolling: false,
  failures: 0,
  /** @type {Refusal | null} */
  lastFailure: null,
};

/**
 * Keys can come faster than answers, so steps run in turn. After a failure, those that were waiting
 * are dropped: they were meant for a page on which it had succeeded.
 * @param {() => unknown} step
 */
function inTurn(step) {
  const failures = steps.failures;
  steps.waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  steps.last = steps.last
    .then(() => (failures === steps.failures ? step() : ignoreKeysTypedAhead()))
    .catch((error) => {
      steps.failures += 1;
      steps.lastFailure = error;
      show("error", error.message);
    })
    .then(() => {
      steps.waiting -= 1;
      if (steps.waiting === 0) document.body.removeAttribute("aria-busy");
    });
}

/** Whether the page shows all that the marker has asked for. */
function isCaughtUp() {
  return steps.waiting === Number(steps.isPolling);
}
