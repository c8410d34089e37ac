"use strict";

// The timeline, the text and the table each have elements that list their timexes by index.
// Choosing a timex lights it up in all three. Each pane is one stop for the Tab key.

const ITEM = "[data-timexes]";
const main = document.querySelector("main");
const chosenLine = document.getElementById("chosen");
let chosen = null;

// The other scripts listen for "shown", when there is a new document, and for "chosen".
function show() {
  chosen = null;
  chosenLine.textContent = "";
  for (const pane of main.querySelectorAll(".pane")) {
    (pane.querySelector(ITEM) ?? pane).tabIndex = 0;
  }
  if (main.querySelector("#text")) main.dispatchEvent(new Event("shown"));
  markSight();
}

function itemsOf(index, within = main) {
  return within.querySelectorAll(`[data-timexes~="${index}"]`);
}

function choose(index, from) {
  chosen = index;
  for (const item of main.querySelectorAll(".chosen")) item.classList.remove("chosen");
  for (const pane of main.querySelectorAll(".pane")) {
    const items = itemsOf(index, pane);
    for (const item of items) item.classList.add("chosen");
    const current = pane.contains(from) ? from : items[0];
    if (current) {
      pane.removeAttribute("tabindex");
      for (const item of pane.querySelectorAll('[tabindex="0"]')) item.tabIndex = -1;
      current.tabIndex = 0;
      reveal(current, pane);
    }
  }
  describe(main.querySelector("tr.chosen"));
  main.dispatchEvent(new Event("chosen"));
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
  const said = (cell) => [...cell.childNodes].map((part) => part.textContent.trim()).filter(Boolean);
  const [expression, ...facts] = [...row.cells].map((cell) => said(cell).join(", "));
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
  const last = items.length - 1;
  const pages = { PageDown: Math.min(last, at + 10), PageUp: Math.max(0, at - 10) };
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last, ...pages, ...sideways };
  return key in to ? (items[to[key]] ?? item) : null;
}

main.addEventListener("click", (event) => {
  const item = event.target.closest(ITEM);
  if (!item || (item.matches("mark") && !getSelection().isCollapsed)) return;
  press(item);
});

// In a small window the text lies below the timeline.
main.addEventListener("click", (event) => {
  if (!event.target.closest("button.stop, #overview")) return;
  main.querySelector("mark.chosen")?.scrollIntoView({ block: "nearest" });
});

// The overview has the timeline's stops at even steps, and shades those that are in sight.
function markSight() {
  const shade = document.getElementById("in-sight");
  if (!shade) return;
  const pane = main.querySelector("#timeline .pane");
  const stops = [...pane.children];
  const before = (edge) => stops.filter((stop) => stop.offsetLeft + stop.offsetWidth < edge).length;
  const [first, last] = [pane.scrollLeft, pane.scrollLeft + pane.clientWidth].map(before);
  shade.setAttribute("x", `${(100 * first) / stops.length}%`);
  shade.setAttribute("width", `${Math.max(0.5, (100 * (last - first)) / stops.length)}%`);
}

function followOverview(event) {
  const overview = event.target.closest("#overview");
  if (!overview || event.buttons !== 1) return;
  const { left, width } = overview.getBoundingClientRect();
  const stops = main.querySelectorAll("#timeline .stop");
  const at = Math.min(stops.length - 1, Math.floor((stops.length * (event.clientX - left)) / width));
  const stop = [stops[at], stops[at + 1], stops[at - 1]].find((each) => each?.matches(ITEM));
  if (stop) choose(stop.dataset.timexes.split(" ")[0], stop);
}

main.addEventListener("pointerdown", followOverview);
main.addEventListener("pointermove", followOverview);
main.addEventListener("scroll", (event) => event.target.matches("ol") && markSight(), true);
addEventListener("resize", markSight);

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

addEventListener("DOMContentLoaded", show);
