// How a game for one went, and the best time so far.
import { byId, element } from "../elements.js";
import { fixed, sentences, tr, trc, trn } from "../i18n.js";
import { asNotes, hashOf, recall, remember, showScreen } from "./page.js";
import { isCleared, isTrouble, missesIn, PENALTY_MS, standing, tally, timeOf, worthGoingOver } from "./solo-rules.js";

export function asClock(ms) {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${fixed((tenths % 600) / 10, 1).padStart(4, "0")}`;
}

// By content, so that it outlives the deck's id.
export function bestTimeKey(art, cards) {
  const faces = [...new Set(cards.flat().map(({ face }) => face))].sort();
  return `best-${art.two_faced ? "drill-" : ""}1-${hashOf([cards.length, faces, [...art.fixed_names].sort()])}`;
}

export function showBest(key) {
  const best = recall(key);
  Object.assign(byId("best"), { hidden: !best, textContent: best ? tr("Your best: {time}", { time: asClock(best) }) : "" });
}

// Gives this time, and the best before it or null.
export function recordTime(game, key) {
  const [time, best] = [Math.max(1, Math.floor(timeOf(game))), recall(key)];
  if (!best || time < best) remember(key, time);
  showBest(key);
  return { time, best };
}

function aboutRecord({ time, best }) {
  if (!best) return tr("That is your time to beat.");
  if (best <= time) return tr("Your best is still {time}.", { time: asClock(best) });
  // Translators: {time} is the best time before this one.
  return tr("A new best time! It was {time}.", { time: asClock(best) });
}

function row(art, sum) {
  const { symbol, ms, misses, hints, isGivenUp } = sum;
  const { label, faces } = art.symbols[symbol];
  const troubles = [
    misses && trn("{count} miss", "{count} misses", misses),
    hints && trn("{count} hint", "{count} hints", hints),
    isGivenUp && trc("a match", "not found"),
  ];
  // Translators: “s” is short for seconds.
  const time = tr("{seconds} s", { seconds: fixed(ms / 1000, 1) });
  const note = isTrouble(sum) ? asNotes(troubles) : time;
  const pictures = faces.filter((face) => !face.is_text).map((face) => element("img", { src: face.url, alt: "" }));
  return element("li", {}, ...pictures, element("bdi", {}, label), element("span", { className: "hint" }, note));
}

function headline({ game, record }) {
  // Translators: the whole deck was played in this time, such as 1:05.3.
  if (record) return tr("Cleared in {time}", { time: asClock(timeOf(game)) });
  if (isCleared(game)) return game.words ? tr("You know them all!") : tr("Deck cleared!");
  return game.turns.length ? tr("Well spotted!") : tr("Good try!");
}

function aboutMisses({ game, record }) {
  const misses = missesIn(game);
  const seconds = (misses * PENALTY_MS) / 1000;
  if (!misses) return tr("You had no misses.");
  // Translators: {seconds} is 3 or more. Abbreviate the unit if its form depends on the number.
  if (record) return trn("{count} miss added {seconds} seconds.", "{count} misses added {seconds} seconds.", misses, { seconds });
  return trn("You had {count} miss.", "You had {count} misses.", misses);
}

function summary(run) {
  const matches = run.game.turns.length;
  return sentences(trn("You found {count} match.", "You found {count} matches.", matches), aboutMisses(run));
}

// Gives the ids of the symbols that it lists.
export function showResults(art, run) {
  const { game, record } = run;
  const sums = tally(game, run.spent);
  const listed = worthGoingOver(sums);
  const drilled = game.words && !isCleared(game) && standing(game);
  byId("results").querySelector("h1").textContent = headline(run);
  byId("summary").textContent = summary(run);
  // Translators: both are numbers of words.
  byId("known").textContent = drilled ? tr("You know {known} of {total} so far.", drilled) : "";
  Object.assign(byId("record"), { hidden: !record, textContent: record ? aboutRecord(record) : "" });
  byId("slowest-title").textContent = listed.some(isTrouble) ? tr("Go over these again") : trc("matches", "Your slowest");
  byId("slowest").replaceChildren(...listed.map((sum) => row(art, sum)));
  byId("carry-on").hidden = isCleared(game);
  // If they are too few for a deck, the next slowest join them.
  byId("print").elements.symbols.value = listed.map(({ symbol }) => symbol).join(",");
  byId("print").elements.spares.value = sums.slice(listed.length).map(({ symbol }) => symbol).join(",");
  showScreen("results");
  return listed.map(({ symbol }) => symbol);
}
