// The options in force, as the texts of their fields. Only those that were chosen are in a draft.
//
// `form` is what the server says of the options: see `show_form`.
import { editionOf, kindOf, withOptions } from "./draft.js";

const SIZE_FIELDS = ["shape", "size_mm", "height_mm"];
const SIZE_DEFAULTS = { shape: "circle", size_mm: "85" };
const OF_THE_CUT = [...SIZE_FIELDS, "preset", "print_shop", "cutter"];
const REFUSED_ELSEWHERE = ["height_mm", "corner_mm", "back_picture"];
const USUAL_EDITION = "classic";

const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));

export function applies(when, options) {
  const holds = ([option, value]) => (value ? options[option] === value : options[option]);
  return !when || when.split(" ").some((condition) => holds(condition.split("=")));
}

// What the fields hold before anything is chosen.
export function usualOptions(draft, form) {
  const chosen = { ...draft.given, ...draft.options };
  const hasOwnCut = "preset" in chosen || OF_THE_CUT.some((name) => chosen[name]);
  const forAClass = kindOf(draft) === "words" && { ...form.forAClass.letters, ...(!hasOwnCut && form.forAClass.cards) };
  return { ...mapped(form.fields, ({ usual }) => usual), ...forAClass, ...form.suggestions[chosen.preset] };
}

export function optionsOf(draft, form) {
  const options = { ...usualOptions(draft, form), ...draft.given, ...form.suggestions[draft.options.preset], ...draft.options };
  for (const name of REFUSED_ELSEWHERE) if (!applies(form.fields[name].when, options)) options[name] = form.fields[name].usual;
  return options;
}

// With whatever must follow from it.
export const choosing = (name, value, form) => (draft) => {
  const { preset, shape, print_shop: shop } = optionsOf(draft, form);
  const following = {};
  if (name === "preset") {
    Object.assign(following, blank(SIZE_FIELDS), form.suggestions[value] && blank(["order", "per_card", "use_all", "cards", "redo"]));
    if (shop && !form.presetsSold[shop]?.includes(value)) following.print_shop = "";
  } else if (SIZE_FIELDS.includes(name) && preset && !form.suggestions[preset]) {
    Object.assign(following, { preset: "", shape: shape || form.shapes[preset] });
  } else if (["order", "cards", "seed"].includes(name)) following.redo = "";
  // A design comes with its colours, so one that came with a saved deck or a link must not stay.
  else if (name === "back_design") following.back_color = draft.options.back_color ?? "";
  return withOptions({ ...following, [name]: value, ...(name === "preset" && form.shopSizes[value]) })(draft);
};

export const resetting = (name, form) => (draft) => {
  const { [name]: chosen, ...options } = choosing(name, form.fields[name].usual, form)(draft).options;
  const { [name]: given, ...rest } = draft.given;
  return { ...draft, options, given: rest };
};

export const asText = (value) => (value && typeof value === "object" ? (Object.keys(value).length ? JSON.stringify(value) : "") : value === false ? "" : String(value ?? ""));

// Of a saved deck or an earlier version, every option holds, so that its cards stay as they are.
export function allAsGiven(saved, form) {
  const given = mapped(form.fields, ({ usual }, name) => (name in saved ? asText(saved[name]) : usual));
  if (given.preset === "classic") given.preset = "";
  for (const name of SIZE_FIELDS) {
    const isImplied = given.preset ? !form.suggestions[given.preset] || given[name] === form.widths[given.preset] : false;
    if (isImplied || (given[name] === SIZE_DEFAULTS[name] && !(given.preset && name === "size_mm"))) given[name] = "";
  }
  return given;
}

// As the server takes them: an empty field is its default, even over a saved deck's option.
export function optionsToSend(draft, form) {
  const options = { pack: editionOf(draft) || USUAL_EDITION };
  for (const [name, value] of Object.entries(optionsOf(draft, form))) {
    const field = form.fields[name];
    if (!field) continue;
    if (value.trim()) options[name] = value;
    else if (field.isSwitch) options[name] = false;
    else if (!field.usual && !SIZE_FIELDS.includes(name) && field.effect !== "pictures") options[name] = null;
  }
  return options;
}
