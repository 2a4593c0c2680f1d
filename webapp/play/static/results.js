// The screen after any game of a deck's play page.
import { byId, element } from "../elements.js";
import { fixed, tr } from "../i18n.js";
import { showScreen } from "./page.js";

// Translators: “s” is short for seconds.
export const asSeconds = (ms) => tr("{seconds} s", { seconds: fixed(ms / 1000, 1) });

const fill = (id, text) => Object.assign(byId(id), { hidden: !text, textContent: text ?? "" });

function row({ label, faces }, note) {
  const pictures = faces.filter((face) => !face.is_text).map((face) => element("img", { src: face.url, alt: "" }));
  return element("li", {}, ...pictures, element("bdi", {}, label), element("span", { className: "hint" }, note));
}

// `listed` are {symbol, note}, under `title`. If they are too few for a deck, `spares` join them.
export function showResults(art, { headline, summary, known, record, standings = [], title, listed, spares = [], canCarryOn, caution }) {
  byId("results").querySelector("h1").textContent = headline;
  for (const [id, text] of Object.entries({ summary, known, record, caution })) fill(id, text);
  byId("standings").replaceChildren(...standings);
  byId("standings").hidden = !standings.length;
  byId("revision").hidden = !listed.length;
  byId("slowest-title").textContent = title;
  byId("slowest").replaceChildren(...listed.map(({ symbol, note }) => row(art.symbols[symbol], note)));
  byId("carry-on").hidden = !canCarryOn;
  const { elements } = byId("print");
  [elements.symbols.value, elements.spares.value] = [listed, spares].map((some) => some.map(({ symbol }) => symbol).join(","));
  showScreen("results");
}

export const listedSymbols = () => byId("print").elements.symbols.value.split(",").map(Number);
