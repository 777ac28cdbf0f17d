"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// In a large report each row waits as text inside <noscript>, until it comes near the screen.
function setRows(root) {
  for (const waiting of all("li:not([hidden]) > noscript", root)) waiting.outerHTML = waiting.textContent;
}

const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && setRows(entry.target)),
  { rootMargin: "1200px 0px" },
);

const files = all(".file").map((element) => ({
  element,
  wasOpen: element.open,
  blocks: all(".rows", element).map((block) => ({ block, rows: [...block.children] })),
}));
const controls = document.getElementById("controls");
const search = controls?.querySelector("input");
const buttons = all("#controls button");
const MOST_MATCHES_OPENED = 300;
let isFiltered = false;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const verdicts = buttons.filter((button) => button.ariaPressed === "true").map((button) => button.value);
  if (!isFiltered) files.forEach((file) => (file.wasOpen = file.element.open));
  isFiltered = words.length + verdicts.length > 0;

  let matches = 0;
  let total = 0;
  for (const { element, blocks, wasOpen } of files) {
    const wanted = words.filter((word) => !element.dataset.search.includes(word));
    const before = matches;
    for (const { block, rows } of blocks) {
      for (const row of rows) {
        const { verdict, search: text } = row.dataset;
        const fits = (!verdicts.length || verdicts.includes(verdict)) && wanted.every((word) => text.includes(word));
        if (row.hidden === fits) row.hidden = !fits;
        matches += fits;
      }
      total += rows.length;
      block.hidden = rows.every((row) => row.hidden);
      nearScreen.unobserve(block); // watching anew reports a block that is already in view
      nearScreen.observe(block);
    }
    element.hidden = matches === before;
    element.open = isFiltered ? before < MOST_MATCHES_OPENED : wasOpen;
  }
  const count = (number) => number.toLocaleString("en");
  controls.querySelector("output").value = isFiltered ? `${count(matches)} of ${count(total)} shown` : "";
}

function clearFilter() {
  search.value = "";
  buttons.forEach((button) => (button.ariaPressed = "false"));
  filter();
}

function reveal(hash) {
  const row = document.getElementById(hash.slice(1));
  if (!row?.dataset.verdict) return;
  if (row.hidden) clearFilter();
  row.closest(".file").open = true;
  setRows(row.parentElement);
  row.firstElementChild.open = true;
  row.scrollIntoView({ block: "center" });
  row.querySelector("summary")?.focus({ preventScroll: true });
}

if (controls) {
  controls.hidden = false;
  search.addEventListener("input", filter);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      filter();
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    } else if (event.key === "Escape" && isFiltered) {
      clearFilter();
    }
  });
  for (const link of all('a[href^="#"]')) link.addEventListener("click", () => reveal(link.hash));
  all(".rows").forEach((block) => nearScreen.observe(block));
  reveal(location.hash);
}

// Paper cannot be unfolded. It gets every finding, and every claim's proof in the files that are open.
let unfolded = [];
addEventListener("beforeprint", () => {
  all(".file[open]").forEach(setRows);
  unfolded = all(".findings, .more, .reasons, .entry:has(.signs)").filter((details) => !details.open);
  unfolded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));
