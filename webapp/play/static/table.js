// The cards in play: two, or three where a deck compares so many.
// It reports what was picked, and leaves the rules to its page.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { Card, KEYS } from "./card.js";
import { letterOf, pause, setText } from "./page.js";
import { Speech } from "./speech.js";

const REACH_PX = { touch: 16, pen: 8, mouse: 5 };
const DRAG_PX = 24;
const COUNT_MS = 550;
const FRESH_MS = 400;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

// For a player, and for a class that only looks.
function promptsFor(art, among) {
  if (among === 3) return [tr("Tap the symbol that is on all three cards."), tr("Which symbol is on all three cards?")];
  if (art.matches === 2) return [tr("Tap both matches."), tr("Which two symbols are on both cards?")];
  if (art.two_faced) return [tr("Tap the pair that means the same."), tr("Which pair means the same?")];
  return [tr("Tap the symbol that is on both cards."), tr("Which symbol is on both cards?")];
}

const longest = (texts) => [...texts].sort((a, b) => b.length - a.length);

export class Table {
  node = byId("table");
  center = null;
  hand = null;
  third = null;
  isWatched = false; // Neither card is a player's own, and the keys are the page's.
  #places = Object.fromEntries(["center", "hand", "third"].map((where) => [where, byId(where).querySelector(".place")]));
  #drawn = {};
  #down = null;
  #countdown = null;
  #freshness = null;
  #spoken = new Set();

  constructor(art, onPick, among = 2) {
    this.art = art;
    this.speech = new Speech(art);
    [this.instruction, this.question] = promptsFor(art, among);
    byId("third").hidden = among < 3;
    this.node.classList.toggle("of-three", among === 3);
    this.onPick = onPick;
    this.node.style.setProperty("--tall", art.card.height / art.card.width);
    new ResizeObserver(([{ contentRect, target }]) => {
      target.style.setProperty("--across", `${contentRect.width}px`);
      target.style.setProperty("--down", `${contentRect.height}px`);
    }).observe(this.node.querySelector(".slots"));
    // Room is kept for the longest answer, so that the cards stay still when it is shown.
    const answer = longest(art.symbols.map(({ label }) => label)).slice(0, art.matches).join(" + ");
    [byId("call").parentNode.dataset.longest] = longest([answer, this.instruction, this.question]);
    // A click's position may have been moved by the browser's own guess at the target.
    this.node.addEventListener("pointerdown", (event) => (this.#down = event.button ? null : event));
    this.node.addEventListener("pointerup", (event) => this.#tap(event));
    this.node.addEventListener("pointermove", (event) => {
      const isOver = event.pointerType === "mouse" && this.#symbolAt(event) !== null;
      this.node.classList.toggle("pointing", isOver);
    });
    // Assistive technology clicks without a pointer.
    this.node.addEventListener("click", (event) => {
      const symbol = event.target.closest(".symbol");
      if (symbol && event.detail === 0) this.#pick(Number(symbol.dataset.symbol));
    });
    document.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("pointerdown", () => this.node.classList.remove("keyed"));
  }

  // `hand` is a layout, or words to show in its place.
  show(center, hand, third = []) {
    this.#countdown = null;
    this.#spoken.clear();
    byId("cover").hidden = true;
    const hadFocus = this.#places.hand.contains(document.activeElement);
    const wasMine = JSON.stringify(center) === this.#drawn.hand;
    const [isNewCenter, isNewHand] = [this.#put("center", center), this.#put("hand", hand)];
    if (!byId("third").hidden) this.#put("third", third);
    if (isNewCenter) this.#arrive(wasMine);
    if (isNewHand && hadFocus) this.#focus(0);
    if (isNewCenter || isNewHand) this.#freshen();
    if (this.isWatched) this.node.classList.remove("keyed");
    if (this.node.classList.contains("keyed")) this.hand?.showKeys();
    for (const marked of this.node.querySelectorAll(".symbol")) marked.setAttribute("class", "symbol");
    this.node.querySelectorAll(".won").forEach((card) => card.classList.remove("won"));
  }

  get #cards() {
    return [this.center, this.hand, this.third].filter(Boolean);
  }

  #put(where, content) {
    const role = this.isWatched || where === "third" ? "shown" : where;
    const key = JSON.stringify(content) + (this.isWatched ? role : "");
    if (this.#drawn[where] === key) return false;
    this.#drawn[where] = key;
    this[where] = Array.isArray(content) ? new Card(this.art, content, role) : null;
    this.#places[where].replaceChildren(this[where]?.node ?? element("p", { className: "empty" }, content));
    return true;
  }

  #freshen() {
    this.#down = null;
    clearTimeout(this.#freshness);
    this.node.classList.add("fresh");
    this.#freshness = setTimeout(() => this.node.classList.remove("fresh"), FRESH_MS);
  }

  // A wrong tap on cards that have only just come was meant for those before.
  #pick(id) {
    const isMatch = this.hand && this.#cards.every((card) => card.symbols.has(id));
    if (isMatch || !this.node.classList.contains("fresh")) this.onPick(id);
  }

  #arrive(wasMine) {
    if (isCalm.matches || !this.center) return;
    const [from, to] = [this.#places.hand, this.#places.center].map((place) => place.getBoundingClientRect());
    const start = wasMine ? `translate(${from.x - to.x}px, ${from.y - to.y}px)` : "scale(1.08)";
    this.center.node.animate({ transform: [start, "none"] }, { duration: 160, easing: "ease-out" });
  }

  // Face down while it counts. Showing cards calls it off.
  async countDown() {
    this.show([], []);
    this.say(tr("Get ready…"));
    const mine = (this.#countdown = {});
    for (let number = 3; number > 0 && this.#countdown === mine; number--) {
      Object.assign(byId("cover"), { hidden: false, textContent: number });
      await pause(COUNT_MS);
    }
  }

  mark(id, state, on = true) {
    for (const card of this.#cards) card.mark(id, state, on);
  }

  highlight(id, onHandToo = true) {
    for (const card of onHandToo ? this.#cards : [this.center]) {
      card?.mark(id, "match");
      card?.node.classList.add("won");
    }
    this.#speak(id);
  }

  // Shows the matches, and gives their words, which pictures may lack.
  reveal(ids) {
    ids.forEach((id) => this.highlight(id));
    return ids.map((id) => this.art.symbols[id].label).filter(Boolean).join(" + ");
  }

  // A new match cuts the last one short, but the two of a two-match deck follow each other.
  #speak(id) {
    if (this.#spoken.has(id)) return;
    if (!this.#spoken.size) this.speech.hush();
    this.#spoken.add(id);
    this.speech.say(id, this.#cards.map((card) => card.faces.get(id)));
  }

  halfFound(id) {
    this.mark(id, "match");
    this.say(tr("That is one. Now the other!"), "good");
  }

  reject(id) {
    this.mark(id, "wrong");
    setTimeout(() => this.mark(id, "wrong", false), 600);
  }

  say(text, tone = "") {
    setText(byId("call"), text);
    byId("call").dataset.tone = tone;
  }

  #symbolAt(event) {
    const card = this.#cards.find((each) => each.node.contains(event.target));
    return card?.symbolAt(event, REACH_PX[event.pointerType] ?? REACH_PX.mouse) ?? null;
  }

  // Where the finger came down is what it aimed at.
  #tap(up) {
    const down = this.#down;
    if (down?.pointerId !== up.pointerId) return;
    const isDrag = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > DRAG_PX;
    const id = isDrag ? null : this.#symbolAt(down);
    if (id !== null) this.#pick(id);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.isWatched) return;
    const wereKeysShown = this.node.classList.contains("keyed");
    if (!event.target.matches("input:not([type])")) this.node.classList.add("keyed");
    if (this.node.hidden || !this.hand) return;
    this.hand.showKeys();
    const symbols = [...this.hand.symbols];
    const at = symbols.findIndex(([, node]) => node === document.activeElement);
    const isPress = event.key === "Enter" || event.key === " ";
    const picked = symbols[isPress ? at : [...KEYS].indexOf(letterOf(event))];
    if (picked) {
      if (!event.repeat && (isPress || wereKeysShown)) this.#pick(picked[0]);
    } else if (event.key in STEPS) {
      this.#focus(at < 0 ? 0 : (at + STEPS[event.key] + symbols.length) % symbols.length);
    } else {
      return;
    }
    event.preventDefault();
  }

  #focus(index) {
    ([...(this.hand?.symbols.values() ?? [])][index] ?? this.node).focus({ preventScroll: true });
  }
}
