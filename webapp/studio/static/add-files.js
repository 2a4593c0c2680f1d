// Files on their way into the tray.
import { tr, trn } from "../i18n.js";
import { newList, readList } from "./lists.js";
import { watchModels } from "./model-download.js";
import { pictureOptions, savedAsFields, settle } from "./options.js";
import { call, lanes, persistently, svgAddress, upload } from "./server.js";
import { changed, changedSoon, isPicture, nameOf, newItem, state } from "./state.js";
import { drawTile, forgetPassedOver, passOver } from "./tray.js";
import { latestStep, setOptionsUndoably, undoable } from "./undo.js";

const sending = lanes(3);
const drawing = lanes(2);
const underWay = new Set();

function track(promise) {
  underWay.add(promise);
  return promise.finally(() => underWay.delete(promise));
}

export const isBusy = () => underWay.size > 0;

export async function allSettled() {
  while (underWay.size) await Promise.allSettled(underWay);
}

export function addFiles(files, inPlaceOf) {
  if (!files.length) return;
  if (!isBusy()) forgetPassedOver();
  if (inPlaceOf) undoable(tr("Undo: replace {name}", { name: nameOf(inPlaceOf) }));
  else if (files.length > 1) undoable(trn("Undo: add {count} file", "Undo: add {count} files", files.length));
  else undoable(tr("Undo: add {name}", { name: files[0].name }));
  const added = [...files].map((content) => {
    const item = newItem({ file: content.name, choices: {}, content });
    state.items.splice(inPlaceOf ? state.items.indexOf(inPlaceOf) + 1 : Infinity, 0, item);
    return track(send(item, inPlaceOf));
  });
  changed();
  // A list may name the pictures that came with it, so it is read after them.
  return track(Promise.all(added).then((waiting) => readAll(waiting.flat())));
}

// What waits is lists, and files that are passed over if there are pictures.
async function readAll(waiting) {
  const hasPictures = state.items.some((item) => item.key);
  const companions = waiting.filter((each) => each.is_companion);
  const lists = waiting.filter((each) => !each.is_companion);
  if (hasPictures) passOver(companions.map((each) => each.name));
  else {
    state.items.push(...companions.filter((each) => each.error).flatMap(toItems));
    lists.push(...companions.filter((each) => each.kind === "list").map(({ id, name }) => newList({ upload: id, name })));
  }
  if (companions.length) changed();
  for (const list of lists) await readList(list);
}

export function sendAgain(item) {
  item.refusal = undefined;
  track(send(item).then(readAll));
  changed();
}

const waitingFor = (item) => (isWaiting) => drawTile(Object.assign(item, { isOffline: isWaiting }));

async function send(item, inPlaceOf) {
  const onProgress = (share) => drawTile(Object.assign(item, { progress: share }));
  const isWanted = () => state.items.includes(item);
  const step = latestStep();
  let found;
  try {
    found = await sending(() => persistently(() => (isWanted() ? upload(item.content, onProgress) : null), waitingFor(item)));
  } catch (error) {
    Object.assign(item, { refusal: error.message, canRetry: error.isPassing });
  }
  if (found) state.uploads.push(...found.filter((each) => each.kind !== "bad").map((each) => each.id));
  if (!found || !isWanted()) {
    // Should "Undo" bring it back, it can be sent again.
    if (!item.refusal) Object.assign(item, { refusal: tr("{name} was removed before it arrived.", { name: item.file }), canRetry: true });
    changed();
    return [];
  }
  const wanted = found.filter((each) => !each.is_companion);
  const items = (item.became = wanted.flatMap(toItems));
  const lists = wanted.filter((each) => each.kind === "list").map(({ id, name }) => newList({ upload: id, name, step }));
  if (inPlaceOf && items[0]?.key) items[0].choices = { name: nameOf(inPlaceOf), ...captionOf(inPlaceOf) };
  state.items.splice(state.items.indexOf(item), 1, ...items);
  changed();
  await Promise.all(items.filter((each) => each.key).map(refreshThumbnail));
  // The old symbol goes only once the new one has proved readable.
  if (inPlaceOf && items[0]?.image) state.items = state.items.filter((each) => each !== inPlaceOf);
  changed();
  return [...lists, ...found.filter((each) => each.is_companion)];
}

function captionOf(item) {
  const caption = item.faces?.[1] ?? item.choices?.caption ?? item.second;
  return caption ? { caption } : {};
}

export function toItems(found) {
  if (found.kind === "bad") return [newItem({ file: found.name, choices: {}, refusal: found.error })];
  if (found.kind === "picture" && !found.pages) return [newItem({ key: found.id, file: found.name, choices: {} })];
  if (found.kind === "list" && !found.pages) return [];
  const inside = found.pages?.map((file) => [file]) ?? found.symbols;
  state.containers[found.id] = inside.length;
  if (found.options) {
    setOptionsUndoably(savedAsFields(found.options));
    settle();
  }
  return inside.map(([file, second], index) =>
    newItem({ key: `${found.id}/${index + 1}`, file, second, wordArt: found.word_art?.[index], isSaved: !found.pages, isEmbedded: found.kind === "list", choices: {} }),
  );
}

export function refreshThumbnail(item) {
  const ticket = (item.ticket = {});
  const isWanted = () => item.ticket === ticket && state.items.includes(item);
  const draw = async () => {
    const options = { ...pictureOptions(), pictures: { this: item.choices } };
    try {
      const drawn = await persistently(() => isWanted() && call("thumbnail", { key: item.key, options }), waitingFor(item));
      if (drawn === null && isWanted()) {
        // It is a blank page.
        state.items = state.items.filter((each) => each !== item);
        passOver([nameOf(item)]);
      } else if (drawn && isWanted()) {
        const { svg, second_svg, word_picture_svg, ...look } = drawn;
        const [image, secondImage, savedPicture] = [svg, second_svg, word_picture_svg].map((each) => each && svgAddress(each));
        Object.assign(item, { image, secondImage, savedPicture, look, error: null, isUndrawn: false });
        if (look.parts > 1 && (item.choices.split ?? (options.split || look.is_sheet_of_frames))) showParts(item);
      }
    } catch (error) {
      // Only a refusal of the picture itself takes it out of the deck.
      if (error.status === 422) item.error = error.message;
      else item.isUndrawn = true;
    }
    if (item.ticket === ticket) item.ticket = null;
    changedSoon();
    if (lackingModels().length) watchModels(() => lackingModels().length, () => Promise.all(lackingModels().map(refreshThumbnail)));
  };
  return track(drawing(draw));
}

const lackingModels = () => state.items.filter((item) => item.look?.lacks_models);

// Its parts are those of the whole picture as it came.
export function split(item) {
  undoable(tr("Undo: split {name}", { name: nameOf(item) }));
  item.choices = { split: true, ...(item.choices.name && { name: item.choices.name }) };
  refreshThumbnail(item);
  changed();
}

function showParts(item) {
  const { key, file, look, isEmbedded } = item;
  const parts = Array.from({ length: look.parts }, (_, index) => {
    const name = `${nameOf(item)} ${index + 1}`;
    const choices = item.choicesByKey?.[`${key}/${index + 1}`] ?? (item.choices.name ? { name } : {});
    return newItem({ key: `${key}/${index + 1}`, file: name, whole: { key, file, isEmbedded, parts: look.parts }, choices });
  }).filter((part) => !part.choices.omit);
  if (!state.items.includes(item)) return;
  state.items.splice(state.items.indexOf(item), 1, ...parts);
  parts.forEach(refreshThumbnail);
}

export function rejoin(part) {
  undoable(tr("Undo: join {name} again", { name: part.whole.file }));
  const whole = newItem({ key: part.whole.key, file: part.whole.file, isEmbedded: part.whole.isEmbedded, choices: { split: false } });
  state.items = state.items.flatMap((each) => (each === part ? [whole] : each.whole?.key === whole.key ? [] : [each]));
  refreshThumbnail(whole);
}

export const refreshAll = () => state.items.filter((item) => isPicture(item) && item.key).forEach(refreshThumbnail);

export function setBackPicture(file) {
  const send = async () => {
    const [found] = await upload(file);
    if (found?.kind !== "picture") throw new Error(found?.error ?? tr("{name} is not a picture.", { name: file.name }));
    state.uploads.push(found.id);
    state.back = document.getElementById("back_picture").value = found.id;
  };
  return track(send());
}
