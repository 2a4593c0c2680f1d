// One printed card on the screen.
import { listed, tr } from "../i18n.js";
import { symbolAt, outlineOf, roomAround, spotBeside } from "./hit-testing.js";

export const KEYS = "123456789abcdefgijklmnopqrstuvwxyz"; // H is for a hint.
// Some browsers blur a picture that is drawn small and then enlarged, so units are finer than pixels.
const UNITS_PER_MM = 20;
const AROUND_MM = 1;

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Decodes every face now, so that all the symbols of a card appear together.
export async function prepare(art) {
  const faces = art.symbols.flatMap((symbol) => symbol.faces);
  for (const face of faces) {
    face.url = `data:image/svg+xml,${encodeURIComponent(face.svg)}`;
    face.image = Object.assign(new Image(), { src: face.url });
  }
  await Promise.allSettled(faces.map((face) => face.image.decode()));
  return art;
}

// Clockwise from the top, with any symbol in the middle last.
function inKeyOrder(layout, width) {
  const turn = ({ x_mm: x, y_mm: y }) => (Math.hypot(x, y) < width / 7 ? 9 : -Math.atan2(x, y));
  return [...layout].sort((a, b) => turn(a) - turn(b));
}

// A drill's stand-in shows its other face, and shrinks until it touches no neighbour.
function fitted(placed, layout, art) {
  if (!placed.isStandIn) return placed;
  const outline = (each) => outlineOf(art.symbols[each.id].faces[each.face], each);
  const room = roomAround([placed.x_mm, placed.y_mm], layout.filter((each) => each !== placed).map(outline));
  const face = (placed.face + Number(art.two_faced)) % art.symbols[placed.id].faces.length;
  return { ...placed, face, diameter_mm: Math.min(placed.diameter_mm, 2 * room) };
}

export class Card {
  // `role` is "hand", "center", or "shown" for a card that is nobody's.
  constructor(art, layout, role) {
    const isHand = role === "hand";
    const { width, height, path, colour } = art.card;
    this.size = [width + 2 * AROUND_MM, height + 2 * AROUND_MM];
    const [across, down] = this.size.map((mm) => mm * UNITS_PER_MM);
    this.node = svg(
      "svg",
      { class: "card", viewBox: `${-across / 2} ${-down / 2} ${across} ${down}` },
      svg("path", { class: "paper", d: path, fill: colour, transform: `scale(${UNITS_PER_MM})` }),
    );
    this.symbols = new Map();
    this.outlines = new Map();
    this.faces = new Map();
    const names = [];
    inKeyOrder(layout.map((placed) => fitted(placed, layout, art)), width).forEach((placed, index) => {
      const face = art.symbols[placed.id].faces[placed.face];
      const symbol = this.#add(face, placed);
      names.push(face.name);
      if (!isHand) return;
      const control = { role: "button", tabindex: 0, "aria-label": face.name, "aria-keyshortcuts": KEYS[index] };
      for (const [name, value] of Object.entries(control)) symbol.setAttribute(name, value);
    });
    this.node.setAttribute("role", isHand ? "group" : "img");
    // Translators: the card in the middle, and the names of its symbols.
    const label = role === "center" ? tr("Centre: {names}", { names: listed(names) }) : listed(names);
    this.node.setAttribute("aria-label", isHand ? tr("Your card") : label);
  }

  #add(face, placed) {
    const outline = outlineOf(face, placed);
    const [x, y, width, height] = face.frame.map((part) => (part * placed.diameter_mm * UNITS_PER_MM) / 2);
    const transform = `translate(${placed.x_mm * UNITS_PER_MM} ${placed.y_mm * UNITS_PER_MM}) rotate(${placed.angle_deg})`;
    const symbol = svg(
      "g",
      { class: "symbol", "data-symbol": placed.id },
      svg("polygon", { points: outline.flat().map((mm) => (mm * UNITS_PER_MM).toFixed(1)).join(" ") }),
      svg("image", { href: face.url, x, y, width, height, transform, preserveAspectRatio: "none" }),
    );
    this.node.append(symbol);
    this.symbols.set(placed.id, symbol);
    this.outlines.set(placed.id, outline);
    this.faces.set(placed.id, placed.face);
    return symbol;
  }

  showKeys() {
    if (this.node.querySelector(".badges")) return;
    const radiusMm = (this.size[0] * 0.08) / Math.sqrt(Math.max(this.symbols.size, 6));
    const radius = radiusMm * UNITS_PER_MM;
    const badges = [...this.symbols.keys()].map((id, index) => {
      const [x, y] = spotBeside(id, this.outlines, radiusMm).map((mm) => mm * UNITS_PER_MM);
      const key = svg("text", { y: radius * 0.48, "font-size": radius * 1.4 }, KEYS[index].toUpperCase());
      return svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { r: radius }), key);
    });
    this.node.append(svg("g", { class: "badges", "aria-hidden": "true" }, ...badges));
  }

  symbolAt({ clientX, clientY }, reachPx) {
    const box = this.node.getBoundingClientRect();
    const perMm = Math.min(box.width / this.size[0], box.height / this.size[1]);
    const point = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
    return symbolAt(point.map((px) => px / perMm), this.outlines, reachPx / perMm);
  }

  mark(id, state, on = true) {
    this.symbols.get(id)?.classList.toggle(state, on);
  }
}
