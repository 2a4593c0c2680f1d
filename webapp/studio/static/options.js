// The form's option fields show the draft's options, and those that this deck needs come first.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { readStored, store } from "../unsent-drafts.js";
import { applies, choosing, optionsToSend, usualOptions } from "./draft/choices.js";
import { kindOf } from "./draft/draft.js";
import { change, form, onChange, options, session } from "./studio.js";

const PRINTER = "onematch-printer";
const OF_THE_PRINTER = ["paper", "duplex_flip", "back_offset_x_mm", "back_offset_y_mm", "measured_across_mm", "measured_along_mm"];
const page = byId("studio");
export const controls = [...page.querySelectorAll("[data-option]")];
const [preset, order] = ["preset", "order"].map(byId);
const [usualPreset, usualOrder] = [preset, order].map((menu) => menu.options[0].text);
let kindShown = "edition";

export const optionOf = (control) => control.dataset.option;
export const controlOf = (name) => controls.find((each) => optionOf(each) === name);
export const labelOf = (name) => controlOf(name)?.labels?.[0]?.textContent.trim();
const valueIn = (control) => (control.type === "checkbox" && !control.checked ? "" : control.value);
export const isChanged = (name) => options()[name].trim() !== "" && options()[name] !== usualOptions(session.draft, form)[name];

// A new deck is for the same printer.
export const printerOptions = () => readStored(PRINTER) ?? {};

// Those that decide how each picture is read.
export function pictureOptions() {
  return Object.fromEntries(Object.entries(optionsToSend(session.draft, form)).filter(([name]) => form.fields[name]?.effect === "pictures"));
}

export function choose(name, value) {
  if (OF_THE_PRINTER.includes(name)) store(PRINTER, { ...printerOptions(), [name]: value });
  change(labelOf(name), choosing(name, value, form), controlOf(name).matches("select, [type=checkbox]") ? undefined : name);
}

// On a slow connection, fields can be filled in before this script has come.
export function takeEarlyChoices() {
  const wasGiven = (control) => control.matches("select") ? [...control.options].find((each) => each.defaultSelected) ?? control.options[0] : null;
  const isTouched = (control) =>
    control.type === "checkbox" ? control.checked !== control.defaultChecked : control.value !== (wasGiven(control)?.value ?? control.defaultValue);
  for (const control of controls.filter(isTouched)) choose(optionOf(control), valueIn(control));
}

// A shop's sizes are in the list too, each standing for several options.
function sizeInList(now) {
  const fits = ({ print_shop: shop, shape, size_mm: width }) => shop === now.print_shop && shape === (now.shape || "circle") && (!now.size_mm || width === now.size_mm);
  return now.preset || (Object.keys(form.shopSizes).find((value) => fits(form.shopSizes[value])) ?? "");
}

function showValues(now) {
  for (const control of controls) {
    const value = control === preset ? sizeInList(now) : now[optionOf(control)];
    const shown = control.type === "text" ? value.replace(/\n/g, "\\n") : value;
    if (control.type === "checkbox") control.checked = Boolean(value) && !/^(false|no|off|0)$/i.test(value);
    else if (control.value !== shown) control.value = shown;
  }
  preset.options[0].text = !preset.value && (now.shape || now.size_mm || now.height_mm) ? tr("As set in the options") : usualPreset;
  order.options[0].text = session.draft.items.length ? tr("To suit the symbols") : form.suggestions[now.preset] ? tr("Up to 13 cards of 4 (automatic)") : usualOrder;
  for (const field of page.querySelectorAll("[data-when]")) {
    const control = field.querySelector("[data-option]");
    field.hidden = !(applies(field.dataset.when, now) || (control && isChanged(optionOf(control))));
  }
}

// Each field has a place in the fold, which it leaves while it is asked about.
function ask(kind) {
  for (const place of page.querySelectorAll("[data-asked]")) {
    const field = byId(`${place.dataset.for}-field`);
    if (place.dataset.asked.split(" ").includes(kind)) byId("asked").append(field);
    else place.after(field);
  }
  kindShown = kind;
}

page.addEventListener("input", ({ target }) => controls.includes(target) && choose(optionOf(target), valueIn(target)));
// Only the button makes the deck.
page.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input:not([type=file]), select") && event.preventDefault());

onChange((draft) => {
  showValues(options());
  // Moving a field would take the keyboard from it.
  if (kindOf(draft) !== kindShown && !controls.includes(document.activeElement)) ask(kindOf(draft));
  const onPaper = { paper: options().paper, language: options().language };
  byId("frames").search = new URLSearchParams({ order: options().order, ...onPaper, has: draft.items.length });
  byId("test-sheet").search = new URLSearchParams(onPaper);
});
