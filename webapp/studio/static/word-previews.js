// Words as they will print, fetched many at a time.
import { call, svgAddress } from "./server.js";
import { options } from "./studio.js";

const MOST_AT_ONCE = 150;
const RETRY_MS = 2000;
const images = new Map();
const wanted = new Map();
let isAsking = false;
export const arrivals = new EventTarget();

// Undefined until it has come, which `arrivals` tells.
export function wordImage(text, colour = 0) {
  const { font } = options();
  const key = `${font} ${colour} ${text}`;
  if (!images.has(key)) wanted.set(key, { font, word: [text, colour] });
  if (wanted.size && !isAsking) {
    isAsking = true;
    setTimeout(ask);
  }
  return images.get(key);
}

async function ask() {
  const { font } = options();
  const batch = [...wanted].filter(([, each]) => each.font === font).slice(0, MOST_AT_ONCE);
  try {
    const drawn = await call("words", { font, words: batch.map(([, each]) => each.word) });
    batch.forEach(([key], index) => images.set(key, svgAddress(drawn[index])));
  } catch {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  wanted.clear(); // Whoever still lacks one asks again.
  isAsking = false;
  arrivals.dispatchEvent(new Event("images"));
}
