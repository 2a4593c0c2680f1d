// The server's word on the draft: its list of symbols, and two real cards. One request is out at a time.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { withUpload } from "./add-files.js";
import { inTurn, isPicture, replacing } from "./draft/draft.js";
import { forPreview, listOf, requestOf } from "./draft/request.js";
import { inFull, offerRemedy, showFaults } from "./field-errors.js";
import { choose } from "./options.js";
import { passOver } from "./passed-over.js";
import { call, svgAddress } from "./server.js";
import { changed, deck, form, onChange, session } from "./studio.js";
import { hasFailed, withThumbnail } from "./thumbnails.js";

const SVG = "http://www.w3.org/2000/svg";
const PAUSE_MS = 120;
const RETRY_MS = 2000;
const stage = document.querySelector("#preview .shown");
const [summary, matchButton] = ["summary", "show-match"].map(byId);
let [pause, running] = [];

// The latest answer, with its `request` and the `list` that follows from it.
export let latest = { answer: { errors: [] }, list: listOf([]) };

export const ownTiles = () => session.draft.items.map((item) => withThumbnail(withUpload(item)));

// Null while pictures are being drawn again, which would have to be worked out twice.
function question() {
  const tiles = ownTiles().filter((item) => !hasFailed(item) && (!isPicture(item) || item.image));
  if (tiles.some((item) => item.isStale)) return null;
  const request = requestOf(session.draft, tiles, form);
  // A deck that the server keeps gets its picture from the preview.
  const body = { ...forPreview(request), deck: session.revision ? deck : "" };
  return { tiles, request, body, text: JSON.stringify(body) };
}

export const isUpToDate = () => question()?.text === latest.text;

// Resolves when the latest answer is that for the draft as it is, or has failed.
export function refreshPreview() {
  clearTimeout(pause);
  running ??= ask().finally(() => (running = null));
  return running;
}

async function ask() {
  for (let asked = question(); asked && (asked.text !== latest.text || latest.answer.isPassing); asked = question()) {
    stage.ariaBusy = "true";
    const answer = await call("preview", asked.body).catch(({ errors, isPassing }) => ({ errors, isPassing }));
    // The list stays through a fault in a field.
    const tray = answer.tray ?? latest.tray;
    latest = { ...asked, answer, tray, list: answer.tray ? listOf(asked.tiles, tray) : latest.list };
    showFaults(answer.errors);
    showCards();
    dropLesserForms(asked.tiles, new Set(answer.tray?.lesser_forms));
    changed();
    if (answer.isPassing) {
      pause = setTimeout(refreshPreview, RETRY_MS);
      break;
    }
    if (answer.errors.some(({ field }) => field && field !== "files")) findRemedy(asked, answer);
  }
  stage.ariaBusy = "false";
}

async function findRemedy({ body }, answer) {
  const { remedy } = await call("remedy", { ...body, options: { ...body.options, ...answer.changes } }).catch(() => ({}));
  if (remedy && latest.answer === answer) offerRemedy(remedy);
}

// As in a ZIP, a picture that came in several forms has one tile.
function dropLesserForms(tiles, keys) {
  const lesser = tiles.filter((item) => keys.has(item.key));
  if (!lesser.length) return;
  session.amend(inTurn(...lesser.map(({ id }) => replacing(id, () => []))));
  passOver(lesser.map((item) => item.file));
}

function showCards() {
  const { cards, errors, match, is_all_anew: isAllAnew } = latest.answer;
  byId("anew").hidden = !isAllAnew;
  stage.classList.toggle("stale", !cards);
  summary.className = cards ? "" : "trouble";
  matchButton.hidden = !match;
  if (cards) stage.replaceChildren(...cards.map(figure));
  const isShown = matchButton.ariaPressed === "true" && match;
  stage.classList.toggle("matched", Boolean(isShown));
  byId("match").textContent = isShown ? tr("Both cards show: {name}", { name: match }) : "";
  summary.textContent = cards ? latest.answer.summary : inFull(errors[0]);
}

function figure(card, index) {
  const [width, height] = latest.answer.size.map((side) => side + 1);
  const ring = document.createElementNS(SVG, "svg");
  ring.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  ring.setAttribute("aria-hidden", "true");
  for (const match of card.matches) {
    const circle = ring.appendChild(document.createElementNS(SVG, "circle"));
    const place = { cx: match.x_mm, cy: match.y_mm, r: match.diameter_mm / 2 + 1 };
    for (const [name, value] of Object.entries(place)) circle.setAttribute(name, value);
  }
  const alt = tr("Card {number}: {names}", { number: index + 1, names: card.names.join(", ") });
  const holder = document.createElement("div");
  holder.append(Object.assign(new Image(), { src: svgAddress(card.svg), alt }), ring);
  return holder;
}

onChange(() => {
  if (latest.answer.isPassing) return; // It is asked again anyway.
  clearTimeout(pause);
  pause = setTimeout(refreshPreview, latest.text ? PAUSE_MS : 0);
});
byId("shuffle").addEventListener("click", () => choose("seed", String(Math.floor(Math.random() * 1e6))));
byId("enlarge").addEventListener("click", ({ target }) => {
  target.ariaPressed = String(target.closest(".side").classList.toggle("large"));
});
matchButton.addEventListener("click", () => {
  matchButton.ariaPressed = String(matchButton.ariaPressed !== "true");
  if (latest.text) showCards();
});
