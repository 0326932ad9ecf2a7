// Loading, saving and the keys.
function takeStudent(student, redrawsCode) {
  const old = state.student;
  const isAnother = !old || old.key !== student.key;
  const hasSameWork =
    !isAnother && JSON.stringify(old.exercises) === JSON.stringify(student.exercises);
  state.student = student;
  if (!hasSameWork || redrawsCode) {
    const editor = isAnother ? null : document.querySelector(".editor");
    drawCode();
    drawResults();
    if (editor) byId("earlier-notes").append(editor);
  }
  if (isAnother) byId("work").scrollTop = 0;
  drawNotes();
  drawMarks(isAnother);
  drawRubric();
  pointAt(student.key);
  sessionStorage.setItem("student", student.key);
}

function hasUnsavedText() {
  return hasUnsavedComment() || [...cellBoxes.values()].some(isEdited);
}

async function openStudent(key) {
  if (key === undefined) {
    byId("saved").textContent = "There is no other such student in this list.";
    return;
  }
  const student = await ask("/student", { key });
  if (state.student && key !== state.student.key && hasUnsavedText()) {
    throw new Error("Something that you typed is not saved. In its box, press Enter or Esc.");
  }
  show("error", "");
  byId("saved").textContent = "";
  takeStudent(student);
}

// Takes in what another tab, a spreadsheet or a new grading has changed.
async function catchUp() {
  const answer = await ask("/state", { version: state.version });
  show("problem", answer.problem);
  if (!answer.class) return;
  const { title, parts, rows, mistakes, replaced } = answer.class;
  const hasNewParts = cellBoxes.size === 0 || JSON.stringify(parts) !== JSON.stringify(state.parts);
  Object.assign(state, answer.rubric, {
    parts,
    mistakes,
    rows: new Map(rows.map((row) => [row.key, row])),
  });
  if (state.version === null) state.lastChangeAtStart = state.changes[0]?.number ?? 0;
  byId("title").textContent = title;
  document.title = `${title}: marking`;
  byId("replaced").hidden = replaced === 0;
  byId("replaced-text").textContent =
    `In ${replaced} cell${replaced === 1 ? "" : "s"}, the marks file no longer has what this page ` +
    "saved. A spreadsheet may have saved an old copy. “Needs attention” lists the students.";
  if (hasNewParts) {
    drawCellBoxes();
    drawItemColumns();
  }
  drawList();
  const wanted = state.student ? state.student.key : sessionStorage.getItem("student");
  const first = list.order.find((key) => isUnmarked(state.rows.get(key))) || list.order[0];
  takeStudent(await ask("/student", { key: state.rows.has(wanted) ? wanted : first }));
  state.version = answer.version;
}

async function save(change) {
  byId("saved").textContent = "Saving…";
  const { key, work } = state.student;
  let answer;
  try {
    answer = await ask("/change", {}, { student: key, work, ...change });
  } catch (error) {
    byId("saved").textContent = "Not saved";
    await catchUp().catch(() => {});
    throw new Error(`Not saved: ${error.message}`);
  }
  show("error", "");
  byId("saved").textContent = "Saved";
  state.ownChanges.add(answer.number);
  if (
    answer.previous_version !== state.version ||
    !byId("replaced").hidden ||
    change.action === "undo"
  ) {
    return catchUp();
  }
  Object.assign(state, answer.rubric, { version: answer.version });
  for (const row of answer.rows) {
    state.rows.set(row.key, row);
    drawRow(row.key);
  }
  drawProgress();
  takeStudent(answer.student);
}

function saveForStudent(change) {
  return save({ team: byId("whole-team").checked, ...change });
}

function move(direction, isWanted) {
  saveOpenComment();
  inTurn(() => openStudent(neighbour(direction, isWanted)));
}

function openFirstShown() {
  saveOpenComment();
  inTurn(() => openStudent(list.shown[0]));
}

function redrawNames() {
  sessionStorage.setItem("hides-names", hidesNames() ? "yes" : "");
  byId("search").value = "";
  saveOpenComment();
  inTurn(() => {
    drawList();
    takeStudent(state.student, true);
  });
}

function fillAndGoOn() {
  inTurn(() => saveForStudent({ action: "fill" }));
  move(1, isUnmarked);
}

function typeInto(box) {
  box.focus();
  if (box.tagName === "INPUT") box.select();
}

let heldKeys = null;

// A key that a script sends types nothing by itself.
function replay({ key, shiftKey }) {
  const target = document.activeElement;
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(event) || !target.setRangeText) return;
  if (key === "Backspace") target.value = target.value.slice(0, -1);
  if ([...key].length > 1) return;
  target.setRangeText(key, target.selectionStart, target.selectionEnd, "end");
}

// While a move is under way, the boxes are still the last student's. What is typed meanwhile is
// held back, or its letters would run as commands.
function typeIntoCell(findBox) {
  if (steps.waiting === 0) return typeInto(findBox());
  const failures = steps.failures;
  heldKeys = [];
  steps.last.then(() => {
    const keys = heldKeys;
    heldKeys = null;
    typeInto(findBox());
    if (failures === steps.failures) keys.forEach(replay);
  });
}

function firstBlankMark() {
  const boxes = [...cellBoxes.values()];
  return boxes.slice(0, state.parts.length).find((box) => !box.value) || boxes[0];
}

const commands = {
  j: () => move(1, () => true),
  k: () => move(-1, () => true),
  n: () => move(1, isUnmarked),
  f: fillAndGoOn,
  u: () => undo(changeToUndo),
  h: () => byId("hide-names").click(),
  m: () => typeIntoCell(firstBlankMark),
  c: () => typeIntoCell(() => cellBoxes.get("comment")),
  a: () => typeInto(byId("item-text")),
  "/": () => typeInto(byId("search")),
  "?": () => byId("keys").showModal(),
};
const buttonKeys = {
  next: "j",
  previous: "k",
  "next-unmarked": "n",
  fill: "f",
  undo: "u",
  help: "?",
};
for (const [id, key] of Object.entries(buttonKeys))
  byId(id).addEventListener("click", commands[key]);

addEventListener("keydown", (event) => {
  if (heldKeys && !event.ctrlKey && !event.metaKey) {
    heldKeys.push(event);
    return event.preventDefault();
  }
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (isTyping && event.key === "Escape") event.target.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
  const place = event.key.length === 1 ? itemKeys.indexOf(event.key) : -1;
  // A key that is held down may leaf through the class, but must not mark it.
  if (!state.student || (event.repeat && !"jk".includes(event.key))) return;
  if (place >= 0) toggleItem(() => state.items[place]);
  else if (commands[event.key]) commands[event.key]();
  else return;
  event.preventDefault();
});

byId("search").addEventListener("input", filterList);
byId("search").addEventListener("keydown", (event) => {
  if (!isEnter(event) || list.shown.length === 0) return;
  const key = list.shown[0];
  byId("search").value = "";
  byId("search").blur();
  filterList();
  saveOpenComment();
  inTurn(() => openStudent(key));
});
byId("filter").addEventListener("change", () => {
  byId("filter").blur();
  filterList();
  openFirstShown();
});
byId("hide-names").checked = Boolean(sessionStorage.getItem("hides-names"));
byId("hide-names").addEventListener("change", redrawNames);
for (const [id, restore] of [
  ["restore-all", true],
  ["keep-all", false],
]) {
  byId(id).addEventListener("click", () => inTurn(() => save({ action: "settle_all", restore })));
}
addEventListener("beforeunload", (event) => {
  if (byId("saved").textContent === "Saving…" || hasUnsavedText()) event.preventDefault();
});

function catchUpQuietly() {
  if (steps.waiting === 0) inTurn(() => catchUp().catch((error) => show("problem", error.message)));
}
catchUpQuietly();
setInterval(catchUpQuietly, 1500);
