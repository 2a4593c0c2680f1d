// How a game for one went, and the best time so far.
import { byId, element } from "../elements.js";
import { counted, recall, remember, showScreen } from "./page.js";
import { isCleared, missesIn, PENALTY_MS, slowest, timeOf } from "./solo-rules.js";

const [FEWEST_LISTED, MOST_LISTED] = [3, 10];

export function asClock(ms) {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

// By content, so that it outlives the deck's id. Hashed, so that nobody's words are kept.
export function bestTimeKey(art, cards) {
  const faces = [...new Set(cards.flat().map(({ face }) => face))].sort();
  const content = JSON.stringify([cards.length, faces, art.symbols.map((symbol) => symbol.faces.map(({ name }) => name)).sort()]);
  let hash = 0;
  for (const character of content) hash = (Math.imul(hash, 31) + character.codePointAt(0)) >>> 0;
  return `best-1-${hash.toString(36)}`;
}

export function showBest(key) {
  const best = recall(key);
  Object.assign(byId("best"), { hidden: !best, textContent: best ? `Your best: ${asClock(best)}` : "" });
}

function row(art, { symbol, ms, misses, hints }) {
  const { label, faces } = art.symbols[symbol];
  const notes = [`${(ms / 1000).toFixed(1)} s`, misses && counted(misses, "miss", "misses"), hints && "hint"];
  return element(
    "li",
    {},
    ...faces.filter((face) => !face.is_text).map((face) => element("img", { src: face.url, alt: "" })),
    element("bdi", {}, label),
    element("span", { className: "hint" }, notes.filter(Boolean).join(", ")),
  );
}

function recordTime(game, key) {
  const [time, best] = [Math.max(1, Math.floor(timeOf(game))), recall(key)];
  if (best && best <= time) return `Your best is still ${asClock(best)}.`;
  remember(key, time);
  showBest(key);
  return best ? `A new best time! It was ${asClock(best)}.` : "That is your time to beat.";
}

export function showResults(art, game, isTimed, key) {
  const isRace = isTimed && isCleared(game);
  const misses = missesIn(game);
  const matches = counted(game.found.length, "match", "matches");
  const penalty = isRace && misses ? `, which added ${(misses * PENALTY_MS) / 1000} seconds` : "";
  const headline = isCleared(game) ? "Deck cleared!" : "Well spotted!";
  byId("results").querySelector("h1").textContent = isRace ? `Cleared in ${asClock(timeOf(game))}` : headline;
  byId("summary").textContent = `${matches} with ${misses ? counted(misses, "miss", "misses") : "no misses"}${penalty}.`;
  Object.assign(byId("record"), { hidden: !isRace, textContent: isRace ? recordTime(game, key) : "" });
  byId("slowest-title").textContent = art.two_faced ? "Your slowest: go over these again" : "Your slowest";
  const listed = Math.max(FEWEST_LISTED, art.two_faced ? Math.min(MOST_LISTED, Math.ceil(game.found.length / 3)) : 0);
  byId("slowest").replaceChildren(...slowest(game, listed).map((turn) => row(art, turn)));
  showScreen("results");
}
