// What the page knows, and how it talks to the server. The scripts of this folder run as one.
"use strict";

const token = new URLSearchParams(location.search).get("token");
const state = {
  version: null,
  parts: [],
  rows: new Map(),
  mistakes: [],
  items: [],
  changes: [],
  ownChanges: new Set(),
  lastChangeAtStart: 0,
  student: null,
};

function byId(id) {
  return document.getElementById(id);
}

// Strings become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

function addressOf(path, query) {
  return `${path}?${new URLSearchParams({ ...query, token })}`;
}

async function ask(path, query, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(addressOf(path, query), options).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("The server does not answer. Run grader review, and open its new address.");
  }
  const answer = await response.json().catch(() => ({ error: "The request is too large." }));
  if (!response.ok) throw new Error(answer.error.replace(/`/g, ""));
  return answer;
}

// Keys can come faster than answers, so steps run in turn. After a failure, those that were waiting
// are dropped: they were meant for a page on which it had succeeded.
const steps = { last: Promise.resolve(), waiting: 0, failures: 0 };

function inTurn(step) {
  const failures = steps.failures;
  steps.waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  steps.last = steps.last
    .then(() => failures === steps.failures && step())
    .catch((error) => {
      steps.failures += 1;
      show("error", error.message);
    })
    .then(() => {
      steps.waiting -= 1;
      if (steps.waiting === 0) document.body.removeAttribute("aria-busy");
    });
}

// Without case and accents, so that "jose" finds "José".
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

function hidesNames() {
  return byId("hide-names").checked;
}

// Students put their names in comments and in the names of files.
function masked(text) {
  if (!hidesNames()) return text;
  const { key, name, team } = state.student;
  const members = [...state.rows.values()].filter((row) => team && row.team === team);
  const words = [key, name, team, ...members.map((row) => `${row.key} ${row.name}`)]
    .join(" ")
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word.length > 1);
  if (words.length === 0) return text;
  const pattern = `(?<![a-z0-9])(${words.join("|")})(?![a-z0-9])`;
  return text.replace(new RegExp(pattern, "giu"), "•••");
}
