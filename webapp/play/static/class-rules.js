// The game for a whole class, as pure functions. A game is plain data, so that it can be stored.
// `deal` is on the screen. It is among the `turns` once its match is shown, and `team` is then null
// or who has its point, counted from 0. A lap asks every symbol once.
import { nextDeal, timesAsked } from "./dealing.js";

const LISTED = 5;

export const begin = (deck, teams, random) => ({ teams, laps: 1, turns: [], deal: nextDeal(deck, [], random), isShown: false });

const lastTurn = ({ turns }) => turns[turns.length - 1];
export const scorer = (game) => (game.isShown ? lastTurn(game).team : null);
export const scores = ({ teams, turns }) => Array.from({ length: teams }, (_, index) => turns.filter(({ team }) => team === index).length);

export function winners(game) {
  const points = scores(game);
  return [...points.keys()].filter((team) => points[team] === Math.max(...points));
}

export function progress(game, deck) {
  const times = [...timesAsked(deck, game.turns).values()];
  return { done: times.reduce((sum, each) => sum + Math.min(each, game.laps), 0), total: times.length * game.laps };
}

export function isLapOver(game, deck) {
  const { done, total } = progress(game, deck);
  return done === total;
}

// Shows the match, after `ms` of looking. If it is on show already, the point changes hands.
export function give(game, team, ms) {
  if (game.isShown) return { ...game, turns: [...game.turns.slice(0, -1), { ...lastTurn(game), team }] };
  return { ...game, isShown: true, turns: [...game.turns, { ms, ...game.deal, laps: game.laps, team }] };
}

// For a clicker's one spare button: to the first team, then to each next one, then to nobody.
export function passOn(game, ms) {
  const team = (scorer(game) ?? -1) + 1;
  return give(game, team < game.teams ? team : null, ms);
}

export function next(game, deck, random) {
  return { ...game, laps: game.laps + isLapOver(game, deck), deal: nextDeal(deck, game.turns, random), isShown: false };
}

// The last turn's cards come back. They keep their time, since everyone has seen the match.
export function undo(game) {
  if (!game.turns.length) return game;
  const deal = lastTurn(game);
  return { ...game, laps: deal.laps, turns: game.turns.slice(0, -1), deal, isShown: false };
}

// Each symbol with its slowest turn, the slowest first: those to list, and the rest.
export function slowest({ turns }) {
  const longest = new Map();
  for (const { symbols, ms } of turns) for (const symbol of symbols) longest.set(symbol, Math.max(ms, longest.get(symbol) ?? 0));
  const all = [...longest].map(([symbol, ms]) => ({ symbol, ms })).sort((a, b) => b.ms - a.ms);
  return [all.slice(0, LISTED), all.slice(LISTED)];
}
