// Cards for a race, dealt so that every symbol is the match before any is again. Pure functions.
// A deck is {cards, piles, among, hasWords}: layouts, each one's pile, how many are compared, and
// whether its symbols have words to learn. A deal is {cards, symbols, standIn}, with cards by index.
import { facesDiffer, holds, sharedIds, shuffled, theBest, withStandIn, wordsOn } from "./matching.js";

// Those that can be the match. A word to learn always can, if only by a stand-in.
export function askable({ cards, among, hasWords }) {
  const fewest = hasWords && among === 2 ? 1 : among;
  const counts = new Map();
  for (const { id } of cards.flat()) counts.set(id, (counts.get(id) ?? 0) + 1);
  return wordsOn(cards).filter((id) => counts.get(id) >= fewest);
}

export function layoutsOf(deck, { cards, standIn }) {
  const layouts = cards.map((index) => deck.cards[index]);
  if (standIn === undefined) return layouts;
  const holder = layouts.find((card) => holds(card, standIn));
  return layouts.map((card) => (card === holder ? card : withStandIn(holder, standIn, card)));
}

export function timesAsked(deck, deals) {
  const times = new Map(askable(deck).map((id) => [id, 0]));
  for (const id of deals.flatMap(({ symbols }) => symbols)) times.set(id, times.get(id) + 1);
  return times;
}

const choices = (items, count) => (count ? items.flatMap((item, at) => choices(items.slice(at + 1), count - 1).map((rest) => [item, ...rest])) : [[]]);

// The lower card comes first, so that each of two piles keeps its side.
function dealsOf(deck, word) {
  const all = [...deck.cards.keys()];
  const holders = all.filter((index) => holds(deck.cards[index], word));
  const withOthers = () => all.filter((index) => index !== holders[0]).map((index) => ({ cards: [holders[0], index].sort((a, b) => a - b), standIn: word }));
  const deals = holders.length > 1 ? choices(holders, deck.among).map((cards) => ({ cards })) : withOthers();
  return deals.map((deal) => ({ ...deal, symbols: sharedIds(...layoutsOf(deck, deal)) }));
}

export function nextDeal(deck, before, random) {
  const times = timesAsked(deck, before);
  const least = Math.min(...times.values());
  const last = before[before.length - 1] ?? { cards: [], symbols: [] };
  const isDue = (id) => times.get(id) === least;
  const isFresh = (id) => isDue(id) && !last.symbols.includes(id);
  const worth = ({ cards, symbols }) => {
    const [first, second] = cards;
    const crossing = symbols.filter((id) => facesDiffer(deck.cards[first], deck.cards[second], id)).length;
    const lying = cards.filter((index) => last.cards.includes(index)).length;
    return 64 * symbols.filter(isDue).length + 32 * symbols.every(isFresh) + 16 * (deck.piles[first] !== deck.piles[second]) + 4 * crossing - lying + random();
  };
  // With two matches, a word may come only beside one that has been asked. It waits while others need not.
  const tried = [];
  for (const word of shuffled([...times.keys()].filter(isDue), random)) {
    const deal = theBest(dealsOf(deck, word), worth);
    if (deal.symbols.every(isFresh)) return deal;
    tried.push(deal);
  }
  return theBest(tried, worth);
}
