// A deck's play page: its menu, and which way of playing has the table.
import { byId } from "../elements.js";
import { tr, trc } from "../i18n.js";
import { prepare } from "./card.js";
import * as wholeClass from "./class-game.js";
import * as computer from "./computer-game.js";
import { fillScreen } from "./full-screen.js";
import { askName, showScreen } from "./page.js";
import { listedSymbols } from "./results.js";
import { takeSeat } from "./seats.js";
import { call } from "./server.js";
import * as solo from "./solo.js";
import { ignoreTaps } from "./stray-taps.js";
import { Table } from "./table.js";

const LOADING_MS = 3000;
const { root, deck: id, among } = byId("menu").dataset;
// Each has setUp, hasRun, resumeLabel, resume, pick, finish, leave and again, and may have carryOn and onKey.
const ways = { class: wholeClass, computer, ...(among === "2" && { solo }) };

let table;
let way = null;

function setWay(name) {
  way = ways[name] ?? null;
  document.documentElement.dataset.way = name;
  for (const part of document.querySelectorAll("[data-ways]")) part.hidden = !part.dataset.ways.split(" ").includes(name);
  table.isWatched = name === "class";
  if (!table.isWatched) fillScreen(false);
}

// The table looks like a page of its own, so going back should lead to the menu.
function enter(name) {
  history[history.state?.way ? "replaceState" : "pushState"]({ way: name }, "");
  setWay(name);
  byId("stop").textContent = name === "class" ? trc("a game", "Finish") : trc("a game", "Stop");
}

// A reload, or going back and forward, finds the game or its results as they were.
function followHistory() {
  way?.leave();
  table.speech.hush();
  const wanted = ways[history.state?.way];
  if (wanted?.hasRun()) return wanted.resume();
  setWay("");
  for (const [name, each] of Object.entries(ways)) {
    const textContent = each.resumeLabel();
    Object.assign(document.querySelector(`[data-resume=${name}]`), { hidden: !textContent, textContent });
  }
  showScreen("menu");
}

function deckOf(art, { cards }) {
  const layouts = cards.map((card) => card.symbols);
  return {
    cards: layouts,
    piles: cards.map((card) => card.pile),
    among: Number(among),
    hasWords: art.symbols.some(({ faces }) => faces.length > 1),
    mustBeRead: layouts.flat().some((placed) => art.symbols[placed.id].faces[placed.face].is_text),
  };
}

async function load() {
  if (history.state?.way) showScreen("loading");
  const addresses = [`${root}decks/${id}/play/art.json`, `${root}api/v1/decks/${id}/deck.json`];
  const [drawings, listing] = await Promise.all(addresses.map((url) => call(url, { patient: true })));
  const art = await prepare(drawings);
  table = new Table(art, (symbol) => way?.pick(symbol), Number(among));
  const page = { id, art, deck: deckOf(art, listing), table, enter };
  for (const [name, each] of Object.entries(ways)) {
    each.setUp(page);
    document.querySelector(`[data-resume=${name}]`).addEventListener("click", each.resume);
  }
  for (const button of document.querySelectorAll("[data-start]")) button.disabled = false;
  const actions = {
    again: () => way.again(),
    practise: () => solo.practise(listedSymbols()),
    "carry-on": () => way.carryOn(),
    back: () => history.back(),
    stop: () => way.finish(),
  };
  for (const [button, action] of Object.entries(actions)) byId(button)?.addEventListener("click", action);
  document.addEventListener("keydown", (event) => way?.onKey?.(event));
  byId("print").addEventListener("submit", () => ignoreTaps(LOADING_MS));
  addEventListener("popstate", followHistory);
  followHistory();
}

if (byId("host")) {
  askName(byId("host"), async (name) => {
    const { code, token } = await call(`${root}api/v1/rooms`, { method: "POST", body: { deck: id, name } });
    takeSeat(code, token);
    ignoreTaps(LOADING_MS); // A second tap would open a second room.
    location.assign(`${root}play/${code}`);
  });
}

if (document.querySelector("[data-start]")) {
  load().catch(() => {
    const textContent = tr("The cards did not load. Check your connection, and reload this page.");
    Object.assign(byId("trouble"), { hidden: false, textContent });
    showScreen("menu");
  });
}
