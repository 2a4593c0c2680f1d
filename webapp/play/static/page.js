// What both game pages do: screens, name forms and the browser's storage.
import { byId } from "../elements.js";
import { baseLanguage } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { ignoreTaps } from "./stray-taps.js";

// Fingers are still racing when a game ends.
const AFTER_A_GAME_MS = 1000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function showScreen(id) {
  const screen = byId(id);
  if (!screen.hidden) return;
  ignoreTaps(byId("table").hidden ? undefined : AFTER_A_GAME_MS);
  for (const each of document.querySelectorAll("[data-screen]")) each.hidden = each !== screen;
  document.body.dataset.showing = id;
  scrollTo(0, 0);
  (screen.querySelector("h1") ?? screen).focus({ preventScroll: true });
}

// Short remarks side by side, with no "and". Empty ones are left out.
export const asNotes = (notes) => notes.filter(Boolean).join({ ar: "، ", ja: "、", zh: "、" }[baseLanguage] ?? ", ");

// A Russian or Arabic keyboard has no H, and a French one needs Shift for digits: there the place counts.
export function letterOf({ key = "", code = "" }) {
  return ((/^[a-z\d]$/i.exec(key) ?? /^(?:Key|Digit).$/.exec(code))?.[0].slice(-1) ?? "").toLowerCase();
}

// A live region speaks again whenever its text is set.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A key for storage that keeps nobody's words.
export function hashOf(content) {
  let hash = 0;
  for (const character of JSON.stringify(content)) hash = (Math.imul(hash, 31) + character.codePointAt(0)) >>> 0;
  return hash.toString(36);
}

export function askName(form, action) {
  const [input, fault, button] = ["input", ".fault", "button"].map((part) => form.querySelector(part));
  input.value ||= recall("name-1") ?? "";
  button.disabled = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    fault.textContent = "";
    try {
      await action(input.value);
      remember("name-1", input.value);
    } catch (error) {
      fault.textContent = error.message;
    }
    button.disabled = false;
  });
}
