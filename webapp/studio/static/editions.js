// Choosing an edition, finding one by a word, and keeping the chosen one in sight.
import { byId, element } from "../elements.js";
import { language, tr } from "../i18n.js";
import { editionOf, withOptions } from "./draft/draft.js";
import { root } from "./server.js";
import { change, onChange, session } from "./studio.js";

const [editions, query, more, status, none] = ["pack", "edition-query", "more-editions", "editions-found", "no-edition"].map(byId);
const [front, folded] = editions.querySelectorAll(".gallery");
const tiles = [...editions.querySelectorAll(".pack-choice")];
const inputOf = (tile) => tile.querySelector("input");
const tileOf = (id) => tiles.find((tile) => inputOf(tile).value === id);

// The page comes without the pictures of the folded editions, which few visitors see.
function showSamples(shown) {
  for (const tile of shown.filter((each) => !each.querySelector(".samples"))) {
    const source = (index) => `${root}packs/${encodeURIComponent(inputOf(tile).value)}/${index}.svg`;
    const pictures = [0, 1, 2].map((index) => element("img", { loading: "lazy", alt: "", src: source(index) }));
    inputOf(tile).after(element("span", { className: "samples" }, ...pictures));
  }
}

const choose = (input) => change(input.parentElement.textContent.trim(), withOptions({ fill_from: input.value }));

// With nothing else in the list, the usual edition is the deck.
function showChosen() {
  const { draft } = session;
  const chosen = tileOf(editionOf(draft) || (draft.items.length ? "" : "classic"));
  for (const tile of tiles) inputOf(tile).checked = tile === chosen;
  none.hidden = !(editionOf(draft) && draft.items.length);
  if (!chosen || more.open || front.contains(chosen)) return;
  // It takes the last place, so that the page grows no longer.
  showSamples([chosen]);
  folded.prepend(front.lastElementChild);
  front.append(chosen);
}

async function search() {
  const typed = query.value;
  const answer = typed.trim() && fetch(`${root}api/v1/packs?${new URLSearchParams({ q: typed })}`, { headers: { "Accept-Language": language } });
  const found = answer && (await answer.then((response) => response.json()).then(({ packs }) => packs.flatMap(({ id }) => tileOf(id) ?? []), () => null));
  if (typed !== query.value) return;
  const shown = found?.length ? found : tiles;
  for (const tile of tiles) tile.classList.toggle("unmatched", !shown.includes(tile));
  folded.append(...shown.filter((tile) => folded.contains(tile)));
  if (!answer) status.textContent = "";
  else if (!found) status.textContent = tr("The connection is lost. Check it, and try again.");
  else status.textContent = found.length ? tr("Editions found: {number}", { number: found.length }) : tr("No edition has that. Try another word, or bring your own symbols.");
}

export function takeEarlyEdition() {
  const input = tiles.map(inputOf).find((each) => each.checked && !each.defaultChecked);
  if (input) choose(input);
}

// A click, since choosing the edition that is already ticked is no change to its input.
editions.addEventListener("click", ({ target, detail }) => {
  if (target.name !== "pack") return;
  choose(target);
  // A tap is the choice made. Arrow keys are still on their way.
  if (detail && more.open) {
    more.open = false;
    editions.scrollIntoView({ block: "nearest" });
  }
});
none.addEventListener("click", () => change(none.textContent, withOptions({ fill_from: "" })));
query.addEventListener("input", search);
more.addEventListener("toggle", () => {
  if (more.open) return showSamples(tiles);
  query.value = "";
  search();
  showChosen();
});
onChange(showChosen);
