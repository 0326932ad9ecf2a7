// The list of students, with its search, its filter and the progress.
const list = { order: [], shown: [], entries: new Map() };
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Row} row */
function isUnmarked(row) {
  return row.needs_marks && row.has_blank;
}

/** @param {string} key */
function shownName(key) {
  return state.rows.get(key).name || key;
}

/** @param {string} key */
function drawRow(key) {
  const row = state.rows.get(key);
  const note = row.status === "pending" ? "" : row.score || row.status.replace("_", " ");
  list.entries
    .get(key)
    .node.replaceChildren(
      element("bdi", {}, shownName(key)),
      row.needs_attention
        ? element("span", { className: "flag", title: "Needs attention" }, "!")
        : "",
      element("small", { className: row.score ? "done" : "" }, note),
    );
}

function drawProgress() {
  let wanted = 0;
  let marked = 0;
  for (const row of state.rows.values()) {
    if (row.needs_marks) wanted += 1;
    if (row.needs_marks && !row.has_blank) marked += 1;
  }
  Object.assign(byId("progress-bar"), { max: Math.max(wanted, 1), value: marked });
  byId("progress-bar").hidden = state.parts.length === 0;
  byId("progress-text").textContent =
    state.parts.length > 0 ? `${marked} of ${wanted} marked` : "The assignment has no manual part";
}

/** @param {Row} row */
function fitsFilter(row) {
  const chosen = byId("filter").value;
  if (chosen === "unmarked") return isUnmarked(row);
  if (chosen === "attention") return row.needs_attention;
  return chosen === "all" || row.mistakes.includes(chosen);
}

function filterList() {
  const isFound = searchFor(byId("search").value);
  list.shown = list.order.filter((key) => {
    const row = state.rows.get(key);
    const text = state.hidesNames ? row.name : `${row.name} ${key} ${row.team}`;
    const fits = fitsFilter(row) && isFound(text);
    list.entries.get(key).node.hidden = !fits;
    return fits;
  });
}

function drawFilter() {
  const chosen = byId("filter").value;
  const option = (value, text) => element("option", { value, selected: value === chosen }, text);
  const shared = state.mistakes.map((one) =>
    option(one.key, `${one.count} × ${one.exercise}: ${one.title}`),
  );
  redraw("filter", [
    option("all", "Everyone"),
    option("unmarked", "Unmarked"),
    option("attention", "Needs attention"),
    element("optgroup", { label: "Who share a mistake" }, ...shared),
  ]);
}

function drawList() {
  list.order = [...state.rows.keys()].sort((a, b) => collator.compare(shownName(a), shownName(b)));
  list.entries = new Map(
    list.order.map((key, index) => {
      const node = element("li", { onclick: () => goTo(() => key) });
      return [key, { node, number: index + 1 }];
    }),
  );
  list.order.forEach(drawRow);
  byId("students").replaceChildren(...list.order.map((key) => list.entries.get(key).node));
  drawFilter();
  filterList();
  drawProgress();
}

/** @param {string} key */
function pointAt(key) {
  const old = byId("students").querySelector("[aria-current]");
  if (old) old.removeAttribute("aria-current");
  if (!list.entries.has(key)) return;
  const { node } = list.entries.get(key);
  node.setAttribute("aria-current", "true");
  // scrollIntoView would move the whole page on a narrow screen.
  const box = byId("students");
  const top = node.offsetTop;
  if (top < box.scrollTop || top + node.offsetHeight > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}

/**
 * The nearest in the list as it is filtered, going round at its ends.
 * @param {number} direction
 * @param {(row: Row) => boolean} isWanted
 */
function neighbour(direction, isWanted) {
  const here = list.entries.get(state.student.key)?.number ?? 0;
  const others = list.shown.filter((key) => key !== state.student.key);
  if (direction < 0) others.reverse();
  const wanted = others.filter((key) => isWanted(state.rows.get(key)));
  const ahead = wanted.find((key) => direction * (list.entries.get(key).number - here) > 0);
  return ahead === undefined ? wanted[0] : ahead;
}
