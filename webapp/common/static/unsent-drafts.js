// The server keeps the drafts. The browser keeps only changes that have not reached it yet.
const PREFIX = "onematch-unsent ";
const NEWS = "onematch-news";

export const newId = (bytes = 6) => [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const page = newId();

// A browser may refuse its storage, or have it full.
export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const readStored = (key) => attempt(() => JSON.parse(localStorage.getItem(key)), null);
export const store = (key, value) => attempt(() => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key)) ?? true, false);
export const storedKeys = (start) => attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(start));

// Gives whether it is kept. Without `changes`, this page has none left.
export const keepUnsent = (deck, changes) => store(`${PREFIX}${deck} ${page}`, changes);

// Each is {key, deck, revision, base, draft}. Without a `deck`, they are those of every deck.
export function allUnsent(deck = "") {
  return storedKeys(PREFIX + deck).flatMap((key) => (readStored(key) ? [{ ...readStored(key), key, deck: key.split(" ")[1] }] : []));
}

export const forgetUnsent = (deck) => storedKeys(PREFIX + deck).forEach((key) => store(key));

// Tells the other tabs that a deck has changed on the server.
export function announce(deck) {
  store(NEWS, deck);
  store(NEWS);
}

export function onNews(listener) {
  addEventListener("storage", ({ key, newValue }) => key === NEWS && newValue && listener(JSON.parse(newValue)));
}
