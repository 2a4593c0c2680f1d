// Files on their way into the draft: picked, dropped or pasted, and then sent.
import { byId } from "../elements.js";
import { tr, trn } from "../i18n.js";
import { newId } from "../unsent-drafts.js";
import { arriving, bringing, itemsOf } from "./draft/arrivals.js";
import { adding, inTurn, isPicture, nameOf, replacing, swapping, withOptions } from "./draft/draft.js";
import { forgetPassedOver, passOver } from "./passed-over.js";
import { lanes, persistently, upload } from "./server.js";
import { change, changed, changedSoon, deck, form, isBusy, onChange, options, session, track } from "./studio.js";

const sending = lanes(3);
const files = new Map(); // by an item's id, until it has arrived: {file, progress, isOffline, isSending}
let companions = []; // files that are passed over if there are pictures

const isWaiting = (item) => isPicture(item) && !item.key;
export const isSending = () => [...files.values()].some((each) => each.isSending);

// The item with how far its file is.
export function withUpload(item) {
  if (!isWaiting(item) || item.refusal) return item;
  const { progress, isOffline, error } = files.get(item.id) ?? {};
  if (files.has(item.id)) return { ...item, progress, isOffline, error, canRetry: Boolean(error) };
  return { ...item, error: tr("{name} has not arrived. Add it again.", { name: item.file }) };
}

const newItem = (file, choices = {}) => {
  const id = newId();
  files.set(id, { file });
  return { id, file: file.name, choices };
};

// A file that is added again takes the place of the one that failed.
export function addFiles(chosen, failed) {
  if (!chosen.length) return;
  if (!isBusy()) forgetPassedOver();
  const label = chosen.length > 1 ? trn("Add {count} file", "Add {count} files", chosen.length) : tr("Add {name}", { name: chosen[0].name });
  const lost = new Map(failed.map((item) => [item.file, item]));
  const [again, others] = [[], []];
  for (const file of chosen) {
    const old = lost.get(file.name);
    const item = newItem(file, old?.choices);
    if (lost.delete(file.name)) again.push(replacing(old.id, () => [item]));
    else others.push(item);
  }
  change(label, inTurn(...again, adding(...others)));
  if (byId("count").getBoundingClientRect().bottom > innerHeight * 0.75) byId("list").scrollIntoView();
}

export function replaceWith(file, tile) {
  const caption = tile.faces?.[1] ?? tile.choices?.caption ?? tile.second;
  change(tr("Replace {name}", { name: nameOf(tile) }), swapping(tile, newItem(file, { name: nameOf(tile), ...(caption && { caption }) })));
}

export function sendAgain(item) {
  files.get(item.id).error = undefined;
  changed();
}

// The deck must be known first, so that deleting it erases the file.
const sendFile = async (file, watchers = {}) => {
  if (!session.revision) await persistently(() => session.save(), watchers.onWaiting);
  return upload(file, deck, watchers);
};

async function send(id, sent) {
  const note = (changes) => Object.assign(sent, changes) && changedSoon();
  const isWanted = () => session.draft.items.some((item) => item.id === id);
  try {
    const found = await sendFile(sent.file, { isWanted, onProgress: (progress) => note({ progress }), onWaiting: (isOffline) => note({ isOffline }) });
    if (!found) return; // Should "Undo" bring it back, it is sent then.
    companions.push(...found.filter((each) => each.is_companion));
    session.amend(arriving(id, found.filter((each) => !each.is_companion), form));
    files.delete(id);
  } catch (error) {
    const refusal = error.status ? error.message : tr("{name} could not be read from this device. Add it again.", { name: sent.file.name });
    if (error.status >= 500) sent.error = refusal;
    else {
      session.amend(replacing(id, (item) => [{ ...item, refusal }]));
      files.delete(id);
    }
  } finally {
    sent.isSending = false;
    if (!isSending()) settleCompanions();
  }
}

function settleCompanions() {
  const found = companions;
  companions = [];
  if (session.draft.items.some((item) => item.key)) return passOver(found.map((each) => each.name));
  const wanted = found.filter((each) => each.error || each.kind === "list");
  const taking = wanted.map((each) => inTurn(adding(...itemsOf(each, newId())), bringing(each, form)));
  if (wanted.length) change(tr("Add {name}", { name: wanted[0].name }), inTurn(...taking));
}

onChange((draft) => {
  for (const { id } of draft.items.filter(isWaiting)) {
    const sent = files.get(id);
    if (!sent || sent.isSending || sent.error) continue;
    sent.isSending = true;
    track(sending(() => send(id, sent)));
  }
  byId("back-chosen").hidden = !options().back_picture;
});

async function setBackPicture(file, label) {
  const [found] = await sendFile(file);
  if (found?.kind !== "picture") throw new Error(found?.error ?? tr("{name} is not a picture.", { name: file.name }));
  change(label, withOptions({ back_picture: found.id }));
}

// `failedItems` gives those that a file of the same name would replace.
export function listenForFiles(failedItems) {
  const [picker, backPicker, own] = ["files", "back-file", "symbols"].map(byId);
  const backLabel = backPicker.labels[0].textContent;
  picker.addEventListener("change", () => {
    addFiles([...picker.files], failedItems());
    picker.value = "";
  });
  backPicker.addEventListener("change", () => {
    const [file] = backPicker.files;
    byId("back-said").textContent = backPicker.value = "";
    if (file) track(setBackPicture(file, backLabel).catch((error) => (byId("back-said").textContent = error.message)));
  });
  byId("back-chosen").querySelector("button").addEventListener("click", () => change(backLabel, withOptions({ back_picture: "" })));
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    own.classList.add("over");
  });
  document.addEventListener("dragleave", () => own.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    own.classList.remove("over");
    addFiles([...event.dataTransfer.files], failedItems());
  });
  document.addEventListener("paste", (event) => {
    const { files: pasted, types } = event.clipboardData;
    // Cells copied from a spreadsheet come as text and as a picture; in a field, text is meant.
    const typing = event.target.matches?.("textarea, input:not([type=file])") && types.includes("text/plain");
    if (!pasted.length || typing) return;
    event.preventDefault();
    addFiles([...pasted], failedItems());
  });
  // On a slow connection, files can be chosen before this script has come.
  for (const each of [picker, backPicker]) if (each.files.length) each.dispatchEvent(new Event("change"));
}
