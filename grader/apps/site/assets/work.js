// The open assignment: what the page knows of it, and what the student is looking at.
import { get, pathOf } from "./api.js";
import { setClock, wakeAt } from "./clock.js";

/**
 * A run or an attempt that the page shows.
 * @typedef {object} Job
 * @property {"run" | "attempt"} kind
 * @property {Receipt} [receipt] An attempt's, once the server has it.
 * @property {boolean} [isFresh] Whether it was handed in from this page.
 * @property {() => void} [endHold] Only while its steps are not drawn.
 * @property {string} [input] What stood in the input's field when a run began.
 * @property {Progress} [progress]
 * @property {GradedFile[]} [files] The text that its findings are about.
 * @property {string} [error]
 * @property {boolean} [isInDoubt] Whether it may have arrived in spite of the error.
 */

/** @typedef {{name: string, file: File}} ChosenFile */

/**
 * When the penalty may next rise: the grace may or may not move each day's start.
 * @param {Assignment} assignment
 */
function lateDaysOf({ due, late, days_late_now: days }) {
  if (!due || !late) return [];
  return [0, late.grace_seconds].map((grace) =>
    new Date(Date.parse(due) + (days * 86400 + grace) * 1000).toISOString(),
  );
}

export class Work {
  /**
   * @param {Assignment} assignment
   * @param {Exercise[]} exercises
   * @param {AbortSignal} signal Ends all its requests when the student leaves.
   */
  constructor(assignment, exercises, signal) {
    this.assignment = assignment;
    this.exercises = exercises;
    this.signal = signal;
    this.exercise = exercises[0];
    this.pane = "statement";
    /** What is run and handed in: "editor" or "upload". */
    this.source = "editor";
    this.showsAttempt = false;
    this.fileName = "";
    this.output = "tests";
    /** @type {{files: ChosenFile[], skipped: string[], error: string}} */
    this.upload = { files: [], skipped: [], error: "" };
    /** @type {{number: number, files: GradedFile[]}} */
    this.latest = { number: 0, files: [] };
    /** @type {Job | null} */
    this.tests = null;
    /** @type {Job | null} */
    this.ownRun = null;
    /** @type {Map<string, Promise<GradedFile[]>>} */
    this.graded = new Map();
    /** How often the assignment was asked for again, and which of those answers it now is. */
    this.refreshes = 0;
    this.turn = 0;
    /** @type {(hasNewAttempt: boolean) => void} */
    this.onRefresh = () => {};
  }

  /** @param {string} id An attempt's. */
  filesOf(id) {
    const { signal } = this;
    const files =
      this.graded.get(id) ??
      get(pathOf("attempts", id, "files"), { signal }).then((answer) => answer.files);
    this.graded.set(id, files);
    files.catch(() => this.graded.delete(id));
    return files;
  }

  /** @param {Assignment} assignment */
  async takeIn(assignment, turn = 0) {
    setClock(assignment.now);
    const last = assignment.attempts.at(-1);
    // Without them, the student can still hand in.
    const files = last ? await this.filesOf(last.id).catch(() => []) : [];
    if (turn < this.turn) return;
    Object.assign(this, { assignment, turn, latest: { number: last?.number ?? 0, files } });
    const { opens, due, closes, next_attempt_at, hidden_until } = assignment;
    wakeAt([opens, due, closes, next_attempt_at, hidden_until, ...lateDaysOf(assignment)], () =>
      this.refresh(),
    );
  }

  /** Asks again for what time, the grader and a team can change. If that fails, the last stays. */
  async refresh() {
    const [signal, { number }, turn] = [this.signal, this.latest, ++this.refreshes];
    await get(pathOf("assignments", this.assignment.name), { signal })
      .then((assignment) => this.takeIn(assignment, turn))
      .catch(() => {});
    this.change({});
    // An answer from before the score would pass for a regrade.
    if (!signal.aborted && turn === this.refreshes) this.onRefresh(this.latest.number > number);
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    Object.assign(this, changes);
    if (!this.signal.aborted) dispatchEvent(new Event("work"));
  }
}

/** @type {Work} Set before any of the workspace is shown. */
export let work;

/** @param {Work} opened */
export function setWork(opened) {
  work = opened;
}

export function isWorking() {
  return work !== undefined && !work.signal.aborted;
}
