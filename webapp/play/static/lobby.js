// The people in a room: before a game, during it and after it.
import { byId, element } from "../elements.js";
import { counted } from "./page.js";

const COLOURS = 8;
const ORDINALS = ["1st", "2nd", "3rd"];

export const ordinal = (place) => ORDINALS[place - 1] ?? `${place}th`;
// Isolated, so that a name in Arabic or Hebrew does not turn the sentence around it.
export const inSentence = (name) => `\u2068${name}\u2069`;
export const youIn = (view) => view.players.find(({ id }) => id === view.you);

function person({ id, name }, view, ...more) {
  const className = `colour-${id % COLOURS}${id === view.you ? " you" : ""}`;
  return element("li", { className }, element("bdi", { className: "name" }, name), ...more);
}

const note = (text) => text && element("span", { className: "note" }, text);

function headline(view, title) {
  const [winner] = view.ranking;
  if (!winner) return title;
  return winner.id === view.you ? "You win!" : `${inSentence(winner.name)} wins!`;
}

function playerRow(player, view, onRemove) {
  const notes = [player.id === view.you && "you", player.host && "host", player.away && "away", player.left && "left"];
  const remove = element("button", { type: "button", className: "link", onclick: () => onRemove(player) }, "Remove");
  remove.setAttribute("aria-label", `Remove ${player.name}`);
  const mayRemove = player.removable && player.id !== view.you;
  const row = person(player, view, note(notes.filter(Boolean).join(", ")), mayRemove && remove);
  if (view.ranking.length) row.prepend(element("b", { className: "rank" }, player.place ? ordinal(player.place) : "–"));
  row.classList.toggle("winner", player.place === 1);
  return row;
}

// Those with a place first, even if they have left.
function everyone({ ranking, players }) {
  const placed = ranking.map((each, index) => players.find(({ id }) => id === each.id) ?? { ...each, place: index + 1, left: true });
  return [...placed, ...players.filter(({ place }) => !place)];
}

let chosenPile = byId("deal").elements.cards_each.value;
byId("deal").addEventListener("change", (event) => (chosenPile = event.target.value));

function offerPiles(most) {
  const choices = byId("deal").elements.cards_each;
  for (const choice of choices) choice.disabled = Number(choice.value) > most;
  choices.value = Number(chosenPile) > most ? "even" : chosenPile;
  byId("even").textContent = most;
}

export function drawLobby(view, title, onRemove) {
  const host = view.players.find((player) => player.host);
  const [isHost, isAlone] = [host.id === view.you, view.players.length < 2];
  byId("headline").textContent = headline(view, title);
  byId("lobby").classList.toggle("inviting", isHost && !view.game);
  byId("players-title").textContent = `Players: ${view.players.length} of ${view.seats}`;
  byId("head-count").textContent = counted(view.players.length, "player");
  byId("players").replaceChildren(...everyone(view).map((player) => playerRow(player, view, onRemove)));
  byId("deal").hidden = !isHost;
  offerPiles(view.most_cards_each);
  const button = byId("deal").querySelector("button");
  Object.assign(button, { disabled: isAlone, textContent: view.game ? "Rematch" : "Deal the cards" });
  const away = view.players.filter((player) => player.away).map(({ name }) => inSentence(name));
  const news = [
    view.state === "playing" && "Everyone who still has cards is away.",
    isAlone && "Waiting for someone to join…",
    isHost && away.length && `Away, but will be dealt in: ${away.join(", ")}.`,
    !isHost && `Waiting for ${inSentence(host.name)} to deal${view.game ? " a rematch" : ""}…`,
  ];
  byId("waiting").textContent = news.filter(Boolean).join(" ");
}

export function drawScores(view, scorer) {
  const rows = view.players.map((player) => {
    const score = player.place ? ordinal(player.place) : String(player.cards || "–");
    const row = person(player, view, note(player.away && "away"), element("b", {}, score));
    row.classList.toggle("scored", player.id === scorer);
    return row;
  });
  byId("scores").replaceChildren(...rows);
}

byId("link").addEventListener("focus", (event) => event.target.select());
byId("copy").addEventListener("click", async () => {
  const link = byId("link");
  link.select();
  // On a home network's plain HTTP there is no clipboard but the old command.
  const written = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  const isCopied = written || document.execCommand("copy");
  byId("copied").textContent = isCopied ? "The link is copied." : "Select the link, and copy it.";
});
