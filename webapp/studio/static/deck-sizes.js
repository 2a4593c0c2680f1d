// The few decks that the person's symbols can make, each one tap away.
import { byId, element } from "../elements.js";
import { asText } from "./draft/choices.js";
import { agreeing, inTurn, withOptions } from "./draft/draft.js";
import { doubtAbout } from "./draft/request.js";
import { latest } from "./preview.js";
import { change, onChange } from "./studio.js";

const list = byId("sizes");
const offered = () => (latest.tray?.sizes.length > 1 ? latest.tray.sizes : []);

onChange(() => {
  // Buttons are kept and filled again, so that one keeps the keyboard's focus.
  while (list.children.length > offered().length) list.lastElementChild.remove();
  while (list.children.length < offered().length) list.append(element("button", { type: "button", className: "button" }));
  offered().forEach(({ label, is_chosen: isChosen }, index) => {
    if (list.children[index].textContent !== label) list.children[index].textContent = label;
    list.children[index].setAttribute("aria-pressed", isChosen);
  });
});

list.addEventListener("click", ({ target }) => {
  const size = offered()[[...list.children].indexOf(target)];
  if (!size) return;
  const options = Object.entries({ ...size.options, redo: "", only_cards: "" }).map(([name, value]) => [name, asText(value)]);
  // Its label says how many are left out, so this is a yes. They are the last ones.
  const counted = latest.tiles.filter(({ id }) => !latest.list.fates.get(id)?.isDuplicate);
  const spare = counted.slice(counted.length - size.left_out).map(doubtAbout);
  change(size.label, inTurn(!size.is_chosen && withOptions(Object.fromEntries(options)), agreeing(spare)));
});
