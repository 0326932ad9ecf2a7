// The student's code, the comments on its lines, and the test results.
/** @type {Map<string, HTMLElement>} */
const lineNodes = new Map();
/** The files on the screen. While a comment is being typed, a regrade does not replace them. */
const shownCode = { key: "", files: "", work: "", grading: 0, isOutdated: false };
/**
 * The one comment that is being typed. `seen` is the text that it replaces.
 * @type {{node: HTMLElement, box: HTMLTextAreaElement, line: Line, seen: string} | null}
 */
let editor = null;

/** @param {Line} line */
function lineKey({ exercise, file, number }) {
  return JSON.stringify([exercise, file, number]);
}

function hasUnsavedComment() {
  return editor !== null && editor.box.value.trimEnd() !== editor.seen.trimEnd();
}

function closeEditor() {
  if (!editor) return;
  editor.node.remove();
  editor = null;
  if (shownCode.isOutdated) takeStudent(state.student);
}

/** A comment that is refused keeps the focus. */
async function saveComment() {
  if (!hasUnsavedComment()) return;
  const open = editor;
  const { line, seen, box, node } = open;
  const typed = box.value;
  try {
    await saveForStudent({ action: "comment", line, seen, typed });
    open.seen = typed;
  } catch (error) {
    const stands = (note) =>
      note.text === seen && note.line && lineKey(note.line) === lineKey(line);
    if (seen && !state.student.notes.some(stands)) {
      open.seen = "";
      open.line = { ...line, number: Number(node.parentElement.dataset.line ?? 0) };
    }
    box.focus();
    throw error;
  }
}

/** What was typed is saved before anything takes its place. */
async function finishComment() {
  await saveComment();
  closeEditor();
}

/** @param {Line} line */
function itemMenu(line) {
  const menu = element(
    "select",
    {},
    element("option", { value: "" }, "Apply a rubric item here…"),
    ...state.items.map((item) => element("option", { value: item.id }, itemLabel(item))),
  );
  onChoice(menu, () => {
    const item = Number(menu.value);
    if (!item) return;
    holdingKeys(async () => {
      await saveForStudent({ action: "apply", item, line });
      await finishComment();
    });
  });
  return menu;
}

/**
 * @param {HTMLElement} parent
 * @param {Line} line A note's own if `seen` is its text, and else the line that was clicked.
 * @param {string} seen
 */
function openEditor(parent, line, seen) {
  const box = element("textarea", { value: seen, rows: 2, placeholder: "A comment on this line" });
  box.setAttribute("aria-label", `A comment on line ${line.number}`);
  const finish = () => holdingKeys(finishComment);
  const erase = () => {
    box.value = "";
    finish();
  };
  const button = (text, onclick) => element("button", { onclick }, text);
  const tools = element(
    "p",
    { className: "tools" },
    button("Save", finish),
    seen ? button("Delete", erase) : "",
    button("Cancel", closeEditor),
    seen || state.items.length === 0 ? "" : itemMenu(line),
  );
  const node = element("div", { className: "editor" }, box, tools);
  node.addEventListener("keydown", (event) => {
    if (isEscape(event)) closeEditor();
    if (!isEnter(event) || event.target !== box) return;
    event.preventDefault();
    finish();
  });
  editor?.node.remove();
  editor = { node, box, line, seen };
  parent.append(node);
  box.focus({ preventScroll: true });
}

/** @type {typeof openEditor} */
function editInTurn(parent, line, seen) {
  if (isCaughtUp() && !hasUnsavedComment()) return openEditor(parent, line, seen);
  holdingKeys(async () => {
    await saveComment();
    if (!parent.isConnected) {
      ignoreKeysTypedAhead();
      throw new Error("The line that you clicked is no longer on the page.");
    }
    openEditor(parent, line, seen);
  });
}

/**
 * @param {Line} line
 * @param {[kind: string, text: string][]} pieces
 * @param {string} anchor
 */
function lineNode(line, pieces, anchor) {
  const spans = pieces.map(([kind, text]) =>
    kind ? element("span", { className: kind }, text) : text,
  );
  const node = element("li", { id: anchor });
  const onclick = () => getSelection().isCollapsed && editInTurn(node, line, "");
  node.dataset.line = line.number;
  node.append(element("code", { onclick }, ...spans));
  lineNodes.set(lineKey(line), node);
  return node;
}

// The anchors are those that the results link to.
function fileNodes(exercise, file, anchor) {
  const lines = element("ol", { className: "source" });
  file.lines.forEach((pieces, index) => {
    const line = { exercise: exercise.id, file: file.name, number: index + 1 };
    lines.append(lineNode(line, pieces, `${anchor}-l${line.number}`));
  });
  for (const finding of file.findings) {
    const node = lines.children[finding.number - 1];
    if (!node) continue;
    node.classList.add("flagged");
    node.append(element("p", {}, finding.text.replace(/`/g, "")));
  }
  const why = "We cannot take the names out of a file of this kind. Show the names to see it.";
  const body = file.is_left_out ? element("p", { className: "callout" }, why) : lines;
  return [element("h3", {}, element("code", {}, file.name)), body];
}

function drawCode() {
  lineNodes.clear();
  const files = state.student.exercises.flatMap((exercise, e) =>
    exercise.files.flatMap((file, f) => fileNodes(exercise, file, `e${e + 1}-f${f + 1}`)),
  );
  if (files.length === 0) files.push(element("p", { className: "callout" }, "There is no code."));
  byId("code").replaceChildren(element("div", { id: "earlier-notes" }), ...files);
}

function drawWork() {
  const { key, work, grading, exercises } = state.student;
  const files = JSON.stringify(exercises.map((exercise) => [exercise.id, exercise.files]));
  const isSame = key === shownCode.key && files === shownCode.files;
  shownCode.isOutdated = !isSame && editor !== null;
  if (shownCode.isOutdated) return;
  if (!isSame) drawCode();
  Object.assign(shownCode, { key, files, work, grading });
  drawNotes();
}

function drawNotes() {
  for (const old of byId("code").querySelectorAll(".note")) old.remove();
  for (const old of byId("code").querySelectorAll(".commented")) old.classList.remove("commented");
  for (const note of state.student.notes) {
    const item = state.items.find((one) => one.id === note.item);
    if (!note.line || (note.item && !item)) continue;
    const line = lineNodes.get(lineKey({ ...note.line, number: note.number }));
    const parent = line || byId("earlier-notes");
    const quoted = note.line.text.trim() && ` “${note.line.text.trim()}”`;
    const place = line ? "" : `On an earlier upload's line${quoted}: `;
    const node = element(
      "p",
      { className: "note lines" },
      place,
      item ? itemLabel(item) : note.text,
    );
    if (!item) node.onclick = () => editInTurn(parent, note.line, note.text);
    if (line) line.classList.add("commented");
    parent.insertBefore(node, parent.querySelector(".editor"));
  }
}

/** @param {{name: string, result: string, points: string}[]} groups */
function groupsTable(groups) {
  const rows = groups.map(({ name, result, points }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", { className: "words" }, result),
      element("td", {}, points),
    ),
  );
  return element("table", { className: "groups" }, element("tbody", {}, ...rows));
}

let shownResults = "";

function drawResults() {
  const { key, exercises } = state.student;
  const wanted = JSON.stringify([key, exercises.map(({ files, ...rest }) => rest)]);
  if (wanted === shownResults) return;
  shownResults = wanted;
  const sections = state.student.exercises.map((exercise) => {
    const points = `${exercise.earned || "–"} / ${exercise.weight}`;
    const heading = element(
      "h3",
      { className: "spread" },
      element("span", {}, exercise.title),
      element("span", {}, points),
    );
    // The server's template has escaped all that came from the student.
    const results = Array.isArray(exercise.results)
      ? groupsTable(exercise.results)
      : element("div", { innerHTML: exercise.results });
    return element("section", {}, heading, results);
  });
  byId("results").replaceChildren(...sections);
}
