// Which deck this page shows, and keeping its draft on the server.
//
// The address names the deck once there is anything to keep. Without that, the page begins a new one.
import { moment } from "../dates.js";
import { byId, copyOnClick } from "../elements.js";
import { language, tr } from "../i18n.js";
import { allUnsent, announce, forgetUnsent, keepUnsent, onNews, store } from "../unsent-drafts.js";
import { isAnotherDeck, summaryOf, withOptions } from "./draft/draft.js";
import { takeEarlyEdition } from "./editions.js";
import { focusFault } from "./field-errors.js";
import { draftFromPage } from "./from-page.js";
import { sendLeftBehind } from "./left-behind.js";
import { renameSymbols } from "./library.js";
import { takeEarlyWords } from "./lists.js";
import { printerOptions, takeEarlyChoices } from "./options.js";
import { persistently, root } from "./server.js";
import { asked, begin, changed, changedSoon, deck, form, onChange, session } from "./studio.js";

const SAVE_MS = 300;
const version = form.given.before ?? "";
let [pause, isSaving, isLeaving, isNew, isCopy] = [];
let shownDeck = deck;

export function showDeck(id) {
  shownDeck = id;
  if (location.pathname + location.search !== `${root}?deck=${id}`) history.replaceState(null, "", `${root}?deck=${id}`);
  for (const link of document.querySelectorAll(".languages a")) link.search = new URLSearchParams({ back: `/?deck=${id}` });
}

function leaveFor(address) {
  isLeaving = true;
  location.replace(address);
  return new Promise(() => {});
}

function leaveIfGone(error) {
  if (![403, 410].includes(error.status)) throw error;
  forgetUnsent(deck);
  return leaveFor(`${root}?gone`);
}

// The version that the draft changes may have been rearranged on its own pages since.
function follow({ version: now, made_with: madeWith }) {
  if (!now?.is_built || now.id === session.draft.before) return;
  session.amend((draft) => ({ ...withOptions(now.options)(draft), before: now.id, madeWith: madeWith ?? draft.madeWith }));
}

async function refresh(...what) {
  const answer = await session.refresh(...what);
  isCopy = answer.version?.is_copied;
  // It was made without scripts, or its draft has become another deck.
  if (answer.version && !answer.draft && !what.length) await leaveFor(answer.version.edit);
  if (answer.version?.is_of_draft) follow(answer);
  return answer;
}

async function open() {
  // The page can then offer to continue it.
  if ((await sendLeftBehind(deck)) && !asked && !byId("words").value && !byId("files").files.length) location.reload();
  const unsent = allUnsent(deck);
  const unlessNeverSent = (error) => (error.status === 410 && unsent.some(({ revision }) => !revision) ? {} : leaveIfGone(error));
  const answer = asked ? await persistently(() => (version ? refresh(version) : refresh()), showWaiting).catch(unlessNeverSent) : {};
  unsent.forEach((each) => session.recover(each));
  if (!asked || (version && !answer.version.is_of_draft)) {
    const fresh = await draftFromPage(printerOptions());
    if (answer.draft) session.change(tr("Open this version"), () => fresh);
    else session.amend(() => fresh);
  }
  isNew = !asked;
  // A browser that goes back may fill the fields as they were long ago.
  if (!asked || version) [takeEarlyChoices, takeEarlyEdition, takeEarlyWords].forEach((take) => take());
  byId("opening")?.remove();
  byId("studio").hidden = false;
  begin();
  if (keepUnsentChanges() || session.isSaved) unsent.forEach(({ key }) => store(key));
  if (session.draft.wordedIn !== language) reword();
  focusFault();
}

async function reword() {
  const lists = (draft) => draft.lists.map((list) => ({ ...list, isUnread: true }));
  session.amend((draft) => ({ ...draft, wordedIn: language, lists: lists(draft) }));
  await renameSymbols().catch(() => {});
}

const isUntouched = () => isNew && !session.revision && !session.done.length && !session.undone.length;

// Gives whether they are safe.
function keepUnsentChanges() {
  const { revision, base, draft, isSaved } = session;
  return isLeaving || isUntouched() || keepUnsent(deck, !isSaved && { revision, base, draft }) || isSaved;
}

function showWaiting(isWaiting) {
  byId("unsaved").hidden = !isWaiting;
}

async function save() {
  keepUnsentChanges();
  if (isSaving) return;
  isSaving = true;
  try {
    await persistently(() => session.save(), showWaiting).catch(leaveIfGone);
    announce(deck);
    byId("unkept").hidden = true;
  } catch (error) {
    Object.assign(byId("unkept"), { hidden: false, textContent: error.message });
    return;
  } finally {
    isSaving = false;
    keepUnsentChanges();
  }
  changedSoon();
}

function showKeeping(draft) {
  const isWork = Boolean(session.about?.expires && (summaryOf(draft).is_begun || draft.before));
  byId("keeping").hidden = !isWork;
  if (isWork) byId("kept-until").textContent = tr("This deck is kept until {date}, and longer each time that you use it.", { date: moment(new Date(session.about.expires * 1000)) });
  const isChanging = Boolean(draft.before) && !isAnotherDeck(draft);
  byId("changing").hidden = !isChanging || isCopy;
  byId("copied").hidden = !isCopy;
  byId("studio").classList.toggle("changes-a-deck", isChanging || draft.items.some((item) => item.isSaved));
  if (session.done.length) byId("unfinished")?.remove();
}

onChange((draft) => {
  showKeeping(draft);
  if (isUntouched() || isLeaving) return;
  if (shownDeck === deck) showDeck(deck);
  if (!session.isSaved) pause ??= setTimeout(() => (pause = null) ?? save(), SAVE_MS);
});

async function catchUp() {
  await opened;
  if (!session.revision || isLeaving) return;
  await refresh().catch((error) => error.isPassing || leaveIfGone(error));
  changed();
}

onNews((id) => id === deck && catchUp());
addEventListener("pagehide", keepUnsentChanges);
document.addEventListener("visibilitychange", () => (document.hidden ? keepUnsentChanges() : catchUp()));
// A page that comes back from the browser's cache has missed what other pages did.
addEventListener("pageshow", ({ persisted }) => persisted && (shownDeck === deck ? catchUp() : location.reload()));

byId("move-deck").addEventListener("click", () => {
  byId("private-link").value = session.about.link;
  byId("moving").showModal();
});
byId("private-link").addEventListener("focus", ({ target }) => target.select());
copyOnClick(byId("copy-private-link"), () => session.about.link);

export const opened = open();
