// The dialog for one symbol: its crop or subject, its look, its name and its second face.
import { tr, trc } from "../i18n.js";
import { addFiles, refreshThumbnail, rejoin } from "./add-files.js";
import { moveTo } from "./remove-and-reorder.js";
import { Cropper } from "./cropper.js";
import { swap } from "./library.js";
import { get } from "./options.js";
import { address } from "./server.js";
import { changed, nameOf, nameUnder, state } from "./state.js";
import { openSubject, refreshSubject, subjectChoices, subjectIsTouched } from "./subject-editor.js";
import { setOptionsUndoably, undoable } from "./undo.js";

const dialog = document.getElementById("editor");
const fields = dialog.querySelector("form").elements;
const hint = document.getElementById("crop-hint");
const instructions = hint.textContent;
const resetButton = document.getElementById("reset-crop");
const WHOLE = { x: 0.5, y: 0.5, zoom: 1, angle_deg: 0 };
const PICTURE_CHOICES = ["crop", "treatment", "select", "close_up"];
let item;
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
  [item, moved, byHand] = [chosen, false, false];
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
  fields.second.placeholder = get("faces") === "together" && !isWord ? nameUnder(item) : "";
  dialog.returnValue = "";
  dialog.showModal();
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

function showPlace() {
  // Translators: Where a symbol stands in the list.
  document.getElementById("place").textContent = tr("Place {place} of {total}", { place: state.items.indexOf(item) + 1, total: state.items.length });
}

// It counts as a change only if something differs afterwards.
function keepChanges() {
  const edited = { ...item, choices: item.choices && { ...item.choices } };
  const isRedrawn = withChanges(edited);
  if (JSON.stringify([edited.faces, edited.choices]) === JSON.stringify([item.faces, item.choices])) return;
  undoable(tr("Undo: edit {name}", { name: nameOf(item) }));
  // A first caption on a photo is someone's name, which must not float beside other people's faces.
  const isFirstName = edited.choices?.caption && item.look.kind === "photo" && !state.items.some((each) => each.choices?.caption || each.second);
  if (isFirstName && get("faces") === "mixed") setOptionsUndoably({ faces: "together" });
  const isRenamed = edited.choices?.name !== item.choices?.name;
  Object.assign(item, edited);
  if (isRedrawn || isRenamed) refreshThumbnail(item);
}

// Gives whether its picture has changed.
function withChanges(item) {
  const [label, second] = [fields.label.value.trim() || nameOf(item), fields.second.value.trim()];
  if (item.symbol) {
    if (second) Object.assign(item, { faces: [item.emoji ?? item.art, second], symbol: undefined });
    return;
  }
  if (item.faces) {
    const first = item.art && label === nameOf(item) ? item.faces[0] : label;
    item.faces = second ? [first, second] : [first];
    return;
  }
  if (label !== nameOf(item)) item.choices.name = label;
  if (second !== secondFace()) item.choices.caption = second;
  if (item.look.is_word) return;
  const isNewLook = fields.look.value !== firstLook();
  if (isMarking()) {
    if (!cropper.image || !(isNewLook || byHand || subjectIsTouched())) return;
    delete item.choices.crop;
    Object.assign(item.choices, subjectChoices());
  } else {
    // Having looked at a doubtful sticker and kept it is a choice too.
    if (!(moved || isNewLook || item.look.is_doubtful)) return;
    item.choices.treatment = fields.look.value;
    delete item.choices.select;
    const rounded = Object.entries(cropper.crop).map(([name, value]) => [name, Number(value.toFixed(3))]);
    if (moved) item.choices.crop = Object.fromEntries(rounded);
  }
  return true;
}

dialog.addEventListener("close", () => {
  if (dialog.returnValue === "done") keepChanges();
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
resetButton.addEventListener("click", () => {
  undoable(tr("Undo: edit {name}", { name: nameOf(item) }));
  for (const name of PICTURE_CHOICES) delete item.choices[name];
  refreshThumbnail(item);
  dialog.close();
});
document.getElementById("by-hand").addEventListener("click", () => {
  byHand = true;
  showTools();
  dialog.querySelector("#selecting canvas").focus();
});
document.getElementById("rejoin").addEventListener("click", () => {
  rejoin(item);
  dialog.close();
});
fields.replacement.addEventListener("change", ({ target }) => {
  keepChanges();
  addFiles(target.files, item);
  target.value = "";
  dialog.close();
});
document.getElementById("swap").addEventListener("click", () => {
  dialog.close();
  swap(item);
});
for (const button of dialog.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    moveTo(item, state.items.indexOf(item) + Number(button.dataset.step));
    showPlace();
  });
}
