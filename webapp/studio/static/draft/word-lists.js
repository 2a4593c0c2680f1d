// A draft's word lists, and the items that they give.
//
// A list is {id, upload, name} or {id, text}, with the `choice` of how to read it, its `reading`, and
// the `rows` that it gave. It `isUnread` until the reading fits the choice. One that `isTyping` is
// what the field for words holds.
import { isSame } from "./merge.js";

const SHOWN_ROWS = 5;
const MOST_SKIPPED = 20;

export const typedList = (draft) => draft.lists.find((list) => list.isTyping);
export const isUndecided = ({ reading }) => Boolean(reading && !reading.first && (reading.samples?.length || reading.columns?.length));

export const changingList = (id, changes) => (draft) => ({ ...draft, lists: draft.lists.map((list) => (list.id === id ? { ...list, ...changes } : list)) });
export const droppingList = (id) => (draft) => ({ ...draft, lists: draft.lists.filter((list) => list.id !== id), items: draft.items.filter((item) => item.list !== id) });

// One that was never understood gives way to a new try at it.
export const addingList = (list) => (draft) => {
  const others = draft.lists.filter((old) => old.id !== list.id && (old.rows || !old.name || old.name !== list.name));
  return { ...draft, lists: [...others, { choice: {}, isUnread: true, ...list }] };
};

// `id` is for a list that begins with this.
export const typing = (text, id) => (draft) => {
  const list = typedList(draft);
  if (!text.trim()) return list ? droppingList(list.id)(draft) : draft;
  return list ? changingList(list.id, { text, isUnread: true })(draft) : addingList({ id, text, isTyping: true })(draft);
};

// `asked` is the list as it was sent to be `read`.
export const takingReading = (asked, read) => (draft) => {
  const list = draft.lists.find(({ id }) => id === asked.id);
  if (!list?.isUnread || !isSame([list.text, list.choice], [asked.text, asked.choice])) return draft;
  const { how, columns, separator, samples, asks, entries, skipped = [] } = read;
  const reading = { how, columns, separator, samples, asks, count: entries?.length, first: entries?.slice(0, SHOWN_ROWS), skipped: skipped.slice(0, MOST_SKIPPED) };
  const start = list.isTyping ? { items: draft.items.filter((item) => item.list !== list.id), rows: undefined } : { items: draft.items, rows: list.rows };
  const { items, rows } = entries ? withEntries(list.id, start, read) : start;
  const changes = { reading, rows, isUnread: false, ...(entries && { captions: read.captions }) };
  return changingList(list.id, changes)({ ...draft, items: entries ? items.map(captioned(read.captions, list.captions)) : items });
};

// A row that was edited, moved or removed stays so when the list is read again.
function withEntries(list, { items, rows: before }, { entries, rows }) {
  let place = 0;
  const ids = rows.map((row, index) => `${list}/${row}.${(place = row === rows[index - 1] ? place + 1 : 0)}`);
  const fresh = new Map(ids.map((id, index) => [id, { id, list, faces: entries[index] }]));
  const kept = items.flatMap((item) => (item.list !== list || item.isEdited ? [item] : (fresh.get(item.id) ?? [])));
  const [here, known, following] = [new Set(kept.map(({ id }) => id)), new Set(before), new Map([[null, []]])];
  let last = null;
  for (const [id, item] of fresh) {
    if (here.has(id)) following.set((last = id), []);
    else if (!known.has(id)) following.get(last).push(item);
  }
  const first = kept.findIndex((item) => item.list === list);
  const start = first < 0 ? kept.length : first;
  const rest = kept.slice(start).flatMap((item) => [item, ...(following.get(item.id) ?? [])]);
  return { items: [...kept.slice(0, start), ...following.get(null), ...rest], rows: ids };
}

// A caption that was typed stays.
const captioned = (captions, earlier = {}) => (item) => {
  const name = item.key in captions ? item.key : item.file;
  const isOurs = item.key && Object.keys(captions).includes(name) && [undefined, earlier[name]].includes(item.choices.caption);
  return isOurs && captions[name] ? { ...item, choices: { ...item.choices, caption: captions[name] } } : item;
};
