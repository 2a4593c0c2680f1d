// Says which of the latest files added nothing, such as a chat's log or a picture's smaller copy.
import { byId } from "../elements.js";
import { listed, trn } from "../i18n.js";

const MOST_NAMED = 3;
let names = [];

export function passOver(more) {
  names = [...new Set([...names, ...more])];
  const files = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"].join(", ") : listed(names);
  const said = trn(
    "{count} file or page adds no new picture, so it is passed over: {files}.",
    "{count} files or pages add no new picture, so they are passed over: {files}.",
    names.length,
    { files },
  );
  Object.assign(byId("passed-over"), { hidden: !names.length, textContent: said.replace("….", "…") });
}

export function forgetPassedOver() {
  names = [];
  passOver([]);
}
