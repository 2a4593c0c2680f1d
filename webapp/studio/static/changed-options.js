// No choice stays in force unseen: those that are folded away are listed where they can be seen.
import { byId, element } from "../elements.js";
import { tr } from "../i18n.js";
import { resetting } from "./draft/choices.js";
import { withOptions } from "./draft/draft.js";
import { controls, isChanged, labelOf, optionOf } from "./options.js";
import { change, form, onChange, options } from "./studio.js";

const [fold, list] = ["more-options", "changed-options"].map(byId);

function chip(words, action) {
  const button = element("button", { type: "button", ariaLabel: tr("Reset {choice}", { choice: words }) }, "×");
  button.addEventListener("click", () => {
    change(button.ariaLabel, action);
    fold.querySelector("summary").focus();
  });
  return element("li", {}, element("span", {}, words), button);
}

function chipFor(control) {
  const label = labelOf(optionOf(control));
  const value = control.type === "checkbox" ? "" : (control.selectedOptions?.[0]?.text ?? control.value);
  return chip(value ? tr("{label}: {value}", { label, value }) : label, resetting(optionOf(control), form));
}

function movedCards() {
  try {
    return Object.entries(JSON.parse(options().moves)).filter(([, moves]) => moves.length).map(([number]) => number);
  } catch {
    return [];
  }
}

// An empty list takes a card back even where a saved deck holds its moves.
function chipsOfMoves() {
  const numbers = movedCards();
  const moves = JSON.stringify(Object.fromEntries(numbers.map((number) => [number, []])));
  return numbers.length ? [chip(tr("Cards arranged by hand: {numbers}", { numbers: numbers.join(", ") }), withOptions({ moves }))] : [];
}

function draw() {
  const folded = fold.open ? [] : controls.filter((control) => fold.contains(control) && isChanged(optionOf(control)));
  const chips = [...folded.map(chipFor), ...chipsOfMoves()];
  if (chips.map((each) => each.textContent).join("") !== list.textContent) list.replaceChildren(...chips);
}

fold.addEventListener("toggle", draw);
onChange(draw);
byId("drop-card-list").addEventListener("click", ({ target }) => change(target.textContent, withOptions({ card_list: "", only_cards: "", redo: "", moves: "" })));
