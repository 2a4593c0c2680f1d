// Each picture as it will print. It is asked for whenever the draft has one that is not known yet.
import { optionsOf } from "./draft/choices.js";
import { splitting } from "./draft/arrivals.js";
import { isPicture, nameOf, replacing } from "./draft/draft.js";
import { watchModels } from "./model-download.js";
import { pictureOptions } from "./options.js";
import { passOver } from "./passed-over.js";
import { call, lanes, persistently, svgAddress } from "./server.js";
import { changed, changedSoon, form, onChange, options, session, track } from "./studio.js";

const drawing = lanes(2);
const answers = new Map(); // by question, so that "Undo" need not ask again
const latest = new Map(); // by an item's id: the last answer, which is shown until the next has come
const asking = new Map(); // by question: whether it waits for the connection
let wanted = new Map(); // by an item's id: its question

// A caption does not change the picture.
function questionFor({ key, choices: { caption, ...choices } }, reading) {
  return JSON.stringify({ key, options: { ...reading, pictures: { this: choices } } });
}

// The item with what is known of its picture: `image`, `look` and so on, or its `error`.
export function withThumbnail(item) {
  const question = wanted.get(item.id);
  return question ? { ...item, ...latest.get(item.id), isStale: !answers.has(question), isOffline: asking.get(question) } : item;
}

export const hasFailed = (item) => Boolean(item.refusal || item.error);

export function drawAgain(...items) {
  for (const item of items) answers.delete(wanted.get(item.id));
  changed();
}

async function ask(id, question) {
  const waiting = (isWaiting) => asking.set(question, isWaiting) && changedSoon();
  try {
    const drawn = await persistently(() => wanted.get(id) === question && call("thumbnail", JSON.parse(question)), waiting);
    if (drawn === null) answers.set(question, { isBlank: true });
    if (!drawn) return;
    const { svg, second_svg, word_picture_svg, ...look } = drawn;
    const [image, secondImage, savedPicture] = [svg, second_svg, word_picture_svg].map((each) => each && svgAddress(each));
    answers.set(question, { image, secondImage, savedPicture, look });
  } catch (error) {
    answers.set(question, { error: error.message, canRetry: error.status !== 422 });
  } finally {
    asking.delete(question);
  }
}

function follow(item, { isBlank, look }) {
  const isSplit = (split) => item.choices.split ?? (Boolean(split) || look.is_sheet_of_frames);
  if (isBlank) {
    passOver([nameOf(item)]);
    session.amend(replacing(item.id, () => []));
  } else if (look?.parts > 1 && isSplit(options().split)) {
    session.amend(splitting(item, look.parts, (draft) => isSplit(optionsOf(draft, form).split)));
  }
}

const lackingModels = () => session.draft.items.map(withThumbnail).filter((item) => item.look?.lacks_models && !item.isStale);

onChange((draft) => {
  const [reading, pictures] = [pictureOptions(), draft.items.filter((item) => isPicture(item) && item.key)];
  wanted = new Map(pictures.map((item) => [item.id, questionFor(item, reading)]));
  for (const item of pictures) {
    const question = wanted.get(item.id);
    if (answers.has(question)) {
      latest.set(item.id, answers.get(question));
      follow(item, answers.get(question));
    } else if (!asking.has(question)) {
      asking.set(question, false);
      track(drawing(() => ask(item.id, question)));
    }
  }
  if (session.draft !== draft) track(Promise.resolve()); // Its parts are still to come.
  if (lackingModels().length) watchModels(() => lackingModels().length, () => drawAgain(...lackingModels()));
});
