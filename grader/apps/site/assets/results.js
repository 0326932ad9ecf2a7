// The results' pane: the receipt, the queue, the score and the report; and a run on the student's input.

import { momentInWords } from "./clock.js";
import { fileAtFault, restore, showFinding } from "./code.js";
import { tellOf } from "./dialog.js";
import { byId, control, element, fill, icon, markup, note, prose, showOnly, tag } from "./dom.js";
import { filesOf } from "./drafts.js";
import { handIn, run } from "./jobs.js";
import { activityOf, isOurFault, isScored, scoreOf } from "./outcome.js";
import { markTab, onTab } from "./tabs.js";
import { withheldNote } from "./terms.js";
import { outOf, say, sizeInWords, verdictInWords } from "./words.js";
import { work } from "./work.js";

/** @typedef {import("./work.js").Job} Job */

/**
 * @param {Job} job
 * @param {string} id
 */
function activityLine(job, id) {
  return activityOf(job) && element("p.activity", { id }, icon("busy"), activityOf(job));
}

/** @param {Job} job */
function errorOf({ kind, receipt, error, isInDoubt }) {
  if (!error) return null;
  const isHandIn = kind === "attempt" && !receipt;
  return element(
    `div.callout.${isInDoubt ? "warn" : "bad"}.error`,
    {},
    isHandIn && element("h2", {}, isInDoubt ? say("web.no_receipt") : say("web.not_handed_in")),
    element("p", {}, ...prose(isInDoubt ? say("web.in_doubt") : error)),
    isInDoubt && element("button", { id: "send-again", onclick: handIn }, say("web.send_again")),
  );
}

/** @param {Job} job */
function receiptOf({ receipt, progress, isFresh }) {
  if (!receipt) return null;
  const { number, id } = receipt;
  const files = progress?.files?.map(({ name }) => name);
  const heading =
    isFresh && !receipt.repeated
      ? say("web.handed_in", { number })
      : say("web.attempt", { number });
  return element(
    "div",
    { id: "receipt", "data-id": id },
    element("h2", {}, heading),
    element(
      "p.aside",
      {},
      ...[
        momentInWords(receipt.time),
        say("web.receipt", { id: String(id) }),
        files && say("text", { text: files }),
      ].map((text) => text && element("span", {}, text)),
    ),
  );
}

/** @param {Job} job */
function headOf(job) {
  const known = scoreOf(job);
  const isRight = job.progress?.results?.every(
    ({ status, verdict }) => verdict === "AC" || (status === "missing" && job.kind === "run"),
  );
  const tone = isRight ? "good" : known?.score ? "warn" : "bad";
  const runHead =
    job.kind === "run" &&
    !job.error &&
    element(
      "div",
      {},
      element("h2", {}, say("web.public_cases")),
      element("p.aside", {}, say("web.spends_none")),
    );
  return element(
    "div.head",
    {},
    known && element(`p.${tone}`, { id: "score" }, outOf(known.score, known.most)),
    receiptOf(job),
    runHead,
    activityLine(job, "activity"),
  );
}

/** @param {Group} group */
function groupTag({ exercise, name, verdict, score, max_score }) {
  const [tone, mark] = { AC: ["good", "check"], SKIP: ["", "fresh"] }[verdict] ?? ["bad", "cross"];
  const label = work.exercises.length > 1 ? `${exercise}/${name}` : name;
  return element(
    "li",
    {},
    tag(
      tone,
      icon(mark),
      label,
      element("span", {}, verdict === "AC" ? outOf(score, max_score) : verdictInWords(verdict)),
    ),
  );
}

/**
 * A score alone does not show that it took the place of a better one.
 * @param {Job} job
 */
function setbackOf(job) {
  const { attempts, counts, state } = work.assignment;
  const shown = attempts.find(({ id }) => id === job.receipt?.id);
  if (counts !== "latest" || !shown?.counts || !isScored(shown) || isOurFault(job)) return null;
  // Before penalties, since the better one would be just as late if it were handed in again.
  const best = attempts.reduce(
    (one, other) => ((other.raw_score ?? 0) > (one.raw_score ?? 0) ? other : one),
    shown,
  );
  if (best === shown) return null;
  const onclick = () => work.filesOf(best.id).then(restore, tellOf);
  const label = say("web.restore_attempt", { number: best.number });
  return element(
    "p.callout.warn",
    { id: "setback" },
    say("web.setback", { number: best.number, score: outOf(best.score ?? 0, best.max_score) }),
    state !== "closed" && element("button", { id: "restore-best", onclick }, label),
  );
}

/** @param {Job} job */
function notesOf(job) {
  const { receipt, progress } = job;

  const { days_late: count = 0, penalty = 0 } = progress ?? {};
  const notes = [
    receipt?.repeated && say("web.repeated"),
    count > 0 && penalty > 0 && say("web.penalty", { count, penalty }),
    receipt && isScored(progress) && withheldNote(work.assignment),
    ...(progress?.notes ?? []),
  ];
  return [
    // The exercise's own report says so too, but may be far down.
    receipt &&
      isOurFault(job) &&
      work.exercises.length > 1 &&
      element("p.callout.warn", { id: "our-fault" }, say("web.our_fault")),
    isOurFault(job) && progress?.spent === false && note(say("web.our_fault_is_free")),
    setbackOf(job),
    ...notes.map((text) => note(text)),
  ];
}

/**
 * The ways on from a result: to the line at fault, and to a run on the input that shows it.
 * @param {Result} result
 */
function leadsOf(result) {
  const exercise = work.exercises.find(({ id }) => id === result.exercise);
  if (!exercise) return null;
  const canShow = (/** @type {Finding} */ finding) => {
    const graded = fileAtFault(exercise, finding);
    return (
      graded &&
      (work.tests?.kind === "attempt" || filesOf(exercise).some(({ text }) => text === graded.text))
    );
  };
  const lines = (result.findings ?? [])
    .filter(canShow)
    .slice(0, 3)
    .map((finding, i) => {
      const onclick = () => showFinding(exercise, finding, true);
      return element(
        "button.show-line",
        { id: `show-line-${exercise.id}-${i}`, onclick },
        icon("code"),
        say("web.show_line", { file: finding.file, line: String(finding.line) }),
      );
    });
  const input = result.counterexample?.input || result.findings?.find((one) => one.input)?.input;
  const onclick = () => {
    work.change({ exercise });
    control("input").value = input ?? "";
    run(true);
    byId("run-input").focus();
  };
  const tryIt =
    input &&
    exercise.takes_input &&
    element(
      "button.try-input",
      { id: `try-input-${exercise.id}`, value: input, onclick },
      icon("play"),
      say("web.try_input"),
    );
  return element("div.leads", {}, ...lines, tryIt);
}

/**
 * @param {Job | null} job
 * @param {boolean} hasLeads
 */
function reportsOf(job, hasLeads) {
  const isOpen = (/** @type {{exercise: string}} */ report) =>
    Number(report.exercise === work.exercise.id);
  const reports = [...(job?.progress?.reports ?? [])].sort(
    (one, other) => isOpen(other) - isOpen(one),
  );
  return reports.map(({ exercise, title, html }) => {
    const result = job?.progress?.results?.find((one) => one.exercise === exercise);
    const body = markup(html);
    // The pane is short, so the cause goes before the table of points.
    body.append(...body.querySelectorAll(":scope > .groups, :scope > .groups + .aside"));
    return element(
      "section",
      {},
      work.exercises.length > 1 && element("h3.exercise", {}, title),
      hasLeads && result && leadsOf(result),
      body,
    );
  });
}

/**
 * @param {Output} output
 * @param {string | undefined} input
 */
function outputOf({ verdict, outcome, stdout, stderr, cut, cpu_ms, memory_kib }, input) {
  const example = work.tests?.progress?.results?.find(
    ({ exercise }) => exercise === work.exercise.id,
  )?.counterexample;
  const expected = example && example.input === input && example.expected;
  const figure = (
    /** @type {string} */ id,
    /** @type {string} */ label,
    /** @type {string} */ text,
  ) =>
    element(
      "figure",
      {},
      element("figcaption", {}, label),
      element("pre", { id, tabindex: 0 }, text || element("small", {}, say("label.nothing"))),
    );
  return [
    element(
      verdict === "AC" ? "p.outcome" : "p.outcome.bad",
      {},
      element("b", {}, ...prose(outcome)),
      element(
        "small",
        {},
        say("web.usage", { time: cpu_ms, memory: sizeInWords(1024 * memory_kib) }),
      ),
    ),
    element(
      "div.pair",
      {},
      expected && figure("expected", say("page.expected"), expected),
      figure("stdout", say("page.actual"), stdout),
    ),
    stderr && figure("stderr", say("page.stderr"), stderr),
    cut && element("p.aside", {}, say("web.output_cut")),
  ];
}

function emptyState() {
  const modifier = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
  const line = (/** @type {string} */ text, /** @type {string[]} */ ...keys) =>
    element(
      "li",
      {},
      element("span", {}, text),
      element("span.keys", {}, ...keys.map((key) => element("kbd", {}, key))),
    );
  return element(
    "ul.shortcuts",
    {},
    line(say("web.about_run"), modifier, "Enter"),
    line(say("web.about_hand_in"), modifier, "Shift", "Enter"),
    line(say("web.about_leaving"), "Esc", "Tab"),
  );
}

/** @type {Job | null} */
let drawn = null;

export function drawResults() {
  const { tests, ownRun, exercise } = work;
  const output = exercise.takes_input ? work.output : "tests";
  markTab("outputs", output);
  showOnly({
    "tab-input": exercise.takes_input,
    tests: output === "tests",
    own: output === "input",
  });
  byId("tests").dataset.state = tests?.error
    ? "error"
    : (tests?.progress?.state ?? (tests ? "sending" : ""));
  if (tests !== drawn) byId("tests").scrollTop = 0;
  drawn = tests;
  const groups = isScored(tests?.progress) ? [] : (tests?.progress?.groups ?? []);
  fill(
    "summary",
    ...(tests
      ? [
          headOf(tests),
          errorOf(tests),
          element("ul", { id: "groups" }, ...groups.map(groupTag)),
          ...notesOf(tests),
        ]
      : [emptyState()]),
  );
  fill("report", ...reportsOf(tests, true));
  const printed = ownRun?.progress?.output;
  fill(
    "output",
    ...(ownRun
      ? [activityLine(ownRun, "own-activity"), errorOf(ownRun)]
      : [element("p.aside", {}, say("web.about_input"))]),
    ...(printed ? outputOf(printed, ownRun.input) : reportsOf(ownRun, false)),
  );
}

onTab("outputs", (output) => work.change({ output }));
