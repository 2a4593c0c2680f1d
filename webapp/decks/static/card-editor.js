// Arranging one card. The chosen symbol follows the hand at once, and the server moves the rest.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { isFirstTry } from "./send-once.js";

const svg = byId("card");
const form = svg.closest("form");
const nodes = [...svg.querySelectorAll(".symbol")];
const TAP_MM = 0.8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GROWTH = { "+": 1.08, "=": 1.08, "-": 1 / 1.08 };
const TURNS = { "[": -10, "]": 10 };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// Every entry is a card that keeps the gap and the margin. The last is the one that counts.
let steps = [nodes.map((node) => JSON.parse(node.dataset.place))];
let chosen = null;
let wanted = null; // where the chosen symbol is being taken
let gesture = null;
let asking = Promise.resolve();
let waiting = 0;
const resized = new Set(); // The others regain their sizes when there is room again.

const current = () => steps[steps.length - 1];
const placeOf = (index) => (index === chosen && wanted) || current()[index];

// A symbol's next place, or null for a key that means nothing here.
function afterKey(place, key, isFar) {
  if (!(key in ARROWS || key in GROWTH || key in TURNS)) return null;
  const [x, y] = (ARROWS[key] ?? [0, 0]).map((way) => way * (isFar ? 8 : 2));
  return moved(place, { x, y }, GROWTH[key] ?? 1, TURNS[key] ?? 0);
}

function moved(place, by, growth, turn) {
  const { id, x_mm, y_mm, diameter_mm, angle_deg } = place;
  return { id, x_mm: x_mm + by.x, y_mm: y_mm + by.y, diameter_mm: diameter_mm * growth, angle_deg: angle_deg + turn };
}

// `from` and `to` are where each pointer began and is. One alone drags, and two also turn and
// resize. A handle is the second of two, with the first pinned to the symbol's centre.
function afterPointers(place, from, to, byHandle) {
  const centre = { x: place.x_mm, y: place.y_mm };
  const [[a, b], [c, d]] = byHandle ? [[centre, from[0]], [centre, to[0]]] : [from, to];
  if (!b) return moved(place, { x: c.x - a.x, y: c.y - a.y }, 1, 0);
  const by = byHandle ? { x: 0, y: 0 } : { x: (c.x + d.x - a.x - b.x) / 2, y: (c.y + d.y - a.y - b.y) / 2 };
  const growth = Math.hypot(d.x - c.x, d.y - c.y) / Math.max(Math.hypot(b.x - a.x, b.y - a.y), 1);
  const turn = Math.atan2(d.y - c.y, d.x - c.x) - Math.atan2(b.y - a.y, b.x - a.x);
  return moved(place, by, growth, (turn * 180) / Math.PI);
}

function draw(card = current()) {
  nodes.forEach((node, index) => {
    const { x_mm: x, y_mm: y, diameter_mm: size, angle_deg: angle } = (index === chosen && wanted) || card[index];
    node.setAttribute("transform", `translate(${x} ${y}) rotate(${angle}) scale(${size / 2})`);
    node.classList.toggle("chosen", index === chosen);
  });
  byId("handle").setAttribute("visibility", chosen === null ? "hidden" : "visible");
  if (chosen !== null) drawHandle(placeOf(chosen));
  for (const button of form.querySelectorAll("[data-key]")) button.disabled = chosen === null;
  byId("undo").disabled = byId("keep").disabled = steps.length < 2;
  svg.setAttribute("aria-busy", waiting > 0 || wanted !== null);
}

// On the corner of the outline that is furthest from the symbol's middle.
function drawHandle({ x_mm: x, y_mm: y, diameter_mm: size, angle_deg: angle }) {
  const reach = (corner) => Math.hypot(corner.x, corner.y) + 0.1 * (corner.x + corner.y);
  const tip = [...nodes[chosen].querySelector("polygon").points].reduce((best, each) => (reach(each) > reach(best) ? each : best));
  const onTip = new DOMPoint(tip.x, tip.y).matrixTransform(new DOMMatrix().translate(x, y).rotate(angle).scale(size / 2 + 1.5));
  const at = gesture?.byHandle ? [...gesture.to.values()][0] : onTip;
  byId("handle").setAttribute("transform", `translate(${at.x} ${at.y})`);
}

function allowed(place) {
  const most = Number(nodes[chosen].dataset.mostTurn);
  const turn = ((((place.angle_deg + 180) % 360) + 360) % 360) - 180;
  const least = Math.min(Number(form.dataset.smallest), current()[chosen].diameter_mm);
  const [x_mm, y_mm] = [place.x_mm, place.y_mm].map((at) => clamp(at, -150, 150));
  return { ...place, x_mm, y_mm, angle_deg: clamp(turn, -most, most), diameter_mm: clamp(place.diameter_mm, least, 200) };
}

async function withRoomFor(move) {
  const body = JSON.stringify({ card: current(), move, resized: [...resized] });
  const response = await fetch(form.dataset.room, { method: "POST", body, headers: { "Content-Type": "application/json" } });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new RangeError(answer.errors?.[0].message ?? answer.detail ?? tr("That did not work. Try again."));
  return answer.map(({ face, ...place }) => place);
}

// Requests go one at a time, each from the card that the last one gave.
function inTurn(task) {
  waiting++;
  asking = asking.then(task).finally(() => waiting--);
  return asking;
}

async function commit() {
  const move = wanted;
  if (Math.abs(move.diameter_mm - current()[chosen].diameter_mm) > 0.1) resized.add(move.id);
  await inTurn(async () => {
    // A key that is held down needs only its last place.
    if (wanted !== move && wanted?.id === move.id && !gesture) return;
    try {
      steps.push(await withRoomFor(move));
      byId("said").textContent = "";
    } catch (error) {
      byId("said").textContent = error instanceof RangeError ? error.message : tr("The connection is lost, so that move was not made. Try it again.");
    }
  });
  if (wanted === move) wanted = null;
  remember();
  draw();
}

// While a symbol is dragged, the others show how they would give way.
async function follow() {
  if (waiting) return;
  const [move, mine] = [wanted, gesture];
  await inTurn(async () => (mine.card = await withRoomFor(move).catch(() => mine.card)));
  if (gesture !== mine) return;
  draw(mine.card);
  if (wanted !== move) follow();
}

function undo() {
  inTurn(() => steps.length > 1 && steps.pop()).then(() => (remember(), draw()));
}

// A reload loses nothing, while opening the card anew shows it as it is in the deck.
function remember() {
  try {
    history.replaceState(steps.length > 1 ? steps : null, "");
  } catch {
    // Safari allows only so many in a row.
  }
}

function forget() {
  [steps, wanted] = [steps.slice(0, 1), null];
  resized.clear();
  remember();
  draw();
}

async function send(cardOf) {
  if (!isFirstTry()) return;
  await asking;
  form.elements.change.value = JSON.stringify({ card: cardOf() });
  form.submit();
}

function choose(index) {
  if (index !== chosen) [chosen, wanted] = [index, null];
  draw();
}

function press(key, isFar) {
  const next = chosen !== null && afterKey(placeOf(chosen), key, isFar);
  if (!next) return false;
  wanted = allowed(next);
  commit();
  draw();
  return true;
}

const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

// When a finger comes or goes, the gesture goes on from where the symbol is.
const rebase = () => Object.assign(gesture, { place: placeOf(chosen), from: new Map(gesture.to) });

svg.addEventListener("pointerdown", (event) => {
  const [node, byHandle] = [event.target.closest(".symbol"), Boolean(event.target.closest("#handle"))];
  if (!gesture) {
    if (node) choose(nodes.indexOf(node));
    if (chosen === null) return;
    gesture = { byHandle, isOnIt: Boolean(node) || byHandle, to: new Map(), card: current() };
    nodes[chosen].focus({ preventScroll: true });
  }
  event.preventDefault();
  svg.setPointerCapture(event.pointerId);
  gesture.to.set(event.pointerId, pointOf(event));
  rebase();
});

svg.addEventListener("pointermove", (event) => {
  if (!gesture?.to.has(event.pointerId)) return;
  const [from, to] = [gesture.from.get(event.pointerId), pointOf(event)];
  gesture.to.set(event.pointerId, to);
  if (!(gesture.isOnIt || gesture.to.size > 1)) return;
  if (!gesture.hasMoved && Math.hypot(to.x - from.x, to.y - from.y) < TAP_MM) return;
  gesture.hasMoved = true;
  wanted = allowed(afterPointers(gesture.place, [...gesture.from.values()], [...gesture.to.values()], gesture.byHandle));
  draw(gesture.card);
  follow();
});

for (const type of ["pointerup", "pointercancel"]) {
  svg.addEventListener(type, (event) => {
    if (!gesture?.to.delete(event.pointerId)) return;
    if (gesture.to.size) return rebase();
    const { hasMoved } = gesture;
    gesture = null;
    if (hasMoved && type === "pointerup") return commit();
    if (hasMoved) wanted = null; // The system took the touch, as for a swipe back.
    draw();
  });
}

nodes.forEach((node, index) => node.addEventListener("focus", () => choose(index)));
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "z") undo();
  else if (svg.contains(event.target) && !(event.ctrlKey || event.metaKey) && press(event.key, event.shiftKey)) event.preventDefault();
});
for (const button of form.querySelectorAll("[data-key]")) button.addEventListener("click", () => press(button.dataset.key));
byId("undo").addEventListener("click", undo);
byId("leave").addEventListener("click", forget);
byId("automatic")?.addEventListener("click", () => send(() => []));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(current);
});
// Whoever comes by Back or Forward has left the moves behind.
addEventListener("pageshow", ({ persisted }) => persisted && forget());

if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") remember();
steps = history.state ?? steps;
draw();
