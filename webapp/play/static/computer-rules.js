// The race against the computer, as pure functions. A game is plain data, so that it can be stored.
// The computer finds the match of `deal` after `dueMs`, unless the player has.
import { nextDeal } from "./dealing.js";
import { sharedIds } from "./matching.js";

export const GOAL = 10;
export const FREEZE_MS = 1500;
const USUAL_MS = { slow: 20_000, medium: 8000, fast: 3500 }; // for two cards of eight pictures
const SPREAD = 0.3; // either way
const SHORTEST_MS = 1200;
// The slow one takes this much longer for each of its points, and two of the player's undo one.
// So it settles at a pace where a slower child finds two matches in three.
const WAITING = 1.5;
const MOST_WAITING = 5;

// How much longer this deck takes than the usual one.
function effort({ cards, among, mustBeRead }) {
  const matches = sharedIds(...cards.slice(0, among)).length;
  return (cards[0].length / 8) ** 1.2 * (mustBeRead ? 1.4 : 1) * (matches > 1 ? 1.5 : 1) * (among > 2 ? 2.5 : 1);
}

export function scores({ turns }) {
  const you = turns.filter(({ isYours }) => isYours).length;
  return { you, computer: turns.length - you };
}

export const isOver = (game) => Math.max(...Object.values(scores(game))) >= GOAL;
export const sought = ({ deal, found }) => deal.symbols.filter((id) => !found.includes(id));

function dealt(game, deck, random) {
  const { you, computer } = scores(game);
  const waiting = game.speed === "slow" ? Math.min(WAITING ** Math.max(computer - you / 2, 0), MOST_WAITING) : 1;
  const usual = SHORTEST_MS + (USUAL_MS[game.speed] - SHORTEST_MS) * effort(deck);
  return { ...game, deal: nextDeal(deck, game.turns, random), found: [], dueMs: usual * waiting * (1 + SPREAD * (2 * random() - 1)) };
}

export const begin = (deck, speed, random) => dealt({ speed, turns: [] }, deck, random);
export const find = (game, symbol) => ({ ...game, found: [...new Set([...game.found, symbol])] });

// The point is the player's if nothing is left to find, and otherwise the computer's.
export function settle(game, deck, random) {
  const lost = sought(game);
  return dealt({ ...game, turns: [...game.turns, { ...game.deal, lost, isYours: !lost.length }] }, deck, random);
}

export const lostSymbols = ({ turns }) => [...new Set(turns.flatMap(({ lost }) => lost))];
