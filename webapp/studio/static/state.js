// The draft: the user's own symbols, their lists and the options, all kept as they change.
//
// An item of the tray has an `id`, and is one of these:
// - a picture, {key, file, choices}: its upload's id (or "id/3" in a saved deck or a document), its
//   file's name and its entry in the option `pictures`. A part of a split picture also has `whole`.
//   A saved symbol may have its `second` face's name, and as `wordArt` its words' picture's art id.
// - a word, {faces}. One from a list has that `list`'s id, its `row`, and the faces `asRead`.
// - a library symbol, {symbol, name, url, art, emoji}. Given a second face, it becomes a word
//   whose first face is its emoji, or else its art id.
import { newId, rememberInTab, writeDraft } from "../drafts.js";
import { byId } from "../elements.js";
import { language } from "../i18n.js";
import { get, readOptions } from "./options.js";

const KEPT = ["id", "key", "file", "choices", "second", "wordArt", "isSaved", "isEmbedded", "whole", "faces", "list", "row", "asRead", "symbol", "name", "url", "art", "emoji", "refusal"];

export const emptyDraft = () => ({
  id: newId(),
  items: [],
  lists: [],
  containers: {}, // the number of pictures in each saved deck or document
  uploads: [], // all that were made for it, in the tray or not
  back: "",
  wordPictures: [], // the option `word_pictures` as pairs, since a word may be even "__proto__"
  before: "", // the deck that it changes
  madeAs: "", // its symbols when it was last made into a deck
  sentAs: "",
  wordedIn: language, // the language of the server's texts that it holds
});
export const state = emptyDraft();
export const changes = new EventTarget();
let lastKept = "";

export function changed() {
  keep();
  changes.dispatchEvent(new Event("change"));
}

// Each change goes through the whole tray, so a thousand pictures that arrive must share them.
let soon;
export function changedSoon() {
  soon ??= setTimeout(() => {
    soon = null;
    changed();
  }, state.items.length / 2);
}

export const newItem = (fields) => ({ id: newId(), ...fields });
export const keptOf = (item) => JSON.parse(JSON.stringify(Object.fromEntries(KEPT.map((name) => [name, item[name]]))));
export const assignKept = (item, kept) => Object.assign(item, Object.fromEntries(KEPT.map((name) => [name, kept[name]])));

export const isPicture = (item) => !item.faces && !item.symbol;
export const usable = (item) => !item.error && !item.refusal && Boolean(item.faces || item.key || item.symbol);
export const uploadOf = (item) => item.key?.split("/")[0];
export const facesOf = (item) => item.faces?.map((face) => (face === item.art ? item.name : face));
export const nameOf = (item) =>
  facesOf(item)?.[0] ?? item.name ?? item.choices.name ?? (item.key?.includes("/") ? item.file : item.file.replace(/\.[^.]+$/, ""));

// What `faces=together` prints under a picture. Without a caption, the server tells it from the file's name.
export const nameUnder = (item) => item.choices.caption ?? item.second ?? item.look?.own_name ?? "";

const folded = (word) => word.toLowerCase().trim().replace(/\s+/g, " ");
export const choiceFor = (word) => state.wordPictures.find(([chosen]) => folded(chosen) === folded(word));

// A caption takes the place of all but a saved symbol's first face.
export const hasCaption = (item) => typeof item.choices?.caption === "string" || (Boolean(get("captions")) && get("faces") !== "together");

// What the server calls each of these items.
export function keysOf(items) {
  let [words, symbols] = [0, 0];
  return items.map((item) => (item.faces ? `entries/${++words}` : item.symbol ? `symbols/${++symbols}` : item.key));
}

// What the server needs to know of the items, in its own terms.
export function describe(items) {
  const pictures = items.filter(isPicture);
  const uploads = [...new Set(pictures.map(uploadOf))];
  const choices = {};
  for (const id of uploads) {
    for (let n = 1; n <= (state.containers[id] ?? 0); n++) choices[`${id}/${n}`] = { omit: true };
  }
  // A document's words are in the tray already, so it is not read for them again.
  for (const item of pictures.filter((each) => each.isEmbedded || each.whole?.isEmbedded)) choices[uploadOf(item)] = { caption: "" };
  for (const { whole } of pictures.filter((item) => item.whole)) {
    choices[whole.key] = { split: true };
    for (let n = 1; n <= whole.parts; n++) choices[`${whole.key}/${n}`] = { omit: true };
  }
  for (const item of pictures) {
    if (Object.keys(item.choices).length) choices[item.key] = item.choices;
    else delete choices[item.key];
  }
  const entries = items.filter((item) => item.faces).map((item) => item.faces);
  const style = `${get("art_style")}/`;
  const symbols = items.filter((item) => item.symbol).map((item) => item.symbol.replace(/^(openmoji|fluent)\//, style));
  const isMixed = pictures.length || (entries.length && symbols.length);
  // Choices for words that were removed stay behind. A given card list has words but no tiles.
  const words = new Set(items.flatMap((item) => item.faces ?? [nameOf(item)]).map(folded));
  const chosen = state.wordPictures.filter(([word]) => words.has(folded(word)) || get("card_list"));
  // A saved word that is given another second face asks for its picture again.
  const recaptioned = pictures.filter((item) => item.wordArt && hasCaption(item) && !choiceFor(nameOf(item)));
  chosen.push(...recaptioned.map((item) => [nameOf(item), item.wordArt]));
  const sequence = isMixed && !get("card_list") ? keysOf(items) : [];
  return { uploads, pictures: choices, entries, symbols, sequence, word_pictures: Object.fromEntries(chosen) };
}

const symbolsNow = () => JSON.stringify([state.items.map((item) => [item.key ?? item.faces ?? item.symbol, item.choices]), state.wordPictures, get("words")]);

// Deleting the deck then deletes the draft too, unless its symbols have changed since.
export function markAsMade() {
  state.madeAs = symbolsNow();
  keep();
}

// The deck's page marks it as made, since the form may yet be refused.
export function markAsSent() {
  state.sentAs = symbolsNow();
  keep();
}

const asKept = () => ({ ...state, items: state.items.map(keptOf), options: readOptions(), isMade: state.madeAs === symbolsNow() });

// After another tab's change has been taken over, there is nothing to write back.
export const markAsKept = () => (lastKept = JSON.stringify(asKept()));

function keep() {
  const before = lastKept;
  if (markAsKept() === before) return;
  rememberInTab(state.id);
  byId("unkept").hidden = writeDraft(asKept()) || !state.items.length;
}
