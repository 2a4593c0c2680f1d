// The game for one, as pure functions. A card is its layout; `random` gives numbers from 0 to 1.
// A game is plain data, so that it can be stored. Each turn has its `finds`, one for each match,
// with the time, misses and hints that this match took.
import { facesDiffer, holds, sharedIds, shuffled, theBest, withStandIn, wordsOn } from "./matching.js";

export const PENALTY_MS = 3000;
const FEWEST_LISTED = 3;
const REST_TURNS = 2; // A missed word waits so long, so that the answer is recalled and not copied.

export const isTrouble = (find) => Boolean(find?.misses || find?.hints || find?.isGivenUp);
const findsIn = (turns) => turns.flatMap(({ finds }) => finds);
const findOf = (turn, id) => turn?.finds.find(({ symbol }) => symbol === id);
const sum = (finds, part) => finds.reduce((total, find) => total + find[part], 0);

// Its index, or -Infinity if the symbol has not come up.
const lastTurnOf = (turns, id) => turns.reduce((last, turn, index) => (findOf(turn, id) ? index : last), -Infinity);

// A word is known when it was last found with no miss and no hint.
export function standing({ words, turns }) {
  const all = [...new Set([...words, ...findsIn(turns).filter(isTrouble).map(({ symbol }) => symbol)])];
  const lastOf = (id) => findOf(turns[lastTurnOf(turns, id)], id);
  const [unasked, missed] = [all.filter((id) => !lastOf(id)), all.filter((id) => isTrouble(lastOf(id)))];
  return { unasked, missed, known: all.length - unasked.length - missed.length, total: all.length };
}

function wordsDue(game, cards) {
  const { unasked, missed } = standing(game);
  const rest = (id) => game.turns.length - 1 - lastTurnOf(game.turns, id);
  const oldest = theBest(missed, rest);
  if (missed.length && rest(oldest) >= (unasked.length ? REST_TURNS : 1)) return [oldest];
  if (unasked.length || !missed.length) return unasked;
  // Only the word that was just missed is left, so another comes in between.
  const others = wordsOn(cards).filter(rest);
  return others.length ? others : missed;
}

// Which word a drill asks next, and on which two cards. Cards may come round more than once.
function nextInDrill(game, cards, random) {
  const due = wordsDue(game, cards);
  if (!due.length) return { hand: null };
  const { hand: last } = game;
  const isLast = (card) => card.every(({ id }) => holds(last, id));
  const showsBothFaces = (id) => holds(last, id) && cards.some((card) => holds(card, id) && facesDiffer(last, card, id));
  // As at a table, your card becomes the centre, unless none of the words due suits it.
  const word = theBest(due, (id) => showsBothFaces(id) + random());
  const holders = cards.filter((card) => holds(card, word));
  const center = theBest(holders, (card) => isLast(card) + random());
  const hand = theBest(holders.filter((card) => card !== center), (card) => facesDiffer(center, card, word) + random());
  return { center, hand: hand ?? withStandIn(center, word, theBest(cards.filter((card) => card !== center), random)) };
}

export const matchesOf = (game) => sharedIds(game.center, game.hand);
export const sought = (game) => matchesOf(game).filter((id) => !findOf(game, id));
export const isCleared = (game) => game.hand === null;
export const missesIn = (game) => sum(findsIn([...game.turns, game]), "misses") + game.misses;
export const timeOf = (game) => sum(findsIn(game.turns), "ms") + missesIn(game) * PENALTY_MS;

// The pile is not drawn blindly: the next match should be one that gave trouble or has not come up.
function nextFromPile({ turns, pile, hand: center }, cards, random) {
  const index = theBest(pile, (index) => {
    const [id] = sharedIds(center, cards[index]);
    const last = lastTurnOf(turns, id);
    const need = isTrouble(findOf(turns[last], id)) ? 2 : -turns.filter((turn) => findOf(turn, id)).length;
    return facesDiffer(center, cards[index], id) * 8 - (last === turns.length - 1) * 16 + need + random();
  });
  return { center, hand: cards[index] ?? null, pile: pile.filter((other) => other !== index) };
}

// `misses` are those since the last find. The first hint fades some symbols, and the second points at a match.
const UNTOUCHED = { finds: [], misses: 0, isHinted: false, faded: [], pointed: null };
const dealt = (game, cards, random) => ({ ...game, ...(game.words ? nextInDrill : nextFromPile)(game, cards, random), ...UNTOUCHED });

// With `words`, the ids of some symbols, it is a drill of those. Without, the deck is to be cleared.
export function begin(cards, words, random) {
  const first = Math.floor(random() * cards.length);
  return dealt({ words, turns: [], hand: cards[first], pile: [...cards.keys()].filter((index) => index !== first) }, cards, random);
}

export const miss = (game) => ({ ...game, misses: game.misses + 1 });

// Half of the wrong symbols on each card.
function ruledOut(game, random) {
  const matches = matchesOf(game);
  return [game.center, game.hand].flatMap((card) => {
    const wrong = card.map(({ id }) => id).filter((id) => !matches.includes(id));
    return shuffled(wrong, random).slice(0, Math.ceil(wrong.length / 2));
  });
}

export const hint = (game, random) => (game.isHinted ? { ...game, pointed: sought(game)[0] } : { ...game, isHinted: true, faded: ruledOut(game, random) });

// The results have listed the match, so it does not count as known, and the time is no record.
export const giveAway = (game) => ({ ...game, isHinted: true, isGivenAway: true });

// `ms` is the whole time on these cards.
const findNow = (game, symbol, ms) => ({ symbol, ms: ms - sum(game.finds, "ms"), misses: game.misses, hints: game.isHinted + (game.pointed === symbol) });

// The last match on these cards ends the turn.
export function find(game, symbol, ms, cards, random) {
  if (!sought(game).includes(symbol)) return game;
  const finds = [...game.finds, findNow(game, symbol, ms)];
  if (sought(game).length > 1) return { ...game, finds, misses: 0, pointed: game.pointed === symbol ? null : game.pointed };
  return dealt({ ...game, turns: [...game.turns, { finds }] }, cards, random);
}

export const foundCount = (game) => findsIn([...game.turns, game]).length;

// Each symbol's misses and hints added up, with its slowest find; the worst first.
// `givenUpAfter` is the time spent on the cards that were left lying, or null.
export function tally(game, givenUpAfter) {
  const left = givenUpAfter === null ? [] : sought(game);
  const open = left.map((symbol, index) => ({ ...findNow(game, symbol, givenUpAfter), ...(index && { misses: 0 }), isGivenUp: true }));
  const sums = new Map();
  for (const { symbol, ms, misses, hints, isGivenUp = false } of [...findsIn([...game.turns, game]), ...open]) {
    const before = sums.get(symbol) ?? { ms: 0, misses: 0, hints: 0 };
    sums.set(symbol, { symbol, ms: Math.max(before.ms, ms), misses: before.misses + misses, hints: before.hints + hints, isGivenUp });
  }
  return [...sums.values()].sort((a, b) => b.misses - a.misses || b.hints - a.hints || b.isGivenUp - a.isGivenUp || b.ms - a.ms);
}

// Every one that gave trouble. If none did, the slowest.
export function worthGoingOver(sums) {
  const troubles = sums.filter(isTrouble);
  return troubles.length ? troubles : sums.slice(0, FEWEST_LISTED);
}
