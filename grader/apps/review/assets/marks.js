// The boxes for the marks, the total, and what needs a decision about this student.

/**
 * A box, and what its text was typed against.
 * @typedef {object} Cell
 * @property {string} column
 * @property {HTMLElement} node
 * @property {HTMLInputElement | HTMLTextAreaElement} box
 * @property {string} seen What the cell held when the marker came to the box.
 * @property {string} work The files that were on the screen then.
 * @property {boolean} isTyped Whether it holds text that is not saved.
 * @property {string} refusal Why it was not, if it was sent.
 * @property {{typed: string, found: string} | null} conflict
 */

/** @type {Map<string, Cell>} */
const cells = new Map();

/** @param {Cell} cell */
function showSaved(cell) {
  const seen = state.student.cells[cell.column] ?? "";
  if (cell.box.value !== seen) cell.box.value = seen;
  cell.box.classList.remove("unsaved");
  Object.assign(cell, { seen, work: shownCode.work, isTyped: false, refusal: "", conflict: null });
}

function refusedCell() {
  return [...cells.values()].find((cell) => cell.refusal);
}

function isForTeam() {
  return byId("whole-team").checked && !byId("team").hidden;
}

/**
 * Somebody else's value is replaced only by sending the very text again that met it.
 * @param {Cell} cell
 * @param {string} typed
 */
async function saveCell(cell, typed) {
  if (!cell.isTyped) return;
  const { column, work, conflict } = cell;
  const seen = conflict?.typed === typed ? conflict.found : cell.seen;
  const team = column !== "adjust" && isForTeam();
  try {
    await saveForStudent({ action: "cell", column, seen, typed, team, work });
  } catch (error) {
    if (typeof error.cell === "string") cell.conflict = { typed, found: error.cell };
    cell.work = shownCode.work;
    cell.refusal = error.message;
    cell.box.classList.add("unsaved");
    throw error;
  }
  if (cell.box.value === typed) showSaved(cell);
  else cell.seen = state.student.cells[column];
}

/**
 * The box keeps the focus until its text is saved.
 * @param {Cell} cell
 */
function saveAndLeave(cell) {
  const typed = cell.box.value;
  holdingKeys(async () => {
    await saveCell(cell, typed).catch((error) => {
      if (document.activeElement === cell.box) typeInto(cell.box);
      throw error;
    });
    cell.box.blur();
  });
}

/**
 * The same for Tab, which unlike Enter never replaces somebody else's value. What follows a Tab
 * without a pause was meant for the next box, and must not go into this one.
 * @param {Cell} cell
 * @param {boolean} goesBack
 */
function saveAndTab(cell, goesBack) {
  const typed = cell.box.value;
  holdingKeys(async () => {
    cell.conflict = null;
    await saveCell(cell, typed).catch((error) => {
      if (document.activeElement === cell.box) typeInto(cell.box);
      dropKeysUntilPause();
      throw error;
    });
    if (document.activeElement === cell.box) tabFrom(cell.box, goesBack);
  });
}

/**
 * @param {string} column
 * @returns {Cell}
 */
function newCell(column) {
  const isComment = column === "comment";
  const box = isComment
    ? element("textarea", { rows: 2, placeholder: "A comment for the student ( c )" })
    : element("input", { autocomplete: "off" });
  const node = isComment
    ? element("div", { className: "wide" }, box)
    : element("label", {}, `${column} `, box, element("span", {}));
  if (isComment) box.setAttribute("aria-label", "A comment for the student");
  box.dataset.column = column;
  const cell = {
    column,
    node,
    box,
    seen: "",
    work: "",
    isTyped: false,
    refusal: "",
    conflict: null,
  };
  box.addEventListener("input", () => {
    cell.isTyped = true;
  });
  // A box stays active while another window is in front, and its text may be half typed. After a
  // refusal only a key saves, since a click elsewhere must not replace somebody's mark.
  box.addEventListener("blur", () => {
    if (document.activeElement === box || cell.refusal) return;
    const typed = box.value;
    if (cell.isTyped) inTurn(() => saveCell(cell, typed));
    else showSaved(cell);
  });
  box.addEventListener("keydown", (event) => {
    if (isEscape(event)) {
      showSaved(cell);
      show("error", "");
      byId("saved").textContent = "";
    } else if (isEnter(event)) {
      event.preventDefault();
      saveAndLeave(cell);
    } else if (event.key === "Tab" && cell.isTyped) {
      event.preventDefault();
      saveAndTab(cell, event.shiftKey);
    }
  });
  return cell;
}

/** A box that is in use stays where it is and as it is, whatever the server says meanwhile. */
function drawCells() {
  const columns = [...state.parts.map((part) => part.id), "adjust", "comment"];
  const isInUse = (cell) => cell.isTyped || cell.box === document.activeElement;
  for (const cell of cells.values()) {
    if (columns.includes(cell.column) || isInUse(cell)) continue;
    cell.node.remove();
    cells.delete(cell.column);
  }
  columns.forEach((column, index) => {
    if (!cells.has(column)) {
      cells.set(column, newCell(column));
      byId("cells").insertBefore(cells.get(column).node, byId("cells").children[index] ?? null);
    }
    const cell = cells.get(column);
    if (state.parts[index]) cell.node.lastChild.textContent = ` / ${state.parts[index].max}`;
    if (!isInUse(cell)) showSaved(cell);
  });
  byId("fill").hidden = state.parts.length === 0;
}

/**
 * @param {string} text
 * @param {...[label: string, change: () => object]} choices
 */
function notice(text, ...choices) {
  const buttons = choices.map(([name, change]) => {
    const onclick = () => {
      const asked = change();
      inTurn(() => saveForStudent(asked));
    };
    return element("button", { name, onclick }, name);
  });
  const tools = element("p", { className: "tools", hidden: buttons.length === 0 }, ...buttons);
  return element("div", { className: "callout warn" }, element("p", {}, text), tools);
}

function drawNotices() {
  const student = state.student;
  const notices = student.attention.map((line) => notice(line));
  if (!state.rows.has(student.key))
    notices.push(notice("A new grading no longer has this student, so nothing here is saved."));
  if (shownCode.isOutdated) {
    notices.push(notice("There is a new grading, which shows once this comment is closed."));
  } else if (student.has_new_files) {
    const text = "These files came after the marking, and the earlier marks still count.";
    const confirm = () => ({ action: "confirm", student: state.student.key, work: shownCode.work });
    notices.push(notice(text, ["The marks hold for these files", confirm]));
  }
  if (student.replaced.length > 0) {
    const quoted = (value) => (value ? `“${value}”` : "nothing");
    const sentences = student.replaced.map(
      (cell) =>
        `This page saved ${quoted(cell.saved)} for ${cell.column}, but the marks file now has ${quoted(cell.in_file)}.`,
    );
    const settle = (restore) => () => {
      return { action: "settle", restore, team: false, seen: state.student.replaced_stamp };
    };
    notices.push(
      notice(sentences.join(" "), ["Restore", settle(true)], ["Keep the file's", settle(false)]),
    );
  }
  if (student.teammates.apart > 0) {
    const who = counted(student.teammates.apart, "teammate");
    notices.push(
      notice(`Other files count for ${who}, so nothing that you give here goes to them.`),
    );
  }
  if (student.is_overridden)
    notices.push(notice("An override sets this total, whatever the marks."));
  if (student.status === "missing") notices.push(notice("Without a program, marks give no score."));
  redraw("notices", notices);
}

function drawMarks() {
  const student = state.student;
  drawCells();
  const late = `${counted(student.days_late, "day")} late`;
  const about = [
    state.hidesNames || student.name === student.key ? "" : student.key,
    state.hidesNames ? "" : student.team,
    student.days_late > 0 ? late + (student.penalty === "0" ? "" : `, −${student.penalty}`) : "",
  ];
  byId("name").textContent = student.name || student.key;
  byId("about").textContent = about.filter(Boolean).join(" · ");
  byId("total").textContent =
    student.score === null
      ? student.status.replace("_", " ")
      : `${student.score} / ${student.max_score}`;
  byId("team").hidden = student.teammates.sharing === 0;
  byId("preview").href = addressOf("/feedback", { key: student.key });
  byId("preview").hidden = state.hidesNames;
  byId("left-out").hidden = !state.hidesNames;
  drawNotices();
}
