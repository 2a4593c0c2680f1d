// The lesson: a deck of seven cards, built by tapping, and sorted into piles around any one card.
import { byId, element } from "../../static/elements.js";
import { tr } from "../../static/i18n.js";
import { recall, remember } from "../../static/storage.js";
import { fitting, objection, PER_CARD, PICTURES, shared } from "./lesson-rules.js";

const KEPT = "lesson-1";
const DOUBLE_TAP_MS = 500;
const { pictures, deck } = JSON.parse(byId("lesson-data").textContent);
const nameOf = (picture) => pictures[picture].name;
const pictureOf = (picture, isLit) => element("img", { src: pictures[picture].url, alt: nameOf(picture), className: isLit ? "lit" : "" });
const littleCard = (card, lit = []) => element("span", { className: "little" }, ...card.map((picture) => pictureOf(picture, lit.includes(picture))));
const buttons = [...byId("palette").children];
let placed = []; // every picture so far, card after card
let lastTap = {};

const cards = () => Array.from({ length: Math.floor(placed.length / PER_CARD) }, (_, index) => placed.slice(index * PER_CARD, (index + 1) * PER_CARD));
const making = () => placed.slice(cards().length * PER_CARD);

// The first tap changes what the second would mean: it ends a card, or moves the piles. So a double tap is one tap.
function isSecondTap({ detail, timeStamp }, thing) {
  const isSecond = detail > 0 && lastTap.thing === thing && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  lastTap = { thing, timeStamp };
  return isSecond;
}

// The other six cards fall into a pile for each of the top card's pictures.
function sortDeck(cards, top = cards[0]) {
  const piles = top.map((picture) => {
    const others = cards.filter((card) => card !== top && card.includes(picture)).map((card) => {
      const button = element("button", { type: "button" }, littleCard(card, [picture]));
      button.addEventListener("click", (event) => {
        if (isSecondTap(event, "piles")) return;
        sortDeck(cards, card);
        byId("picked").focus({ preventScroll: true });
      });
      return button;
    });
    return element("li", {}, pictureOf(picture, true), ...others);
  });
  byId("picked").replaceChildren(littleCard(top, top));
  byId("piles").replaceChildren(...piles);
}

function prompt() {
  const [done, number] = [cards(), cards().length + 1];
  const [finished, unmatched] = [done.length, done.findIndex((card) => !shared(card, making()).length) + 1];
  if (done.length === PICTURES) return tr("You did it! Look at any two cards: they have just one match.");
  if (!placed.length) return tr("Tap any three pictures to make card 1.");
  if (!making().length && number === 2) return tr("Card 1 is done. Card 2 must have just one picture from it.");
  if (!making().length) return tr("Card {finished} is done! Card {number} needs one picture from each card.", { finished, number });
  if (unmatched) return tr("Good. Now tap a picture from card {number}.", { number: unmatched });
  return done.length ? tr("Good. Now tap a picture that makes no second match.") : tr("Good. Tap another.");
}

function explanation({ kind, card }, picture) {
  const [name, number] = [nameOf(picture), card + 1];
  // Translators: A picture's name, such as "dog", comes with no article. Put it in quotes if that helps.
  if (kind === "used up") return tr("The {name} has been with every other picture already. Try another.", { name });
  // Translators: A picture's name, such as "dog", comes with no article. Put it in quotes if that helps.
  if (kind === "never") return tr("With the {name}, nothing would match card {number}. Try a picture from that card.", { name, number });
  const other = nameOf(shared(cards()[card], making())[0]);
  // Translators: A picture's name, such as "dog", comes with no article. Put it in quotes if that helps.
  return tr("Card {number} has the {other} and the {name}. That would be two matches! Try another.", { number, other, name });
}

function draw(words = prompt(), fault = null, tried = null) {
  const [done, now] = [cards(), making()];
  const places = Array.from({ length: PICTURES }, (_, index) => {
    const card = done[index] ?? (index === done.length ? now : []);
    const isFaulty = fault?.card === index;
    const isMatched = index < done.length && shared(card, now).length > 0;
    const className = isFaulty ? "faulty" : isMatched ? "matched" : index === done.length ? "making" : index > done.length ? "later" : "";
    return element("li", { className }, littleCard(card, isFaulty ? [...now, tried] : now), element("b", {}, isMatched && !isFaulty ? `${index + 1} ✓` : String(index + 1)));
  });
  byId("built").replaceChildren(...places);
  Object.assign(byId("coach"), { textContent: words, className: fault ? "oops" : done.length === PICTURES ? "hooray" : "" });
  buttons.forEach((button, picture) => {
    button.setAttribute("aria-pressed", now.includes(picture));
    button.classList.remove("helped");
  });
}

function tap(picture) {
  if (cards().length === PICTURES || making().includes(picture)) return;
  const fault = objection(cards(), making(), picture);
  if (fault) return draw(explanation(fault, picture), fault, picture);
  keep([...placed, picture]);
  if (cards().length === PICTURES) sortDeck(cards());
}

function help() {
  const good = fitting(cards(), making());
  if (!good.length) return;
  draw(tr("Tap a picture with a green ring. Any of them fits."));
  for (const picture of good) buttons[picture].classList.add("helped");
}

// For as long as the tab is open, so the next child at this computer starts afresh.
function keep(pictures) {
  placed = pictures;
  remember(KEPT, placed, "sessionStorage");
  draw();
}

function keepFirst(count) {
  lastTap = {};
  keep(placed.slice(0, count));
}

buttons.forEach((button, picture) => button.addEventListener("click", (event) => isSecondTap(event, picture) || tap(picture)));
byId("help").addEventListener("click", help);
byId("undo").addEventListener("click", () => keepFirst(-1));
byId("afresh").addEventListener("click", () => placed.length && confirm(tr("Take all your cards away and start again?")) && keepFirst(0));
for (const node of document.querySelectorAll("[data-scripted]")) node.hidden = false;
for (const node of document.querySelectorAll("[data-unscripted]")) node.hidden = true;
keep(recall(KEPT, "sessionStorage") ?? []);
sortDeck(cards().length === PICTURES ? cards() : deck);
