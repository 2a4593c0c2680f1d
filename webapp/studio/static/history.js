// "Undo" and "Redo", for every change to the draft.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { changed, onChange, session } from "./studio.js";

const [undo, redo] = ["undo-step", "redo-step"].map(byId);

function retrace(button) {
  if (button === undo) session.undo();
  else session.redo();
  changed();
}

onChange(() => {
  for (const [button, steps] of [[undo, session.done], [redo, session.undone]]) {
    const [label, step] = [button.querySelector("span").textContent, steps[steps.length - 1]];
    button.title = step ? tr("{label}: {value}", { label, value: step.label }) : label;
    button.setAttribute("aria-disabled", !step);
  }
  byId("steps").hidden = !(session.done.length || session.undone.length);
});

for (const button of [undo, redo]) button.addEventListener("click", () => retrace(button));
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.closest("dialog, textarea, input:not([type=file], [type=radio], [type=checkbox])")) return;
  event.preventDefault();
  retrace(key === "z" && !event.shiftKey ? undo : redo);
});
