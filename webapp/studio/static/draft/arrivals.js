// What becomes of a file in the draft, once the server has said what it is.
import { allAsGiven } from "./choices.js";
import { inTurn, nameOf, replacing } from "./draft.js";
import { isSame } from "./merge.js";
import { addingList } from "./word-lists.js";

const USUAL_ORDERS = ["2", "3", "4", "5", "7"];

// Ids follow from `id`, so two tabs that take in one thing agree.
export function itemsOf(found, id) {
  if (found.kind === "bad") return [{ id, file: found.name, choices: {}, refusal: found.error }];
  if (found.kind === "picture" && !found.pages) return [{ id, key: found.id, file: found.name, choices: {} }];
  const inside = found.pages?.map((file) => [file]) ?? found.symbols ?? [];
  const kind = { isSaved: !found.pages, isEmbedded: found.kind === "list" };
  return inside.map(([file, second], index) => ({ id: `${id}/${index + 1}`, key: `${found.id}/${index + 1}`, file, second, wordArt: found.word_art?.[index], choices: {}, ...kind }));
}

// All that a file brings beside its items.
export const bringing = (found, form) => (draft) => {
  const count = (found.pages ?? found.symbols)?.length;
  const containers = count ? { ...draft.containers, [found.id]: count } : draft.containers;
  const given = found.options ? { ...allAsGiven(found.options, form), fill_from: draft.given.fill_from ?? "" } : draft.given;
  // Its symbols give that size anyway, and more of them should give a larger one.
  if (found.options && USUAL_ORDERS.includes(given.order) && !form.suggestions[given.preset]) given.order = "";
  return inTurn(found.kind === "list" && addingList({ id: found.id.slice(0, 8), upload: found.id, name: found.name }))({ ...draft, containers, given });
};

// `found` is what the file that `id` stands for holds.
export const arriving = (id, found, form) => (draft) => {
  const waiting = draft.items.find((item) => item.id === id && !item.key);
  if (!waiting) return draft;
  const items = found.flatMap((each, index) => itemsOf(each, found.length > 1 ? `${id}.${index}` : id));
  // One that replaces another has that one's name.
  if (items[0]?.key) items[0] = { ...items[0], choices: waiting.choices };
  // A list may name the pictures, whichever came first.
  const lists = items.some((item) => item.key) ? draft.lists.map((list) => (list.upload ? { ...list, isUnread: true } : list)) : draft.lists;
  return inTurn(replacing(id, () => items), ...found.map((each) => bringing(each, form)))({ ...draft, lists });
};

export function partsOf(item, count) {
  const { id, key, file, isEmbedded } = item;
  return Array.from({ length: count }, (_, index) => {
    const name = `${nameOf(item)} ${index + 1}`;
    return { id: `${id}/${index + 1}`, key: `${key}/${index + 1}`, file: name, whole: { id, key, file, isEmbedded, parts: count }, choices: item.choices.name ? { name } : {} };
  });
}

export const splitting = (item, count, holds) =>
  replacing(item.id, (whole) => partsOf(whole, count), (whole, draft) => isSame(whole.choices, item.choices) && holds(draft));

export const rejoining = ({ id, whole }) => (draft) => {
  const joined = { id: whole.id ?? id, key: whole.key, file: whole.file, isEmbedded: whole.isEmbedded, choices: { split: false } };
  return { ...draft, items: draft.items.flatMap((each) => (each.id === id ? [joined] : each.whole?.key === whole.key ? [] : [each])) };
};
