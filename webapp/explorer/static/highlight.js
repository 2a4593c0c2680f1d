// Choosing a symbol lights its cards, and choosing two cards lights their match, in every figure.

import { listed, sentences, tr, trn } from "../../static/i18n.js";
import { among, cards, isTyped, symbolPicture, symbols } from "./deck-data.js";

const ROOMY_PX = 96;
const all = (selector) => document.querySelectorAll(selector);
const menu = document.getElementById("lit-symbol");
let chosen = [];
let lit = null;
let shared = [];
const allLit = () => (shared.length ? shared : [lit]);

function chooseSymbol(id) {
  [chosen, lit, shared] = [[], id, []];
  show();
}

function chooseCard(index) {
  if (chosen.includes(index)) chosen = chosen.filter((other) => other !== index);
  else chosen = chosen.length < among ? [...chosen, index] : [index];
  const hands = chosen.length === among ? chosen.map((each) => cards[each].symbols) : [[]];
  shared = hands[0].filter((id) => hands.every((hand) => hand.includes(id)));
  lit = shared[0] ?? null;
  show();
}

function aboutMatch() {
  const labels = chosen.map((index) => cards[index].label);
  const match = listed(shared.map((id) => tr("“{text}”", { text: symbols[id].name })));
  if (labels.includes(null)) return tr("These cards share {symbols}.", { symbols: match });
  // Translators: {cards} lists the numbers of two or three cards.
  return trn("Card {cards} has {symbols}.", "Cards {cards} share {symbols}.", labels.length, { cards: listed(labels), symbols: match });
}

function aboutGaps(count) {
  // Translators: "It" is a symbol.
  if (isTyped) return trn("It also belongs on {count} card that is missing.", "It also belongs on {count} cards that are missing.", count);
  // Translators: "It" is a symbol.
  return trn("It also belongs on {count} card that is not printed.", "It also belongs on {count} cards that are not printed.", count);
}

function aboutSymbol() {
  const holders = cards.filter((card) => card.symbols.includes(lit));
  const labels = holders.map((card) => card.label).filter((label) => label !== null);
  const [symbol, gaps] = [symbols[lit].name, holders.length - labels.length];
  if (!labels.length) return tr("“{symbol}” is on none of this deck’s cards.", { symbol });
  // Translators: {cards} lists the cards' numbers.
  const where = trn("“{symbol}” is on {count} card: {cards}.", "“{symbol}” is on {count} cards: {cards}.", labels.length, { symbol, cards: listed(labels) });
  return sentences(where, gaps && aboutGaps(gaps));
}

function sentence() {
  if (chosen.length === 1) {
    const card = cards[chosen[0]];
    // Translators: {card} is "Card 5", or "A missing card".
    return tr("{card} has {symbols}. Choose a second card.", { card: card.title, symbols: listed(card.symbols.map((id) => symbols[id].name)) });
  }
  if (chosen.length) return chosen.length < among ? tr("Choose a third card.") : aboutMatch();
  if (lit !== null) return aboutSymbol();
  if (among === 3) return tr("Choose a symbol to light its cards, or three cards to light their match.");
  return tr("Choose a symbol to light its cards, or two cards to light their match.");
}

function mark(node, isLit, isChosen) {
  node.classList.toggle("lit", isLit);
  node.classList.toggle("chosen", isChosen);
  if (node.matches("button")) node.setAttribute("aria-pressed", isChosen);
}

function closeUp() {
  const copies = chosen.filter((index) => cards[index].picture).map((index) => {
    const copy = Object.assign(document.createElement("span"), { className: "card" });
    const original = document.querySelector(`button[data-card="${index}"]`);
    copy.append(...original.cloneNode(true).children);
    return copy;
  });
  return copies.length || !symbols[lit]?.picture ? copies : [symbolPicture(lit)];
}

function show() {
  for (const node of all("[data-card]")) {
    const index = Number(node.dataset.card);
    const holds = allLit().every((id) => cards[index].symbols.includes(id));
    mark(node, holds, chosen.includes(index));
    node.classList.toggle("dim", lit !== null && !holds);
    node.querySelectorAll("circle").forEach((ring, place) => {
      const [cx, cy, r] = (holds && cards[index].spots[allLit()[place]]) || [0, 0, 0];
      for (const [name, value] of Object.entries({ cx, cy, r })) ring.setAttribute(name, value);
    });
  }
  for (const node of all("[data-symbol], [data-line], [data-word]")) {
    const isLit = allLit().includes(Number(node.dataset.symbol ?? node.dataset.line ?? node.dataset.word));
    mark(node, isLit, isLit && !chosen.length);
  }
  for (const readout of all(".readout")) {
    readout.querySelector("p").textContent = sentence();
    readout.querySelector(".close-up").replaceChildren(...closeUp());
  }
  if (menu) menu.value = lit ?? "";
  revealColumn();
}

// A matrix that is wider than the screen scrolls to the lit symbol.
function revealColumn() {
  const head = document.querySelector(".heads .lit");
  if (!head) return;
  const matrix = head.closest(".incidence");
  const [inner, outer, corner] = [head, matrix, matrix.querySelector(".corner")].map((node) => node.getBoundingClientRect());
  if (inner.left < corner.right || inner.right > outer.right) matrix.scrollLeft += inner.left - (corner.right + outer.right) / 2;
}

// The square is one stop for the Tab key, and the arrow keys move within it.
function useArrows(table) {
  const grid = [...table.rows].map((row) => [...row.cells].map((cell) => cell.querySelector("button")));
  const buttons = grid.flat().filter(Boolean);
  const stopAt = (stop) => buttons.forEach((button) => { button.tabIndex = button === stop ? 0 : -1; });
  stopAt(grid[1][1]);
  table.setAttribute("role", "grid");
  table.addEventListener("focusin", ({ target }) => stopAt(target));
  table.addEventListener("keydown", (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move || event.altKey) return;
    const cell = event.target.closest("td, th");
    grid[cell.parentElement.rowIndex + move[0]]?.[cell.cellIndex + move[1]]?.focus();
    event.preventDefault();
  });
}

document.addEventListener("click", ({ target }) => {
  const { card, symbol } = target.closest("[data-card], [data-symbol]")?.dataset ?? {};
  if (card) chooseCard(Number(card));
  else if (symbol) chooseSymbol(Number(symbol) === lit && !chosen.length ? null : Number(symbol));
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && chooseSymbol(null));
menu?.addEventListener("change", () => chooseSymbol(menu.value ? Number(menu.value) : null));
for (const button of all("button.card, button.symbol")) button.disabled = false;
for (const node of all("[data-scripted]")) node.hidden = false;
all("table.square").forEach(useArrows);
// What a card has room to say depends on its own width.
const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--width", `${contentRect.width}px`);
    target.classList.toggle("roomy", contentRect.width >= ROOMY_PX);
  }
});
for (const card of all(".card.typed, .card.absent")) widths.observe(card);
show();
