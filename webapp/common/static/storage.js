// Small things that a page keeps in the browser.

// A browser may refuse storage, and the game must go on without it.
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(`onematch-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(`onematch-${key}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}

// The listener hears what other tabs remember.
export function overhear(key, listener) {
  addEventListener("storage", (event) => event.key === `onematch-${key}` && listener(JSON.parse(event.newValue)));
}
