// A deck's pages, from its progress to its result.
import "../dates.js";
import { byId } from "../elements.js";
import { tr } from "../i18n.js";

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
