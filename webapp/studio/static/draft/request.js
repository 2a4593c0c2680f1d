// From a draft to the server's request, and from its answer to the list that is shown.
//
// The answer to a preview has the `changes` that name the edition's symbols. The deck is made from
// that same request with those changes, so it is the list that was shown.
import { optionsOf, optionsToSend } from "./choices.js";
import { choiceFor, folded, isPicture, nameOf, uploadOf } from "./draft.js";

// A caption takes the place of all but a saved symbol's first face.
export const hasCaption = (item, options) => typeof item.choices?.caption === "string" || (Boolean(options.captions) && options.faces !== "together");

// What the server calls each of these items.
export function keysOf(items) {
  let [words, symbols] = [0, 0];
  return items.map((item) => (item.faces ? `entries/${++words}` : item.symbol ? `symbols/${++symbols}` : item.key));
}

function choicesOf(draft, pictures) {
  const choices = {};
  for (const id of new Set(pictures.map(uploadOf))) {
    for (let n = 1; n <= (draft.containers[id] ?? 0); n++) choices[`${id}/${n}`] = { omit: true };
  }
  // A document's words are among the items already, so it is not read for them again.
  for (const item of pictures.filter((each) => each.isEmbedded || each.whole?.isEmbedded)) choices[uploadOf(item)] = { caption: "" };
  for (const { whole } of pictures.filter((item) => item.whole)) {
    choices[whole.key] = { split: true };
    for (let n = 1; n <= whole.parts; n++) choices[`${whole.key}/${n}`] = { omit: true };
  }
  for (const item of pictures) {
    if (Object.keys(item.choices).length) choices[item.key] = item.choices;
    else delete choices[item.key];
  }
  return choices;
}

function wordPicturesOf(draft, items, options) {
  // Choices for words that were removed stay behind. A given card list has words but no items.
  const words = new Set(items.flatMap((item) => item.faces ?? [nameOf(item)]).map(folded));
  const chosen = draft.wordPictures.filter(({ id }) => words.has(id) || options.card_list).map(({ word, picture }) => [word, picture]);
  // A saved word that is given another second face asks for its picture again.
  const recaptioned = items.filter((item) => item.wordArt && hasCaption(item, options) && !choiceFor(draft, nameOf(item)));
  return Object.fromEntries([...chosen, ...recaptioned.map((item) => [nameOf(item), item.wordArt])]);
}

// `items` are those of the draft that can be printed.
export function requestOf(draft, items, form) {
  const [options, pictures] = [optionsOf(draft, form), items.filter(isPicture)];
  const entries = items.filter((item) => item.faces).map((item) => item.faces);
  const symbols = items.filter((item) => item.symbol).map((item) => item.symbol.replace(/^(openmoji|fluent)\//, `${options.art_style}/`));
  const sequence = (pictures.length || entries.length) && !options.card_list ? keysOf(items) : [];
  const named = { pictures: choicesOf(draft, pictures), entries, symbols, sequence, word_pictures: wordPicturesOf(draft, items, options) };
  const uploads = [...new Set(pictures.map(uploadOf))];
  const back = options.back_picture && draft.options.back_picture; // A saved deck holds its own.
  return { options: { ...optionsToSend(draft, form), ...named }, back, uploads, without: draft.without, before: draft.before };
}

// The cards do not depend on the back's picture.
export const forPreview = (request) => ({ ...request, back: "", options: { ...request.options, back_picture: null } });

export function forMaking({ options, back, uploads, before }, { changes }) {
  return { options: { ...options, ...changes }, uploads: [...uploads, back].filter(Boolean), before };
}

// `items` are those of the request that the preview's `tray` answers.
export function listOf(items, tray) {
  const [keys, spare, duplicates] = [keysOf(items), new Set(tray?.spare), new Set(tray?.duplicates)];
  const fateOf = (key) => ({ isSpare: spare.has(key), isDuplicate: duplicates.has(key), flags: tray?.flags[key], picture: tray?.pictures[key] });
  const added = (tray?.added ?? []).map(({ symbol, name, url, art, emoji }) => ({ id: `added ${symbol}`, edition: tray.edition, symbol, name, url, art, emoji }));
  return { fates: new Map(items.map((item, index) => [item.id, fateOf(keys[index])])), added };
}

// A row's id stays when other words are typed in it.
export const doubtAbout = (item) => `${item.id} ${item.faces ?? ""}`;

// What the person must say yes to: an `id` with an `item`, a `list`, a row that was `skipped`, or `cards`.
// `failed` cannot be printed.
export function doubtsOf(draft, { fates }, tray, failed, options) {
  const isOnePart = Number(options.part) > 1;
  const spare = isOnePart ? [] : draft.items.filter((item) => fates.get(item.id)?.isSpare);
  const doubts = [
    ...[...failed, ...spare].map((item) => ({ id: doubtAbout(item), item })),
    ...draft.lists.filter((list) => !list.rows).map((list) => ({ id: list.id, list })),
    ...draft.lists.flatMap((list) => (list.reading?.skipped ?? []).map((skipped) => ({ id: `${list.id} ${skipped}`, skipped }))),
    ...(tray?.is_small ? [{ id: `${tray.cards} cards`, cards: tray.cards }] : []),
  ];
  const agreed = new Set(draft.agreed);
  return doubts.filter(({ id }) => !agreed.has(id));
}
