// Two real cards and the tray's count, following each change. One request is out at a time.
import { tr } from "../i18n.js";
import { labelOf, offerRemedy, showFaults } from "./field-errors.js";
import { optionsToSend, setOptions } from "./options.js";
import { call, svgAddress } from "./server.js";
import { showSizes } from "./deck-sizes.js";
import { changed, describe, isPicture, keysOf, state, usable } from "./state.js";
import { drawTray, passOver } from "./tray.js";

const SVG = "http://www.w3.org/2000/svg";
const PAUSE_MS = 120;
const RETRY_MS = 2000;
const shown = document.querySelector("#preview .shown");
const summary = document.getElementById("summary");
const matchButton = document.getElementById("show-match");
const count = document.getElementById("count");
let [pause, running, lastAsked, latest] = [];

export function schedulePreview() {
  clearTimeout(pause);
  pause = setTimeout(refresh, PAUSE_MS);
}

function askAgain() {
  lastAsked = null;
  refresh();
}

async function refresh() {
  const items = state.items.filter((item) => usable(item) && (!isPicture(item) || item.image));
  const { uploads, ...described } = describe(items);
  const asked = { uploads, before: state.before, options: { ...optionsToSend(), back_picture: null, ...described } };
  // Pictures that are being drawn again would have to be worked out twice.
  if (items.some((item) => item.ticket)) return;
  if (running || JSON.stringify(asked) === lastAsked) return;
  [running, lastAsked, shown.ariaBusy] = [true, JSON.stringify(asked), "true"];
  try {
    latest = await call("preview", asked);
  } catch (error) {
    latest = { errors: error.errors, isPassing: error.isPassing };
    if (error.isPassing) setTimeout(askAgain, RETRY_MS);
  }
  shown.ariaBusy = "false";
  showFaults(latest.errors);
  showCards();
  if (!latest.isPassing) showCount(latest.tray, items);
  dropLesserForms(new Set(latest.tray?.lesser_forms));
  if (latest.errors.some(({ field }) => field && field !== "files")) {
    const { remedy } = await call("remedy", asked).catch(() => ({}));
    if (remedy) offerRemedy(remedy);
  }
  running = false;
  refresh();
}

// As in a ZIP, a picture that came in several forms has one tile.
function dropLesserForms(keys) {
  const lesser = state.items.filter((item) => keys.has(item.key));
  if (!lesser.length) return;
  state.items = state.items.filter((item) => !keys.has(item.key));
  passOver(lesser.map((item) => item.file));
  changed();
}

function showCards() {
  const { cards, errors } = latest;
  document.getElementById("anew").hidden = !latest.is_all_anew;
  shown.classList.toggle("stale", !cards);
  summary.className = cards ? "" : "trouble";
  matchButton.hidden = !latest.match;
  if (cards) shown.replaceChildren(...cards.map(figure));
  const match = matchButton.ariaPressed === "true" && latest.match;
  shown.classList.toggle("matched", Boolean(match));
  document.getElementById("match").textContent = match ? tr("Both cards show: {name}", { name: match }) : "";
  summary.textContent = cards ? latest.summary : trouble(errors[0]);
}

// The preview is far from the field at fault, so it names it.
function trouble({ field, message }) {
  if (field === "files") return latest.tray?.is_too_few ? latest.tray.advice : message;
  const label = labelOf(field);
  return label ? tr("{label}: {value}", { label, value: message }) : message;
}

function figure(card, index) {
  const [width, height] = latest.size.map((side) => side + 1);
  const ring = document.createElementNS(SVG, "svg");
  ring.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  ring.ariaHidden = "true";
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

function showCount(tray, items) {
  count.hidden = !tray?.advice;
  const spare = new Set(tray?.spare);
  keysOf(items).forEach((key, index) => {
    Object.assign(items[index], { flags: tray?.flags[key], isSpare: spare.has(key), picture: tray?.pictures[key] });
  });
  document.getElementById("about-pictures").textContent = tray?.about_pictures ?? "";
  drawTray();
  if (count.hidden) return;
  count.querySelector("[role=status]").textContent = tray.advice;
  showSizes(tray.sizes);
}

function onClick(id, options) {
  document.getElementById(id).addEventListener("click", () => {
    setOptions(options());
    changed();
  });
}

onClick("shuffle", () => ({ seed: Math.floor(Math.random() * 1e6), redo: "" }));
document.getElementById("enlarge").addEventListener("click", ({ target }) => {
  target.ariaPressed = String(target.closest(".side").classList.toggle("large"));
});
matchButton.addEventListener("click", () => {
  matchButton.ariaPressed = String(matchButton.ariaPressed !== "true");
  if (latest) showCards();
});
