// Draws the list of the symbols that will print, and under it what will not.
import { byId, element } from "../elements.js";
import { sentences, tr, trn } from "../i18n.js";
import { facesOf, inTurn, isPicture, nameOf, withOptions } from "./draft/draft.js";
import { hasCaption } from "./draft/request.js";
import { isUpToDate, latest, ownTiles } from "./preview.js";
import { change, changed, isBusy, onChange, options, session } from "./studio.js";
import { hasFailed } from "./thumbnails.js";
import { arrivals, wordImage } from "./word-previews.js";

const FIRST_SHOWN = 120;
const [tray, leftOut, showAll, changeAdded] = ["tray", "left-out", "show-all", "change-edition"].map(byId);
const elements = new Map(); // by a tile's id
const tiles = new WeakMap();
let most = FIRST_SHOWN;
let isChanging = false; // An edition's symbols have no buttons until then.

export const tileOf = (inside) => tiles.get(inside.closest(".tile"));
export const focusOn = (tile) => elements.get(tile.id)?.querySelector(".open")?.focus();
export const inStyle = (url) => url.replace(/\/art\/(openmoji|fluent)\//, `/art/${options().art_style}/`);

// What `faces=together` prints under a picture. Without a caption, the server tells it from the file's name.
export const nameUnder = (item) => item.choices.caption ?? item.second ?? item.look?.own_name ?? "";

const isComing = (item) => isPicture(item) && !hasFailed(item) && !item.image;
const isLeftOut = (item) => hasFailed(item) || item.isSpare || item.isDuplicate;
const showsSavedPicture = (item) => item.savedPicture && !hasCaption(item, options());
const hasNameUnder = (item) => item.look && !item.look.is_word && !item.secondImage && nameUnder(item) && options().faces === "together";

function draw() {
  let words = 0;
  const own = ownTiles().map((item) => ({ ...item, ...latest.list.fates.get(item.id), colour: item.faces && words++ }));
  const [printed, others] = [own.filter((item) => !isLeftOut(item)), own.filter(isLeftOut)];
  const given = (latest.tray?.given ?? []).map((word, colour) => element("li", { className: "added" }, imageOf(wordImage(word, colour), word)));
  others.sort((one, other) => hasFailed(other) - hasFailed(one));
  const added = latest.list.added.map(isChanging ? drawTile : drawAdded);
  fill(tray, [...printed.slice(0, most).map(drawTile), ...added, ...given]);
  fill(leftOut.querySelector("ul"), others.slice(0, most).map(drawTile));
  for (const [id, each] of elements) if (!each.isConnected) elements.delete(id);
  tray.ariaBusy = String(isBusy() || !isUpToDate());
  leftOut.hidden = !others.length;
  showAll.hidden = Math.max(printed.length, others.length) <= most;
  // Translators: It counts symbols.
  showAll.textContent = trn("Show all {count}", "Show all {count}", own.length);
  changeAdded.hidden = !added.length || isChanging;
  byId("tray-tools").hidden = byId("tap-hint").hidden = !(own.length || isChanging);
  byId("put-back").hidden = !(session.draft.without.length && isChanging);
  sayCount(own, others);
}

// Those that are already in place stay, and so keep the keyboard's focus.
function fill(list, wanted) {
  const stays = new Set(wanted);
  for (const child of [...list.children]) if (!stays.has(child)) child.remove();
  wanted.forEach((child, index) => list.children[index] !== child && list.insertBefore(child, list.children[index] ?? null));
}

function countOf({ cards, own, spare, added, edition_label: edition }) {
  const values = { cards: trn("{count} card", "{count} cards", cards), edition, own, added: added.length };
  if (spare.length) return tr("{own} of your {all} symbols make {cards}.", { ...values, all: own + spare.length });
  if (!added.length) return trn("Your {count} symbol makes {cards}.", "Your {count} symbols make {cards}.", own, values);
  if (own) return tr("{own} of your own and {added} from “{edition}” make {cards}.", values);
  return trn("{count} symbol from “{edition}” makes {cards}.", "{count} symbols from “{edition}” make {cards}.", added.length, values);
}

// A tile may be far out of sight, and a screen reader does not notice one change.
function sayCount(own, others) {
  const [coming, shown] = [own.filter(isComing).length, latest.tray];
  const count = shown?.cards ? sentences(countOf(shown), shown.advice) : "";
  say(byId("count"), coming ? trn("Adding {count} file…", "Adding {count} files…", coming) : count);
  say(byId("to-left-out"), trn("{count} is not in the deck: see why.", "{count} are not in the deck: see why.", others.length));
  byId("to-left-out").hidden = !others.length;
  say(byId("about-pictures"), shown?.about_pictures ?? "");
}

const say = (place, text) => place.textContent !== text && (place.textContent = text);
const imageOf = (src, alt = "") => element("img", { loading: "lazy", draggable: false, alt, ...(src && { src }) });

function drawAdded({ id, name, url }) {
  const key = `plain ${id} ${name} ${inStyle(url)}`;
  if (!elements.has(key)) elements.set(key, element("li", { className: "added", title: name }, imageOf(inStyle(url), name)));
  return elements.get(key);
}

// Some may be undefined, while a word's picture is on its way.
function pictureAddresses(item) {
  if (item.symbol) return [inStyle(item.url)];
  if (item.faces) return item.faces.map((face, side) => wordImage(face, item.colour + 5 * side));
  if (hasFailed(item) || !item.image) return [];
  if (hasNameUnder(item)) return [item.image];
  const second = item.choices.caption ?? item.second;
  const first = item.look.is_word && item.choices.name ? wordImage(item.choices.name) : item.image;
  const faces = second ? [first, item.secondImage && !hasCaption(item, options()) ? item.secondImage : wordImage(second)] : [first];
  return showsSavedPicture(item) ? [item.savedPicture, ...faces] : faces;
}

function notesOn(item) {
  if (hasFailed(item)) return [item.refusal ?? item.error];
  return item.isOffline ? [tr("Waiting for the connection…")] : (item.flags ?? []);
}

function drawTile(item) {
  if (!elements.has(item.id)) elements.set(item.id, byId("tile").content.firstElementChild.cloneNode(true));
  const tile = elements.get(item.id);
  tiles.set(tile, item);
  const [faces, addresses, name] = [tile.querySelector(".faces"), pictureAddresses(item), nameOf(item)];
  if (addresses.every(Boolean)) {
    const differ = addresses.length !== faces.children.length || addresses.some((each, n) => faces.children[n].getAttribute("src") !== each);
    if (differ) faces.replaceChildren(...addresses.map((src) => imageOf(src)));
    faces.classList.toggle("illustrated", Boolean(showsSavedPicture(item)));
  }
  const progress = item.key ? 0.95 : 0.9 * (item.progress ?? 0);
  Object.assign(tile.querySelector("progress"), { hidden: !isComing(item), ariaLabel: tr("Adding {name}", { name }), value: progress });
  const shownName = facesOf(item)?.join(" / ") ?? (hasNameUnder(item) ? nameUnder(item) : name);
  say(tile.querySelector(".name"), shownName);
  tile.querySelector(".name").classList.toggle("printed", Boolean(hasNameUnder(item)));
  Object.assign(tile.querySelector(".open"), { disabled: !addresses.length, ariaLabel: tr("Edit {name}", { name: item.faces ? shownName : name }) });
  tile.querySelector(".remove").ariaLabel = tr("Remove {name}", { name });
  drawWordPicture(tile.querySelector(".picture"), item.picture, name);
  const offer = tile.querySelector(".split");
  offer.hidden = !(item.look?.parts > 1) || Boolean(item.isStale);
  if (!offer.hidden) say(offer, splitLabel(item.look));
  tile.querySelector(".again").hidden = !item.canRetry;
  Object.assign(tile.querySelector(".use"), { hidden: !item.isSpare || Boolean(options().card_list), ariaLabel: tr("Use it: {name}", { name }) });
  const notes = notesOn(item);
  say(tile.querySelector(".flags"), notes.join("\n"));
  tile.draggable = !item.edition;
  tile.className = `tile ${item.edition ? "added" : hasFailed(item) ? "bad" : isLeftOut(item) ? "spare" : notes.length ? "flagged" : ""}`;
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

onChange(draw);
arrivals.addEventListener("images", changed);
showAll.addEventListener("click", () => {
  most = Infinity;
  draw();
});
changeAdded.addEventListener("click", () => {
  isChanging = true;
  // Whoever changes the usual edition wants it, whatever they then add.
  change(changeAdded.textContent, inTurn(!session.draft.items.length && withOptions({ fill_from: latest.tray.edition })));
  focusOn(latest.list.added[0]);
});
