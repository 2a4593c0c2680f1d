// Turns the plain form into the studio.
import { byId, copyOnClick } from "../elements.js";
import { tr } from "../i18n.js";
import { addFiles, allSettled, isBusy, refreshAll, refreshThumbnail, sendAgain, setBackPicture, split } from "./add-files.js";
import "./designs.js";
import "./dialogs.js";
import { edit } from "./editor.js";
import { focusFault } from "./field-errors.js";
import "./changed-options.js";
import { hasUselessList, readTypedWords, undecidedList } from "./lists.js";
import "./names.js";
import { openDraft, startAfresh } from "./open-draft.js";
import { changedOptions, form, get, languageOnPaper, optionOf, setOptions, settle } from "./options.js";
import { schedulePreview } from "./preview.js";
import { changed, changes, describe, markAsSent, state, usable } from "./state.js";
import { drawTray, itemOf } from "./tray.js";
import { undo } from "./undo.js";
import { choosePicture, offerPictures } from "./word-pictures.js";

const kept = form.querySelector(".kept");
const make = byId("make");
let preparing = false;

function writeIntoForm() {
  const { uploads, ...described } = describe(state.items.filter(usable));
  if (state.back && get("back_picture") === state.back) uploads.push(state.back);
  const keep = (value) => Object.assign(document.createElement("input"), { type: "hidden", name: "keep", value });
  kept.replaceChildren(...uploads.map(keep));
  for (const [name, value] of Object.entries(described)) form.elements[name].value = JSON.stringify(value);
  form.elements.also_uploaded.value = state.uploads.filter((id) => !uploads.includes(id)).join(" ");
  form.elements.draft.value = state.id;
  form.elements.before.value = state.before;
}

function linkOfChoices() {
  const { symbols } = describe(state.items);
  const choices = { pack: get("pack"), ...changedOptions(), ...(symbols.length && { symbols: JSON.stringify(symbols) }) };
  return `${location.origin}${form.dataset.root}?${new URLSearchParams(choices)}`;
}

function listenToFields() {
  form.addEventListener("input", ({ target }) => {
    if (!("default" in target.dataset)) return;
    settle(optionOf(target));
    if (target.dataset.effect === "pictures") refreshAll();
    changed();
  });
  // Only the button makes the deck.
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input:not([type=file]), select") && event.preventDefault());
  // A click, since choosing the pack that is already ticked is no change to its input.
  byId("pack").addEventListener("click", ({ target }) => {
    if (target.name !== "pack" || !(state.items.length || get("fill_from"))) return;
    setOptions({ fill_from: target.value });
    changed();
  });
  byId("add-words").addEventListener("click", () => (get("words").trim() ? readTypedWords() : byId("words").focus()));
  byId("back-file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    try {
      await setBackPicture(file);
      byId("back_picture-fault").textContent = "";
    } catch (error) {
      byId("back_picture-fault").textContent = error.message;
    }
    changed();
  });
  byId("back-chosen").querySelector("button").addEventListener("click", () => {
    setOptions({ back_picture: "" });
    changed();
  });
}

const editions = () => import("./editions.js");

function showFoldedChoice() {
  const more = byId("more-editions");
  if (!more.open && !byId("edition-query").value && more.querySelector(":checked")) editions().then(({ showChosen }) => showChosen());
}

function listenForEditions() {
  byId("edition-query").addEventListener("input", async () => (await editions()).search());
  byId("more-editions").addEventListener("toggle", async ({ target }) => (target.open ? (await editions()).showSamples() : showFoldedChoice()));
}

function listenForFiles() {
  for (const picker of form.querySelectorAll(".adders input")) {
    picker.addEventListener("change", () => {
      addFiles(picker.files);
      picker.value = "";
    });
  }
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("own").classList.add("over");
  });
  document.addEventListener("dragleave", () => byId("own").classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("own").classList.remove("over");
    addFiles(event.dataTransfer.files);
  });
  document.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Cells copied from a spreadsheet come as text and as a picture; in a field, text is meant.
    const typing = event.target.matches?.("textarea, input:not([type=file])") && types.includes("text/plain");
    if (!files.length || typing) return;
    event.preventDefault();
    addFiles(files);
  });
}

// On a slow connection, files can be chosen before this script has come.
function takeEarlyFiles() {
  for (const picker of form.querySelectorAll("input[type=file]")) if (picker.files.length) picker.dispatchEvent(new Event("change"));
}

function listenToButtons() {
  byId("tray").addEventListener("click", ({ target, detail }) => {
    const item = target.closest(".tile") && itemOf(target);
    if (detail > 1) return;
    if (target.closest(".open")) edit(item);
    if (target.closest(".picture")) choosePicture(item);
    if (target.closest(".split")) split(item);
    if (target.closest(".again")) (item.key ? refreshThumbnail : sendAgain)(item);
  });
  byId("undo").addEventListener("click", () => undo(refreshThumbnail));
  document.addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (isUndo && !event.target.closest("dialog, textarea, input:not([type=file], [type=radio], [type=checkbox])")) undo(refreshThumbnail);
  });
  copyOnClick(byId("share"), linkOfChoices);
  byId("afresh").addEventListener("click", () => {
    const hasWork = state.items.length || state.lists.length || get("words").trim();
    if (hasWork && !confirm(tr("Delete your uploads and words, and start again?"))) return;
    document.querySelector("main > .notice.fail")?.remove();
    startAfresh();
  });
}

const isNothingUsable = () => !state.items.some(usable) && Boolean(state.items.length || hasUselessList());

async function submit(event) {
  event.preventDefault();
  if (preparing) return;
  preparing = true;
  if (isBusy()) make.textContent = tr("Waiting for your files…");
  await opened;
  await allSettled();
  // Words that were typed but not added are meant too, and may raise the question of columns.
  const wordsRead = !get("words").trim() || (!undecidedList() && (await readTypedWords()));
  make.textContent = tr("Make my deck");
  preparing = false;
  if (undecidedList() || !wordsRead) {
    (undecidedList()?.querySelector(".list-ways button, fieldset input") ?? byId("words")).focus();
  } else if (isNothingUsable()) {
    byId("nothing-usable").hidden = false;
    byId("nothing-usable").focus();
  } else {
    writeIntoForm();
    markAsSent();
    form.submit();
  }
}

changes.addEventListener("change", () => {
  settle();
  drawTray();
  schedulePreview();
  const own = state.items.length > 0;
  if (!isNothingUsable()) byId("nothing-usable").hidden = true;
  const onPaper = { paper: get("paper"), language: languageOnPaper.value };
  byId("frames").search = new URLSearchParams({ order: get("order"), ...onPaper, has: state.items.filter(usable).length });
  byId("test-sheet").search = new URLSearchParams(onPaper);
  form.classList.toggle("has-own", own && !get("fill_from"));
  form.classList.toggle("changes-a-deck", Boolean(state.before) || state.items.some((item) => item.isSaved));
  form.querySelector("#pack legend").textContent = own ? tr("Top up from an edition") : tr("Pick an edition");
  showFoldedChoice();
  byId("open-pack").hidden = Boolean(get("card_list")) || (own && !get("fill_from"));
  byId("share").hidden = state.items.some((item) => !item.symbol) || Boolean(get("back_picture") || get("words").trim());
});

form.classList.add("scripted");
kept.hidden = true;
for (const element of form.querySelectorAll("[data-scripted]")) element.hidden = false;
byId("camera").hidden = !matchMedia("(pointer: coarse)").matches;
listenToFields();
listenForEditions();
listenForFiles();
listenToButtons();
offerPictures(readTypedWords);
form.addEventListener("submit", submit);
const opened = openDraft().then(focusFault).then(takeEarlyFiles);
