// What both game pages do: screens, the name form and the browser's storage.
import { byId } from "../elements.js";

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function showScreen(id) {
  const screen = byId(id);
  if (!screen.hidden) return;
  for (const each of document.querySelectorAll("[data-screen]")) each.hidden = each !== screen;
  document.body.classList.toggle("playing", id === "table");
  scrollTo(0, 0);
  (screen.querySelector("h1") ?? screen).focus({ preventScroll: true });
}

// A browser may refuse storage, and the game must go on without it.
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(`onematch-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(`onematch-${key}`, JSON.stringify(value));
  } catch {
    // As above.
  }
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
