// The people in a room: before a game, during it and after it.
import { byId, element } from "../elements.js";
import { listed, sentences, tr, trc, trn } from "../i18n.js";
import { coloursOf, inSentence, shortNames } from "./names.js";
import { asNotes, setText } from "./page.js";

const ORDINALS = [trc("place in a game", "1st"), trc("place in a game", "2nd"), trc("place in a game", "3rd")];
// Translators: their device has not been heard from for a while.
export const AWAY = trc("beside a player’s name", "away");
const NEWS_MS = 7000;
const MOST_IN_THE_BAR = 4; // players; on a phone, more get rows of their own
const LETTERS = { packed: 6, crowded: 10, roomy: 20 };
const isNarrow = matchMedia("(max-width: 50rem)");

// Translators: from 4th to 8th. Keep all the places as short as “4.”, since they stand in a small badge.
export const ordinal = (place) => ORDINALS[place - 1] ?? trc("place in a game", "{number}th", { number: place });
export const youIn = (view) => view.players.find(({ id }) => id === view.you);

export const asCards = (count) => trn("{count} card", "{count} cards", count);

const inList = (people) => listed(people.map(({ name }) => inSentence(name)));
export const classOf = ({ id }, view) => `colour-${coloursOf(view.players).get(id)}${id === view.you ? " you" : ""}`;

function headline(view, title) {
  const winners = view.ranking.filter(({ place }) => place === 1);
  const [winner] = winners;
  if (!winner) return element("bdi", {}, title);
  if (winners.length > 1) return tr("It is a tie!");
  return winner.id === view.you ? tr("You win!") : tr("{name} wins!", { name: inSentence(winner.name) });
}

function whyWon({ ranking: [winner], you, gone, rules, stack }) {
  if (!winner) return "";
  if (rules === "magpie" && !stack) return tr("The centre is empty, and most cards wins.");
  if (rules === "delivery" && !stack) return tr("The centre is empty, and fewest cards wins.");
  const [name, others] = [inSentence(winner.name), inList(gone.filter((each) => each.mid_game))];
  if (!winner.cards_left) return winner.id === you ? tr("You were the first to play all your cards.") : tr("{name} was the first to play all their cards.", { name });
  if (!others) return tr("Nobody else was left in the game.");
  // Translators: {others} names one or more players who left.
  if (winner.id === you) return tr("With {others} gone, you were the last one in the game.", { others });
  // Translators: {others} names one or more players who left.
  return tr("With {others} gone, {name} was the last one in the game.", { others, name });
}

// Those with a place first, even if they have left, and last those who left in mid-game.
function everyone({ ranking, players, gone }) {
  const placed = ranking.map((each) => ({ ...each, ...(players.find(({ id }) => id === each.id) ?? { left: true }) }));
  const quit = gone.filter((each) => each.mid_game).map((each) => ({ ...each, left: true }));
  return [...placed, ...players.filter(({ place }) => !place), ...quit];
}

function newRow(id) {
  const who = element("span", { className: "who" }, element("bdi", { className: "name" }), " ", element("span", { className: "note" }));
  const remove = element("button", { type: "button", className: "link" }, trc("a player", "Remove"));
  return element("li", { value: id }, element("b", { className: "rank" }), who, remove);
}

function fill(row, player, view, onRemove) {
  const [rank, name, note, remove] = row.querySelectorAll(".rank, .name, .note, button");
  const notes = [
    view.rules !== "sweep" && player.place && asCards(player.cards_left),
    player.id === view.you && trc("beside a player’s name", "you"),
    player.host && trc("beside a player’s name", "host"),
    player.away && AWAY,
    // Translators: they have left the room.
    player.left && trc("beside a player’s name", "left"),
  ];
  row.className = classOf(player, view);
  row.classList.toggle("winner", player.place === 1);
  Object.assign(rank, { hidden: !view.ranking.length, textContent: player.place ? ordinal(player.place) : "–" });
  name.textContent = player.name;
  note.textContent = asNotes(notes);
  Object.assign(remove, { hidden: !player.removable || player.id === view.you, onclick: () => onRemove(player) });
  remove.setAttribute("aria-label", trc("a player", "Remove {name}", { name: player.name }));
}

// Rows stay in the page, so that the focus and a finger keep their place.
function drawPlayers(view, onRemove) {
  const [list, people] = [byId("players"), everyone(view)];
  const hadFocus = list.contains(document.activeElement);
  for (const row of [...list.children]) if (!people.some(({ id }) => id === row.value)) row.remove();
  people.forEach((player, index) => {
    const row = [...list.children].find(({ value }) => value === player.id) ?? newRow(player.id);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    fill(row, player, view, onRemove);
  });
  if (hadFocus && !list.contains(document.activeElement)) byId("players-title").focus({ preventScroll: true });
}

let chosenPile = byId("deal").elements.cards_each.value;
let lastGame = 0;
byId("piles").addEventListener("change", (event) => (chosenPile = event.target.value));
byId("deal").addEventListener("change", showGame);
// On a phone the choice is far down the page, so the bar with the button names it and leads there.
byId("chosen-game").addEventListener("click", (event) => {
  event.preventDefault(); // Back should not stop here.
  byId("game-choice").scrollIntoView({ block: "center" });
});

function showGame() {
  const chosen = byId("game-choice").querySelector(":checked");
  byId("piles").hidden = chosen.value !== "sweep";
  byId("chosen-game").textContent = chosen.parentNode.querySelector("b").textContent;
}

// Whoever is the host by then is offered the same game again.
function offerGames({ game, rules }) {
  if (game !== lastGame) byId("deal").elements.game.value = rules;
  lastGame = game;
  showGame();
}

function offerPiles(most) {
  const choices = byId("deal").elements.cards_each;
  for (const choice of choices) choice.disabled = Number(choice.value) > most;
  choices.value = Number(chosenPile) > most ? "even" : chosenPile;
  byId("even").textContent = most;
}

export function drawLobby(view, title, onRemove) {
  const host = view.players.find((player) => player.host);
  const [isHost, isAlone] = [host.id === view.you, view.players.length < 2];
  byId("headline").replaceChildren(headline(view, title));
  byId("why-won").textContent = whyWon(view);
  byId("lobby").classList.toggle("inviting", isHost && !view.game);
  document.body.classList.toggle("hosting", isHost);
  byId("players-title").textContent = tr("Players: {number} of {seats}", { number: view.players.length, seats: view.seats });
  byId("head-count").textContent = trn("{count} player", "{count} players", view.players.length);
  drawPlayers(view, onRemove);
  byId("deal").hidden = !isHost;
  byId("games").hidden = isHost;
  offerGames(view);
  offerPiles(view.most_cards_each);
  const button = byId("deal").querySelector(".button");
  Object.assign(button, { disabled: isAlone, textContent: view.game ? trc("button", "Rematch") : tr("Deal the cards") });
  const [away, dealer] = [inList(view.players.filter((player) => player.away)), inSentence(host.name)];
  const news = [
    view.state === "playing" && tr("Everyone who still has cards is away."),
    isAlone && tr("Waiting for someone to join…"),
    isHost && away && tr("Away, but will be dealt in: {names}.", { names: away }),
    !isHost && (view.game ? tr("Waiting for {name} to deal a rematch…", { name: dealer }) : tr("Waiting for {name} to deal…", { name: dealer })),
  ];
  setText(byId("waiting"), sentences(...news));
}

// By id, as short as the table needs them.
export function tableNames({ players }, most = LETTERS.crowded) {
  const isCrowded = isNarrow.matches && players.length > 2;
  const names = shortNames(players.map(({ name }) => name), isCrowded ? most : LETTERS.roomy);
  return new Map(players.map(({ id }, index) => [id, names[index]]));
}

export function drawScores(view, people, scorer) {
  const isPacked = people.length > MOST_IN_THE_BAR;
  const names = tableNames(view, isPacked ? LETTERS.packed : LETTERS.crowded);
  byId("table").classList.toggle("packed", isPacked);
  const rows = people.map((player) => {
    const name = element("bdi", { className: "name", title: player.name }, names.get(player.id));
    const who = element("span", { className: "who" }, name, player.away && element("span", { className: "note" }, ` ${AWAY}`));
    const score = element("b", {}, player.place ? ordinal(player.place) : String(player.cards || "–"));
    const row = element("li", { className: classOf(player, view) }, who, score);
    row.classList.toggle("scored", player.id === scorer);
    return row;
  });
  byId("scores").replaceChildren(...rows);
}

let [recentlyGone, newsTimer] = [[], null];

export function tellWhoWent(view, before) {
  const fresh = view.gone.filter(({ id }) => !before.gone.some((each) => each.id === id));
  if (!fresh.length) return;
  recentlyGone.push(...fresh);
  const [left, removed] = [false, true].map((wasRemoved) => recentlyGone.filter((each) => each.removed === wasRemoved));
  const [leftNames, removedNames] = [left, removed].map(inList);
  const news = [
    left.length === 1 && tr("{name} has left.", { name: leftNames }),
    left.length > 1 && tr("{names} have left.", { names: leftNames }),
    removed.length && tr("The host has removed {names}.", { names: removedNames }),
  ];
  byId("news").replaceChildren(element("p", {}, sentences(...news)));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => {
    recentlyGone = [];
    byId("news").replaceChildren();
  }, NEWS_MS);
}

byId("link").addEventListener("focus", (event) => event.target.select());
byId("copy").addEventListener("click", async () => {
  const link = byId("link");
  link.select();
  // On a home network's plain HTTP there is no clipboard but the old command.
  const written = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  const isCopied = written || document.execCommand("copy");
  byId("copied").textContent = isCopied ? tr("The link is copied.") : tr("Select the link, and copy it.");
});
