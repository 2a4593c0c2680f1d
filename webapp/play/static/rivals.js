// Special Delivery's row of rivals: each one's top card, as a button that brings it to the front.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { Card } from "./card.js";
import { asCards, AWAY, classOf } from "./lobby.js";
import { shortNames } from "./names.js";
import { asNotes } from "./page.js";

const LETTERS_ACROSS = { narrow: 44, wide: 90 };
const isNarrow = matchMedia("(max-width: 50rem)");

// The next one round the table. Ids rise with the seats.
export const rivalAfter = ({ rivals }, player) => rivals.find(({ id }) => id > player) ?? rivals[0];

function newButton(id) {
  const pile = element("span", { className: "pile" }, element("span", {}), element("b", {}));
  return element("button", { type: "button", value: id }, pile, element("bdi", { className: "name" }));
}

// Buttons stay in the page, so that the focus and a finger keep their place.
export function drawRivals(view, rivals, art, { aim, changed }, onChoose) {
  const row = byId("rivals");
  row.hidden = !rivals.length;
  byId("table").classList.toggle("choosing", !row.hidden);
  for (const button of [...row.children]) if (!rivals.some(({ id }) => id === Number(button.value))) button.remove();
  const players = rivals.map((rival) => view.players.find(({ id }) => id === rival.id));
  const names = shortNames(players.map(({ name }) => name), Math.floor(LETTERS_ACROSS[isNarrow.matches ? "narrow" : "wide"] / Math.max(rivals.length, 4)));
  rivals.forEach(({ id, card }, index) => {
    const player = players[index];
    const button = [...row.children].find(({ value }) => Number(value) === id) ?? row.insertBefore(newButton(id), row.children[index] ?? null);
    const [top, count, name] = button.querySelectorAll(".pile > *, .name");
    if (top.dataset.symbols !== String(card.symbols)) top.replaceChildren(new Card(art, card.layout, "shown").node);
    top.dataset.symbols = card.symbols;
    top.setAttribute("aria-hidden", true);
    count.textContent = player.cards;
    name.textContent = names[index];
    Object.assign(button, { className: classOf(player, view), title: player.name, onclick: () => onChoose(id) });
    button.classList.toggle("away", player.away);
    button.classList.toggle("scored", id === changed);
    button.setAttribute("aria-pressed", id === aim);
    button.setAttribute("aria-label", tr("{label}: {value}", { label: player.name, value: asNotes([asCards(player.cards), player.away && AWAY]) }));
  });
}
