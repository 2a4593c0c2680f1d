// Word lists: read one into the tray, show what was understood, and let the user change that.
//
// A list is {id, upload, name} or {id, text}, with the `choice` of how to read it, its `reading`,
// and the `rows` that it gave.
import { newId } from "../drafts.js";
import { byId, element } from "../elements.js";
import { sentences, tr, trc, trParts } from "../i18n.js";
import { get } from "./options.js";
import { call, persistently } from "./server.js";
import { changed, changes, isPicture, newItem, state } from "./state.js";
import { latestStep, setOptionsUndoably, undoable } from "./undo.js";

const holder = byId("list-readings");
const boxes = new Map();
const SHOWN_ROWS = 5;
const MOST_SKIPPED = 20;
const OWN_SIGN = "own sign";
// The values of the option `separator`.
const SEPARATORS = {
  none: trc("split a list at", "Nothing: each line is one symbol"),
  tab: trc("split a list at", "Tabs"),
  comma: trc("split a list at", "Commas"),
  semicolon: trc("split a list at", "Semicolons"),
  equals: trc("split a list at", "Equals signs"),
  dash: trc("split a list at", "Dashes"),
  colon: trc("split a list at", "Colons"),
  arrow: trc("split a list at", "Arrows"),
  bar: trc("split a list at", "Vertical bars"),
  dots: trc("split a list at", "Rows of dots"),
  spaces: trc("split a list at", "A gap of spaces"),
  words: trc("split a list at", "Every space: each word is a symbol"),
  pairs: trc("split a list at", "Several pairs on a line"),
  blocks: trc("split a list at", "Each face on its own line"),
  wrapped: trc("split a list at", "Pairs that run over several lines"),
};

const formChoice = () => ({ separator: get("separator") || null, columns: get("columns") || null, header: get("header"), encoding: get("encoding") || null });

const isUndecided = (list) => Boolean(list.reading && !list.reading.first && (list.reading.samples?.length || list.reading.columns?.length));
// An earlier version's question does not say which option it asks for.
const isUnread = ({ reading }) => !reading || (reading.samples?.length && !reading.asks);
const isWaitingText = (list) => list.text !== undefined && !list.rows;

// One that was never understood gives way to a new try at it.
export function newList(source) {
  const list = { id: newId(), ...source, choice: formChoice() };
  state.lists = [...state.lists.filter((old) => old.rows || old.name !== list.name), list];
  return list;
}

export const readTypedWords = () => readList(newList({ text: get("words") }));
export const readUnreadLists = () => state.lists.filter(isUnread).forEach((list) => readList(list));
export const undecidedList = () => boxes.get(state.lists.find(isUndecided)?.id)?.box;
export const hasUselessList = () => state.lists.some((list) => !list.rows);

const uploadedPictures = () => state.items.filter((item) => isPicture(item) && item.key);

function question({ id, upload, text }, choice, pictures) {
  // Among pairs, "dog, perro" is one more pair and not two words.
  const entries = state.items.filter((item) => item.faces && item.list !== id).slice(-20).map((item) => item.faces);
  return { key: upload ?? "", options: { ...choice, entries, words: text ?? null }, pictures: pictures.map((item) => item.file) };
}

// What was said of each list, in the page's language. The tray stays as it is.
export async function rewordLists() {
  for (const list of state.lists.filter((each) => each.reading)) {
    const { reading, choice } = list;
    const { how, skipped = [] } = await call("word-list", question(list, choice, uploadedPictures()));
    Object.assign(reading, { how, skipped: skipped.slice(0, MOST_SKIPPED) });
  }
}

// Resolves to whether its words are now in the tray.
export async function readList({ id, upload, text }, choice) {
  const current = () => state.lists.find((each) => each.id === id);
  choice ??= current().choice;
  const pictures = uploadedPictures();
  const asked = question({ id, upload, text }, choice, pictures);
  const ask = () => call("word-list", asked);
  const read = await (upload ? persistently(ask, () => {}) : ask()).catch((error) => ({
    how: error.message,
    columns: current()?.reading?.columns,
    separator: choice.separator,
    canRetry: error.isPassing,
  }));
  const list = current();
  if (!list) return false;
  if (read.entries) {
    // A file's words belong to the step that added it, unless others have been taken since.
    if (list.reading || text !== undefined || list.step !== latestStep()) undoable(list.rows ? tr("Undo: read the list again") : tr("Undo: add the words"));
    takeEntries(list, read);
    takeCaptions(list, read.captions, pictures);
    if (get("words") === text) setOptionsUndoably({ words: "" });
  }
  const { how, columns, separator, samples, asks, canRetry, skipped = [] } = read;
  const shown = { count: read.entries?.length, first: read.entries?.slice(0, SHOWN_ROWS), skipped: skipped.slice(0, MOST_SKIPPED) };
  Object.assign(list, { choice, reading: { how, columns, separator, samples, asks, canRetry, ...shown } });
  changed();
  if (!read.entries) boxes.get(id).box.scrollIntoView({ block: "nearest" });
  return Boolean(read.entries);
}

// A row that was edited, moved or removed stays so when the list is read again.
function takeEntries(list, { entries, rows }) {
  let place = 0;
  const keys = rows.map((row, index) => `${row}.${(place = row === rows[index - 1] ? place + 1 : 0)}`);
  const fresh = new Map(keys.map((key, index) => [key, entries[index]]));
  const isEdited = (item) => JSON.stringify(item.faces) !== JSON.stringify(item.asRead);
  state.items = state.items.filter((item) => item.list !== list.id || fresh.has(item.row) || isEdited(item));
  const mine = new Map(state.items.filter((item) => item.list === list.id).map((item) => [item.row, item]));
  const [known, following] = [new Set(list.rows), new Map([[null, []]])];
  let last = null;
  for (const [row, faces] of fresh) {
    if (mine.has(row)) {
      last = mine.get(row);
      following.set(last, []);
      if (!isEdited(last)) Object.assign(last, { faces, asRead: faces });
    } else if (!known.has(row)) following.get(last).push(newItem({ faces, list: list.id, row, asRead: faces }));
  }
  const start = mine.size ? state.items.findIndex((item) => item.list === list.id) : state.items.length;
  const rest = state.items.slice(start).flatMap((item) => [item, ...(following.get(item) ?? [])]);
  state.items = [...state.items.slice(0, start), ...following.get(null), ...rest];
  list.rows = keys;
}

function takeCaptions(list, captions, pictures) {
  for (const { key, file, choices } of pictures) {
    const name = key in captions ? key : file;
    if (captions[name] && [undefined, list.captions?.[name]].includes(choices.caption)) choices.caption = captions[name];
  }
  // On their own, people's names would float beside other people's faces.
  const namesPhotos = pictures.some(({ file, look }) => captions[file] && !list.captions?.[file] && look?.kind === "photo");
  if (namesPhotos && get("faces") === "mixed") setOptionsUndoably({ faces: "together" });
  list.captions = captions;
}

// A question about typed words goes when they change.
byId("words").addEventListener("input", () => (state.lists = state.lists.filter((list) => !isWaitingText(list))));

changes.addEventListener("change", () => {
  const shown = state.lists.filter((list) => list.reading);
  for (const [id, { box }] of boxes) if (!shown.some((list) => list.id === id)) box.remove(), boxes.delete(id);
  for (const list of shown) {
    if (!boxes.has(list.id)) boxes.set(list.id, { box: holder.appendChild(element("div")) });
    const [drawn, now] = [boxes.get(list.id), JSON.stringify([list.reading, list.choice])];
    if (drawn.as !== now) draw(drawn.box, list);
    drawn.as = now;
  }
});

function draw(box, list) {
  const { reading: read, choice } = list;
  const hadFocus = box.contains(document.activeElement);
  box.className = `notice list-reading ${read.first && !read.skipped.length ? "" : "warn"}`;
  box.replaceChildren(element("p", { role: "status" }, sentences(read.how, ...read.skipped)));
  if (read.count) box.append(understood(read));
  if (read.asks) box.append(ways(list, read.samples.slice(0, 2)));
  if (read.asks && read.samples.length > 2) box.append(element("details", {}, element("summary", {}, tr("Other spellings")), ways(list, read.samples.slice(2))));
  if (read.asks === "separator" || read.separator) box.append(separatorField(list, read.separator, choice));
  if (read.columns?.length) {
    const picker = columnPicker(list, read.columns, choice);
    box.append(read.first ? element("details", {}, element("summary", {}, tr("Choose the columns")), picker) : picker);
  }
  const tools = [read.canRetry && link(tr("Try again"), () => readList(list)), link(list.rows ? trc("button", "Close") : tr("Leave this list out"), () => close(list))];
  box.append(element("p", { className: "actions" }, ...tools));
  if (hadFocus) box.querySelector("select, summary, input, button").focus();
}

function link(label, action) {
  const button = element("button", { type: "button", className: "link" }, label);
  button.addEventListener("click", action);
  return button;
}

function close({ id, rows }) {
  if (!rows) undoable(tr("Undo: leave the list out"));
  state.lists = state.lists.filter((list) => list.id !== id);
  changed();
}

function table(rows, headings = []) {
  const width = Math.min(4, Math.max(...rows.map((row) => row.length)));
  const cells = (row) => Array.from({ length: width }, (_, n) => element("td", {}, element("bdi", {}, row[n])));
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...cells(row))));
  return element("table", { className: "list-table" }, headings.length && element("thead", {}, head), body);
}

function understood({ first, count }) {
  const made = table(first, first.some((faces) => faces.length > 1) ? [tr("First face"), tr("Second face")] : [tr("Symbol")]);
  // Translators: Both count the rows of a word list.
  if (count > first.length) made.createCaption().textContent = tr("The first {shown} of {total}.", { shown: first.length, total: count });
  return made;
}

// Each answer to the reading's question, as the rows that it would give.
function ways(list, samples) {
  const { asks } = list.reading;
  const shown = samples.map(({ answer, rows }) => {
    const label = { separator: labelOf(answer), header: answer === "yes" ? tr("Leave out the first row") : tr("Keep the first row") }[asks];
    const use = element("button", { type: "button", className: "button" }, tr("Read it this way"));
    use.ariaDescription = label ?? rows.join(", ");
    use.addEventListener("click", () => readList(list, { ...list.choice, [asks]: answer }));
    return element("div", {}, element("div", {}, label && element("b", {}, label), table(rows)), use);
  });
  return element("div", { className: "list-ways" }, ...shown);
}

const labelOf = (separator) => (Object.keys(SEPARATORS).includes(separator) ? SEPARATORS[separator] : trc("split a list at", "The sign {sign}", { sign: separator }));

function separatorField(list, used, choice) {
  const values = [...new Set([...Object.keys(SEPARATORS), used].filter(Boolean))];
  const select = element(
    "select",
    { id: `separator-${list.id}` },
    !used && element("option", { value: "" }, tr("Choose…")),
    ...values.map((value) => element("option", { value, selected: value === used }, labelOf(value))),
    element("option", { value: OWN_SIGN }, trc("split a list at", "Another sign…")),
  );
  const own = element("input", { hidden: true, maxLength: 20, ariaLabel: trc("split a list at", "The sign"), placeholder: tr("Type the sign, then press Enter") });
  // The columns that were chosen belong to the old split.
  const use = (separator) => separator && readList(list, { ...choice, separator, columns: null });
  select.addEventListener("change", () => {
    own.hidden = select.value !== OWN_SIGN;
    if (own.hidden) use(select.value);
    else own.focus();
  });
  own.addEventListener("change", () => use(own.value));
  own.addEventListener("keydown", (event) => event.key === "Enter" && select.focus());
  return element("div", { className: "field" }, element("label", { htmlFor: select.id }, trc("split a list at", "Split at")), select, own);
}

function columnPicker(list, columns, choice) {
  const chosen = (choice.columns ?? "").split(",");
  const ticks = columns.map(({ number }) => element("input", { type: "checkbox", value: number, checked: chosen.includes(`${number}`) }));
  const labels = columns.map(({ number, heading, examples }, index) => {
    const label = heading || tr("Column {number}", { number });
    return element("label", {}, ticks[index], " ", ...trParts("{label}: {value}", { label, value: element("bdi", {}, examples.slice(0, 3).join(", ")) }));
  });
  const firstRow = element("input", { type: "checkbox", checked: choice.header === "no" });
  const use = element("button", { type: "button", className: "button" }, tr("Use these columns"));
  use.addEventListener("click", () => {
    const numbers = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    readList(list, { ...choice, columns: numbers.join(",") || null, header: firstRow.checked ? "no" : choice.header === "yes" ? "yes" : "auto" });
  });
  return element(
    "fieldset",
    { className: "columns-picker" },
    element("legend", {}, tr("Tick one column for words, or two for pairs.")),
    ...labels,
    element("label", {}, firstRow, " ", tr("The first row holds words, not headings")),
    element("p", { className: "actions" }, use),
  );
}
