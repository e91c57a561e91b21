"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(head) {
  const body = head.closest("table").tBodies[0];
  const direction = head.ariaSort === "ascending" ? -1 : 1;
  for (const other of head.parentElement.cells) other.ariaSort = null;
  head.ariaSort = direction > 0 ? "ascending" : "descending";
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[head.cellIndex];
    return { row, key: "key" in cell.dataset ? Number(cell.dataset.key) : cell.textContent.trim() };
  });
  keyed.sort((a, b) => direction * (typeof a.key === "number" ? a.key - b.key : collator.compare(a.key, b.key)));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

function unfold(file) {
  const folded = file.querySelector(":scope > noscript");
  if (folded) folded.outerHTML = folded.textContent;
}

function openLinked() {
  const file = document.getElementById(location.hash.slice(1));
  if (file?.matches("details")) {
    unfold(file);
    file.open = true;
    file.scrollIntoView();
  }
}

for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

const filter = document.getElementById("filter");
filter.hidden = false;
filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of document.querySelectorAll("#overview tbody tr")) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
});

document.addEventListener("toggle", (event) => unfold(event.target), true);
// A second click on the same link changes no hash.
document.getElementById("overview").addEventListener("click", (event) => {
  if (event.target.hash === location.hash) openLinked();
});
addEventListener("hashchange", openLinked);
openLinked();
