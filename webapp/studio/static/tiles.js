// What a tap, a key or a drag on a tile does.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { sendAgain } from "./add-files.js";
import { moving, nameOf, removing, replacing } from "./draft/draft.js";
import { edit } from "./editor.js";
import { change, session } from "./studio.js";
import { drawAgain } from "./thumbnails.js";
import { focusOn, tileOf } from "./tray.js";
import { choosePicture } from "./word-pictures.js";

const TILE_TYPE = "application/x-onematch-tile";
const list = byId("list");
let dragged;

const placeOf = (tile) => session.draft.items.findIndex(({ id }) => id === tile.id);

function moveTo(tile, place) {
  change(tr("Move {name}", { name: nameOf(tile) }), moving(tile, place));
  focusOn(tile);
}

function remove(tile, element) {
  const neighbour = [element.nextElementSibling, element.previousElementSibling].find((each) => each?.matches(".tile"));
  change(tr("Remove {name}", { name: nameOf(tile) }), removing(tile));
  (neighbour?.querySelector(".open:enabled, .bad .remove") ?? byId("files")).focus({ preventScroll: true });
}

// Its parts are those of the whole picture as it came.
function split(tile) {
  const asWhole = (item) => [{ ...item, choices: { split: true, ...(item.choices.name && { name: item.choices.name }) } }];
  change(tr("Split {name}", { name: nameOf(tile) }), replacing(tile.id, asWhole));
}

const ACTIONS = {
  open: edit,
  picture: choosePicture,
  remove,
  split,
  use: (tile) => moveTo(tile, 0),
  again: (tile) => (tile.key ? drawAgain : sendAgain)(tile),
};

list.addEventListener("click", ({ target }) => {
  const button = target.closest(".tile button");
  const action = button && Object.keys(ACTIONS).find((name) => button.classList.contains(name));
  if (action) ACTIONS[action](tileOf(button), button.closest(".tile"));
});

list.addEventListener("keydown", (event) => {
  const right = document.dir === "rtl" ? -1 : 1;
  const step = event.shiftKey && { ArrowLeft: -right, ArrowUp: -1, ArrowRight: right, ArrowDown: 1 }[event.key];
  if (!step || !event.target.closest(".tile:not(.added)")) return;
  event.preventDefault();
  moveTo(tileOf(event.target), placeOf(tileOf(event.target)) + step);
});

function clearTarget() {
  for (const tile of list.querySelectorAll("[data-target]")) delete tile.dataset.target;
}

const targetOf = (event) => event.dataTransfer.types.includes(TILE_TYPE) && event.target.closest?.(".tile:not(.added)");

list.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!(dragged = target.closest && tileOf(target))) return;
  dataTransfer.effectAllowed = "move";
  dataTransfer.setData(TILE_TYPE, dragged.id);
});
list.addEventListener("dragover", (event) => {
  if (!targetOf(event) || !dragged) return;
  event.preventDefault();
  clearTarget();
  targetOf(event).dataset.target = placeOf(tileOf(event.target)) > placeOf(dragged) ? "after" : "before";
});
list.addEventListener("drop", (event) => {
  if (!targetOf(event) || !dragged) return;
  event.preventDefault();
  moveTo(dragged, placeOf(tileOf(event.target)));
});
list.addEventListener("dragend", clearTarget);
byId("put-back").addEventListener("click", ({ target }) => change(target.textContent, (draft) => ({ ...draft, without: [] })));
