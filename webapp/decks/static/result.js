// The pages of a finished deck: sharing it, and sending each change once.
import { byId, copyOnClick } from "../elements.js";
import { tr } from "../i18n.js";
import { isFirstTry } from "./send-once.js";

// A phone offers its own ways to share. Over plain HTTP there is no clipboard either.
async function share(event) {
  event.preventDefault();
  const address = byId("address");
  byId("sharing").classList.add("open");
  byId("sharing").scrollIntoView({ block: "nearest" });
  try {
    if (navigator["share"] && matchMedia("(pointer: coarse)").matches) return await navigator["share"]({ title: document.title, url: address.value });
    await navigator.clipboard.writeText(address.value);
    byId("shared").textContent = tr("Link copied");
  } catch (error) {
    if (error.name !== "AbortError") address.select();
  }
}

for (const element of document.querySelectorAll("[data-scripted]")) element.hidden = false;
for (const button of document.querySelectorAll("[data-copies]")) copyOnClick(button, () => button.dataset.copies);
for (const form of document.querySelectorAll("main form[method=post]")) {
  form.addEventListener("submit", (event) => isFirstTry() || event.preventDefault());
}
byId("share")?.addEventListener("submit", share);
if (byId("undo")) byId("undo").hash = location.hash; // It stays at the card that was changed.
