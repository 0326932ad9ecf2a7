// Running and handing in, and following each until it is done.
import { follow, pathOf, post, Refusal } from "./api.js";
import { showFinding } from "./code.js";
import { choose, tellOf } from "./dialog.js";
import { announce, control } from "./dom.js";
import { asSent, awaitReceipt, exercisesToHandIn } from "./drafts.js";
import { reveal } from "./layout.js";
import { isOurFault, isScored, statusOf } from "./outcome.js";
import { mayReplaceNewer, placed } from "./slips.js";
import { lateWarning } from "./terms.js";
import { readUpload } from "./upload.js";
import { say } from "./words.js";
import { work } from "./work.js";

/** @typedef {import("./work.js").Job} Job */
/** @typedef {import("./work.js").Work} Work */

let lastRun = new AbortController();
/** The names of the assignments that are being handed in. */
const beingSent = new Set();

/** @param {GradedFile[]} edited What to send, unless files were chosen instead. */
async function filesToSend(edited) {
  if (work.source === "editor")
    return edited.map(({ name, text }) => ({ name, body: new Blob([text]) }));
  if (!work.upload.files.length) throw new Error(say("web.choose_first"));
  return readUpload();
}

/**
 * @param {Work} owner
 * @param {Job} job
 * @param {Partial<Job>} changes
 * @param {string} before What a screen reader was last told.
 */
function update(owner, job, changes, before = statusOf(job)) {
  const hadFindings = firstFinding(job);
  const isNews =
    job.isFresh || job.kind === "run" || (job.progress && job.progress.state !== "done");
  Object.assign(job, changes);
  if (job.endHold && !job.error && !isScored(job.progress)) return;
  if (job.endHold) requestAnimationFrame(() => setTimeout(() => job.endHold?.()));
  if (owner.signal.aborted || (job !== owner.tests && job !== owner.ownRun)) return;
  owner.change({});

  if (isNews && statusOf(job) !== before) announce(statusOf(job));
  const found = firstFinding(job);
  if (!isNews || hadFindings || !found || job !== owner.tests) return;
  announce(`${statusOf(job)} ${found.finding.message}`);
  showFinding(found.exercise, found.finding, false);
}

/**
 * Most scores come within a moment, and sooner if the page does nothing meanwhile. So a new job's
 * steps are not drawn until that has passed.
 * @param {Work} owner
 * @param {Job} job
 * @returns {Promise<void>} For all else that can wait until then, or until its outcome is on show.
 */
function hold(owner, job) {
  return new Promise((resolve) => {
    job.endHold = () => {
      delete job.endHold;
      if (!job.error && !isScored(job.progress)) update(owner, job, {}, "");
      resolve();
    };
    setTimeout(() => job.endHold?.(), 400);
  });
}

/** @param {Job} job */
function firstFinding(job) {
  const all = work.exercises.flatMap((exercise) => {
    const result = job.progress?.results?.find((one) => one.exercise === exercise.id);
    return (job.files ? (result?.findings ?? []) : []).map((finding) => ({ exercise, finding }));
  });
  return all.find(({ exercise }) => exercise === work.exercise) ?? all.at(0);
}

/**
 * @param {Attempt} listed
 * @param {Progress} progress
 */
function agree(listed, progress) {
  return (
    isScored(listed) && listed.score === progress.score && listed.max_score === progress.max_score
  );
}

/**
 * It is followed up to its score even if something else is shown meanwhile, for the list of attempts.
 * @param {Work} owner
 * @param {Job} job
 * @param {string} id
 * @param {Promise<void>} held
 */
async function followAttempt(owner, job, id, held = Promise.resolve()) {
  const report = (/** @type {Progress} */ progress) => {
    update(owner, job, { progress });
    const listed = owner.assignment.attempts.find((attempt) => attempt.id === id);
    if (!job.endHold && isScored(progress) && !(listed && agree(listed, progress))) owner.refresh();
  };
  // After our own fault, the server grades it again.
  const wantsMore = () =>
    !isScored(job.progress) ||
    (job === owner.tests && (job.progress?.state !== "done" || isOurFault(job)));
  await Promise.all([
    follow(pathOf("attempts", id), owner.signal, report, wantsMore),
    held.then(() => owner.filesOf(id)).then((files) => update(owner, job, { files })),
  ]).catch((error) => update(owner, job, { error: error.message }));
}

/** @param {Attempt} attempt */
export function showAttempt(attempt) {
  /** @type {Job} */
  const job = { kind: "attempt", receipt: attempt };
  work.change({ tests: job });
  followAttempt(work, job, attempt.id);
}

/**
 * Shows an attempt that came from elsewhere, and a score that a regrade or hidden results changed.
 * @param {boolean} hasNewAttempt
 */
export function catchUpWithAttempts(hasNewAttempt) {
  const { tests, assignment, showsAttempt } = work;
  const shown = assignment.attempts.find(({ id }) => id === tests?.receipt?.id);
  const last = assignment.attempts.at(-1);
  if (last && hasNewAttempt && shown !== last && (shown || !tests) && !showsAttempt)
    showAttempt(last);
  else if (shown && tests?.progress?.state === "done" && !agree(shown, tests.progress))
    showAttempt(shown);
}

/** @param {boolean} onOwnInput Or else on the public cases. */
export async function run(onOwnInput) {
  const owner = work;
  const isEdited = owner.source === "editor";
  const edited = asSent(owner.exercise);
  /** @type {Record<string, string | Blob>} */
  const fields = isEdited || onOwnInput ? { exercise: owner.exercise.id } : {};
  // As text, a form would end its lines with CR LF.
  if (onOwnInput) fields.input = new Blob([control("input").value]);
  /** @type {Job} */
  const job = { kind: "run", input: control("input").value, files: isEdited ? edited : undefined };
  // The server drops a student's waiting run for their next.
  lastRun.abort();
  lastRun = new AbortController();
  const { signal } = lastRun;
  owner.change(
    onOwnInput
      ? { ownRun: job, output: "input" }
      : { tests: job, output: "tests", showsAttempt: false },
  );
  reveal("results");
  hold(owner, job);
  try {
    const files = await filesToSend(edited);
    const start = async () => {
      const { id } = await post(
        pathOf("assignments", owner.assignment.name, "runs"),
        files,
        fields,
      );
      const report = (/** @type {Progress} */ progress) => update(owner, job, { progress });
      await follow(pathOf("runs", id), signal, report, () => job.progress?.state !== "done");
    };
    // A restart forgets its runs.
    await start().catch((error) => (error.status === 404 ? start() : Promise.reject(error)));
  } catch (error) {
    if (signal.aborted && isScored(job.progress))
      update(owner, job, { progress: { ...job.progress, state: "done" } });
    else
      update(owner, job, {
        error: signal.aborted ? say("web.run_replaced") : /** @type {Error} */ (error).message,
      });
  }
}

/**
 * @param {Work} owner
 * @param {SentFile[]} files
 * @returns {Promise<Receipt | null>} Null if they would rather not risk their grade.
 */
async function send(owner, files) {
  const path = pathOf("assignments", owner.assignment.name, "attempts");
  try {
    return await post(path, files, {});
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 409) throw error;
    await owner.refresh();

    const sentences = [lateWarning(owner.assignment), say("web.late_about")];
    // They may have another assignment open by now.
    if (owner.signal.aborted) sentences.unshift(owner.assignment.title);
    const answer = await choose(say("web.late_title"), sentences, { yes: say("web.hand_in_late") });
    return answer ? post(path, files, { confirm: "yes" }) : null;
  }
}

export async function handIn() {
  const [owner, former] = [work, work.tests];
  if (beingSent.has(owner.assignment.name)) return;
  beingSent.add(owner.assignment.name);
  const exercises = owner.source === "editor" ? exercisesToHandIn() : [];
  const noteReceipt = awaitReceipt(exercises);
  /** @type {Job} */
  const job = { kind: "attempt", isFresh: true };
  owner.change({ tests: job, output: "tests", showsAttempt: false });
  reveal("results");
  const held = hold(owner, job);
  try {
    const files = await filesToSend(exercises.flatMap(asSent));
    if (!files.length) throw new Error(say("web.only_starter"));
    const meant = exercises.length
      ? (await mayReplaceNewer(owner, exercises)) && files
      : await placed(owner, files);
    const receipt = meant && (await send(owner, meant));
    if (!receipt) return owner.change({ tests: former });
    noteReceipt(receipt);
    owner.tests = job;
    update(owner, job, { receipt });
    followAttempt(owner, job, receipt.id, held);
  } catch (error) {
    const isInDoubt = error instanceof Refusal && error.status === 0;
    owner.tests = job;
    update(owner, job, { error: /** @type {Error} */ (error).message, isInDoubt });
    // They have gone to another page, and may believe that it is in.
    if (owner.signal.aborted) tellOf(new Error(statusOf(job)));
  } finally {
    beingSent.delete(owner.assignment.name);
  }
  await held;
  owner.refresh();
}

addEventListener("beforeunload", (event) => beingSent.size && event.preventDefault());
