// The library: searching it, opening a pack into the tray, and swapping a symbol.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { get, optionsToSend } from "./options.js";
import { call } from "./server.js";
import { changed, nameOf, newItem, state, usable } from "./state.js";
import { setOptionsUndoably, undoable } from "./undo.js";

const MOST_SHOWN = 140;
const SIZING = ["order", "per_card", "matches", "among", "preset"];

export const libraryItem = ({ symbol, name, url, art, emoji }) => newItem({ symbol, name, url, art, emoji });
export const inStyle = (url) => url.replace(/\/art\/(openmoji|fluent)\//, `/art/${get("art_style")}/`);

// In the page's language.
export async function renameSymbols() {
  const items = state.items.filter((item) => item.symbol);
  const found = items.length ? await call("library", { symbols: items.map((item) => item.symbol) }) : [];
  for (const [index, { symbol, name }] of found.entries()) if (items[index].symbol === symbol) items[index].name = name;
}

// Wires up a panel's fields, results and status line. Gives the function that searches.
export function librarySearch(panel, { asked, prompt, onChoice, isCurrent = () => false }) {
  const [query, packMenu] = ["[type=search]", "select"].map((each) => panel.querySelector(each));
  const status = panel.querySelector("[role=status]");
  let [pause, latest] = [];

  function choice(found) {
    const picture = element("img", { src: inStyle(found.url), alt: found.name, loading: "lazy" });
    const button = element("button", { type: "button", title: found.name }, picture);
    if (isCurrent(found)) button.setAttribute("aria-current", "true");
    button.addEventListener("click", ({ detail }) => detail < 2 && onChoice(found, status));
    return button;
  }

  async function search() {
    const ticket = (latest = {});
    try {
      const found = await call("library", packMenu?.value ? { pack: packMenu.value } : asked(query.value.trim()));
      if (ticket !== latest) return;
      panel.querySelector(".found").replaceChildren(...found.slice(0, MOST_SHOWN).map(choice));
      status.textContent = found.length ? prompt : tr("Nothing found. Try a simpler word.");
    } catch (error) {
      status.textContent = error.message;
    }
  }

  query.addEventListener("input", () => {
    if (packMenu) packMenu.value = "";
    clearTimeout(pause);
    pause = setTimeout(search, 150);
  });
  query.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  packMenu?.addEventListener("change", () => {
    query.value = "";
    search();
  });
  return search;
}

const typedOr = (query) => (query ? { query, language: get("words_language") } : { query: "animal" });
const isInTray = ({ symbol, art, emoji }) => state.items.some((item) => item.symbol === symbol || (art && item.art === art) || (emoji && item.emoji === emoji));

const [toggle, panel] = [byId("find-emoji"), byId("emoji")];
const searchToAdd = librarySearch(panel, {
  asked: typedOr,
  prompt: tr("Choose any to add."),
  onChoice(found, status) {
    undoable(tr("Undo: add {name}", { name: found.name }));
    state.items.push(libraryItem(found));
    status.textContent = tr("Added {name}.", { name: found.name });
    changed();
  },
});

toggle.addEventListener("click", () => {
  panel.hidden = !panel.hidden;
  toggle.setAttribute("aria-expanded", !panel.hidden);
  if (panel.hidden) return;
  panel.querySelector("[type=search]").focus();
  searchToAdd();
});

const swapper = byId("swapper");
let swapped;
const searchToSwap = librarySearch(swapper, {
  asked: typedOr,
  prompt: tr("Choose one. Those that you have already are marked."),
  isCurrent: isInTray,
  onChoice(found) {
    undoable(tr("Undo: swap {name}", { name: nameOf(swapped) }));
    state.items = state.items.map((item) => (item === swapped ? libraryItem(found) : item));
    swapper.close();
    changed();
  },
});

export function swap(item) {
  swapped = item;
  swapper.querySelector("h2 bdi").textContent = nameOf(item);
  swapper.showModal();
  searchToSwap();
}

// It adds what the deck lacks, or to a full one, more to choose from.
byId("open-pack").addEventListener("click", async () => {
  try {
    const sizing = Object.entries(optionsToSend()).filter(([name]) => SIZING.includes(name));
    const options = { pack: "numbers", ...Object.fromEntries(sizing) }; // It has enough for any size.
    const wanted = (await call("preview", { options })).symbols || Infinity;
    const found = (await call("library", { pack: get("pack") })).filter((each) => !isInTray(each));
    undoable(tr("Undo: open the edition"));
    const lacking = wanted - state.items.filter(usable).length;
    state.items.push(...found.slice(0, lacking > 0 ? lacking : wanted).map(libraryItem));
    setOptionsUndoably({ fill_from: "" });
    changed();
    byId("tray").scrollIntoView({ block: "nearest" });
  } catch (error) {
    byId("pack-fault").textContent = error.message;
  }
});
