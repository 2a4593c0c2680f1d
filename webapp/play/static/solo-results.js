// How a game for one went, and the best time so far.
import { byId } from "../elements.js";
import { fixed, sentences, tr, trc, trn } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { asNotes, hashOf } from "./page.js";
import { asSeconds, showResults } from "./results.js";
import { foundCount, isCleared, isTrouble, missesIn, PENALTY_MS, standing, tally, timeOf, worthGoingOver } from "./solo-rules.js";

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

// Gives the time, the best before it or null, and whether it counts.
export function recordTime(game, key) {
  const [time, best] = [Math.max(1, Math.floor(timeOf(game))), recall(key)];
  const counts = !game.isGivenAway;
  if (counts && (!best || time < best)) remember(key, time);
  showBest(key);
  return { time, best, counts };
}

function aboutRecord({ time, best }) {
  if (!best) return tr("That is your time to beat.");
  if (best <= time) return tr("Your best is still {time}.", { time: asClock(best) });
  // Translators: {time} is the best time before this one.
  return tr("A new best time! It was {time}.", { time: asClock(best) });
}

function noteOn(sum) {
  const { ms, misses, hints, isGivenUp } = sum;
  const troubles = [
    misses && trn("{count} miss", "{count} misses", misses),
    hints && trn("{count} hint", "{count} hints", hints),
    isGivenUp && trc("a match", "not found"),
  ];
  return isTrouble(sum) ? asNotes(troubles) : asSeconds(ms);
}

function headline({ game, record }) {
  // Translators: the whole deck was played in this time, such as 1:05.3.
  if (record) return tr("Cleared in {time}", { time: asClock(timeOf(game)) });
  if (isCleared(game)) return game.words ? tr("You know them all!") : tr("Deck cleared!");
  return foundCount(game) ? tr("Well spotted!") : tr("Good try!");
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
  const matches = foundCount(run.game);
  return sentences(trn("You found {count} match.", "You found {count} matches.", matches), aboutMisses(run));
}

function caution({ mode, spent, record }) {
  if (record && !record.counts) return tr("You saw an answer when you stopped, so this cannot be a best time.");
  return mode === "timed" && spent !== null && tr("The answer is listed here, so carrying on cannot set a best time.");
}

export function showSoloResults(art, run) {
  const { game, record } = run;
  const sums = tally(game, run.spent);
  const listed = worthGoingOver(sums);
  showResults(art, {
    headline: headline(run),
    summary: summary(run),
    // Translators: both are numbers of words.
    known: game.words && !isCleared(game) ? tr("You know {known} of {total} so far.", standing(game)) : "",
    record: record?.counts ? aboutRecord(record) : "",
    title: listed.some(isTrouble) ? tr("Go over these again") : trc("matches", "Your slowest"),
    listed: listed.map((sum) => ({ symbol: sum.symbol, note: noteOn(sum) })),
    spares: sums.slice(listed.length),
    canCarryOn: !isCleared(game),
    caution: caution(run) || "",
  });
}
