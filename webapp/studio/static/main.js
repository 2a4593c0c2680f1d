// Turns the plain form into the studio. At each change, these follow the draft in this order.
import "./options.js";
import { listenForFiles } from "./add-files.js";
import "./thumbnails.js";
import "./lists.js";
import { latest, ownTiles } from "./preview.js";
import "./tray.js";
import "./tiles.js";
import "./changed-options.js";
import "./deck-sizes.js";
import "./designs.js";
import "./dialogs.js";
import "./double-taps.js";
import "./history.js";
import "./names.js";
import { opened } from "./open-draft.js";
import "./make.js";
import { byId, copyOnClick } from "../elements.js";
import { asText } from "./draft/choices.js";
import { forMaking } from "./draft/request.js";
import { root } from "./server.js";
import { form, onChange, options } from "./studio.js";
import { hasFailed } from "./thumbnails.js";

// The paper's default is this visitor's, and may not be that of whoever gets the link.
function linkOfChoices() {
  const chosen = Object.entries(forMaking(latest.request, latest.answer).options).map(([name, value]) => [name, asText(value)]);
  const differing = chosen.filter(([name, value]) => name === "paper" || (value && value !== form.fields[name]?.usual) || name in (form.suggestions[options().preset] ?? {}));
  return `${location.origin}${root}?${new URLSearchParams(differing)}`;
}

copyOnClick(byId("share"), linkOfChoices);
onChange((draft) => (byId("share").hidden = !latest.request || draft.items.some((item) => !item.symbol) || Boolean(options().back_picture)));

byId("studio").classList.add("scripted");
for (const element of document.querySelectorAll("[data-scripted]")) element.hidden = false;
for (const element of document.querySelectorAll("[data-unscripted]")) element.remove();
opened.then(() => listenForFiles(() => ownTiles().filter(hasFailed)));
