// The editor's part for a cut-out: the outline, and the finished symbol, follow each mark.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { pictureOptions } from "./options.js";
import { Selector } from "./subject-selector.js";
import { call, svgAddress } from "./server.js";

const panel = byId("selecting");
const fields = panel.closest("form").elements;
const canvas = panel.querySelector("canvas");
const result = panel.querySelector("img");
const fault = panel.querySelector(".fault");
let key;
let touched;
let isPart;

const selector = new Selector(canvas, () => fields.tap.value, onMark);

export const subjectChoices = () => ({ treatment: "cutout", select: selector.select, close_up: fields.close_up.checked, ...(isPart && { of_part: true }) });
export const subjectIsTouched = () => touched;

// Asks again for as long as the marks have changed meanwhile, so only the latest is ever shown.
function following(route, show) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    const question = () => ({ key, options: { ...pictureOptions(), split: false, pictures: { this: subjectChoices() } } });
    let asked;
    let answer;
    while (key && JSON.stringify(asked) !== JSON.stringify(question())) {
      asked = question();
      answer = await call(route, asked).catch((error) => ({ error }));
    }
    running = false;
    if (key) show(answer);
  };
}

const refreshResult = following("thumbnail", ({ svg }) => {
  result.hidden = !svg;
  if (svg) result.src = svgAddress(svg);
});

const refreshOutline = following("outline", ({ rings, has_heads, error }) => {
  canvas.ariaBusy = "false";
  fault.textContent = error?.message ?? (rings.length ? "" : tr("Nothing is marked. Tap what you want to keep."));
  if (error) return;
  selector.showOutline(rings);
  fields.close_up.closest("label").hidden = !has_heads;
  refreshResult();
});

function onMark() {
  touched = true;
  refreshSubject();
}

export function refreshSubject() {
  byId("undo-mark").disabled = !selector.canUndo;
  canvas.ariaBusy = "true";
  refreshOutline();
}

// With no item, it is put away.
export function openSubject(item, image) {
  [key, touched, isPart] = [item?.key, false, Boolean(item?.whole)];
  const { select, close_up, treatment, of_part: isOfPart } = item?.choices ?? {};
  selector.show(image, isPart && !isOfPart ? undefined : select);
  fields.tap.value = "keep";
  fields.close_up.checked = close_up ?? (Boolean(item?.whole) || (treatment ?? pictureOptions().treatment) !== "cutout");
  fields.close_up.closest("label").hidden = result.hidden = true;
  fault.textContent = "";
}

byId("undo-mark").addEventListener("click", () => {
  selector.undo();
  if (!selector.canUndo) canvas.focus();
});
fields.close_up.addEventListener("change", onMark);
