// Draws the tray of the user's own symbols.
import { listed, tr, trn } from "../i18n.js";
import { inStyle } from "./library.js";
import { get } from "./options.js";
import { facesOf, hasCaption, isPicture, nameOf, nameUnder, state } from "./state.js";
import { arrivals, wordImage } from "./word-previews.js";

const FIRST_SHOWN = 120;
const MOST_NAMED = 3;
const list = document.getElementById("tray");
const showAll = document.getElementById("show-all");
const tiles = new WeakMap();
const items = new WeakMap();
let most = FIRST_SHOWN;
let passedOver = []; // the names of such files among the latest that were added

export const passOver = (names) => passedOver.push(...names);
export const forgetPassedOver = () => (passedOver = []);

export const itemOf = (element) => items.get(element.closest(".tile"));
export const focusOn = (item) => tiles.get(item)?.querySelector(".open").focus();

arrivals.addEventListener("images", drawTray);
showAll.addEventListener("click", () => {
  most = Infinity;
  drawTray();
});

export function drawTray() {
  const wanted = state.items.slice(0, most).map(drawTile);
  for (const tile of [...list.children]) if (!wanted.includes(tile)) tile.remove();
  // Tiles that are already in place stay, and so keep the keyboard's focus.
  wanted.forEach((tile, index) => list.children[index] !== tile && list.insertBefore(tile, list.children[index] ?? null));
  showAll.hidden = state.items.length <= most;
  // Translators: It counts symbols.
  showAll.textContent = trn("Show all {count}", "Show all {count}", state.items.length);
  sayArrivals();
  sayPassedOver();
}

function sayPassedOver() {
  const files = passedOver.length > MOST_NAMED ? [...passedOver.slice(0, MOST_NAMED), "…"].join(", ") : listed(passedOver);
  const said = trn(
    "{count} file or page adds no new picture, so it is passed over: {files}.",
    "{count} files or pages add no new picture, so they are passed over: {files}.",
    passedOver.length,
    { files },
  );
  Object.assign(document.getElementById("passed-over"), { hidden: !passedOver.length, textContent: said.replace("….", "…") });
}

// A tile may be far out of sight, and a screen reader does not notice one change.
function sayArrivals() {
  const coming = state.items.filter(isComing).length;
  const bad = state.items.filter(faultOf).length;
  const adding = trn("Adding {count} file…", "Adding {count} files…", coming);
  const refused = trn("{count} file could not be used: see below.", "{count} files could not be used: see below.", bad);
  const said = coming ? adding : bad ? refused : "";
  const status = document.getElementById("arrivals");
  if (status.textContent !== said) status.textContent = said;
}

function faultOf(item) {
  const isLost = isPicture(item) && !item.key && !item.content;
  return item.refusal ?? item.error ?? (isLost ? tr("{name} had not arrived when the page was left. Add it again.", { name: item.file }) : null);
}

const isComing = (item) => isPicture(item) && !faultOf(item) && !item.image && !item.isUndrawn;

const showsSavedPicture = (item) => item.savedPicture && !faultOf(item) && !hasCaption(item);

const hasNameUnder = (item) => item.look && !item.look.is_word && !item.secondImage && nameUnder(item) && get("faces") === "together";

// Some may be undefined, while a word's picture is on its way.
function pictureAddresses(item) {
  if (item.symbol) return [inStyle(item.url)];
  if (item.faces) {
    const colour = state.items.filter((each) => each.faces).indexOf(item);
    return item.faces.map((face, side) => wordImage(face, colour + 5 * side));
  }
  if (faultOf(item) || !item.image) return [];
  if (hasNameUnder(item)) return [item.image];
  const second = item.choices.caption ?? item.second;
  const first = item.look.is_word && item.choices.name ? wordImage(item.choices.name) : item.image;
  const faces = second ? [first, item.secondImage && !hasCaption(item) ? item.secondImage : wordImage(second)] : [first];
  return showsSavedPicture(item) ? [item.savedPicture, ...faces] : faces;
}

function notesOn(item) {
  if (faultOf(item)) return [faultOf(item)];
  if (item.isOffline) return [tr("Waiting for the connection…")];
  return item.isUndrawn ? [tr("Its picture could not be fetched. It is still in the deck.")] : (item.flags ?? []);
}

export function drawTile(item) {
  if (!tiles.has(item)) {
    tiles.set(item, document.getElementById("tile").content.firstElementChild.cloneNode(true));
    items.set(tiles.get(item), item);
  }
  const tile = tiles.get(item);
  const faces = tile.querySelector(".faces");
  const addresses = pictureAddresses(item);
  const differ = addresses.length !== faces.children.length || addresses.some((each, n) => faces.children[n].getAttribute("src") !== each);
  if (differ && addresses.every(Boolean)) {
    faces.replaceChildren(...addresses.map((src) => Object.assign(new Image(), { src, alt: "", loading: "lazy", draggable: false })));
  }
  if (addresses.every(Boolean)) faces.classList.toggle("illustrated", Boolean(showsSavedPicture(item)));
  const name = nameOf(item);
  const bar = tile.querySelector("progress");
  bar.hidden = !isComing(item);
  bar.ariaLabel = tr("Adding {name}", { name });
  bar.value = item.key ? 0.95 : 0.9 * (item.progress ?? 0);
  tile.querySelector(".name").textContent = facesOf(item)?.join(" / ") ?? (hasNameUnder(item) ? nameUnder(item) : name);
  tile.querySelector(".name").classList.toggle("printed", Boolean(hasNameUnder(item)));
  Object.assign(tile.querySelector(".open"), { disabled: !addresses.length, ariaLabel: tr("Edit {name}", { name }) });
  tile.querySelector(".remove").ariaLabel = tr("Remove {name}", { name });
  drawWordPicture(tile.querySelector(".picture"), item.picture, name);
  const offer = tile.querySelector(".split");
  offer.hidden = !(item.look?.parts > 1) || Boolean(item.error || item.ticket);
  if (!offer.hidden) offer.textContent = splitLabel(item.look);
  tile.querySelector(".again").hidden = !(item.isUndrawn || (item.refusal && item.canRetry));
  Object.assign(tile.querySelector(".use"), { hidden: !item.isSpare, ariaLabel: tr("Use it: {name}", { name }) });
  const notes = notesOn(item);
  tile.querySelector(".flags").textContent = notes.join("\n");
  tile.className = `tile ${faultOf(item) ? "bad" : item.isSpare ? "spare" : notes.length ? "flagged" : ""}`;
  return tile;
}

function splitLabel({ kind, parts }) {
  if (kind === "photo") return trn("Split into {count} person", "Split into {count} people", parts);
  if (kind === "clip art") return trn("Split into {count} picture", "Split into {count} pictures", parts);
  return trn("Split into {count} drawing", "Split into {count} drawings", parts);
}

function drawWordPicture(button, picture, name) {
  const image = button.querySelector("img");
  button.hidden = !picture;
  button.ariaLabel = picture?.art ? tr("Change the picture for {name}", { name }) : tr("Choose a picture for {name}", { name });
  image.hidden = !picture?.art;
  button.classList.toggle("vacant", image.hidden);
  const address = picture?.art && wordImage(picture.art);
  if (address && image.getAttribute("src") !== address) image.src = address;
}
