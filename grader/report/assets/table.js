// Sorts and searches the table of students. Without it the table is still whole.
"use strict";

const table = document.getElementById("roster");
const search = document.getElementById("search");
const headers = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

// Without case and accents, so that "jose" finds "José". Korean is composed again.
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
}

const students = [...table.tBodies[0].rows].map((row) => ({ row, text: fold(row.textContent) }));

function filter() {
  const words = fold(search.value).split(/\s+/);
  let shown = 0;
  for (const { row, text } of students) {
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden) shown += 1;
  }
  document.getElementById("shown").value = `${shown} of ${students.length} shown`;
}

// An empty cell is no zero: it goes last in both directions.
function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const compare = "text" in header.dataset ? collator.compare : (a, b) => a - b;
  const keyed = students.map(({ row }) => ({ row, key: row.cells[header.cellIndex].dataset.key }));
  keyed.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
  // Emptied at once, since taking the rows out one by one is slow in a large class.
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed) table.tBodies[0].append(row);
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}
search.addEventListener("input", filter);
document.getElementById("finder").hidden = false;
filter();

// What is folded would be missing from the paper.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
