// Whole class: the cards fill one screen, and the teacher gives each point to a team.
import { byId, element } from "../elements.js";
import { listed, tr, trn } from "../i18n.js";
import { recall, remember } from "../storage.js";
import * as rules from "./class-rules.js";
import { layoutsOf } from "./dealing.js";
import { canFillScreen, fillScreen, fillsScreen, onFillingScreen } from "./full-screen.js";
import { letterOf, setText, showScreen } from "./page.js";
import { asSeconds, showResults } from "./results.js";
import { Stopwatch } from "./stopwatch.js";

const DOUBLE_PRESS_MS = 400;
// Clickers send either the page keys or the arrows, and B or a full stop for “blank the screen”.
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const UNDO = ["Backspace", ".", "u", "b"];

const watch = new Stopwatch();
let art, deck, table, enter, key;
let run = null; // {game, spent, isOver}. It outlives the tab, as a lesson may outlive a browser.
let isSitting = false;
let pointedAt = new Set();
let forwardAt = -Infinity;

const teamName = (team) => tr("Team {number}", { number: team + 1 });

function keep() {
  run.spent = watch.ms;
  remember(key, run);
}

// Merely leaving must not wipe the points that another tab has given since.
function keepTime() {
  if (isSitting && JSON.stringify(recall(key)?.game) === JSON.stringify(run.game)) keep();
}

function start(teams) {
  run = { game: rules.begin(deck, teams, Math.random), spent: 0 };
  play();
}

function play() {
  isSitting = true;
  run.isOver = false;
  enter("class");
  byId("teams").replaceChildren(...rules.scores(run.game).map((_, team) => teamButton(team)));
  byId("teams").style.setProperty("--teams", run.game.teams);
  byId("team-keys").textContent = tr("Keys 1 to {last} give the point. Space goes on.", { last: run.game.teams });
  showScreen("table");
  lay(run.spent);
}

function teamButton(team) {
  const button = element("button", { type: "button", className: `team colour-${team + 1}` }, element("span", {}, teamName(team)), " ", element("b"));
  button.setAttribute("aria-keyshortcuts", team + 1);
  button.addEventListener("click", () => give(team));
  return button;
}

function lay(spent = 0) {
  pointedAt = new Set();
  table.show(...layoutsOf(deck, run.game.deal));
  table.say(table.question);
  watch.start(spent);
  draw();
}

function draw() {
  const { game } = run;
  if (game.isShown) {
    watch.stop();
    table.say(table.reveal(game.deal.symbols) || tr("There it is."), "good");
  }
  rules.scores(game).forEach((points, team) => {
    const button = byId("teams").children[team];
    button.classList.toggle("scored", team === rules.scorer(game));
    setText(button.lastChild, String(points));
  });
  byId("progress").textContent = tr("{done} of {total}", rules.progress(game, deck));
  byId("undo").disabled = !game.turns.length;
  setText(byId("forward"), game.isShown ? tr("Next cards") : tr("Show the match"));
  if (game.isShown && rules.isLapOver(game, deck)) setText(byId("forward"), tr("See the results"));
  keep();
}

function move(game) {
  run.game = game;
  forwardAt = -Infinity;
  draw();
}

const give = (team) => move(rules.give(run.game, team, watch.ms));

function forward() {
  // A bouncing button must not give the next match away.
  if (performance.now() - forwardAt < DOUBLE_PRESS_MS) return;
  if (!run.game.isShown) give(null);
  else if (rules.isLapOver(run.game, deck)) finish();
  else dealNext();
  forwardAt = performance.now();
}

function dealNext() {
  run.game = rules.next(run.game, deck, Math.random);
  lay();
}

function undo() {
  if (!run.game.turns.length) return;
  run.game = rules.undo(run.game);
  run.spent = 0;
  forwardAt = -Infinity;
  if (isSitting) lay();
  else play();
}

// A pupil at a touch screen shows the match, and the teacher then says whose point it is.
export function pick(symbol) {
  const { deal, isShown } = run.game;
  if (isShown) return;
  if (!deal.symbols.includes(symbol)) return table.reject(symbol);
  if (pointedAt.add(symbol).size < deal.symbols.length) table.halfFound(symbol);
  else give(null);
}

function headline(game) {
  const names = rules.winners(game).map(teamName);
  if (!Math.max(...rules.scores(game))) return tr("Well spotted!");
  if (names.length === game.teams) return tr("It is a draw!");
  // Translators: {team} is such as “Team 2”, and {teams} are several of those.
  return names.length > 1 ? tr("{teams} share the win!", { teams: listed(names) }) : tr("{team} wins!", { team: names[0] });
}

function standings(game) {
  const points = rules.scores(game);
  const best = Math.max(1, ...points);
  return [...points.keys()].sort((a, b) => points[b] - points[a]).map((team) => {
    const className = `colour-${team + 1} ${points[team] === best ? "winner" : ""}`;
    return element("li", { className }, element("span", { className: "who name" }, teamName(team)), " ", element("b", {}, trn("{count} point", "{count} points", points[team])));
  });
}

function showOutcome() {
  const { game } = run;
  const [slowest, spares] = rules.slowest(game);
  enter("class");
  showResults(art, {
    headline: headline(game),
    standings: standings(game),
    title: tr("These took longest"),
    listed: slowest.map(({ symbol, ms }) => ({ symbol, note: asSeconds(ms) })),
    spares,
    canCarryOn: true,
  });
}

export function finish() {
  run.isOver = true;
  keep();
  leave();
  if (run.game.turns.length) showOutcome();
  else history.back();
}

export function leave() {
  watch.stop();
  keepTime();
  isSitting = false;
}

export function carryOn() {
  if (run.game.isShown) run = { game: rules.next(run.game, deck, Math.random), spent: 0 };
  play();
}

export const again = () => start(run.game.teams);
export const hasRun = () => run !== null;
export const resume = () => (run.isOver && run.game.turns.length ? showOutcome() : play());

export function resumeLabel() {
  run = recall(key) ?? run; // Another tab may have played on.
  if (!run?.game.turns.length) return "";
  return run.isOver ? tr("See the class’s results") : tr("Carry on with the class");
}

function actionOf(event) {
  const letter = letterOf(event);
  const isAmong = (keys) => keys.includes(event.key) || keys.includes(letter);
  if (event.ctrlKey || event.metaKey) return letter === "z" && undo;
  if (isAmong(UNDO)) return undo;
  if (letter === "f") return () => fillScreen(!fillsScreen());
  // A clicker's “start the show”. As a reload it would need the network.
  if (event.key === "F5") return () => fillScreen(true);
  if (!isSitting) return null;
  if (letter >= "1" && letter <= String(run.game.teams)) return () => give(Number(letter) - 1);
  if (isAmong(BACK)) return () => move(rules.passOn(run.game, watch.ms));
  const pressesAButton = [" ", "Enter"].includes(event.key) && event.target.matches("button");
  return isAmong(FORWARD) && !pressesAButton && forward;
}

export function onKey(event) {
  const action = !event.altKey && actionOf(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}

export function setUp(page) {
  ({ art, deck, table, enter } = page);
  key = `class-1-${page.id}`;
  run = recall(key);
  const form = byId("class-form");
  if (run) form.elements.teams.value = run.game.teams;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(Number(form.elements.teams.value));
  });
  const actions = { forward, undo, "undo-last": undo, "full-screen": () => fillScreen(!fillsScreen()) };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  // Or Space would press the tapped button again.
  table.node.addEventListener("click", (event) => isSitting && event.detail && table.node.focus());
  if (!canFillScreen) byId("full-screen").dataset.ways = "none";
  onFillingScreen((isOn) => byId("full-screen").setAttribute("aria-pressed", isOn));
  addEventListener("pagehide", keepTime);
}
