// Sorts, searches and filters the table of students. Without it the table is still whole.
"use strict";

const table = document.getElementById("roster");
const search = document.getElementById("search");
const filters = [...document.querySelectorAll("select[data-filter]")];
const headers = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

const students = [...table.tBodies[0].rows];
let order = null;

// In the browser's history, so that it is all still there after a visit to a student's page.
function remember() {
  history.replaceState({ words: search.value, chosen: filters.map((one) => one.value), order }, "");
}

function filter() {
  const isFound = searchFor(search.value);
  const chosen = filters.filter((one) => one.value);
  let shown = 0;
  for (const row of students) {
    const fits = (one) => row.dataset[one.dataset.filter].split(" ").includes(one.value);
    row.hidden = !isFound(row.dataset.search) || !chosen.every(fits);
    if (!row.hidden) shown += 1;
  }
  document.getElementById("shown").value = `${shown} of ${students.length} shown`;
  remember();
}

// An empty cell is no zero: it goes last in both directions.
function sortBy(column, sign) {
  const header = headers[column];
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const compare = "text" in header.dataset ? collator.compare : (a, b) => a - b;
  const keyed = students.map((row) => ({ row, key: row.cells[column].dataset.key }));
  keyed.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
  // Emptied at once, since taking the rows out one by one is slow in a large class.
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed) table.tBodies[0].append(row);
  order = { column, sign };
  remember();
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => {
    sortBy(header.cellIndex, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
  });
  header.append(button);
}
const remembered = history.state;
if (remembered) {
  search.value = remembered.words;
  for (const [i, one] of filters.entries()) one.value = remembered.chosen[i];
  if (remembered.order && headers[remembered.order.column]) {
    sortBy(remembered.order.column, remembered.order.sign);
  }
}
document.getElementById("finder").addEventListener("input", filter);
document.getElementById("finder").addEventListener("change", filter);
addEventListener("hashchange", remember);
document.getElementById("finder").hidden = false;
filter();

// What is folded would be missing from the paper.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
