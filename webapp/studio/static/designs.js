// Choosing a design from its samples, with the deck's own back and box beside them.
import { byId } from "../elements.js";
import { withOptions } from "./draft/draft.js";
import { forMaking, requestOf } from "./draft/request.js";
import { choose, labelOf } from "./options.js";
import { isUpToDate, latest } from "./preview.js";
import { call } from "./server.js";
import { change, form, onChange, options, session } from "./studio.js";

const PAUSE_MS = 250;
const look = byId("look");
const samples = [...byId("designs").querySelectorAll("button")];
const picker = byId("back_color-picker");
let [isInSight, pause, running, lastAsked] = [];

function schedule() {
  clearTimeout(pause);
  if (isInSight) pause = setTimeout(refresh, PAUSE_MS);
}

async function refresh() {
  if (running || !isUpToDate()) return;
  const asked = forMaking(requestOf(session.draft, latest.tiles, form), latest.answer);
  if (JSON.stringify(asked) === lastAsked) return;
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

for (const sample of samples) sample.addEventListener("click", () => choose("back_design", sample.value));
picker.addEventListener("input", () => change(labelOf("back_color"), withOptions({ back_color: picker.value }), "back_color"));

onChange(() => {
  const { back_design: design, back_color: colour } = options();
  for (const sample of samples) sample.setAttribute("aria-pressed", sample.value === design);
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
