// Against the computer: a race for each match, all within the page.
import { byId } from "../elements.js";
import { tr, trn } from "../i18n.js";
import { recall, remember } from "../storage.js";
import * as rules from "./computer-rules.js";
import { layoutsOf } from "./dealing.js";
import { pause, showScreen } from "./page.js";
import { showResults } from "./results.js";
import { Stopwatch } from "./stopwatch.js";

// A match that was lost is new to the player, so it stays for longer.
const HIGHLIGHT_MS = { yours: 1000, lost: 2200 };
const TICK_MS = 100;

const watch = new Stopwatch();
let art, deck, table, enter, key;
let run = null; // {game, spent}
let sitting = null; // while the table shows
let thaw = null;

function keep() {
  if (watch.isRunning) run.spent = watch.ms;
  remember(key, run, "sessionStorage");
}

function start(speed) {
  run = { game: rules.begin(deck, speed, Math.random), spent: 0 };
  remember("computer-speed-1", speed);
  play();
}

async function play() {
  const mine = (sitting = {});
  keep();
  enter("computer");
  drawScores();
  showScreen("table");
  tick(mine);
  await table.countDown();
  if (sitting === mine) ask(table.instruction);
}

function drawScores(scorer) {
  for (const [who, points] of Object.entries(rules.scores(run.game))) {
    byId(`score-${who}`).querySelector("b").textContent = points;
    byId(`score-${who}`).classList.toggle("scored", who === scorer);
  }
}

function tick(mine) {
  if (sitting !== mine) return;
  const share = watch.isRunning ? watch.ms / run.game.dueMs : 0;
  byId("score-computer").style.setProperty("--looked", Math.min(share, 1));
  if (share >= 1) settle();
  setTimeout(tick, TICK_MS, mine);
}

function ask(words) {
  drawScores();
  table.show(...layoutsOf(deck, run.game.deal));
  table.say(words);
  run.game.found.forEach((symbol) => table.halfFound(symbol));
  watch.start(run.spent);
}

function unfreeze() {
  clearTimeout(thaw);
  thaw = null;
  table.node.classList.remove("frozen");
}

// Or tapping every symbol in turn would beat looking.
function freeze(symbol) {
  table.reject(symbol);
  table.node.classList.add("frozen");
  table.say(tr("Not that one. Frozen for a moment!"), "cold");
  thaw = setTimeout(() => {
    unfreeze();
    table.say("");
  }, rules.FREEZE_MS);
}

export function pick(symbol) {
  if (!watch.isRunning || thaw) return;
  if (!run.game.deal.symbols.includes(symbol)) return freeze(symbol);
  run.game = rules.find(run.game, symbol);
  if (!rules.sought(run.game).length) return settle();
  table.halfFound(symbol);
  keep();
}

async function settle() {
  const mine = sitting;
  const isYours = !rules.sought(run.game).length;
  watch.stop();
  unfreeze();
  const symbol = table.reveal(run.game.deal.symbols);
  if (isYours) table.say(symbol ? tr("You found: {symbol}", { symbol }) : tr("You found it!"), "good");
  else table.say(symbol ? tr("The computer found: {symbol}", { symbol }) : tr("The computer found it!"), "other");
  run = { game: rules.settle(run.game, deck, Math.random), spent: 0 };
  keep();
  drawScores(isYours ? "you" : "computer");
  await pause(HIGHLIGHT_MS[isYours ? "yours" : "lost"]);
  if (sitting !== mine) return;
  if (rules.isOver(run.game)) showOutcome();
  else ask("");
}

function showOutcome() {
  const { you, computer } = rules.scores(run.game);
  leave();
  enter("computer");
  showResults(art, {
    headline: you > computer ? tr("You win!") : tr("The computer wins this time"),
    // Translators: both are numbers of matches.
    summary: tr("You found {yours}, and the computer {theirs}.", { yours: you, theirs: computer }),
    title: tr("The computer found these first"),
    listed: rules.lostSymbols(run.game).map((symbol) => ({ symbol })),
  });
}

export function leave() {
  if (sitting) keep();
  watch.stop();
  unfreeze();
  sitting = null;
}

// An unfinished race has no results, and waits on the menu.
export function finish() {
  if (rules.isOver(run.game)) return showOutcome();
  leave();
  history.back();
}

export const again = () => start(run.game.speed);
export const hasRun = () => run !== null;
export const resume = () => (rules.isOver(run.game) ? showOutcome() : play());
export const resumeLabel = () => (run?.game.turns.length && !rules.isOver(run.game) ? tr("Carry on with the race") : "");

export function setUp(page) {
  ({ art, deck, table, enter } = page);
  key = `computer-1-${page.id}`;
  run = recall(key, "sessionStorage");
  const form = byId("computer-form");
  form.elements.speed.value = recall("computer-speed-1") ?? "slow";
  byId("race-goal").textContent = trn("The first to find {count} match wins.", "The first to find {count} matches wins.", rules.GOAL);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(form.elements.speed.value);
  });
  addEventListener("pagehide", () => sitting && keep());
}
