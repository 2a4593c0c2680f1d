// What is wrong with a field, and the one tap that mends it.
import { byId, element } from "../elements.js";
import { number, sentences, tr } from "../i18n.js";
import { asText } from "./draft/choices.js";
import { withOptions } from "./draft/draft.js";
import { controlOf, labelOf } from "./options.js";
import { change, form } from "./studio.js";

export function showFaults(errors) {
  for (const box of byId("studio").querySelectorAll(".fault[id$=-fault]")) {
    const name = box.id.replace(/-fault$/, "");
    const mine = errors.filter((error) => error.field.split(".")[0] === name && name !== "files");
    box.textContent = sentences(...mine.map((error) => error.message));
    if (mine.length) controlOf(name)?.setAttribute("aria-invalid", "true");
    else controlOf(name)?.removeAttribute("aria-invalid");
    if (!mine.length) continue;
    box.closest("details")?.setAttribute("open", "");
    box.closest("[data-when]")?.removeAttribute("hidden");
  }
}

// For a place that is far from the field at fault.
export function inFull({ field, message }) {
  const label = labelOf(field);
  return label ? tr("{label}: {value}", { label, value: message }) : message;
}

export function offerRemedy({ field, option, options }) {
  const label = labelOf(option);
  const value = typeof options[option] === "number" ? number(options[option], { useGrouping: false }) : options[option];
  const reset = label ? tr("Reset “{label}”", { label }) : tr("Take the changes back");
  // Translators: {value} is a number, and {label} names a field.
  const words = value === null ? reset : option === field ? tr("Use {value}", { value }) : tr("Set “{label}” to {value}", { label, value });
  const button = element("button", { type: "button", className: "button remedy" }, words);
  button.addEventListener("click", () => {
    change(words, withOptions(Object.fromEntries(Object.entries(options).map(([name, each]) => [name, asText(each ?? form.fields[name].usual)]))));
    controlOf(option)?.focus();
  });
  byId(`${field}-fault`)?.append(" ", button);
}

export function focusFault() {
  byId("studio").querySelector("[aria-invalid]:not([type=hidden])")?.focus();
}
