// A draft of what the server has put in the page: a link's options, or a version that is to be edited.
import { language } from "../i18n.js";
import { newId } from "../unsent-drafts.js";
import { bringing, itemsOf, partsOf } from "./draft/arrivals.js";
import { allAsGiven } from "./draft/choices.js";
import { adding, emptyDraft, folded, inTurn, sourcesOf } from "./draft/draft.js";
import { keysOf } from "./draft/request.js";
import { addingList } from "./draft/word-lists.js";
import { libraryItem } from "./library.js";
import { call, persistently } from "./server.js";
import { deck, form } from "./studio.js";

const { given } = form;

function parsed(name, otherwise) {
  try {
    const value = JSON.parse(given[name]);
    return value && typeof value === "object" && Array.isArray(value) === Array.isArray(otherwise) ? value : otherwise;
  } catch {
    return otherwise;
  }
}

const failure = (file, error) => ({ id: newId(), file, choices: {}, refusal: error.message });

async function takingUpload({ id, name }, choices) {
  const found = await persistently(() => call(`uploads/${id}?deck=${deck}`, {})).catch((error) => error);
  if (!found.items) return adding(failure(name, found));
  const wanted = found.items.filter((each) => !each.is_companion);
  // A document's words are among the entries already.
  const brought = wanted.map((each) => ({ ...each, options: null, kind: each.kind === "list" && choices[id] ? "read" : each.kind }));
  return inTurn(adding(...wanted.flatMap((each) => itemsOf(each, each.id || newId()))), ...brought.map((each) => bringing(each, form)));
}

// The parts of a picture that the studio split are all named, as taken or as left out.
function withChoices(item, choices, sequence) {
  if (!item.key) return [item];
  const isPart = (key) => String(key).startsWith(`${item.key}/`);
  const count = sequence.some(isPart) ? new Set([...sequence, ...Object.keys(choices)].filter(isPart)).size : 0;
  return (count ? partsOf(item, count) : [item]).map((each) => ({ ...each, choices: choices[each.key] ?? {} })).filter((each) => !each.choices.omit);
}

async function namedItems() {
  const symbols = parsed("symbols", []);
  const fromLibrary = symbols.length ? await persistently(() => call("library", { symbols })).then((found) => found.map(libraryItem), (error) => [failure("", error)]) : [];
  const rows = parsed("entries", []).filter((faces) => Array.isArray(faces) && faces.length);
  return [...fromLibrary, ...rows.map((faces) => ({ id: newId(), faces: faces.map(String) }))];
}

export async function draftFromPage(ofThePrinter) {
  const [choices, sequence] = [parsed("pictures", {}), parsed("sequence", [])];
  const files = [];
  for (const upload of form.uploads.filter(({ id }) => id !== given.back_picture)) files.push(await takingUpload(upload, choices));
  const draft = inTurn(...files, given.words?.trim() && addingList({ id: newId(), text: given.words }))(emptyDraft());
  const items = [...draft.items.flatMap((item) => withChoices(item, choices, sequence)), ...(await namedItems())];
  const rank = new Map(sequence.map((key, place) => [key, place]));
  const places = new Map(keysOf(items).map((key, index) => [items[index], rank.get(key) ?? sequence.length]));
  const isWholeDeck = given.before || items.length;
  const options = isWholeDeck ? allAsGiven(given, form) : { ...ofThePrinter, ...Object.fromEntries(Object.entries(given).filter(([name]) => name in form.fields)) };
  const whole = {
    ...draft,
    items: items.sort((one, other) => places.get(one) - places.get(other)),
    wordPictures: Object.entries(parsed("word_pictures", {})).map(([word, picture]) => ({ id: folded(word), word, picture })),
    given: options,
    options: form.uploads.some(({ id }) => id === given.back_picture) ? { back_picture: given.back_picture } : {},
    before: given.before ?? "",
    wordedIn: language,
  };
  return { ...whole, madeWith: given.before ? sourcesOf(whole) : [] };
}
