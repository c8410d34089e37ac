"use strict";

// The timeline, the text and the table each have elements that list their timexes by index.
// Choosing a timex lights it up in all three. Each pane is one stop for the Tab key.

const ITEM = "[data-timexes]";
const main = document.querySelector("main");
const chosenLine = document.getElementById("chosen");
let chosen = null;

function reset() {
  chosen = null;
  chosenLine.textContent = "";
  for (const pane of main.querySelectorAll(".pane")) {
    (pane.querySelector(ITEM) ?? pane).tabIndex = 0;
  }
}

function choose(index, from) {
  chosen = index;
  for (const item of main.querySelectorAll(".chosen")) item.classList.remove("chosen");
  for (const pane of main.querySelectorAll(".pane")) {
    const items = pane.querySelectorAll(`[data-timexes~="${index}"]`);
    for (const item of items) item.classList.add("chosen");
    const current = pane.contains(from) ? from : items[0];
    if (current) {
      pane.querySelector('[tabindex="0"]').tabIndex = -1;
      current.tabIndex = 0;
      reveal(current, pane);
    }
  }
  describe(main.querySelector("tr.chosen"));
}

// Unlike scrollIntoView, this scrolls the pane and leaves the page where it is.
function reveal(item, pane) {
  const box = item.getBoundingClientRect();
  const frame = pane.getBoundingClientRect();
  const top = frame.top + (pane.querySelector("thead")?.offsetHeight ?? 0);
  if (box.top < top || box.bottom > frame.bottom) {
    pane.scrollTop += (box.top + box.bottom - top - frame.bottom) / 2;
  }
  if (box.width < frame.width && (box.left < frame.left || box.right > frame.right)) {
    pane.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
  }
}

function describe(row) {
  const headings = main.querySelectorAll("thead th");
  const [expression, ...facts] = [...row.cells].map((cell) => cell.textContent);
  const named = facts.map((fact, i) => fact && ` · ${headings[i + 1].textContent} ${fact}`);
  const isolated = document.createElement("bdi");
  isolated.textContent = expression;
  chosenLine.replaceChildren(isolated, ...named);
}

// Pressing an item again goes on to its next timex, such as the next mention of a date.
function press(item) {
  const indices = item.dataset.timexes.split(" ");
  const next = item.tabIndex === 0 ? indices.indexOf(chosen) + 1 : 0;
  choose(indices[next % indices.length], item);
}

function neighbour(item, key) {
  const items = [...item.closest(".pane").querySelectorAll(ITEM)];
  const at = items.indexOf(item);
  const right = getComputedStyle(item).direction === "rtl" ? -1 : 1;
  const sideways = item.matches("tr") ? {} : { ArrowRight: at + right, ArrowLeft: at - right };
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1, ...sideways };
  return key in to ? (items[to[key]] ?? item) : null;
}

main.addEventListener("click", (event) => {
  const item = event.target.closest(ITEM);
  if (item) press(item);
});

main.addEventListener("keydown", (event) => {
  const item = event.target;
  if (!item.matches(ITEM) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const next = neighbour(item, event.key);
  if (next) {
    choose(next.dataset.timexes.split(" ")[0], next);
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    press(item);
  } else {
    return;
  }
  event.preventDefault();
});

reset();
