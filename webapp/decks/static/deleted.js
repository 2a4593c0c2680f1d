// A deleted deck leaves nothing in the browser, and the tabs that show it are told.
import { byId } from "../elements.js";
import { announce, forgetUnsent } from "../unsent-drafts.js";

const { erased, address } = byId("deleted").dataset;
if (erased) {
  forgetUnsent(erased);
  announce(erased);
}
history.replaceState(null, "", address); // A reload then sends no form, and names no deck.
