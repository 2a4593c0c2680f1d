// A room's page. The server decides everything; this shows its views and sends claims.
import { byId } from "../elements.js";
import { tr, trn } from "../i18n.js";
import { prepare } from "./card.js";
import { drawLobby, tellWhoWent, youIn } from "./lobby.js";
import { inSentence } from "./names.js";
import { askName, pause, showScreen } from "./page.js";
import { RoomTable } from "./room-table.js";
import { forgetSeat, hasLeft, joinRollCalls, leave, onLeavingElsewhere, standUp, takeSeat, tokenFor } from "./seats.js";
import { call, follow, isFinal } from "./server.js";
import { ignoreTaps } from "./stray-taps.js";

const HIGHLIGHT_MS = 900;
const PUSH_OVERDUE_MS = 300;
const RELOAD_ART_MS = 2000;
const ENDED = tr("The room has ended: its deck was deleted, nobody played for a long time, or the service was restarted.");
const { root, code } = byId("room").dataset;
const address = `${root}api/v1/rooms/${code}`;

let token, stopFollowing, table;
let view = null; // the latest
let interlude = null; // a countdown or a highlight, which the next cards wait for
let isClaiming = false;
let nextClaim = null;
let thaw = null;

const send = (method, path, body) => call(address + path, { method, token, body });
const hasCompany = joinRollCalls(() => token, () => (byId("another").hidden = false));

function whatToFind(matches) {
  return matches === 2 ? tr("Any two cards share exactly two symbols. Find both, and tap them.") : tr("Any two cards share exactly one symbol. Find it, and tap it.");
}

// Nobody types a name for a room that will not have them.
async function knock() {
  try {
    const { seats, free, matches } = await call(`${address}/seats`);
    byId("to-find").textContent = whatToFind(matches);
    if (free) return showScreen("door");
    byId("refusal").textContent = trn("This room is full: it seats {count}. Ask the host to make space.", "This room is full: it seats {count}. Ask the host to make space.", seats);
  } catch (error) {
    byId("refusal").textContent = error.message;
  }
  showScreen("refused");
}

async function sit(seatToken) {
  token = seatToken;
  takeSeat(code, token);
  showScreen("loading");
  hasCompany();
  while (!table) {
    try {
      table = new RoomTable(await prepare(await call(`${root}play/${code}/art.json`, { token, patient: true })), claim, () => interlude || draw());
    } catch (error) {
      if (isFinal(error)) return lostSeat(error);
      byId("offline").hidden = false;
      await pause(RELOAD_ART_MS);
    }
  }
  byId("to-tap").textContent = whatToFind(table.art.matches);
  const onOnline = (isOnline) => (byId("offline").hidden = isOnline);
  stopFollowing = follow(`${address}/events`, token, { onView: receive, onOnline, onEnd: lostSeat });
}

function getUp() {
  stopFollowing?.();
  token = view = interlude = null;
  if (table) table.shown = {};
  for (const id of ["offline", "another", "rename"]) byId(id).hidden = true;
  byId("news").replaceChildren();
}

function end(why) {
  forgetSeat(code, token);
  getUp();
  byId("why").textContent = why;
  byId("rejoin").hidden = why === ENDED;
  showScreen("ended");
}

function lostSeat({ status, message }) {
  if (view && hasLeft(token)) return end(tr("You have left this room in another tab."));
  if (view || status !== 403) return end(status === 403 ? message : ENDED);
  forgetSeat(code, token);
  getUp();
  knock();
}

function receive(next) {
  if (!token || next.version < view?.version) return;
  const before = view;
  view = next;
  if (before) tellWhoWent(view, before);
  if (view.frozen_ms && view.version !== before?.version) freeze(view.frozen_ms);
  if (view.game > (before?.game ?? 0) && view.under_way && !view.last_hit) {
    showScreen("table");
    hold(table.begin(view), table.rule(view));
  } else if (before && view.round > before.round && view.last_hit && !table.node.hidden) {
    table.celebrate(view);
    hold(pause(HIGHLIGHT_MS), table.reminder(view));
  } else if (!interlude) {
    draw();
  }
}

async function hold(during, wordsAfter) {
  const mine = (interlude = {});
  await during;
  if (interlude !== mine) return;
  interlude = null;
  draw(wordsAfter);
}

function draw(words) {
  if (!view.under_way) {
    drawLobby(view, table.art.title, remove);
    showScreen("lobby");
    return;
  }
  showScreen("table");
  const isNew = table.draw(view);
  if (thaw) return;
  if (words !== undefined || isNew) table.say(words ?? table.reminder(view));
  if (table.hand?.symbols.has(view.found)) table.halfFound(view.found);
}

function freeze(ms) {
  clearTimeout(thaw);
  table.node.classList.add("frozen");
  if (!interlude) table.say(tr("Not that one. Frozen for a moment!"), "cold");
  thaw = setTimeout(() => {
    thaw = null;
    table.node.classList.remove("frozen");
    if (view && !interlude) draw(table.reminder(view));
  }, ms);
}

// A proxy may hold the stream up, so a move whose news is overdue asks for it.
async function awaitNews(version) {
  const isNews = () => !view || view.version > version;
  for (let waited = 0; waited < PUSH_OVERDUE_MS && !isNews(); waited += 20) await pause(20);
  if (!isNews()) receive(await send("GET", ""));
}

async function claim(symbol) {
  // The second of two matches may be tapped before the first is answered.
  if (isClaiming && table.art.matches > 1) nextClaim = { symbol, ...table.shown };
  if (interlude || thaw || isClaiming || !view?.hand.symbols.length) return;
  [isClaiming, nextClaim] = [true, null];
  table.mark(symbol, "claimed");
  const { version } = view;
  try {
    const { result } = await send("POST", "/claims", { symbol, ...table.shown });
    if (result === "miss") table.reject(symbol);
    await awaitNews(version);
  } catch (error) {
    if (!isFinal(error)) table.say(tr("Your tap did not get through. Tap again."), "bad");
  }
  table.mark(symbol, "claimed", false);
  isClaiming = false;
  if (nextClaim && nextClaim.round === table.shown.round && nextClaim.rival === table.shown.rival) claim(nextClaim.symbol);
}

async function act(request) {
  const { version } = view;
  byId("trouble").textContent = "";
  try {
    await request;
    await awaitNews(version);
  } catch (error) {
    byId("trouble").textContent = error.message;
  }
}

function isSure(question) {
  const answer = confirm(question);
  ignoreTaps();
  return answer;
}

function remove({ id, name }) {
  if (isSure(tr("Remove {name} from the room?", { name: inSentence(name) }))) act(send("DELETE", `/players/${id}`));
}

async function walkOut() {
  if (!view || !isSure(view.state === "playing" && view.hand.symbols.length ? tr("Leave this game? You will lose your cards.") : tr("Leave this room?"))) return;
  const seat = { url: `${address}/players/${view.you}`, token };
  end(tr("You have left this room."));
  await leave(seat, () => (byId("why").textContent = tr("You have left this room. The others will be told when your connection is back.")));
  byId("why").textContent = tr("You have left this room.");
}

function showRenaming(isShown, name = "") {
  ignoreTaps();
  byId("rename").hidden = !isShown;
  byId("new-name").value = name;
  byId(isShown ? "new-name" : "change-name").focus();
}

// Only a seat that another tab keeps may be left standing. Any other would be a ghost's.
async function joinAsAnother() {
  byId("another").hidden = true;
  if (!(await hasCompany())) return showRenaming(true);
  standUp(code);
  getUp();
  byId("name").value = "";
  knock();
}

askName(byId("join"), async (name) => {
  const seat = await call(`${address}/players`, { method: "POST", body: { name } });
  sit(seat.token);
});
byId("deal").addEventListener("submit", (event) => {
  event.preventDefault();
  const { game, cards_each: pile } = event.target.elements;
  act(send("POST", "/start", { game: game.value, cards_each: pile.value }));
});
askName(byId("rename"), async (name) => {
  receive(await send("PATCH", `/players/${view.you}`, { name }));
  showRenaming(false);
});
byId("change-name").addEventListener("click", () => showRenaming(true, youIn(view).name));
byId("keep-name").addEventListener("click", () => showRenaming(false));
byId("another").addEventListener("click", joinAsAnother);
for (const id of ["leave", "stop"]) byId(id).addEventListener("click", walkOut);
onLeavingElsewhere(() => view && hasLeft(token) && lostSeat({}));

if (tokenFor(code) && !hasLeft(tokenFor(code))) sit(tokenFor(code));
else knock();
