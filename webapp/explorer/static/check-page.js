// The checker's page outlasts Back, a reload and a change of language.
// The service keeps no checked deck, so the page's place in the history does, and it is checked again.
import { byId } from "../../static/elements.js";
import { recall, remember } from "../../static/storage.js";

const HANDED_ON = "checker-1";
const TYPING_MS = 350; // Safari limits how often the history is written.
const controls = () => document.querySelectorAll("main :is(textarea, select, input:not([type]))");
const typed = () => Object.fromEntries([...controls()].map(({ id, value }) => [id, value]));
let checked = JSON.parse(byId("checked")?.textContent ?? null);
let timer;

// This also makes the answer to a form a plain page, which the browser fetches without asking.
function keep() {
  clearTimeout(timer);
  history.replaceState({ checked, typed: typed() }, "", location.href);
}

function fill(values) {
  for (const control of controls()) control.value = values[control.id] ?? control.value;
}

async function checkAgain() {
  const body = new FormData();
  for (const [name, value] of Object.entries(checked)) body.append(name, value);
  const response = await fetch(byId("listing").action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("listing")) return;
  const meanwhile = typed();
  document.querySelector("main").replaceWith(page.querySelector("main"));
  fill(meanwhile);
}

async function start() {
  const kept = history.state ?? recall(HANDED_ON, "sessionStorage");
  remember(HANDED_ON, null, "sessionStorage");
  if (kept && !checked) {
    checked = kept.checked;
    fill(kept.typed);
    if (checked) await checkAgain().catch(() => {}); // With no connection, the text is still there.
    fill({ ...kept.typed, text: byId("text").value });
    if (byId("deck-data")) import("./highlight.js");
  }
  keep();
  import("./line-numbers.js");
}

document.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(keep, TYPING_MS);
});
for (const type of ["change", "submit"]) document.addEventListener(type, keep);
addEventListener("hashchange", keep);
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => remember(HANDED_ON, { checked, typed: typed() }, "sessionStorage"));
}
start();
