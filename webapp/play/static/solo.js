// The games for one: practice, and the timed game.
import { byId } from "../elements.js";
import { tr, trc, trn } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { wordsOn } from "./matching.js";
import { letterOf, pause, showScreen } from "./page.js";
import { asClock, bestTimeKey, recordTime, showBest, showSoloResults } from "./solo-results.js";
import * as rules from "./solo-rules.js";

const HIGHLIGHT_MS = { practice: 900, timed: 450 };
const READING_MS_A_LETTER = 50;
const DOUBLE_TAP_MS = 500;

let art, cards, table, enter, runKey, bestKey;
// {mode, game, spent, isOver, record}. `spent` is the time on these cards, or null before they show.
let run = null;
// While the table shows: {since, missed, missedAt}. `since` is null while no match is being sought.
let sitting = null;

const isBegun = () => run !== null && (run.game.turns.length > 0 || run.spent !== null);

function keep() {
  if (sitting && sitting.since !== null) run.spent = performance.now() - sitting.since;
  if (run) remember(runKey, run, "sessionStorage");
}

function start(mode, words = art.two_faced ? wordsOn(cards) : null) {
  run = { mode, game: rules.begin(cards, words, Math.random), spent: null };
  play();
}

async function play() {
  const mine = (sitting = { since: null });
  run.isOver = false;
  keep();
  enter("solo");
  byId("hint").hidden = run.mode !== "practice";
  byId("clock").hidden = run.mode !== "timed";
  byId("stop").textContent = run.mode === "practice" ? trc("a game", "Finish") : trc("a game", "Stop");
  showProgress();
  showScreen("table");
  if (run.mode === "timed") {
    tick(mine);
    await table.countDown();
  }
  if (sitting === mine) ask(table.instruction);
}

function showProgress() {
  const { known, total } = run.game.words ? rules.standing(run.game) : { known: run.game.turns.length, total: cards.length - 1 };
  // Translators: how far a game has got, such as “3 of 12”.
  byId("progress").textContent = tr("{done} of {total}", { done: known, total });
}

function tick(mine) {
  if (sitting !== mine) return;
  byId("clock").textContent = asClock(rules.timeOf(run.game) + (mine.since === null ? run.spent : performance.now() - mine.since));
  setTimeout(tick, 50, mine);
}

function ask(words) {
  table.show(run.game.center, run.game.hand);
  table.say(words);
  for (const { symbol } of run.game.finds) table.halfFound(symbol);
  showHints();
  sitting.since = performance.now() - run.spent;
}

function move(game) {
  run.game = game;
  keep();
}

export async function pick(symbol) {
  const [mine, now] = [sitting, performance.now()];
  if (!mine || mine.since === null) return;
  const matches = rules.matchesOf(run.game);
  if (!matches.includes(symbol)) {
    if (symbol === mine.missed && now - mine.missedAt < DOUBLE_TAP_MS) return;
    Object.assign(mine, { missed: symbol, missedAt: now });
    move(rules.miss(run.game));
    table.reject(symbol);
    table.say(run.mode === "timed" ? trn("Not that one: +{count} second", "Not that one: +{count} seconds", rules.PENALTY_MS / 1000) : tr("Not that one. Look again."), "bad");
    return;
  }
  const game = rules.find(run.game, symbol, now - mine.since, cards, Math.random);
  if (game.turns.length === run.game.turns.length) {
    move(game);
    table.halfFound(symbol);
    return;
  }
  mine.since = run.spent = null;
  run.isOver = rules.isCleared(game);
  if (run.isOver && run.mode === "timed") run.record = recordTime(game, bestKey);
  move(game);
  const answer = table.reveal(matches) || tr("Found it!");
  table.say(answer, "good");
  showProgress();
  await pause(Math.max(HIGHLIGHT_MS[run.mode], run.mode === "practice" ? answer.length * READING_MS_A_LETTER : 0));
  if (sitting !== mine) return;
  if (run.isOver) finish();
  else ask("");
}

function showHints() {
  const { faded, pointed } = run.game;
  for (const symbol of faded) table.mark(symbol, "faded");
  if (pointed !== null) {
    table.mark(pointed, "match");
    table.say(art.symbols[pointed].label || tr("There it is."));
  } else if (faded.length) {
    table.say(tr("It is none of the faded ones."));
  }
}

function hint() {
  if (!sitting || sitting.since === null || run.mode !== "practice") return;
  move(rules.hint(run.game, Math.random));
  showHints();
}

export function onKey(event) {
  if (letterOf(event) === "h" && !event.repeat && !event.ctrlKey && !event.metaKey) hint();
}

export function leave() {
  keep();
  sitting = null;
}

export function finish() {
  run.isOver = true;
  leave();
  if (!isBegun()) return history.back();
  enter("solo");
  showSoloResults(art, run);
}

export function carryOn() {
  if (run.spent !== null) run.game = rules.giveAway(run.game);
  play();
}

export const again = () => start(run.mode);
export const practise = (symbols) => start("practice", symbols);
export const hasRun = () => run !== null;
export const resume = () => (run.isOver && isBegun() ? finish() : play());

export function resumeLabel() {
  if (!isBegun()) return "";
  return run.isOver ? tr("See your last results") : tr("Carry on with your game");
}

export function setUp(page) {
  ({ art, table, enter } = page);
  ({ cards } = page.deck);
  runKey = `solo-3-${page.id}`;
  run = recall(runKey, "sessionStorage");
  bestKey = bestTimeKey(art, cards);
  showBest(bestKey);
  byId("drilling").hidden = !art.two_faced;
  if (art.two_faced) byId("goal").textContent = trn("Find all {count} pair.", "Find all {count} pairs.", wordsOn(cards).length);
  byId("penalty").textContent = trn("Each miss adds {count} second.", "Each miss adds {count} seconds.", rules.PENALTY_MS / 1000);
  for (const button of document.querySelectorAll("[data-mode]")) button.addEventListener("click", () => start(button.dataset.mode));
  byId("hint").addEventListener("click", hint);
  addEventListener("pagehide", keep);
}
