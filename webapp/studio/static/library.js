// The library: searching it, adding from it, and swapping a symbol.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { newId } from "../unsent-drafts.js";
import { adding, nameOf, swapping } from "./draft/draft.js";
import { latest } from "./preview.js";
import { call } from "./server.js";
import { change, options, session } from "./studio.js";
import { inStyle } from "./tray.js";

const MOST_SHOWN = 140;

export const libraryItem = ({ symbol, name, url, art, emoji }) => ({ id: newId(), symbol, name, url, art, emoji });

// In the page's language.
export async function renameSymbols() {
  const symbols = session.draft.items.flatMap((item) => item.symbol ?? []);
  if (!symbols.length) return;
  const names = new Map((await call("library", { symbols })).map(({ symbol, name }) => [symbol, name]));
  session.amend((draft) => ({ ...draft, items: draft.items.map((item) => (names.has(item.symbol) ? { ...item, name: names.get(item.symbol) } : item)) }));
}

// Wires up a panel's fields, results and status line. Gives the function that searches.
export function librarySearch(panel, { asked, prompt, onChoice, isCurrent = () => false }) {
  const [query, packMenu] = ["[type=search]", "select"].map((each) => panel.querySelector(each));
  const status = panel.querySelector("[role=status]");
  let [pause, lastAsked] = [];

  function choice(found) {
    const picture = element("img", { src: inStyle(found.url), alt: found.name, loading: "lazy" });
    const button = element("button", { type: "button", title: found.name }, picture);
    if (isCurrent(found)) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => onChoice(found, status));
    return button;
  }

  async function search() {
    const ticket = (lastAsked = {});
    try {
      const found = await call("library", packMenu?.value ? { pack: packMenu.value } : asked(query.value.trim()));
      if (ticket !== lastAsked) return;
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

const typedOr = (query) => (query ? { query, language: options().words_language } : { query: "animal" });
const isLike = (found) => (item) => item.symbol === found.symbol || (found.art && item.art === found.art) || (found.emoji && item.emoji === found.emoji);

const [toggle, panel] = [byId("find-emoji"), byId("emoji")];
const searchToAdd = librarySearch(panel, {
  asked: typedOr,
  prompt: tr("Choose any to add."),
  onChoice(found, status) {
    const { name } = found;
    if (!session.draft.items.some(isLike(found))) change(tr("Add {name}", { name }), adding(libraryItem(found)));
    status.textContent = tr("Added {name}.", { name });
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
  isCurrent: (found) => [...session.draft.items, ...latest.list.added].some(isLike(found)),
  onChoice(found) {
    change(tr("Replace {name}", { name: nameOf(swapped) }), swapping(swapped, libraryItem(found)));
    swapper.close();
  },
});

export function swap(tile) {
  swapped = tile;
  swapper.querySelector("h2 bdi").textContent = nameOf(tile);
  swapper.showModal();
  searchToSwap();
}
