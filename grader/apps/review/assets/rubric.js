// The rubric, and the changes that can be undone.

/** The letters that no command uses. */
const itemKeys = "1234567890qwertyiopsdgzxvb";
/** @type {Item | null} */
let editedItem = null;

/** @param {{text: string, points: string}} item */
function itemLabel(item) {
  return `${item.text} (${item.points.replace("-", "−")})`;
}

/** @param {Item} item */
function hasItem(item) {
  return state.student.notes.some((note) => note.item === item.id);
}

/**
 * It goes by what the marker sees now, unless they are typing ahead of the page.
 * @param {number} place
 */
function toggleItem(place) {
  const change = () => {
    const item = state.items.find((one) => one.place === place);
    const action = item && hasItem(item) ? "remove" : "apply";
    return item && { action, item: item.id, work: shownCode.work };
  };
  const seen = isCaughtUp() ? change() : null;
  inTurn(() => {
    const asked = seen ?? change();
    return asked && saveForStudent(asked);
  });
}

/** @param {Item | null} item Null makes the form one for a new item. */
function editItem(item) {
  editedItem = item;
  byId("item-text").value = item ? item.text : "";
  byId("item-points").value = item ? item.points : "";
  if (item) byId("item-column").value = item.column;
  byId("item-column").disabled = Boolean(item);
  byId("item-save").textContent = item ? "Save for everyone" : "Add";
  byId("item-delete").hidden = byId("item-cancel").hidden = !item;
  if (item) typeInto(byId("item-points"));
}

function addItem() {
  if (editedItem) editItem(null);
  typeInto(byId("item-text"));
}

/**
 * The form keeps the focus until it is saved.
 * @param {Item | null} seen
 * @param {object | null} wanted
 */
function saveItem(seen, wanted) {
  holdingKeys(async () => {
    try {
      await save({ action: "item", seen, wanted });
    } catch (error) {
      const now = seen && state.items.find((item) => item.id === seen.id);
      if (seen && (now?.text !== seen.text || now.points !== seen.points)) editItem(now ?? null);
      typeInto(byId("item-points"));
      throw error;
    }
    editItem(null);
    if (byId("item-form").contains(document.activeElement)) document.activeElement.blur();
  });
}

function deleteItem() {
  const holders = state.items.find((item) => item.id === editedItem.id)?.holders ?? 0;
  const who = `${counted(holders, "student")} ${holders === 1 ? "has" : "have"} it`;
  const question = `Delete “${itemLabel(editedItem)}” for everyone? ${who}. You can restore it under “Deleted items”.`;
  if (confirm(question)) saveItem({ ...editedItem, holders }, null);
}

// Most items take points, so a number without a sign does too, and the list then shows it.
byId("item-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const points = byId("item-points").value.trim();
  saveItem(editedItem, {
    text: byId("item-text").value,
    points: /^[\d.,]/.test(points) ? `-${points}` : points,
    column: byId("item-column").value,
  });
});
byId("item-form").addEventListener("keydown", (event) => {
  if (isEscape(event)) editItem(null);
  if (event.key !== "Enter" || event.target.tagName !== "INPUT" || event.isComposing) return;
  event.preventDefault();
  if (isEnter(event)) byId("item-form").requestSubmit();
});
byId("item-delete").addEventListener("click", deleteItem);
byId("item-cancel").addEventListener("click", () => editItem(null));
// An edit that was left untouched must not wait in the form for the next new item.
addEventListener("pointerdown", (event) => {
  const isUntouched =
    byId("item-text").value === editedItem?.text && byId("item-points").value === editedItem.points;
  if (isUntouched && !byId("item-form").contains(event.target)) editItem(null);
});

/** @param {Item} item */
function itemNode(item) {
  const button = element(
    "button",
    { className: "item", name: `item-${item.id}`, onclick: () => toggleItem(item.place) },
    item.place < itemKeys.length ? element("kbd", {}, itemKeys[item.place]) : "",
    element("span", {}, item.text),
    state.parts.length > 1 || item.column === "adjust" ? element("small", {}, item.column) : "",
    element("b", {}, item.points.replace("-", "−")),
  );
  button.setAttribute("aria-pressed", hasItem(item));
  const edit = element(
    "button",
    { name: `edit-${item.id}`, onclick: () => editItem(item) },
    "Edit",
  );
  return element("li", {}, button, edit);
}

/**
 * The numbers of this tab's own changes, by what can be done to them next. They outlast a reload.
 * @type {{undo: number[], redo: number[]}}
 */
const ownChanges = JSON.parse(sessionStorage.getItem(token) ?? '{"undo": [], "redo": []}');

/**
 * @param {{action: string, number?: number}} change What was asked for.
 * @param {number} [number] What the server called it, if it changed anything.
 */
function noteOwnChange(change, number) {
  const opposite = { undo: "redo", redo: "undo" }[change.action];
  if (opposite) {
    const isOwn = ownChanges[change.action].includes(change.number);
    ownChanges[change.action] = ownChanges[change.action].filter((one) => one !== change.number);
    if (isOwn && number) ownChanges[opposite].push(change.number);
  } else if (number) {
    ownChanges.undo.push(number);
    ownChanges.redo = [];
  }
  sessionStorage.setItem(token, JSON.stringify(ownChanges));
}

/**
 * @param {"undo" | "redo"} action
 * @param {number} [chosen] A change's number. By default it is this tab's latest.
 */
function retrace(action, chosen) {
  inTurn(async () => {
    await finishComment();
    requireAllSaved();
    const number = chosen ?? ownChanges[action].at(-1);
    if (!number) return show("saved", `This tab has nothing to ${action}.`);
    const answer = await save({ action, number });
    if (state.rows.has(answer.whose)) await openStudent(answer.whose);
    show("saved", answer.what ?? `Another tab has already ${action}ne that.`);
  });
}

/** @param {Change} change */
function changeNode({ number, what, student, is_undone }) {
  const text = (state.rows.has(student) ? `${shownName(student)}: ` : "") + what;
  const [action, label] = is_undone ? ["redo", "Redo"] : ["undo", "Undo"];
  const onclick = () => {
    const question = `${label} this change, which is not this tab's?\n\n${text}`;
    if (ownChanges[action].includes(number) || confirm(question)) retrace(action, number);
  };
  return element(
    "li",
    {},
    element("span", { className: is_undone ? "undone" : "" }, text),
    element("button", { name: `change-${number}`, onclick }, label),
  );
}

/** @param {{number: number, text: string, points: string, holders: number}} item */
function deletedNode(item) {
  const onclick = () => retrace("undo", item.number);
  return element(
    "li",
    {},
    element("span", {}, itemLabel(item)),
    element(
      "button",
      { name: `restore-${item.number}`, onclick },
      `Restore for ${counted(item.holders, "student")}`,
    ),
  );
}

/** @param {Ownerless} lost */
function ownerlessNode({ kind, name, texts }) {
  const about = `For the ${kind} ${name || "whose name is hidden"}, not in this grading: ${texts}`;
  if (!name) return notice(about);
  const heirs = {
    student: [state.student.key],
    part: [...state.parts.map((part) => part.id), "adjust"],
    exercise: state.student.exercises.map((exercise) => exercise.id),
  }[kind];
  const change = { action: "hand_over", student: undefined, kind, name };
  const choice = (label, heir) => [label, () => ({ ...change, heir })];
  return notice(
    about,
    ...heirs.map((heir) => choice(`Give to ${heir}`, heir)),
    choice("Discard", ""),
  );
}

function drawRubric() {
  const chosen = byId("item-column").value;
  const columns = [...state.parts.map((part) => part.id), "adjust"];
  const option = (value) => element("option", { value, selected: value === chosen }, value);
  redraw("item-column", columns.map(option));
  redraw("rubric", state.items.map(itemNode));
  redraw("deleted-items", state.deleted.map(deletedNode));
  redraw("changes", state.changes.map(changeNode));
  // A key that went on pressing a button here would settle the next in the list.
  if (byId("ownerless").contains(document.activeElement)) document.activeElement.blur();
  redraw("ownerless-list", state.ownerless.map(ownerlessNode));
  byId("ownerless").hidden = state.ownerless.length === 0;
  byId("deleted").hidden = state.deleted.length === 0;
  for (const action of ["undo", "redo"]) {
    const number = ownChanges[action].at(-1);
    byId(action).disabled = !number;
    byId(action).title = state.changes.find((one) => one.number === number)?.what ?? "";
  }
}
