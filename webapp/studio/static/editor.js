// The dialog for one symbol: its name, what it matches with, its look, and its crop or subject.
// Nothing reaches the draft until the dialog closes.
import { tr, trc } from "../i18n.js";
import { newId } from "../unsent-drafts.js";
import { replaceWith } from "./add-files.js";
import { Cropper } from "./cropper.js";
import { rejoining } from "./draft/arrivals.js";
import { editing, inTurn, moving, nameOf, withOptions } from "./draft/draft.js";
import { isSame } from "./draft/merge.js";
import { swap } from "./library.js";
import { address } from "./server.js";
import { change, changed, options, session } from "./studio.js";
import { openSubject, refreshSubject, subjectChoices, subjectIsTouched } from "./subject-editor.js";
import { nameUnder } from "./tray.js";

const dialog = document.getElementById("editor");
const fields = dialog.querySelector("form").elements;
const hint = document.getElementById("crop-hint");
const instructions = hint.textContent;
const resetButton = document.getElementById("reset-crop");
const WHOLE = { x: 0.5, y: 0.5, zoom: 1, angle_deg: 0 };
const PICTURE_CHOICES = ["crop", "treatment", "select", "close_up", "of_part"];
let item; // as its tile showed it
let place;
let moved;
let byHand;

const cropper = new Cropper(dialog.querySelector("#cropping canvas"), () => {
  moved = true;
  showSliders();
});

function showSliders() {
  fields.zoom.value = cropper.crop.zoom;
  fields.turn.value = cropper.crop.angle_deg;
}

const secondFace = () => (item.faces ? item.faces[1] : (item.choices?.caption ?? item.second)) ?? "";
const firstLook = () => (item.look.treatment === "auto" ? "cutout" : item.look.treatment);

// Clip art has its outline already, so it is marked by hand only on request.
const isMarking = () => fields.look.value === "cutout" && (item.look.kind !== "clip art" || byHand) && !item.look.lacks_models;

function showTools() {
  document.getElementById("cropping").hidden = isMarking();
  document.getElementById("selecting").hidden = !isMarking();
  document.getElementById("by-hand").hidden = fields.look.value !== "cutout" || item.look.lacks_models;
  if (isMarking() && cropper.image) refreshSubject();
}

export async function edit(chosen) {
  [item, moved, byHand, place] = [chosen, false, false, placeOf(chosen)];
  const isWord = Boolean(item.faces || item.symbol) || item.look.is_word;
  document.getElementById("picturing").hidden = isWord;
  resetButton.hidden = isWord || !PICTURE_CHOICES.some((name) => name in item.choices);
  document.getElementById("rejoin").hidden = !item.whole;
  fields.label.labels[0].textContent = isWord && !item.symbol ? tr("Word or emoji") : trc("of a symbol", "Name");
  fields.label.disabled = Boolean(item.symbol);
  fields.second.disabled = Boolean(item.symbol && !(item.emoji ?? item.art));
  showPlace();
  fields.label.value = nameOf(item).replaceAll("\n", " ");
  fields.second.value = secondFace();
  const isNameUnder = !isWord && (options().faces === "together" || isFirstName());
  fields.second.labels[0].textContent = isNameUnder ? tr("Name under it") : tr("Matches with");
  fields.second.placeholder = isNameUnder ? nameUnder(item) : tr("Word or emoji");
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0;
  if (isWord) return;
  fields.look.value = firstLook();
  cropper.show(null, item.look.crop, fields.look.value === "round");
  showSliders();
  openSubject(null);
  showTools();
  hint.textContent = tr("Fetching the picture…");
  const image = Object.assign(new Image(), { src: address(`pictures/${item.key}`) });
  try {
    await image.decode();
    if (item !== chosen || !dialog.open) return;
    openSubject(item, image);
    cropper.show(image, item.look.crop, fields.look.value === "round");
    hint.textContent = instructions;
    showTools();
  } catch {
    const message = tr("The picture could not be fetched. Close this and try again.");
    hint.textContent = dialog.querySelector("#selecting .fault").textContent = message;
  }
}

const placeOf = ({ id }) => session.draft.items.findIndex((each) => each.id === id);

// A first caption on a photo is someone's name, which must not float beside other people's faces.
const isFirstName = () => item.look?.kind === "photo" && options().faces === "mixed" && !session.draft.items.some((each) => each.choices?.caption || each.second);

function showPlace() {
  dialog.querySelector(".placing").hidden = place < 0;
  // Translators: Where a symbol stands in the list.
  document.getElementById("place").textContent = tr("Place {place} of {total}", { place: place + 1, total: session.draft.items.length });
}

// Gives the symbol as it is now. `isReset` takes back all that was chosen for its picture.
function keepChanges(isReset = false) {
  const { edition, symbol, name, url, art, emoji } = item;
  const stored = edition ? { id: newId(), symbol, name, url, art, emoji } : session.draft.items[placeOf(item)];
  if (!stored) return item; // Another tab has removed it.
  const edited = { ...stored, choices: stored.choices && { ...stored.choices } };
  withChanges(edited);
  if (isReset) for (const each of PICTURE_CHOICES) delete edited.choices[each];
  const isEdited = !isSame([edited.faces, edited.choices], [stored.faces, stored.choices]);
  const naming = edited.choices?.caption && isFirstName() && withOptions({ faces: "together" });
  change(tr("Edit {name}", { name: nameOf(item) }), inTurn(isEdited && editing(item, edited), naming, place !== placeOf(item) && moving(item, place)));
  return isEdited ? edited : item;
}

function withChanges(edited) {
  const [label, second] = [fields.label.value.trim() || nameOf(item), fields.second.value.trim()];
  if (item.symbol) {
    if (second) Object.assign(edited, { faces: [item.emoji ?? item.art, second], symbol: undefined });
    return;
  }
  if (item.faces) {
    const first = item.art && label === nameOf(item) ? item.faces[0] : label;
    edited.faces = second ? [first, second] : [first];
    return;
  }
  if (label !== nameOf(item)) edited.choices.name = label;
  if (second !== secondFace()) edited.choices.caption = second;
  if (item.look.is_word) return;
  const isNewLook = fields.look.value !== firstLook();
  // A part is shown by itself. What an earlier release chose for it was measured in the whole picture.
  const asOfPart = () => {
    if (!item.whole || edited.choices.of_part) return;
    for (const name of ["crop", "select"]) delete edited.choices[name];
    edited.choices.of_part = true;
  };
  if (isMarking()) {
    if (!cropper.image || !(isNewLook || byHand || subjectIsTouched())) return;
    asOfPart();
    delete edited.choices.crop;
    Object.assign(edited.choices, subjectChoices());
  } else {
    // Having looked at a doubtful sticker and kept it is a choice too.
    if (!(moved || isNewLook || (item.look.is_doubtful && dialog.returnValue === "done"))) return;
    asOfPart();
    edited.choices.treatment = fields.look.value;
    delete edited.choices.select;
    const rounded = Object.entries(cropper.crop).map(([name, value]) => [name, Number(value.toFixed(3))]);
    if (moved) edited.choices.crop = Object.fromEntries(rounded);
  }
}

dialog.addEventListener("close", () => {
  const [steps, button] = [session.done, dialog.returnValue];
  if (button !== "kept") keepChanges();
  // What is cancelled by mistake comes back with "Redo".
  if (!["done", "kept"].includes(button) && session.done !== steps) session.undo();
  openSubject(null);
  changed();
});
fields.zoom.addEventListener("input", () => cropper.change({ zoom: fields.zoom.valueAsNumber }));
fields.turn.addEventListener("input", () => cropper.change({ angle_deg: fields.turn.valueAsNumber }));
for (const look of fields.look) {
  look.addEventListener("change", () => {
    const untouched = !moved && !item.choices.crop && look.value !== firstLook();
    cropper.show(cropper.image, untouched ? WHOLE : cropper.crop, look.value === "round");
    showSliders();
    showTools();
  });
}

// These keep what has been typed, too.
function onLeaving(id, event, action, isReset) {
  document.getElementById(id).addEventListener(event, ({ target }) => {
    const symbol = keepChanges(isReset);
    dialog.close("kept");
    action(symbol, target);
  });
}

onLeaving("reset-crop", "click", () => {}, true);
onLeaving("rejoin", "click", (part, button) => change(button.textContent, rejoining(part)));
onLeaving("swap", "click", swap);
onLeaving("replacement", "change", (symbol, picker) => {
  if (picker.files.length) replaceWith(picker.files[0], symbol);
  picker.value = "";
});
document.getElementById("by-hand").addEventListener("click", () => {
  byHand = true;
  showTools();
  dialog.querySelector("#selecting canvas").focus();
});
for (const button of dialog.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    place = Math.min(Math.max(place + Number(button.dataset.step), 0), session.draft.items.length - 1);
    showPlace();
  });
}
