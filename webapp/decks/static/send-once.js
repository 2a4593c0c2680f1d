// A double tap must not make two versions of a deck.
const PATIENCE_MS = 15000; // After that, the person may have stopped the page, and wants to try again.
let sentAt = -Infinity;

export function isFirstTry() {
  if (performance.now() - sentAt < PATIENCE_MS) return false;
  sentAt = performance.now();
  return true;
}

addEventListener("pageshow", ({ persisted }) => persisted && (sentAt = -Infinity));
