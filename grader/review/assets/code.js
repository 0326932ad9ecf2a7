// The student's code, the comments on its lines, and the test results.
const lineNodes = new Map();

function lineKey({ exercise, file, number }) {
  return JSON.stringify([exercise, file, number]);
}

function closeEditor() {
  for (const editor of document.querySelectorAll(".editor")) editor.remove();
}

function hasUnsavedComment() {
  const box = document.querySelector(".editor textarea");
  return box !== null && box.value.trim() !== box.dataset.seen;
}

// `line` is a note's own if `seen` is its text, and else the line that was clicked.
function openEditor(parent, line, seen) {
  const box = element("textarea", { value: seen, rows: 2, placeholder: "A comment on this line" });
  box.dataset.seen = seen;
  box.setAttribute("aria-label", `A comment on line ${line.number}`);
  const items = element(
    "select",
    { hidden: state.items.length === 0 || seen !== "" },
    element("option", { value: "" }, "Apply a rubric item here…"),
    ...state.items.map((item) => element("option", { value: item.id }, itemLabel(item))),
  );
  const saveText = (typed) =>
    inTurn(async () => {
      if (!editor.isConnected) return;
      try {
        await saveForStudent({ action: "comment", line, seen: box.dataset.seen, typed });
      } catch (error) {
        const stands = (note) =>
          note.text === seen && note.line && lineKey(note.line) === lineKey(line);
        if (!state.student.notes.some(stands)) box.dataset.seen = "";
        throw error;
      }
      editor.remove();
    });
  const button = (text, onclick) => element("button", { onclick }, text);
  const editor = element(
    "div",
    { className: "editor" },
    box,
    element(
      "p",
      { className: "tools" },
      button("Save", () => saveText(box.value)),
      seen ? button("Delete", () => saveText("")) : "",
      button("Cancel", closeEditor),
      items,
    ),
  );
  editor.save = () => saveText(box.value);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeEditor();
    if (!isEnter(event)) return;
    event.preventDefault();
    box.blur();
    editor.save();
  });
  items.addEventListener("change", () => {
    const item = Number(items.value);
    items.blur();
    inTurn(() => saveForStudent({ action: "apply", item, line }));
    editor.save();
  });
  closeEditor();
  parent.append(editor);
  box.focus({ preventScroll: true });
}

// What was typed is saved before anything takes its place.
function saveOpenComment() {
  if (hasUnsavedComment()) document.querySelector(".editor").save();
}

function editInTurn(parent, line, seen) {
  if (!hasUnsavedComment()) return openEditor(parent, line, seen);
  saveOpenComment();
  inTurn(() => openEditor(parent, line, seen));
}

function lineNode(line, pieces, anchor) {
  const spans = pieces.map(([kind, text]) => {
    const shown =
      kind === "comment" || kind === "string" || kind === "directive" ? masked(text) : text;
    return kind ? element("span", { className: kind }, shown) : shown;
  });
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
    node.append(element("p", {}, masked(finding.text.replace(/`/g, ""))));
  }
  return [element("h3", {}, element("code", {}, masked(file.name))), lines];
}

function drawCode() {
  lineNodes.clear();
  const files = state.student.exercises.flatMap((exercise, e) =>
    exercise.files.flatMap((file, f) => fileNodes(exercise, file, `e${e + 1}-f${f + 1}`)),
  );
  if (files.length === 0) files.push(element("p", { className: "callout" }, "There is no code."));
  byId("code").replaceChildren(element("div", { id: "earlier-notes" }), ...files);
}

function drawNotes() {
  for (const old of byId("code").querySelectorAll(".note")) old.remove();
  for (const old of byId("code").querySelectorAll(".commented")) old.classList.remove("commented");
  for (const note of state.student.notes) {
    const item = state.items.find((one) => one.id === note.item);
    if (!note.line || (note.item && !item)) continue;
    const line = lineNodes.get(lineKey({ ...note.line, number: note.number }));
    const parent = line || byId("earlier-notes");
    const place = line ? "" : `On an earlier upload's line “${masked(note.line.text.trim())}”: `;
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

function drawResults() {
  const sections = state.student.exercises.map((exercise) => {
    const points = `${exercise.earned || "–"} / ${exercise.weight}`;
    const heading = element(
      "h3",
      { className: "spread" },
      element("span", {}, exercise.title),
      element("span", {}, points),
    );
    // The server's template has escaped all that came from the student.
    const results = element("div", { innerHTML: exercise.results });
    const texts = document.createTreeWalker(results, NodeFilter.SHOW_TEXT);
    while (hidesNames() && texts.nextNode())
      texts.currentNode.data = masked(texts.currentNode.data);
    return element("section", {}, heading, results);
  });
  byId("results").replaceChildren(...sections);
}
