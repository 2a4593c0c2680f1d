// Which draft this tab shows. A link or "Edit this deck" begins a new one, and the others stay.
import { allDrafts, draftOfTab, dropDraft, newId, readDraft, watchDrafts } from "../drafts.js";
import { byId, element } from "../elements.js";
import { language, tr } from "../i18n.js";
import { allSettled, refreshAll, refreshThumbnail, toItems } from "./add-files.js";
import { libraryItem, renameSymbols } from "./library.js";
import { newList, readList, readUnreadLists, rewordLists } from "./lists.js";
import { form, get, resetOptions, setOptions } from "./options.js";
import { call, erase } from "./server.js";
import { assignKept, changed, emptyDraft, keptOf, keysOf, markAsKept, markAsMade, nameOf, newItem, state, uploadOf } from "./state.js";
import { forgetSteps } from "./undo.js";

const hasWork = (draft) => Boolean(draft.items.length || draft.options.words?.trim() || draft.lists?.length);
const isUnfinished = (draft) => hasWork(draft) && !draft.isMade;

export async function openDraft() {
  for (const draft of allDrafts()) if (Date.now() - draft.at > form.dataset.keepHours * 3600e3) dropDraft(draft.id);
  const isNew = form.dataset.filled && !history.state?.draft;
  const named = readDraft(history.state?.draft ?? new URLSearchParams(location.search).get("draft") ?? form.elements.draft.value);
  const found = named ?? (isNew ? null : ([draftOfTab(), ...allDrafts()].find((draft) => draft && isUnfinished(draft)) ?? draftOfTab() ?? allDrafts().find(hasWork)));
  if (found) show({ ...found, sentAs: "" });
  else if (isNew) await takeOverForm();
  else resetOptions();
  begin();
  if (isNew && !found && state.before) allSettled().then(markAsMade);
}

function begin() {
  history.replaceState({ draft: state.id }, "", form.dataset.root);
  keepThroughSwitch();
  refreshAll();
  if (state.wordedIn !== language) reword();
  readUnreadLists();
  changed();
  showOthers();
}

// The address that this page came from might begin a new draft.
function keepThroughSwitch() {
  for (const link of document.querySelectorAll(".languages a")) link.search = new URLSearchParams({ back: `/?draft=${state.id}` });
}

async function reword() {
  state.wordedIn = language;
  await Promise.allSettled([renameSymbols(), rewordLists()]);
  changed();
}

// Items that are here already stay the same objects, with their pictures and their uploads.
function show({ options, items, at, isMade, ...rest }) {
  const here = new Map(state.items.map((item) => [item.id, item]));
  const stale = [];
  const isSameTray = rest.id === state.id && JSON.stringify([items, rest.lists]) === JSON.stringify([state.items.map(keptOf), state.lists]);
  Object.assign(state, emptyDraft(), rest);
  state.items = items.map((kept) => {
    const item = here.get(kept.id) ?? {};
    if (kept.key && JSON.stringify([kept.key, kept.choices]) !== JSON.stringify([item.key, item.choices])) stale.push(item);
    return assignKept(item, { ...kept, id: kept.id ?? newId() });
  });
  resetOptions();
  setOptions(options);
  if (!isSameTray) forgetSteps();
  return stale;
}

function parsed(name, otherwise) {
  try {
    return JSON.parse(form.elements[name].value) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// The server has put everything in the form.
async function takeOverForm() {
  const [choices, sequence, symbols] = [parsed("pictures", {}), parsed("sequence", []), parsed("symbols", [])];
  Object.assign(state, { before: form.elements.before.value, wordPictures: Object.entries(parsed("word_pictures", {})) });
  for (const { value: id, dataset } of form.querySelectorAll(".kept input")) {
    state.uploads.push(id);
    if (id === get("back_picture")) {
      state.back = id;
      continue;
    }
    const { items } = await call(`uploads/${id}`, {}).catch((error) => ({ items: [{ kind: "bad", name: dataset.name, error: error.message }] }));
    for (const list of items.filter((item) => item.kind === "list" && !item.is_companion && !choices[id])) newList({ upload: list.id, name: list.name });
    state.items.push(...items.filter((item) => !item.is_companion).flatMap((item) => toItems({ ...item, options: null })));
  }
  state.items = state.items.flatMap((item) => withChoices(item, choices, sequence)).filter((item) => !item.choices.omit);
  if (symbols.length) {
    const lost = (error) => [newItem({ file: "", choices: {}, refusal: error.message })];
    state.items.push(...(await call("library", { symbols }).then((found) => found.map(libraryItem), lost)));
  }
  state.items.push(...parsed("entries", []).map((faces) => newItem({ faces })));
  const rank = new Map(sequence.map((key, place) => [key, place]));
  const places = new Map(keysOf(state.items).map((key, index) => [state.items[index], rank.get(key) ?? sequence.length]));
  state.items.sort((one, other) => places.get(one) - places.get(other));
  for (const list of state.lists) await readList(list);
}

// The parts of a picture that the studio split are all named, as taken or as left out.
function withChoices(item, choices, sequence) {
  const isPart = (key) => key.startsWith(`${item.key}/`);
  const parts = sequence.some(isPart) ? new Set([...sequence, ...Object.keys(choices)].filter(isPart)).size : 0;
  if (!parts) return [Object.assign(item, { choices: choices[item.key] ?? {}, choicesByKey: choices })];
  return Array.from({ length: parts }, (_, index) => {
    const [key, whole] = [`${item.key}/${index + 1}`, { key: item.key, file: item.file, isEmbedded: item.isEmbedded, parts }];
    return newItem({ key, whole, file: `${nameOf(item)} ${index + 1}`, choices: choices[key] ?? {} });
  });
}

function showOthers() {
  const others = allDrafts().filter((draft) => draft.id !== state.id && isUnfinished(draft));
  byId("other-drafts").hidden = !others.length;
  byId("other-drafts").querySelector("ul").replaceChildren(...others.map(offer));
}

function offer(draft) {
  const names = draft.items.length ? draft.items.slice(0, 4).map(nameOf) : [draft.options.words.slice(0, 40)];
  const label = draft.options.title || names.join(", ") + (draft.items.length > 4 ? ", …" : "") || tr("A word list");
  const open = element("button", { type: "button", className: "link" }, element("bdi", {}, label));
  open.addEventListener("click", async () => {
    await allSettled();
    show(readDraft(draft.id) ?? draft);
    begin();
    byId("own").scrollIntoView();
  });
  return element("li", {}, open);
}

function follow(id) {
  if (id === state.id) {
    const draft = readDraft(id) ?? { ...emptyDraft(), options: {} };
    const stale = show(draft);
    keepThroughSwitch();
    markAsKept();
    stale.forEach(refreshThumbnail);
    changed();
  }
  showOthers();
}

// Uploads wait for "Undo" until the page is left.
function eraseUnused() {
  const drafts = [state, ...allDrafts().filter((draft) => draft.id !== state.id)];
  const used = new Set(drafts.flatMap(({ items, lists = [], back }) => [...items.map(uploadOf), ...lists.map((list) => list.upload), back]));
  state.uploads.filter((id) => !used.has(id)).forEach(erase);
  state.uploads = state.uploads.filter((id) => used.has(id));
  forgetSteps();
}

export function startAfresh() {
  const { id, uploads } = state;
  Object.assign(state, emptyDraft(), { uploads });
  dropDraft(id);
  eraseUnused();
  state.uploads = [];
  resetOptions();
  begin();
}

watchDrafts(follow);
addEventListener("pagehide", eraseUnused);
// A page that comes back from the browser's cache has missed what other pages did.
addEventListener("pageshow", ({ persisted }) => persisted && follow(state.id));
