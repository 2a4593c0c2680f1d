// Word lists: reading one into the draft, showing what was understood, and letting the person change that.
import { byId, element } from "../elements.js";
import { sentences, tr, trc, trParts } from "../i18n.js";
import { newId } from "../unsent-drafts.js";
import { isSending } from "./add-files.js";
import { inTurn, isPicture, withOptions } from "./draft/draft.js";
import { changingList, droppingList, isUndecided, takingReading, typedList, typing } from "./draft/word-lists.js";
import { call, persistently } from "./server.js";
import { allSettled, change, onChange, options, session, track } from "./studio.js";
import { withThumbnail } from "./thumbnails.js";

const [field, addButton] = ["words", "add-words"].map(byId);
const holder = byId("list-readings");
const boxes = new Map();
const beingRead = new Set();
const TYPING_MS = 300;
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

const formChoice = () => Object.fromEntries(["separator", "columns", "header", "encoding"].map((name) => [name, options()[name] || null]));
const uploadedPictures = () => session.draft.items.filter((item) => isPicture(item) && item.key).map(withThumbnail);

async function read(id) {
  await new Promise((resume) => setTimeout(resume, typedList(session.draft)?.id === id ? TYPING_MS : 0));
  const list = session.draft.lists.find((each) => each.id === id);
  if (!list?.isUnread) return;
  // Among pairs, "dog, perro" is one more pair and not two words.
  const entries = session.draft.items.filter((item) => item.faces && item.list !== id).slice(-20).map((item) => item.faces);
  const pictures = uploadedPictures();
  const asked = { key: list.upload ?? "", options: { ...formChoice(), ...list.choice, entries, words: list.text ?? null }, pictures: pictures.map((item) => item.file) };
  const failed = (error) => ({ how: error.message, columns: list.reading?.columns, separator: list.choice.separator });
  const reading = await persistently(() => call("word-list", asked)).catch(failed);
  // On their own, people's names would float beside other people's faces.
  const namesPhotos = pictures.some(({ file, look }) => reading.captions?.[file] && !list.captions?.[file] && look?.kind === "photo");
  session.amend((draft) => {
    const taken = takingReading(list, reading)(draft);
    return inTurn(taken !== draft && namesPhotos && !draft.options.faces && withOptions({ faces: "together" }))(taken);
  });
}

// A file may name the pictures that come with it, so it is read after them.
function readUnread(draft) {
  const arePicturesComing = isSending() || uploadedPictures().some((item) => item.isStale);
  for (const { id, upload, isUnread } of draft.lists) {
    if (!isUnread || beingRead.has(id) || (upload && arePicturesComing)) continue;
    beingRead.add(id);
    track(read(id).finally(() => beingRead.delete(id)));
  }
}

const readList = ({ id }, choice) => change(tr("Read the list another way"), changingList(id, { choice, isUnread: true }));
const type = () => change(field.labels[0].textContent, typing(field.value, newId()), "words");

export const takeEarlyWords = () => field.value !== field.defaultValue && type();

export function focusQuestion({ id }) {
  (boxes.get(id)?.box.querySelector(".list-ways button, fieldset input") ?? field).focus();
}

field.addEventListener("input", type);
// The words are in the list already. This clears the field for more.
addButton.addEventListener("click", async () => {
  const { id } = typedList(session.draft);
  await allSettled();
  const list = session.draft.lists.find((each) => each.id === id);
  if (list?.rows) change(addButton.textContent, changingList(id, { isTyping: false }), "words");
  else if (list) focusQuestion(list);
});

onChange((draft) => {
  readUnread(draft);
  const typed = typedList(draft)?.text ?? "";
  if (field.value !== typed && (typed || field.value.trim())) field.value = typed;
  field.rows = Math.min(8, Math.max(2, field.value.split("\n").length));
  addButton.hidden = !typed;
  const shown = draft.lists.filter((list) => list.reading && !list.isClosed);
  for (const [id, { box }] of boxes) if (!shown.some((list) => list.id === id)) box.remove(), boxes.delete(id);
  for (const list of shown) {
    if (!boxes.has(list.id)) boxes.set(list.id, { box: holder.appendChild(element("div")) });
    const [drawn, now] = [boxes.get(list.id), JSON.stringify([list.reading, list.choice, list.isTyping])];
    if (drawn.as === now) continue;
    draw(drawn.box, list);
    drawn.as = now;
    if (!list.reading.first && !list.isTyping) drawn.box.scrollIntoView({ block: "nearest" });
  }
});

// A list that was understood takes one line, which unfolds.
function draw(box, list) {
  const { reading: read, choice } = list;
  const [hadFocus, wasOpen] = [box.contains(document.activeElement), Boolean(box.querySelector("details[open]"))];
  const isPlain = read.first && !read.skipped.length;
  const said = element("p", { role: "status" }, sentences(read.how, ...read.skipped));
  const fold = read.first && element("details", { open: wasOpen }, element("summary", {}, list.name ? tr("How {name} was read", { name: list.name }) : tr("How your words were read")));
  const inside = fold || box;
  box.className = `list-reading ${isPlain ? "" : "notice warn"}`;
  box.replaceChildren(...[!isPlain && said, fold].filter(Boolean));
  if (isPlain) inside.append(said);
  if (read.count) inside.append(understood(read));
  if (read.asks) inside.append(ways(list, read.samples.slice(0, 2)));
  if (read.asks && read.samples.length > 2) inside.append(element("details", {}, element("summary", {}, tr("Other spellings")), ways(list, read.samples.slice(2))));
  if (read.asks === "separator" || read.separator) inside.append(separatorField(list, read.separator, choice));
  if (read.columns?.length) inside.append(columnPicker(list, read.columns, choice));
  const leaveOut = link(tr("Leave this list out"), (label) => change(label, droppingList(list.id)));
  const close = list.rows && !list.isTyping && !isUndecided(list) && link(trc("button", "Close"), () => session.amend(changingList(list.id, { isClosed: true })));
  inside.append(element("p", { className: "actions" }, leaveOut, close));
  if (hadFocus) box.querySelector("summary, select, input, button").focus();
}

function link(label, action) {
  const button = element("button", { type: "button", className: "link" }, label);
  button.addEventListener("click", () => action(label));
  return button;
}

function table(rows, headings = []) {
  const width = Math.min(4, Math.max(...rows.map((row) => row.length)));
  const cells = (row) => Array.from({ length: width }, (_, n) => element("td", {}, element("bdi", {}, row[n])));
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...cells(row))));
  return element("table", { className: "list-table" }, headings.length && element("thead", {}, head), body);
}

function understood({ first, count }) {
  const made = table(first, first.some((faces) => faces.length > 1) ? [tr("Symbol"), tr("Matches with")] : [tr("Symbol")]);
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
