// The boxes for the marks, the total, and what needs a decision about this student.
const cellBoxes = new Map();

function isEnter(event) {
  return event.key === "Enter" && !event.shiftKey && !event.isComposing;
}

function isEdited(box) {
  return box.value !== box.dataset.seen;
}

function saveCell(column, box) {
  const typed = box.value;
  const key = state.student.key;
  inTurn(async () => {
    if (state.student.key !== key) throw new Error("Not saved: another student is now open.");
    if (typed === box.dataset.seen) return;
    const team = column !== "adjust" && byId("whole-team").checked;
    try {
      await saveForStudent({ action: "cell", column, seen: box.dataset.seen, typed, team });
    } catch (error) {
      // The error has said what the cell now holds, so a second save replaces it knowingly.
      box.dataset.seen = state.student.cells[column];
      box.classList.add("unsaved");
      throw error;
    }
    if (box.value === typed) box.value = state.student.cells[column];
    box.dataset.seen = state.student.cells[column];
    box.classList.remove("unsaved");
  });
}

function cellBox(column, box) {
  box.dataset.column = column;
  box.dataset.seen = "";
  // After a refusal, only Enter saves: a click elsewhere must not replace somebody's mark.
  box.addEventListener("blur", () => {
    if (isEdited(box) && !box.classList.contains("unsaved")) saveCell(column, box);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      box.value = box.dataset.seen = state.student.cells[column];
      show("error", "");
    } else if (!isEnter(event)) {
      return;
    }
    event.preventDefault();
    box.classList.remove("unsaved");
    box.blur();
  });
  cellBoxes.set(column, box);
  return box;
}

function drawCellBoxes() {
  cellBoxes.clear();
  const input = (column) => cellBox(column, element("input", { autocomplete: "off" }));
  const comment = element("textarea", { rows: 2, placeholder: "A comment for the student ( c )" });
  comment.setAttribute("aria-label", "A comment for the student");
  byId("cells").replaceChildren(
    ...state.parts.map((part) =>
      element("label", {}, `${part.id} `, input(part.id), ` / ${part.max}`),
    ),
    element("label", {}, "adjust ", input("adjust")),
    element("div", { className: "wide" }, cellBox("comment", comment)),
  );
  byId("fill").hidden = state.parts.length === 0;
}

function notice(text, ...choices) {
  const buttons = choices.map(([label, change]) =>
    element("button", { onclick: () => inTurn(() => saveForStudent(change)) }, label),
  );
  const tools = element("p", { className: "tools", hidden: buttons.length === 0 }, ...buttons);
  return element("div", { className: "callout warn" }, element("p", {}, text), tools);
}

function drawNotices() {
  const student = state.student;
  const notices = student.attention.map((line) => notice(masked(line)));
  if (student.has_new_files) {
    const text = "These files came after the marking, and the earlier marks still count.";
    notices.push(notice(text, ["The marks hold for these files", { action: "confirm" }]));
  }
  if (student.replaced.length > 0) {
    const quoted = (value) => (value ? `“${value}”` : "nothing");
    const sentences = student.replaced.map(
      (cell) =>
        `This page saved ${quoted(cell.saved)} for ${cell.column}, but the marks file now has ${quoted(cell.in_file)}.`,
    );
    notices.push(
      notice(
        sentences.join(" "),
        ["Restore", { action: "settle", restore: true, team: false }],
        ["Keep the file's", { action: "settle", restore: false, team: false }],
      ),
    );
  }
  if (student.is_overridden)
    notices.push(notice("An override sets this total, whatever the marks."));
  if (student.status === "missing") notices.push(notice("Without a program, marks give no score."));
  byId("notices").replaceChildren(...notices);
}

// A box that is being typed in keeps its text, and the value that the marker last saw.
function drawMarks(isAnotherStudent) {
  const student = state.student;
  for (const [column, box] of cellBoxes) {
    if (!isAnotherStudent && isEdited(box)) continue;
    if (box.value !== student.cells[column]) box.value = student.cells[column];
    box.dataset.seen = box.value;
    box.classList.remove("unsaved");
  }
  const late = `${student.days_late} day${student.days_late === 1 ? "" : "s"} late`;
  const about = [
    hidesNames() || student.name === student.key ? "" : student.key,
    hidesNames() ? "" : student.team,
    student.days_late > 0 ? late + (student.penalty === "0" ? "" : `, −${student.penalty}`) : "",
  ];
  byId("name").textContent = shownName(student.key);
  byId("about").textContent = about.filter(Boolean).join(" · ");
  byId("total").textContent =
    student.score === null
      ? student.status.replace("_", " ")
      : `${student.score} / ${student.max_score}`;
  byId("team").hidden = !student.team;
  byId("preview").href = addressOf("/feedback", { key: student.key });
  byId("preview").hidden = hidesNames();
  drawNotices();
}
