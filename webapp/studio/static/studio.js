// The draft that this page shows. Every part of the page follows it by `onChange`.
import { byId } from "../elements.js";
import { newId } from "../unsent-drafts.js";
import { optionsOf } from "./draft/choices.js";
import { Session } from "./draft/session.js";
import { draftServer } from "./server.js";

export const form = JSON.parse(byId("studio").dataset.form);
export const asked = form.given.deck || new URLSearchParams(location.search).get("deck");
export const deck = /^[0-9a-f]{32}$/.test(asked) ? asked : newId(16);
export const session = new Session(draftServer(deck), changedSoon);

const [listeners, tasks] = [[], new Set()];
let [soon, known, isOpen] = [];

export const onChange = (listener) => listeners.push(listener);

export function changed() {
  clearTimeout(soon);
  soon = null;
  if (isOpen) for (const listener of listeners) listener(session.draft);
}

// Each change goes through the whole list, so a thousand pictures that arrive must share them.
export function changedSoon() {
  soon ??= setTimeout(changed, session.draft.items.length / 2);
}

// Until then the draft is not known, and the fields show what the server put in them.
export function begin() {
  isOpen = true;
  changed();
}

export function change(label, action, series) {
  session.change(label, action, series);
  changed();
}

export function options() {
  if (known?.draft !== session.draft) known = { draft: session.draft, options: optionsOf(session.draft, form) };
  return known.options;
}

// Work that the list waits for.
export function track(promise) {
  tasks.add(promise);
  return promise.finally(() => {
    tasks.delete(promise);
    changedSoon();
  });
}

export const isBusy = () => tasks.size > 0;

// Each task may lead to another.
export async function allSettled() {
  for (changed(); tasks.size; changed()) await Promise.allSettled(tasks);
}
