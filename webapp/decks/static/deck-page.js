// A deck's pages, from its progress to its deletion, and what they mean for the studio's drafts.
import { allDrafts, dropDraft, readDraft, writeDraft } from "../drafts.js";
import { byId } from "../elements.js";
import { tr } from "../i18n.js";

// The draft learns which deck it became, so that a change to it keeps the other cards.
function noteMade({ deck, draft: id }) {
  const draft = readDraft(id);
  if (draft?.sentAs) writeDraft({ ...draft, madeAs: draft.sentAs, sentAs: "", isMade: true, before: draft.items.length ? deck : draft.before });
}

// A deleted deck's drafts go too, unless their symbols have changed since.
function forgetDrafts(erased) {
  for (const { id, before, isMade } of allDrafts()) {
    if (isMade && (erased.includes(id) || erased.includes(before))) dropDraft(id);
  }
}

function say(text) {
  if (byId("stage").textContent !== text) byId("stage").textContent = text;
}

// It loads the page again when there is something else to show.
async function followBuild(job) {
  try {
    const response = await fetch(job.dataset.status);
    const status = await response.json();
    if (response.status === 404 || ["done", "failed"].includes(status.state)) {
      // Unlike a reload, this lets the result scroll to the card that was laid out again.
      location.replace(location.pathname + location.search);
      return;
    }
    job.querySelector("progress").value = status.progress;
    const stage = JSON.parse(job.dataset.stages)[status.stage ?? ""];
    say(status.notice ?? (status.place > 1 ? tr("Your deck is number {place} in the queue.", { place: status.place }) : stage));
    setTimeout(followBuild, 250, job);
  } catch {
    say(tr("The connection is lost. Trying again…"));
    setTimeout(followBuild, 2000, job);
  }
}

if (byId("job")) followBuild(byId("job"));
for (const { dataset } of document.querySelectorAll("[data-draft]")) noteMade(dataset);
for (const { dataset } of document.querySelectorAll("[data-erased]")) {
  forgetDrafts(dataset.erased.split(" ").filter(Boolean));
  history.replaceState(null, "", dataset.address); // A reload then sends no form, and names no deck.
}
