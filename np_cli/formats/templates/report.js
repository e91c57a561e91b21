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

/** Scrolls a listing, and not the page, so that this line is near its top. */
function bringUp(line) {
  const margin = parseFloat(getComputedStyle(line).scrollMarginTop);
  line.parentElement.scrollTop = line.offsetTop - margin;
}

function showFirstMarks(within) {
  for (const line of within.querySelectorAll("details[open] .first")) bringUp(line);
}

/** Puts both sides of a stretch next to each other. */
function showStretch(link) {
  const line = document.getElementById(link.hash.slice(1));
  if (!line) return;
  const linkBack = line.querySelector(".stretch");
  const match = document.getElementById(linkBack.hash.slice(1));
  if (match) bringUp(match);
  bringUp(line);
  line.scrollIntoView({ block: "nearest" });
  linkBack.focus({ preventScroll: true });
}

function open(file) {
  unfold(file);
  file.open = true;
}

function openAll(within) {
  for (const file of within.querySelectorAll("details.file")) open(file);
}

const cases = Array.from(document.querySelectorAll(".case"));
const filter = document.getElementById("filter");
const person = document.getElementById("person");
const result = document.getElementById("result");

function sayMatches(isFiltered) {
  const count = cases.filter((one) => !one.hidden).length;
  const sentence = count ? `Showing ${count} of ${cases.length}.` : "Nothing matches this filter.";
  document.getElementById("matches").textContent = isFiltered ? sentence : "";
}

/** A case matches by its own name and files, never by a mention of someone in another's. */
function narrow() {
  const wanted = filter.value.trim().toLowerCase();
  const has = (text) => text.toLowerCase().includes(wanted);
  const chosen = person?.value;
  const wantedResult = chosen ? "" : result?.value;
  for (const one of cases) {
    const hasResult = !wantedResult || one.dataset.results.split("|").includes(wantedResult);
    const files = Array.from(one.querySelectorAll(":scope > details[id]"));
    const isNamed = chosen ? one.id === chosen : has(one.dataset.person ?? "");
    for (const file of files) {
      const isWanted = isNamed || (!chosen && has(file.querySelector(".path").textContent));
      file.hidden = !hasResult || !isWanted;
    }
    one.hidden = !hasResult || (!isNamed && files.every((file) => file.hidden));
  }
  const isHidden = (id) => document.getElementById(id).hidden;
  for (const row of document.querySelectorAll("[data-file], [data-cases]")) {
    row.hidden = (row.dataset.file ?? row.dataset.cases).split(" ").every(isHidden);
  }
  document.body.classList.toggle("filtered", Boolean(wanted));
  document.body.classList.toggle("alone", Boolean(chosen));
  sayMatches(!chosen && Boolean(wanted || wantedResult));
  if (chosen) {
    openAll(document.getElementById(chosen));
    showFirstMarks(document.getElementById(chosen));
  }
}

/** Showing one person is a step in the history, so Back undoes it. */
function choose(id) {
  if (id !== (history.state?.chosen ?? "")) history.pushState({ chosen: id }, "");
  showChosen();
}

// It is not undone when printing ends: a phone says so at once, and then prints whatever the page holds.
function showChosen() {
  if (person) person.value = history.state?.chosen ?? "";
  narrow();
}

function save(one) {
  openAll(one);
  const page = document.documentElement.cloneNode(true);
  for (const part of page.querySelectorAll(`script, nav, .buttons, .of-all, .case:not(#${one.id})`)) part.remove();
  for (const part of page.querySelectorAll(".another")) part.replaceWith(part.dataset.mask);
  for (const part of page.querySelectorAll("[hidden]")) part.hidden = false;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!DOCTYPE html>\n", page.outerHTML], { type: "text/html" }));
  link.download = `case ${one.dataset.person}.html`;
  link.click();
}

// The link that was followed from each place, which gets the focus again after Back.
const followed = new Map();
let isFollowing = false;

function showLinked() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.matches("details, .case")) return;
  if (target.matches("details")) open(target);
  else openAll(target);
  target.querySelector(".person, summary").focus();
  target.scrollIntoView();
}

for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
for (const part of document.querySelectorAll("#tools, .buttons")) part.hidden = false;
filter.addEventListener("input", narrow);
result?.addEventListener("change", narrow);
person?.addEventListener("change", () => choose(person.value));
addEventListener("popstate", showChosen);
document.addEventListener(
  "toggle",
  ({ target }) => {
    unfold(target);
    showFirstMarks(target);
  },
  true,
);
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("a.stretch")) {
    event.preventDefault();
    return showStretch(target);
  }
  if (target.dataset.action === "save") save(target.closest(".case"));
  if (target.dataset.action === "print") {
    choose(target.closest(".case").id);
    print();
  }
  if (!target.hash) return;
  // A second click on the same link changes no hash.
  if (target.hash === location.hash) return showLinked();
  followed.set(location.hash, target);
  isFollowing = true;
});
addEventListener("hashchange", () => {
  const link = !isFollowing && followed.get(location.hash);
  isFollowing = false;
  if (link) link.focus();
  else showLinked();
});
addEventListener("beforeprint", () => {
  if (filter.value.trim()) cases.filter((one) => !one.hidden).forEach(openAll);
});
// A reload keeps what was chosen.
addEventListener("pageshow", () => {
  showChosen();
  showFirstMarks(document);
});
showLinked();
