// What cards share. A card is its layout: a list of placed symbols, each with an id and a face.

const placedOn = (card, id) => card.find((placed) => placed.id === id);

export const holds = (card, id) => placedOn(card, id) !== undefined;
export const sharedIds = (first, ...others) => first.map(({ id }) => id).filter((id) => others.every((card) => holds(card, id)));
export const facesDiffer = (first, second, id) => placedOn(first, id)?.face !== placedOn(second, id)?.face;
export const wordsOn = (cards) => [...new Set(cards.flat().map(({ id }) => id))];

// A word that the deck has on one card only takes the match's place on a second card.
export function withStandIn(holder, word, other) {
  const [replaced] = sharedIds(holder, other);
  const { face } = placedOn(holder, word);
  return other.map((placed) => (placed.id === replaced ? { ...placed, id: word, face, isStandIn: true } : placed));
}

export function theBest(choices, worth) {
  const worths = choices.map(worth);
  return choices[worths.indexOf(Math.max(...worths))];
}

export const shuffled = (items, random) => items.map((item) => [random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
