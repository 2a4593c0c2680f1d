// Finding a lost card: each symbol that is tapped leaves only the cards that have it.
import { byId, element } from "../elements.js";
import { tr, trn } from "../i18n.js";

const MOST_SHOWN = 3; // of the ticked cards, beside the button
const buttons = [...document.querySelectorAll(".symbols button")];
const cards = [...document.querySelectorAll("[data-symbols]")].map((item) => ({ item, box: item.querySelector("input"), symbols: item.dataset.symbols.split(" ") }));
const status = document.querySelector("#found p");
const instruction = status.textContent;
let tapped = [];
let found = null; // the card that the symbols have ticked

const cardsWith = (symbols) => cards.filter((card) => symbols.every((symbol) => card.symbols.includes(symbol)));

function tap(symbol) {
  if (tapped.includes(symbol)) {
    tapped = tapped.filter((each) => each !== symbol);
    if (found && cardsWith(tapped).length > 1) [found.box.checked, found] = [false, null];
  } else if (cardsWith([...tapped, symbol]).length) {
    tapped.push(symbol);
  } else {
    [tapped, found] = [[symbol], null]; // It is on another card.
  }
  const left = cardsWith(tapped);
  const isNews = left.length === 1 && !found && !left[0].box.checked;
  if (isNews) [found, left[0].box.checked] = [left[0], true];
  draw();
  if (left.length === 1) left[0].item.scrollIntoView({ block: "center" });
}

function draw() {
  const left = new Set(cardsWith(tapped));
  const possible = new Set([...left].flatMap((card) => card.symbols));
  for (const card of cards) card.item.hidden = !left.has(card);
  for (const button of buttons) {
    button.setAttribute("aria-pressed", tapped.includes(button.value));
    button.classList.toggle("elsewhere", !possible.has(button.value));
  }
  if (!tapped.length) status.textContent = instruction;
  else if (left.size === 1) status.textContent = tr("This is the card.");
  else status.textContent = trn("{count} card fits. Tick the lost one, or tap another symbol.", "{count} cards fit. Tick the lost one, or tap another symbol.", left.size);
  byId("another").hidden = !tapped.length;
  byId("found").classList.toggle("narrowed", tapped.length > 0);

  const ticked = cards.filter((card) => card.box.checked);
  byId("picked").replaceChildren(...ticked.slice(-MOST_SHOWN).map(({ item }) => element("img", { src: item.querySelector("img").src, alt: "" })));
  byId("reprint").closest(".bar").hidden = !ticked.length;
  byId("reprint").textContent = trn("Reprint {count} card", "Reprint {count} cards", ticked.length);
}

for (const button of buttons) {
  // The second half of a double tap must not take the first back.
  button.addEventListener("click", ({ detail }) => (detail > 1 && tapped.includes(button.value)) || tap(button.value));
}
byId("another").addEventListener("click", () => {
  [tapped, found] = [[], null];
  draw();
  buttons[0].focus({ preventScroll: true });
  byId("lost").scrollIntoView();
});
byId("lost").addEventListener("change", draw);
addEventListener("pageshow", draw); // After Back, the browser has put the ticks back by then.
draw();
