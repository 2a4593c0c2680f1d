// Text for people, in the page's language: whole sentences with named {placeholders}.
export const language = document.documentElement.lang;
export const [baseLanguage] = language.split("-");

// British English lists have no comma before "and". Digits are those of the printed cards.
export const locale = language === "en" ? "en-GB" : `${language}-u-nu-latn`;
const rightToLeft = document.documentElement.dir === "rtl";
const { texts, formOf } = globalThis.catalogue ?? { texts: new Map() };

export const number = (value, options) => value.toLocaleString(locale, options);
export const fixed = (value, digits) => number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });

// A name or a size that runs the other way must not draw its neighbours along.
function shown(value) {
  if (typeof value === "number") return number(value);
  return rightToLeft && typeof value === "string" && value ? `\u2068${value}\u2069` : value;
}

function parts(template, values) {
  return template.split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (!(part in values)) throw new Error(`{${part}} has no value in: ${template}`);
    return shown(values[part]);
  });
}

export const tr = (text, values = {}) => trParts(text, values).join("");

// For a sentence with elements in it: pass the result to append().
export const trParts = (text, values) => parts(texts.get(text)?.[0] ?? text, values);

// `count` picks the form, and fills {count}.
export function trn(one, many, count, values = {}) {
  return parts(texts.get(one)?.[formOf(count)] ?? (count === 1 ? one : many), { ...values, count }).join("");
}

// For a short text that could be translated in several ways.
export const trc = (context, text, values = {}) => parts(texts.get(`${context}\x04${text}`)?.[0] ?? text, values).join("");

export function listed(items, last = "and") {
  return new Intl.ListFormat(locale, { type: last === "or" ? "disjunction" : "conjunction" }).format(items.map((item) => shown(String(item))));
}

// Whole sentences in a row. Empty ones are left out.
export const sentences = (...each) => each.filter(Boolean).join(["ja", "zh"].includes(baseLanguage) ? "" : " ");
