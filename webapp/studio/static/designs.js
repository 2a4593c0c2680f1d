// Choosing a design from its samples, with the deck's own back and box beside them.
import { byId } from "../elements.js";
import { get, optionsToSend, setOptions } from "./options.js";
import { call } from "./server.js";
import { changed, changes, describe, isPicture, state, usable } from "./state.js";

const PAUSE_MS = 250;
const look = byId("look");
const samples = [...byId("designs").querySelectorAll("button")];
const picker = byId("back_color-picker");
let [isColourPicked, isInSight, pause, running, lastAsked] = [];

function schedule() {
  clearTimeout(pause);
  if (isInSight) pause = setTimeout(refresh, PAUSE_MS);
}

async function refresh() {
  const items = state.items.filter((item) => usable(item) && (!isPicture(item) || item.image));
  const { uploads, ...described } = describe(items);
  if (state.back && get("back_picture") === state.back) uploads.push(state.back);
  const asked = { uploads, before: state.before, options: { ...optionsToSend(), ...described } };
  if (running || items.some((item) => item.ticket) || JSON.stringify(asked) === lastAsked) return;
  [running, lastAsked, look.ariaBusy] = [true, JSON.stringify(asked), "true"];
  // What is wrong with the options is told by the preview of the cards.
  const pictures = await call("look", asked).catch((error) => {
    if (error.isPassing) lastAsked = null;
  });
  look.classList.toggle("stale", !pictures);
  if (pictures) for (const image of look.querySelectorAll("img")) Object.assign(image, { src: pictures[image.dataset.of], hidden: false });
  [running, look.ariaBusy] = [false, "false"];
  if (lastAsked) schedule();
}

function choose(options) {
  setOptions(options);
  changed();
}

// A design comes with its colours, so one that came with a saved deck or a link must not stay.
const colourToDrop = () => (isColourPicked ? {} : { back_color: "" });
for (const sample of samples) sample.addEventListener("click", () => choose({ back_design: sample.value, ...colourToDrop() }));
byId("back_design").addEventListener("input", () => setOptions(colourToDrop()));
picker.addEventListener("input", () => choose({ back_color: picker.value }));
picker.parentElement.addEventListener("input", () => (isColourPicked = true));

changes.addEventListener("change", () => {
  const [design, colour] = [get("back_design"), get("back_color")];
  for (const sample of samples) sample.ariaPressed = String(sample.value === design);
  if (/^#[0-9a-f]{6}$/i.test(colour)) picker.value = colour;
  picker.parentElement.classList.toggle("unset", !colour);
  schedule();
});

new IntersectionObserver(
  (entries) => {
    isInSight = entries.pop().isIntersecting;
    schedule();
  },
  { rootMargin: "200px" },
).observe(look);
