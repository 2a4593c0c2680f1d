// Names under the pictures: the offer above the tray, and the dialog for typing them all in a row.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { inTurn, isPicture, nameOf, replacing, withOptions } from "./draft/draft.js";
import { ownTiles } from "./preview.js";
import { change, onChange, options } from "./studio.js";
import { hasFailed } from "./thumbnails.js";
import { nameUnder } from "./tray.js";

const toggle = byId("names-under");
const dialog = byId("namer");
const list = dialog.querySelector("ol");
const fields = () => [...list.querySelectorAll("input")];
const label = toggle.labels[0].textContent.trim();
let series; // All that is typed at one opening is one step.

const nameable = () => ownTiles().filter((item) => isPicture(item) && !hasFailed(item) && item.image && !item.look.is_word);

function rename({ id }, name) {
  const named = (item) => [{ ...item, choices: { ...item.choices, caption: name.trim() } }];
  change(label, inTurn(replacing(id, named), name.trim() && withOptions({ faces: "together" })), series);
}

function row(item) {
  const field = element("input", { type: "text", dir: "auto", maxLength: 80, autocomplete: "off", spellcheck: false, value: nameUnder(item) });
  Object.assign(field, { ariaLabel: tr("Name under {file}", { file: nameOf(item) }), placeholder: tr("No name") });
  field.setAttribute("enterkeyhint", "next");
  field.setAttribute("autocapitalize", "words");
  field.addEventListener("input", () => rename(item, field.value));
  return element("li", { className: "field" }, element("label", {}, element("img", { src: item.image, alt: "", loading: "lazy" }), field));
}

function goTo(field) {
  field.focus({ preventScroll: true });
  field.select();
  field.scrollIntoView({ block: "center" });
}

function open() {
  series = {};
  list.replaceChildren(...nameable().map(row));
  list.lastElementChild.querySelector("input").setAttribute("enterkeyhint", "done");
  dialog.returnValue = "";
  dialog.showModal();
  goTo(fields().find((field) => !field.value) ?? fields()[0]);
}

list.addEventListener("keydown", (event) => {
  // Enter also confirms a word in a Japanese or Chinese keyboard, where Safari gives only the code.
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  const next = fields()[fields().indexOf(event.target) + 1];
  if (next) goTo(next);
  else dialog.close("done");
});

// A pasted column of names fills the rows from here on.
list.addEventListener("paste", (event) => {
  const names = event.clipboardData.getData("text/plain").trimEnd().split(/\r?\n/);
  if (names.length < 2) return;
  event.preventDefault();
  const start = fields().indexOf(event.target);
  fields().slice(start, start + names.length).forEach((field, index) => {
    field.value = names[index].trim().slice(0, field.maxLength);
    field.dispatchEvent(new Event("input"));
  });
});

// Names are kept as they are typed, so no way of leaving the dialog loses them.
dialog.addEventListener("close", () => {
  if (dialog.returnValue === "done" && nameable().some(nameUnder)) change(label, withOptions({ faces: "together" }), series);
});
byId("type-names").addEventListener("click", open);

toggle.addEventListener("change", () => {
  const [isWanted, hasNames] = [toggle.checked, nameable().some((item) => item.choices.caption ?? item.second)];
  // Names that were meant to go under faces must not float about the cards instead.
  change(label, withOptions({ faces: isWanted ? "together" : hasNames ? "first" : "mixed" }));
  if (isWanted && nameable().length && !nameable().some(nameUnder)) open();
});

onChange((draft) => {
  const hasPictures = nameable().length > 0;
  byId("naming").hidden = !(hasPictures || (options().illustrate && draft.items.length) || ownTiles().some((item) => item.savedPicture));
  byId("type-names").hidden = !hasPictures;
  toggle.checked = options().faces === "together";
});
