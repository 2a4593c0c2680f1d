// "Make my deck": it waits for the list, asks about what would be missing, and sends that very list.
import { byId, element } from "../elements.js";
import { tr, trn } from "../i18n.js";
import { announce } from "../unsent-drafts.js";
import { agreeing, isAnotherDeck, nameOf, sourcesOf } from "./draft/draft.js";
import { isSame } from "./draft/merge.js";
import { doubtsOf, forMaking, requestOf } from "./draft/request.js";
import { isUndecided } from "./draft/word-lists.js";
import { focusFault, inFull, showFaults } from "./field-errors.js";
import { focusQuestion } from "./lists.js";
import { opened, showDeck } from "./open-draft.js";
import { isUpToDate, latest, ownTiles, refreshPreview } from "./preview.js";
import { call } from "./server.js";
import { allSettled, changed, deck, form, isBusy, onChange, options, session } from "./studio.js";
import { hasFailed } from "./thumbnails.js";

const MOST_NAMED = 8;
const [button, refusal, dialog] = ["make", "refusal", "doubts"].map(byId);
const label = button.textContent;
let [isMaking, refusedDraft] = [];

function refuse(message) {
  refusedDraft = session.draft;
  Object.assign(refusal, { hidden: false, textContent: message });
}

function inWords(doubts) {
  const named = (some) => [...some.slice(0, MOST_NAMED), ...(some.length > MOST_NAMED ? ["…"] : [])].join(", ");
  const failed = doubts.filter(({ item, list }) => list || (item && hasFailed(item))).map(({ item, list }) => item?.file ?? list.name ?? list.text.slice(0, 30));
  const spare = doubts.filter(({ item }) => item && !hasFailed(item)).map(({ item }) => nameOf(item));
  const small = doubts.find(({ cards }) => cards);
  return [
    failed.length && trn("{count} file could not be used: {names}", "{count} files could not be used: {names}", failed.length, { names: named(failed) }),
    spare.length && trn("This size has no room for {count} symbol: {names}", "This size has no room for {count} symbols: {names}", spare.length, { names: named(spare) }),
    ...doubts.filter(({ skipped }) => skipped).slice(0, MOST_NAMED).map(({ skipped }) => tr("This is left out: {reason}", { reason: skipped })),
    small && trn("It has only {count} card.", "It has only {count} cards.", small.cards),
  ].filter(Boolean);
}

async function isAgreedTo(doubts) {
  dialog.querySelector("ul").replaceChildren(...inWords(doubts).map((said) => element("li", {}, said)));
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resume) => dialog.addEventListener("close", resume, { once: true }));
  if (dialog.returnValue !== "yes") byId("list").scrollIntoView();
  return dialog.returnValue === "yes";
}

// Gives the request, unless the person has something to see to first.
async function prepare() {
  await opened;
  do {
    await allSettled();
    await refreshPreview();
  } while (!latest.answer.isPassing && (isBusy() || !isUpToDate()));
  const { draft } = session;
  if (draft.lists.some(isUndecided)) return focusQuestion(draft.lists.find(isUndecided));
  if (latest.answer.errors.length) throw latest.answer;
  const doubts = doubtsOf(draft, latest.list, latest.tray, ownTiles().filter(hasFailed), options());
  const request = forMaking(requestOf(draft, latest.tiles, form), latest.answer);
  if (doubts.length && !(await isAgreedTo(doubts))) return null;
  const shown = agreeing(doubts.map(({ id }) => id))(draft);
  session.amend(agreeing(shown.agreed));
  await session.save();
  if (!isSame(session.draft, shown)) throw { status: 409 };
  return { ...request, is_another: isAnotherDeck(shown), revision: session.revision, made_with: sourcesOf(shown) };
}

async function make() {
  const request = await prepare();
  if (!request) return;
  const made = await call(`drafts/${deck}/make`, request);
  announce(deck);
  showDeck(made.deck); // for "Back"
  location.assign(made.page);
  await new Promise((resume) => setTimeout(resume, 3000)); // A second tap must not make it again.
}

byId("studio").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isMaking) return;
  isMaking = refusal.hidden = true;
  if (isBusy()) button.textContent = tr("Waiting for your files…");
  try {
    await make();
  } catch (error) {
    if (error.status === 409) {
      await session.refresh().catch(() => {});
      changed();
      refuse(tr("This deck was changed in another tab or on another device. Look it over, then make it."));
    } else if (error.errors) {
      if (error.status) showFaults(error.errors);
      refuse(inFull(error.errors[0]));
      focusFault();
    } else throw error;
  } finally {
    [isMaking, button.textContent] = [false, label];
  }
});

addEventListener("pageshow", () => ([isMaking, button.textContent] = [false, label]));
addEventListener("online", () => (refusal.hidden = true));
onChange((draft) => {
  if (draft !== refusedDraft) refusal.hidden = true;
  if (session.done.length) byId("not-made")?.remove();
});
