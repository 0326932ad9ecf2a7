// The list of a student's attempts, or their team's, and the rules that say which one counts.

import { deadlineInWords, momentInWords } from "./clock.js";
import { restore } from "./code.js";
import { compare } from "./comparison.js";
import { tellOf } from "./dialog.js";
import { byId, element, fill, icon, note, tag } from "./dom.js";
import { showAttempt } from "./jobs.js";
import { reveal } from "./layout.js";
import { isScored } from "./outcome.js";
import { attemptsLeft, withheldNote } from "./terms.js";

import { outOf, say } from "./words.js";
import { work } from "./work.js";

/** @param {Assignment} assignment */
function rulesOf(assignment) {
  const { counts, team, attempts_left: left, next_attempt_at: next } = assignment;
  const isBest = counts === "best";
  return [
    `${isBest ? say("web.best_counts") : say("web.latest_counts")} ${attemptsLeft(assignment)} ${left && next ? say("web.next_frees", { when: deadlineInWords(next) }) : ""}`,
    team && say("web.team", { team: team.name, members: team.members }),
    withheldNote(assignment),
  ].map((text) => note(text));
}

/**
 * @param {Attempt} attempt
 * @param {number} index
 */
function rowOf(attempt, index) {
  const { id, number, score, days_late: count } = attempt;
  const name = say("web.attempt", { number });
  const button = (
    /** @type {string} */ kind,
    /** @type {string} */ label,
    /** @type {() => void} */ onclick,
  ) =>
    element(
      "button.quiet",
      { id: `${kind}-${number}`, onclick, "aria-describedby": `name-${number}` },
      label,
    );
  const showReport = () => {
    showAttempt(attempt);
    work.change({ output: "tests" });
    reveal("results");
    byId("tests").focus();
  };
  const showFiles = () => {
    showAttempt(attempt);
    work.change({ showsAttempt: true });
    reveal("code");
  };
  const hasScore = isScored(attempt) && score !== null;
  const lack = isScored(attempt) ? say("web.no_score") : say("web.grading");
  return element(
    work.tests?.receipt?.id === id ? "li.shown" : "li",
    { id: `attempt-${number}`, "data-id": id },
    element(
      "div.about",
      {},
      element("h3", { id: `name-${number}` }, name),
      attempt.counts && tag("good", say("web.counts")),
      count > 0 && tag("warn", say("web.days_late", { count })),
      !attempt.spent && isScored(attempt) && tag("", say("web.not_spent")),
    ),
    element(
      hasScore ? "b.points" : "small.points",
      {},
      hasScore ? outOf(score, attempt.max_score) : lack,
    ),
    element(
      "p.aside",
      {},
      work.assignment.team || !attempt.own
        ? say("web.time_by", { when: momentInWords(attempt.time), name: attempt.by })
        : momentInWords(attempt.time),
    ),
    element(
      "div.tools",
      {},
      button("report", say("web.report"), showReport),
      button("files", say("web.files"), showFiles),
      index > 0 && button("changes", say("web.changes"), () => compare(index - 1, index)),
      button("restore", say("web.restore_short"), () => work.filesOf(id).then(restore, tellOf)),
    ),
  );
}

export function drawAttempts() {
  const { assignment, pane } = work;
  if (pane !== "attempts") return;
  const rows = assignment.attempts.map(rowOf).reverse();
  fill("attempt-rules", ...rulesOf(assignment));
  fill(
    "attempts",
    ...rows,
    !rows.length && element("li.empty", {}, icon("upload"), say("web.no_attempts")),
  );
}
