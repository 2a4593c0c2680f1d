// The table in a room: which cards each game shows, and what it says about them.
import { byId, element } from "../elements.js";
import { listed, sentences, tr, trc, trn } from "../i18n.js";
import { drawScores, ordinal, tableNames, youIn } from "./lobby.js";
import { inSentence } from "./names.js";
import { drawRivals, rivalAfter } from "./rivals.js";
import { Table } from "./table.js";

const NAMES = { sweep: tr("Clean Sweep"), magpie: tr("Magpie"), delivery: tr("Special Delivery") };
const GOALS = {
  magpie: tr("Match your card to take the centre’s. Most cards wins."),
  delivery: tr("Match a rival’s card to give them the centre’s. Fewest cards wins."),
};
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const tagOf = (slot) => byId(slot).querySelector(".tag");
const nameOf = (view, player) => inSentence([...view.players, ...view.gone].find(({ id }) => id === player)?.name ?? "?");

function insteadOfCards(view) {
  const { place } = youIn(view);
  if (!place) return tr("You are watching. You will be dealt into the next game.");
  if (place === 1) return tr("You win! Your pile was the first to go. The others play on for places.");
  // Translators: {place} is your translation of “2nd”, “3rd” or “{number}th”.
  return tr("You came {place}! The others play on for places.", { place: ordinal(place) });
}

// `symbol` is empty where the match has no name.
function aboutHit(view, symbol) {
  const { player, rival } = view.last_hit;
  const names = tableNames(view);
  const [name, other] = [player, rival].map((id) => (names.has(id) ? inSentence(names.get(id)) : nameOf(view, id)));
  if (rival) {
    let news = tr("{name} gave the card to {other}", { name, other });
    if (player === view.you) news = tr("You gave the card to {name}", { name: other });
    if (rival === view.you) news = tr("{name} gave the card to you", { name });
    return symbol ? tr("{label}: {value}", { label: news, value: symbol }) : news;
  }
  if (player === view.you) return symbol ? tr("You found: {symbol}", { symbol }) : tr("You found it!");
  return symbol ? tr("{name} found: {symbol}", { name: nameOf(view, player), symbol }) : tr("{name} found it!", { name: nameOf(view, player) });
}

// In Special Delivery a rival's card lies in the place of your own, so both cards stay large.
export class RoomTable extends Table {
  shown = {}; // the round of the cards on show, and the rival whose card is one of them
  #aim = null; // the rival to show
  #centerWas = null;
  #onAim;
  #longest = byId("call").parentNode.dataset.longest;

  constructor(art, onPick, onAim) {
    super(art, onPick);
    this.#onAim = onAim;
  }

  // What to do at the start, and then between hits.
  rule(view) {
    return this.reminder(view) || this.instruction;
  }

  reminder({ rules, hand }) {
    return GOALS[rules] && hand.symbols.length ? sentences(this.art.matches > 1 && this.instruction, GOALS[rules]) : "";
  }

  begin(view) {
    [this.shown, this.#aim] = [{}, null];
    this.#aimAtSomeone(view);
    const counted = this.countDown();
    this.#drawAround(view);
    this.say(tr("Get ready for {game}…", { game: NAMES[view.rules] }));
    return counted;
  }

  // Gives whether the cards are new.
  draw(view) {
    const rival = this.#aimAtSomeone(view);
    const isNew = this.shown.round !== view.round || this.shown.rival !== rival?.id;
    if (isNew) {
      const { layout } = rival?.card ?? view.hand;
      this.show(view.center.layout, layout.length ? layout : insteadOfCards(view));
      if (view.rules !== "sweep" && JSON.stringify(layout) === this.#centerWas) this.#slideFromCenter();
      this.shown = { round: view.round, rival: rival?.id };
      this.#centerWas = JSON.stringify(view.center.layout);
    }
    this.#drawAround(view);
    return isNew;
  }

  celebrate(view) {
    const { round, player, symbol, other_symbol: other, rival } = view.last_hit;
    const symbols = other === null ? [symbol] : [other, symbol];
    const [isMine, isNext] = [player === view.you, round === this.shown.round];
    // After missed rounds the old centre is not the one that was matched. In Clean Sweep the new one has the match too.
    if (!isNext && view.under_way) this.draw(view);
    const isOnHand = isNext && (rival ? rival === this.shown.rival : isMine);
    if (isNext || view.rules === "sweep") for (const id of symbols) this.highlight(id, isOnHand);
    const labels = symbols.map((id) => this.art.symbols[id].label);
    const tone = rival === view.you ? "bad" : "other";
    this.say(aboutHit(view, labels.every(Boolean) ? listed(labels.map(inSentence)) : ""), isMine ? "good" : tone);
    this.#drawPeople(view, rival ?? player);
    if (isMine && rival) this.#aim = rivalAfter(view, rival)?.id; // Left alone, it goes round the table.
  }

  #aimAtSomeone(view) {
    if (!view.hand.layout.length || !view.rivals.length) return void (this.#aim = null);
    const rival = view.rivals.find(({ id }) => id === this.#aim) ?? rivalAfter(view, this.#aim ?? view.you);
    this.#aim = rival.id;
    return rival;
  }

  #drawAround(view) {
    const [center, left] = [trc("the card in the middle", "Centre"), trn("{count} left", "{count} left", view.stack)];
    tagOf("center").replaceChildren(center, view.stack ? element("small", {}, left) : "");
    const owner = this.#aim && inSentence(tableNames(view).get(this.#aim));
    const whose = owner ? tr("{name}’s card", { name: owner }) : tr("Your card");
    tagOf("hand").textContent = whose;
    this.hand?.node.setAttribute("aria-label", whose);
    // Room is kept for the longest words, so that the cards stay still.
    const reminder = this.reminder(view);
    byId("call").parentNode.dataset.longest = reminder.length > this.#longest.length ? reminder : this.#longest;
    this.#drawPeople(view);
  }

  // `changed` is the player whose pile has just changed.
  #drawPeople(view, changed) {
    const choices = this.#aim && view.rivals.length > 1 ? view.rivals : [];
    if (view.state === "over" && !byId("rivals").hidden) return; // The cards would jump under the last match.
    drawScores(view, view.players.filter(({ id }) => !choices.some((rival) => rival.id === id)), changed);
    drawRivals(view, choices, this.art, { aim: this.#aim, changed }, (id) => {
      this.#aim = id;
      this.#onAim();
    });
  }

  #slideFromCenter() {
    if (isCalm.matches) return;
    const [from, to] = [byId("center"), byId("hand")].map((slot) => slot.getBoundingClientRect());
    this.hand.node.animate({ transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] }, { duration: 160, easing: "ease-out" });
  }
}
