// A draft, and what can be done to it. Nothing in this folder knows of a page, and no draft is ever
// changed in place: an action takes one and gives another.
//
// An item is one of the person's own symbols. It has an `id`, and is one of these:
// - a picture, {key, file, choices}: its upload's id (or "id/3" in a saved deck or a document), its
//   file's name and its entry in the option `pictures`. It has no key until it has arrived, or else a
//   `refusal`. A part of a split picture also has `whole`. A saved symbol may have its `second`
//   face's name, and as `wordArt` its words' picture's art id.
// - a word, {faces}. One from a list has that `list`'s id, and may say that it `isEdited`.
// - a library symbol, {symbol, name, url, art, emoji}. Given a second face, it becomes a word
//   whose first face is its emoji, or else its art id.
// An edition's symbols are no items. They follow from the rest, whatever the order of the steps.

const MOST_SOURCES = 300;

export const emptyDraft = () => ({
  items: [],
  lists: [], // see word-lists.js
  containers: {}, // the number of pictures in each saved deck or document
  wordPictures: [], // the option `word_pictures`, as {id, word, picture}
  without: [], // the names of what was removed, which no edition may bring back
  given: {}, // the options that came with a link, a saved deck or an earlier version
  options: {}, // those that were chosen here
  agreed: [], // the doubts to which the person has said yes
  before: "", // the id of the version that it changes
  madeWith: [], // what that version's symbols came from
  wordedIn: "", // the language of the server's texts that it holds
});

export const isPicture = (item) => !item.faces && !item.symbol;
export const uploadOf = (item) => item.key?.split("/")[0];
export const facesOf = (item) => item.faces?.map((face) => (face === item.art ? item.name : face));
export const nameOf = (item) =>
  facesOf(item)?.[0] ?? item.name ?? item.choices.name ?? (item.key?.includes("/") ? item.file : item.file.replace(/\.[^.]+$/, ""));

export const folded = (word) => word.toLowerCase().trim().replace(/\s+/g, " ");
export const choiceFor = (draft, word) => draft.wordPictures.find(({ id }) => id === folded(word));
export const editionOf = (draft) => draft.options.fill_from ?? draft.given.fill_from ?? "";
const distinct = (values) => [...new Set(values.filter(Boolean))];

export const withOptions = (options) => (draft) => ({ ...draft, options: { ...draft.options, ...options } });
export const inTurn = (...actions) => (draft) => actions.reduce((so, action) => (action ? action(so) : so), draft);
export const adding = (...items) => (draft) => ({ ...draft, items: [...draft.items, ...items] });

// Where the item is there and `holds`, `items` gives those that take its place.
export const replacing = (id, items, holds = () => true) => (draft) => {
  const at = draft.items.findIndex((item) => item.id === id);
  if (at < 0 || !holds(draft.items[at], draft)) return draft;
  return { ...draft, items: [...draft.items.slice(0, at), ...items(draft.items[at]), ...draft.items.slice(at + 1)] };
};

// Typed words are redone at each key, until one of their tiles is touched.
const touching = (tile) => (draft) => {
  if (tile.edition && !draft.items.length) return withOptions({ fill_from: tile.edition })(draft); // The usual one must stay.
  return { ...draft, lists: draft.lists.map((list) => (list.isTyping && list.id === tile.list ? { ...list, isTyping: false } : list)) };
};

const banning = (tile) => (draft) => ({ ...draft, without: distinct([...draft.without, tile.symbol, tile.art, tile.faces?.[0] ?? nameOf(tile)]) });

// A `tile` is an item, or a symbol that names the `edition` that has added it.
export const removing = (tile) => inTurn(touching(tile), banning(tile), replacing(tile.id, () => []));

export const editing = (tile, changed) => inTurn(touching(tile), tile.edition ? adding(changed) : replacing(tile.id, () => [changed.list ? { ...changed, isEdited: true } : changed]));
export const swapping = (tile, item) => inTurn(editing(tile, item), banning(tile));

export const moving = (tile, place) => (draft) => {
  const [item, others] = [draft.items.find(({ id }) => id === tile.id), draft.items.filter(({ id }) => id !== tile.id)];
  const to = Math.max(place, 0);
  return item ? { ...touching(tile)(draft), items: [...others.slice(0, to), item, ...others.slice(to)] } : draft;
};

// A picture of null is none at all; without one, the look-up decides again.
export const picturing = (word, picture) => (draft) => {
  const others = draft.wordPictures.filter(({ id }) => id !== folded(word));
  return { ...draft, wordPictures: picture === undefined ? others : [...others, { id: folded(word), word, picture }] };
};

export const agreeing = (doubts) => (draft) => ({ ...draft, agreed: distinct([...draft.agreed, ...doubts]) });

// What the studio asks about depends on this.
export function kindOf(draft) {
  const words = draft.items.filter((item) => item.faces && !item.art && /[\p{L}\p{N}](?![\u20e3\ufe0f])/u.test(item.faces[0])).length;
  if (words * 2 > draft.items.length && (words >= 5 || !editionOf(draft))) return "words";
  return draft.items.some(isPicture) ? "pictures" : "edition";
}

// What its symbols come from.
export function sourcesOf(draft) {
  const hasEdition = editionOf(draft) || !draft.items.length;
  const own = draft.items.map((item) => (uploadOf(item) ?? item.symbol ?? item.faces?.[0] ?? "").slice(0, 50));
  return distinct([hasEdition && `edition ${editionOf(draft) || "classic"}`, ...own]).slice(0, MOST_SOURCES);
}

// Where most of a deck has been replaced, it stays as it is, and the draft makes another.
export function isAnotherDeck(draft) {
  const [earlier, now] = [new Set(draft.madeWith), sourcesOf(draft)];
  const shared = now.filter((each) => earlier.has(each)).length;
  return Boolean(draft.before) && earlier.size > 0 && 2 * shared <= Math.min(earlier.size, now.length);
}

// What the server needs to know of a draft that it keeps.
export function summaryOf(draft) {
  const options = { ...draft.given, ...draft.options };
  const hasChoices = Boolean(options.card_list) || Object.keys(draft.options).some((name) => name !== "fill_from");
  const names = draft.items.length ? draft.items.slice(0, 5).map(nameOf) : (draft.lists[0]?.text?.split("\n", 5) ?? []);
  return {
    title: (options.title ?? "").replace(/\\n|\n/g, " ").slice(0, 200),
    names: names.map((name) => name.slice(0, 80)),
    uploads: distinct([...draft.items.map(uploadOf), ...draft.lists.map((list) => list.upload), draft.options.back_picture]),
    is_begun: Boolean(draft.items.length || draft.lists.length || draft.without.length || hasChoices),
  };
}
