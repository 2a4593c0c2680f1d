// Pictures for words: the switch that asks for them, and the dialog that changes one.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { choiceFor, picturing, withOptions } from "./draft/draft.js";
import { librarySearch } from "./library.js";
import { ownTiles } from "./preview.js";
import { change, onChange, options, session } from "./studio.js";

const [toggle, dialog, query] = ["give-pictures", "picture-chooser", "picture-query"].map(byId);
let shown;

function choose(picture) {
  change(tr("A picture for {word}", { word: shown.word }), picturing(shown.word, picture));
  dialog.close();
}

const search = librarySearch(dialog, {
  asked: (typed) => ({ query: typed || shown.word, language: shown.language ?? "" }),
  prompt: tr("Choose one."),
  isCurrent: ({ art }) => art === shown.art,
  onChoice: ({ art }) => choose(art),
});

export function choosePicture(tile) {
  shown = tile.picture;
  dialog.querySelector("h2 bdi").textContent = shown.word;
  dialog.querySelector(".found").replaceChildren();
  query.value = "";
  byId("automatic-picture").hidden = !choiceFor(session.draft, shown.word);
  dialog.showModal();
  search();
}

toggle.addEventListener("click", () => {
  const without = (draft) => ({ ...withOptions({ illustrate: "" })(draft), wordPictures: [] });
  change(toggle.textContent, options().illustrate ? without : withOptions({ illustrate: "true" }));
});
onChange(() => {
  const hasWords = ownTiles().some((item) => item.faces || (item.look?.is_word && !item.savedPicture && !item.secondImage));
  toggle.hidden = !(hasWords || options().illustrate);
  const label = options().illustrate ? tr("Take the pictures away") : tr("Find pictures for my words");
  if (toggle.textContent !== label) toggle.textContent = label;
});
byId("no-picture").addEventListener("click", () => choose(null));
byId("automatic-picture").addEventListener("click", () => choose());
