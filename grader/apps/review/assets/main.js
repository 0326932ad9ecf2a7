// Loading, saving and the commands.

/** @param {Student} student */
function takeStudent(student) {
  if (student.key !== state.student?.key) byId("work").scrollTop = 0;
  state.student = student;
  drawWork();
  drawResults();
  drawMarks();
  drawRubric();
  pointAt(student.key);
  sessionStorage.setItem("student", student.key);
}

function hasUnsavedText() {
  return hasUnsavedComment() || [...cells.values()].some((cell) => cell.isTyped);
}

function requireAllSaved() {
  if (hasUnsavedText())
    throw new Error("Something that you typed is not saved. In its box, press Enter or Esc.");
}

/** A box that was clicked while a move was under way is for the student who is still shown. */
function requireNoBoxInUse() {
  requireAllSaved();
  if (editor || byId("cells").contains(document.activeElement))
    throw new Error("The page stayed with this student, since you went into one of their boxes.");
}

/** @param {string} key */
async function openStudent(key) {
  const student = await ask("/student", { key });
  if (key !== state.student.key) requireNoBoxInUse();
  show("error", "");
  byId("saved").textContent = "";
  takeStudent(student);
}

/** @param {() => string | undefined} findKey */
function goTo(findKey) {
  inTurn(async () => {
    await finishComment();
    const key = findKey();
    if (key !== undefined) return openStudent(key);
    steps.failures += 1; // The keys that wait were meant for that student.
    steps.lastFailure = new Error("There is no other such student in this list.");
    show("saved", steps.lastFailure.message);
  });
}

/** @param {Record<string, any>} answer To a request for the state, with the class. */
function takeClass(answer) {
  const { title, parts, rows, mistakes, replaced, replaced_stamp } = answer.class;
  Object.assign(state, answer.rubric, {
    parts,
    mistakes,
    replacedStamp: replaced_stamp,
    rows: new Map(rows.map((row) => [row.key, row])),
  });
  byId("title").textContent = title;
  document.title = `${title}: marking`;
  byId("replaced").hidden = replaced === 0;
  byId("replaced-text").textContent =
    `In ${counted(replaced, "cell")}, the marks file no longer has what this page saved. ` +
    "A spreadsheet may have saved an old copy. “Needs attention” lists the students.";
  drawList();
}

/** Takes in what another tab, a spreadsheet or a new grading has changed. It never moves on. */
async function catchUp() {
  const answer = await ask("/state", { version: state.version });
  show("problem", answer.problem);
  if (!answer.class) return;
  takeClass(answer);
  const first = list.order.find((key) => isUnmarked(state.rows.get(key))) || list.order[0];
  const earlier = sessionStorage.getItem("student");
  const key = state.student?.key ?? (state.rows.has(earlier) ? earlier : first);
  takeStudent(state.rows.has(key) ? await ask("/student", { key }) : state.student);
  state.version = answer.version;
}

/**
 * @param {Record<string, any>} change
 * @throws {Refusal}
 */
async function save(change) {
  show("saved", "Saving…");
  let answer;
  try {
    answer = await ask("/change", {}, change);
  } catch (error) {
    show("saved", "Not saved");
    await catchUp().catch(() => {});
    throw Object.assign(error, { message: `Not saved: ${error.message}` });
  }
  const refused = [...cells.values()].find((cell) => cell.refusal && cell.column !== change.column);
  show("error", refused?.refusal ?? "");
  show("saved", "Saved");
  noteOwnChange(change, answer.number);
  if (answer.previous_version !== state.version || !byId("replaced").hidden || !answer.student) {
    await catchUp();
    return answer;
  }
  Object.assign(state, answer.rubric, { version: answer.version });
  for (const row of answer.rows) {
    state.rows.set(row.key, row);
    drawRow(row.key);
  }
  drawProgress();
  takeStudent(answer.student);
  return answer;
}

/** @param {Record<string, any>} change */
function saveForStudent(change) {
  const { key, work, grading } = shownCode;
  return save({ student: key, work, grading, team: isForTeam(), ...change });
}

/** The server leaves out what is hidden, so all is asked for anew. */
function toggleNames() {
  inTurn(async () => {
    await finishComment();
    state.hidesNames = !state.hidesNames;
    try {
      const student = await ask("/student", { key: state.student.key });
      const answer = await ask("/state", {});
      requireNoBoxInUse();
      byId("search").value = "";
      show("error", "");
      show("problem", answer.problem);
      takeClass(answer);
      takeStudent(student);
      state.version = null;
    } catch (error) {
      state.hidesNames = !state.hidesNames;
      throw error;
    }
    byId("hide-names").checked = state.hidesNames;
    sessionStorage.setItem("hides-names", state.hidesNames ? "yes" : "");
  });
}

function fillAndGoOn() {
  const seen = isCaughtUp() ? { work: shownCode.work } : {};
  inTurn(() => saveForStudent({ action: "fill", ...seen }));
  goTo(() => neighbour(1, isUnmarked));
}

function firstBlankMark() {
  const boxes = state.parts.map((part) => cells.get(part.id).box);
  return boxes.find((box) => !box.value) ?? boxes[0] ?? cells.get("adjust").box;
}

const commands = {
  j: () => goTo(() => neighbour(1, () => true)),
  k: () => goTo(() => neighbour(-1, () => true)),
  n: () => goTo(() => neighbour(1, isUnmarked)),
  f: fillAndGoOn,
  u: () => retrace("undo"),
  U: () => retrace("redo"),
  h: toggleNames,
  m: () => focusInTurn(() => typeInto(firstBlankMark())),
  c: () => focusInTurn(() => typeInto(cells.get("comment").box)),
  a: () => focusInTurn(addItem),
  "/": () => typeInto(byId("search")),
  "?": () => byId("keys").showModal(),
};
const buttonKeys = {
  next: "j",
  previous: "k",
  "next-unmarked": "n",
  fill: "f",
  undo: "u",
  redo: "U",
  help: "?",
};
for (const [id, key] of Object.entries(buttonKeys))
  byId(id).addEventListener("click", commands[key]);

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (takesText(target)) return isEscape(event) && target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
  if (isTypedAhead(event) || !state.student || key.length > 1) return;
  const place = itemKeys.indexOf(key);
  // A key that is held down may leaf through the class, but must not mark it. Nor may Caps Lock.
  const isAccident = (event.repeat && !"jk".includes(key)) || (key === "U" && !event.shiftKey);
  if (isAccident || (place < 0 && !commands[key])) return;
  // What follows a refusal is most likely the mark again, so it goes into its box.
  const refused = refusedCell();
  if (refused) {
    typeInto(refused.box);
    if ("mc".includes(key)) event.preventDefault();
    return;
  }
  event.preventDefault();
  if (place >= 0) toggleItem(place);
  else commands[key]();
});

byId("search").addEventListener("input", filterList);
byId("search").addEventListener("keydown", (event) => {
  if (!isEnter(event) || list.shown.length === 0) return;
  const key = list.shown[0];
  byId("search").value = "";
  byId("search").blur();
  filterList();
  goTo(() => key);
});
byId("filter").addEventListener("change", filterList);
onChoice(byId("filter"), () => {
  byId("filter").blur();
  goTo(() => list.shown[0]);
});
byId("whole-team").checked = !sessionStorage.getItem("marks-apart");
byId("whole-team").addEventListener("change", ({ target }) => {
  sessionStorage.setItem("marks-apart", target.checked ? "" : "yes");
});
byId("hide-names").checked = state.hidesNames;
byId("hide-names").addEventListener("click", (event) => {
  event.preventDefault(); // It shows what the page does, once it does.
  toggleNames();
});
for (const [id, restore] of [
  ["restore-all", true],
  ["keep-all", false],
]) {
  byId(id).addEventListener("click", () => {
    const seen = state.replacedStamp;
    inTurn(() => save({ action: "settle_all", restore, seen }));
  });
}
addEventListener("beforeunload", (event) => {
  if (byId("saved").textContent === "Saving…" || hasUnsavedText()) event.preventDefault();
});

function catchUpQuietly() {
  if (steps.waiting > 0) return;
  steps.isPolling = true;
  inTurn(async () => {
    await catchUp().catch((error) => show("problem", error.message));
    steps.isPolling = false;
  });
}
catchUpQuietly();
setInterval(catchUpQuietly, 1500);
