// The form's option fields.
import { language, tr } from "../i18n.js";

export const form = document.getElementById("studio");
export const controls = [...form.querySelectorAll("[data-default]")];
const SIZE_FIELDS = ["shape", "size_mm", "height_mm"];
const SIZE_DEFAULTS = { shape: "circle", size_mm: "85" };
const usualPreset = form.elements.preset.options[0].text;
const usualOrder = form.elements.order.options[0].text;
// By preset, what it gives to the fields that are left alone. Any of them may then be changed.
const SUGGESTIONS = JSON.parse(form.dataset.suggestions);

// Until someone chooses it, it shows the page's language, and is read and set as "".
export const languageOnPaper = form.elements.language;
let isLanguageChosen = "chosen" in languageOnPaper.dataset;
languageOnPaper.addEventListener("input", () => (isLanguageChosen = true));

// See `field_name` in form.py.
export const optionOf = (control) => control.dataset.name ?? control.name;

const isChoice = (control) => ["radio", "checkbox"].includes(control.type);
export const get = (name) => readOptions()[name];

export function readOptions() {
  const options = {};
  for (const control of controls) {
    if (!isChoice(control) || control.checked) options[optionOf(control)] = control.value;
    else options[optionOf(control)] ??= "";
  }
  return isLanguageChosen ? options : { ...options, language: "" };
}

// As the server takes them: an empty field is its default, even over a saved deck's option.
export function optionsToSend() {
  const options = {};
  for (const [name, value] of Object.entries(readOptions())) {
    const control = controls.find((each) => optionOf(each) === name);
    if (value.trim()) options[name] = value;
    else if (control.type === "checkbox") options[name] = false;
    else if (!control.dataset.default && !SIZE_FIELDS.includes(name) && control.dataset.effect !== "pictures") options[name] = null;
  }
  return { ...options, language: languageOnPaper.value };
}

// Those that decide how each picture is read.
export function pictureOptions() {
  const names = controls.filter((control) => control.dataset.effect === "pictures").map(optionOf);
  return Object.fromEntries(Object.entries(optionsToSend()).filter(([name]) => names.includes(name)));
}

export function isChanged(control) {
  const [value, usual] = [control.type === "checkbox" && !control.checked ? "" : control.value.trim(), control.dataset.default];
  return value !== "" && value !== usual;
}

export function changedOptions() {
  const [options, usual] = [readOptions(), defaults()];
  for (const name of suggestedFields(options.preset)) usual[name] = SUGGESTIONS[options.preset][name];
  // The paper's default is this visitor's, and may not be that of whoever gets the link.
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== usual[name] || name === "paper"));
}

export function setOptions(options) {
  for (const control of controls.filter((each) => optionOf(each) in options)) {
    const given = options[optionOf(control)] ?? "";
    const value = typeof given === "object" ? (Object.keys(given).length ? JSON.stringify(given) : "") : String(given);
    if (isChoice(control)) control.checked = control.value === value;
    else control.value = control.type === "text" ? value.replace(/\n/g, "\\n") : value;
  }
  if ("language" in options) isLanguageChosen = Boolean(options.language);
  if (!isLanguageChosen) languageOnPaper.value = language;
}

export const defaults = () => ({ ...Object.fromEntries(controls.map((control) => [optionOf(control), control.dataset.default])), language: "" });
export const resetOptions = () => setOptions(defaults());

// A saved deck's options, over the defaults. Words that were typed stay.
export function savedAsFields(saved) {
  const { words, ...others } = defaults();
  const options = { ...others, ...saved, preset: saved.preset === "classic" ? null : saved.preset };
  for (const name of SIZE_FIELDS) {
    const usual = SUGGESTIONS[saved.preset]?.[name] ?? SIZE_DEFAULTS[name];
    if ((saved.preset && !SUGGESTIONS[saved.preset]) || String(saved[name]) === String(usual)) options[name] = "";
  }
  return options;
}

const suggestedFields = (preset) => Object.keys(SUGGESTIONS[preset] ?? {}).filter((name) => !SIZE_FIELDS.includes(name));
let presetBefore = form.elements.preset.value;

// What the last preset suggested goes with it, unless it was changed since.
function followPreset() {
  const [options, usual] = [readOptions(), defaults()];
  for (const name of suggestedFields(presetBefore)) {
    if (options[name] === SUGGESTIONS[presetBefore][name]) setOptions({ [name]: usual[name] });
  }
  for (const name of suggestedFields(options.preset)) setOptions({ [name]: SUGGESTIONS[options.preset][name] });
  if (SUGGESTIONS[options.preset]) setOptions({ order: "", per_card: "", use_all: "", cards: "", redo: "" });
  setOptions({ shape: "", size_mm: "", height_mm: "" });
}

// Keeps fields that depend on one another consistent, after `name` has changed.
export function settle(name) {
  if (name === "preset") followPreset();
  if (SIZE_FIELDS.includes(name) && !SUGGESTIONS[get("preset")]) setOptions({ preset: "" });
  presetBefore = get("preset");
  if (name === "fill_from" && get(name)) setOptions({ pack: get(name) });
  if (["order", "cards", "seed"].includes(name)) setOptions({ redo: "" });
  const options = readOptions();
  const holds = (condition) => {
    const [option, value] = condition.split("=");
    return value ? options[option] === value : options[option];
  };
  for (const field of form.querySelectorAll("[data-when]")) {
    const [control, applies] = [field.querySelector("[data-default]"), field.dataset.when.split(" ").some(holds)];
    // These would be refused. Any other that has been changed stays in sight.
    if (!applies && ["height_mm", "corner_mm", "back_picture"].includes(control?.name)) control.value = control.dataset.default;
    field.hidden = !(applies || (control && isChanged(control)));
  }
  const ownSize = SIZE_FIELDS.some((each) => get(each));
  form.elements.preset.options[0].text = ownSize ? tr("As set in the options") : options.print_shop ? tr("The shop’s: round, 3.5 inch") : usualPreset;
  form.elements.order.options[0].text = SUGGESTIONS[options.preset] ? tr("Up to 13 cards of 4 (automatic)") : usualOrder;
  document.getElementById("back-chosen").hidden = !get("back_picture");
}
