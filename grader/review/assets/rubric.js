// The rubric, and the changes that can be undone.

// The letters that no command uses.
const itemKeys = "1234567890qwertyiopsdgzxvb";
let editedItem = null;

function itemLabel(item) {
  return `${item.text} (${item.points.replace("-", "−")})`;
}

function hasItem(item) {
  return state.student.notes.some((note) => note.item === item.id);
}

function toggleItem(findItem) {
  inTurn(() => {
    const item = findItem();
    return item && saveForStudent({ action: hasItem(item) ? "remove" : "apply", item: item.id });
  });
}

function editItem(item) {
  editedItem = item;
  byId("item-text").value = item ? item.text : "";
  byId("item-points").value = item ? item.points : "";
  if (item) byId("item-column").value = item.column;
  byId("item-column").disabled = Boolean(item);
  byId("item-save").textContent = item ? "Save for everyone" : "Add";
  byId("item-delete").hidden = byId("item-cancel").hidden = !item;
  if (item) byId("item-points").select();
}

function saveItem(wanted) {
  const seen = editedItem;
  document.activeElement.blur();
  inTurn(async () => {
    try {
      await save({ action: "item", seen, wanted });
    } catch (error) {
      if (seen) editedItem = state.items.find((item) => item.id === seen.id) || null;
      throw error;
    }
    editItem(null);
  });
}

// Most items take points, so a number without a sign does too, and the list then shows it.
byId("item-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const points = byId("item-points").value.trim();
  saveItem({
    text: byId("item-text").value,
    points: /^[\d.,]/.test(points) ? `-${points}` : points,
    column: byId("item-column").value,
  });
});
byId("item-delete").addEventListener("click", () => saveItem(null));
byId("item-cancel").addEventListener("click", () => editItem(null));

function drawItemColumns() {
  const columns = [...state.parts.map((part) => part.id), "adjust"];
  byId("item-column").replaceChildren(
    ...columns.map((value) => element("option", { value }, value)),
  );
}

function itemNode(item, index) {
  const button = element(
    "button",
    { className: "item", onclick: () => toggleItem(() => item) },
    index < itemKeys.length ? element("kbd", {}, itemKeys[index]) : "",
    element("span", {}, item.text),
    state.parts.length > 1 || item.column === "adjust" ? element("small", {}, item.column) : "",
    element("b", {}, item.points.replace("-", "−")),
  );
  button.setAttribute("aria-pressed", hasItem(item));
  return element("li", {}, button, element("button", { onclick: () => editItem(item) }, "Edit"));
}

// Not what another tab has done since this one was opened, which may be another marker's work.
function changeToUndo() {
  return state.changes.find(
    ({ number }) => state.ownChanges.has(number) || number <= state.lastChangeAtStart,
  );
}

function undo(findChange) {
  saveOpenComment();
  inTurn(async () => {
    const change = findChange();
    if (!change) return;
    if (state.rows.has(change.student)) await openStudent(change.student);
    await save({ action: "undo", number: change.number });
    byId("saved").textContent = `Undone: ${change.what}`;
  });
}

function changeNode(change) {
  const whose = state.rows.has(change.student) ? `${shownName(change.student)}: ` : "";
  const button = element("button", { onclick: () => undo(() => change) }, "Undo");
  return element("li", {}, element("span", {}, whose + change.what), button);
}

function drawRubric() {
  byId("rubric").replaceChildren(...state.items.map(itemNode));
  byId("changes").replaceChildren(...state.changes.map(changeNode));
  byId("undo").disabled = !changeToUndo();
  byId("undo").title = changeToUndo()?.what ?? "";
}
