
// A reader corrects, rejects and adds timexes, and saves the text as labels for `finetune`.
// `edits` maps a span, as in "4-13", to its right type, value and mod, or to null for no timex.
// They belong to the text, so they still hold when it is tagged again.

const editor = document.getElementById("correction");
const fields = editor.elements;
const [MOMENT, LENGTH] = ["moment", "length"].map(
  (name) => new RegExp(`^(?:${JSON.parse(editor.dataset.patterns)[name]})$`),
);
const TYPES = [...fields.type.options].map((option) => option.value);
const taggedCells = new WeakMap();
let tagged, letters, timexes, edits, editsName, edited;
let unsaved = false;

const spanOf = ({ start, end }) => `${start}-${end}`;
const pick = (from, keys) => Object.fromEntries(keys.map((key) => [key, from[key] ?? undefined]));

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function spanning(start, end) {
  return { start, end, text: letters.slice(start, end).join(""), added: true };
}

// Give the timex as the reader has left it, or null.
function current(timex) {
  const edit = edits[spanOf(timex)];
  if (edit === undefined) return timex.added ? null : timex;
  const ofSet = edit?.type === "SET" ? ["quant", "freq"] : [];
  return edit && { ...pick(timex, ["start", "end", "text", ...ofSet]), ...edit };
}

function setEdit(timex, edit) {
  if (edit === undefined) delete edits[spanOf(timex)];
  else edits[spanOf(timex)] = edit;
  // Added words take the place of the timexes that they overlap, and the other way round.
  for (const other of current(timex) ? timexes : []) {
    const overlaps = other !== timex && other.start < timex.end && timex.start < other.end;
    if (overlaps && (timex.added || other.added) && current(other)) setEdit(other, null);
  }
  if (!timexes.includes(timex)) insert(timex);
  draw(timexes.indexOf(timex));
}

function insert(timex) {
  const index = timexes.push(timex) - 1;
  const asItem = (item) => Object.assign(item, { tabIndex: -1 }).setAttribute("data-timexes", index);
  const row = element("tr", "", element("th", "", element("bdi", "", timex.text)));
  row.append(...Array.from({ length: 5 }, () => element("td", "")));
  asItem(row);
  const rows = [...main.querySelectorAll("tbody tr")];
  const later = rows.find((each) => timexes[each.dataset.timexes].start > timex.start);
  main.querySelector("tbody").insertBefore(row, later ?? null);
  main.querySelector("table").hidden = false;
  main.querySelector("#values .none")?.remove();

  // The page counts UTF-16 units, and a timex code points.
  const start = letters.slice(0, timex.start).join("").length;
  const end = start + timex.text.length;
  const nodes = document.createTreeWalker(main.querySelector("#text .pane"), NodeFilter.SHOW_TEXT);
  const covered = [];
  for (let at = 0, node; at < end && (node = nodes.nextNode()); at += node.length) {
    if (at < start && start < at + node.length) node.splitText(start - at);
    else if (end < at + node.length) node.splitText(end - at);
    if (start <= at) covered.push(node);
  }
  for (const node of covered) {
    const mark = element("mark", "");
    asItem(mark);
    mark.role = "button";
    node.replaceWith(mark);
    mark.append(node);
  }
}

function draw(index) {
  const timex = timexes[index];
  const now = current(timex);
  const row = itemsOf(index, main.querySelector("tbody"))[0];
  const [, type, value] = row.cells;
  if (!taggedCells.has(row)) taggedCells.set(row, [...value.childNodes]);
  const name = (now ?? timex).type ?? "";
  type.replaceChildren(element("span", "type", name));
  if (now && now !== timex) {
    const before = timex.added ? "added" : `corrected from ${timex.value}`;
    const mod = now.mod ? [" ", element("small", "", `mod ${now.mod}`)] : [];
    value.replaceChildren(element("b", "", now.value), ...mod, " ", element("span", "note", before));
  } else {
    value.replaceChildren(...taggedCells.get(row), now ? "" : element("span", "note", " rejected"));
  }
  for (const item of itemsOf(index)) {
    const its = item.dataset.timexes.split(" ").map((each) => timexes[each]);
    if (item.matches(".stop")) {
      item.classList.toggle("rejected", its.every((each) => current(each)?.value !== each.value));
    } else if (its[0] === timex) {
      item.classList.remove("other", ...TYPES.map((each) => each.toLowerCase()));
      item.classList.add(TYPES.includes(name) ? name.toLowerCase() : "other");
      item.classList.toggle("rejected", !now);
      if (item.matches("mark")) item.title = now ? `${now.type} ${now.value}` : "rejected";
    }
  }
}

function count() {
  const number = timexes.filter((each) => current(each) !== (each.added ? null : each)).length;
  const label = `Save corrections${number ? ` (${number})` : ""}`;
  document.getElementById("save-corrections").textContent = label;
}

function edit(timex) {
  edited = timex;
  const now = current(timex) ?? timex;
  const isNew = !timexes.includes(timex);
  document.getElementById("corrected-words").textContent = timex.text;
  fields.value.value = now.value ?? "";
  fields.value.setCustomValidity("");
  fields.type.value = TYPES.includes(now.type) ? now.type : "DATE";
  fields.mod.value = now.mod ?? "";
  fields.correct.textContent = isNew ? "Add" : "Correct";
  fields.reject.disabled = !current(timex);
  fields.undo.disabled = edits[spanOf(timex)] === undefined || (timex.added && !current(timex));
  editor.hidden = false;
}

function commit(change) {
  setEdit(edited, change);
  remember(editsName, edits);
  unsaved = true;
  count();
  choose(String(timexes.indexOf(edited)));
  main.querySelector("tr.chosen").focus({ preventScroll: true });
}

// Give the type that a value has unless it recurs, or nothing if it is no value.
function typeOf(value) {
  if (["PAST_REF", "PRESENT_REF", "FUTURE_REF"].includes(value)) return "DATE";
  if (LENGTH.test(value)) return "DURATION";
  const { year, part, day, named, clock } = MOMENT.exec(value)?.groups ?? {};
  if (Number(day) >= 0 && Number(part) > 0) {
    const last = new Date(Date.UTC(Number(year) > 1582 ? year : 2000, part, 0)).getUTCDate();
    if (day.length < 2 || day < 1 || day > last) return null;
  }
  return MOMENT.test(value) ? (named || clock ? "TIME" : "DATE") : null;
}

const typedValue = () => fields.value.value.trim().toUpperCase();

fields.value.addEventListener("input", () => {
  fields.value.setCustomValidity("");
  if (fields.type.value !== "SET") fields.type.value = typeOf(typedValue()) ?? fields.type.value;
});
fields.type.addEventListener("input", () => fields.value.setCustomValidity(""));

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const [value, type] = [typedValue(), fields.type.value];
  const natural = typeOf(value);
  if (natural && (type === natural || type === "SET")) {
    commit({ type, value, mod: fields.mod.value || undefined });
    return;
  }
  fields.value.setCustomValidity(
    natural
      ? `${value} is a ${natural}. Choose that type, or SET if it recurs.`
      : `${value} is no TIMEX3 value. Write one like 2022-03-14, 2022-03-14T09:30, 2022-W11 or P3D.`,
  );
  fields.value.reportValidity();
});
fields.reject.addEventListener("click", () => commit(null));
fields.undo.addEventListener("click", () => commit(undefined));

function editSelection() {
  const pane = main.querySelector("#text .pane");
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  if (!range || !pane?.contains(range.commonAncestorContainer) || !range.toString().trim()) return;
  const before = new Range();
  before.setStart(pane, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const words = range.toString();
  const start = [...before.toString()].length + words.length - words.trimStart().length;
  const timex = spanning(start, start + [...words.trim()].length);
  edit(timexes.find((each) => spanOf(each) === spanOf(timex)) ?? timex);
}

function saveCorrections() {
  const keys = ["start", "end", "text", "type", "value", "mod", "quant", "freq"];
  const right = timexes
    .map(current)
    .filter((each) => each && TYPES.includes(each.type) && each.start < each.end)
    .sort((one, other) => one.start - other.start);
  const row = pick(tagged, ["id", "lang", "domain", "dct", "text"]);
  const labels = { ...row, labels: "gold", timexes: right.map((each) => pick(each, keys)) };
  save(`${JSON.stringify(labels)}\n`, "corrected.jsonl");
  unsaved = false;
}

main.addEventListener("shown", () => {
  tagged = JSON.parse(new TextDecoder().decode(bytesOf("jsonl")));
  letters = [...tagged.text];
  timexes = tagged.timexes.map((each) => ({ ...each, added: false }));
  editsName = `edits ${document.getElementById("files").dataset.key}`;
  edits = recall(editsName) ?? {};
  const bySpan = new Map(timexes.map((each) => [spanOf(each), each]));
  for (const span of Object.keys(edits)) {
    const timex = bySpan.get(span) ?? (edits[span] && spanning(...span.split("-").map(Number)));
    if (timex) setEdit(timex, edits[span]);
  }
  count();
  editor.hidden = true;
  for (const hint of main.querySelectorAll("#how-to-add, #how-to-correct")) hint.hidden = false;
});
main.addEventListener("chosen", () => edit(timexes[chosen]));
main.addEventListener("click", (event) => event.target.id === "save-corrections" && saveCorrections());
document.addEventListener("selectionchange", editSelection);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
