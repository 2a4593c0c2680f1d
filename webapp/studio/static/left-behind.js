// Work that pages left in the browser, because they were closed before the server had it.
import { allUnsent, announce, newId, readStored, store, storedKeys } from "../unsent-drafts.js";
import { emptyDraft, folded } from "./draft/draft.js";
import { Session } from "./draft/session.js";
import { draftServer } from "./server.js";

const A_DAY_MS = 24 * 3600e3;

// Until format 3, a draft was kept in the browser alone, for a day.
function earlierDrafts() {
  return [...storedKeys("onematch-draft-"), ...storedKeys("onematch-studio-1")].map((key) => {
    const { items = [], options = {}, containers, savedDecks, wordPictures = [], back, isMade, at = Date.now() } = readStored(key) ?? {};
    const { words, pack, ...given } = options;
    const draft = {
      ...emptyDraft(),
      items: items.map(({ list, row, asRead, ...item }) => ({ ...item, id: newId() })),
      lists: words?.trim() ? [{ id: newId(), text: words, choice: {}, isUnread: true, isTyping: true }] : [],
      containers: containers ?? savedDecks ?? {},
      wordPictures: wordPictures.map(([word, picture]) => ({ id: folded(word), word, picture })),
      given,
      options: back && back === given.back_picture ? { back_picture: back } : {},
    };
    const isWanted = !isMade && Date.now() - at < A_DAY_MS && draft.items.length + draft.lists.length > 0;
    return { key, deck: newId(16), revision: 0, base: emptyDraft(), draft: isWanted && draft };
  });
}

async function send({ deck, revision, base, draft }) {
  const session = new Session(draftServer(deck));
  if (revision) await session.refresh();
  session.recover({ base, draft });
  await session.save();
  announce(deck);
}

// Gives whether any was sent. That of the deck `except` is left for the page that has it open.
export async function sendLeftBehind(except) {
  let isAnySent = false;
  for (const each of [...allUnsent().filter(({ deck }) => deck !== except), ...earlierDrafts()]) {
    try {
      if (each.draft) await send(each);
      isAnySent ||= Boolean(each.draft);
      store(each.key);
    } catch (error) {
      if ([403, 410].includes(error.status)) store(each.key); // The deck has been deleted.
    }
  }
  return isAnySent;
}
