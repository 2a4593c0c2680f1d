// One tab's work on a draft: its steps, and keeping it on the server, where other tabs change it too.
import { emptyDraft, summaryOf } from "./draft.js";
import { isSame, merge } from "./merge.js";

const MOST_STEPS = 100;
const SAVES_NAMED = 30;

export class Session {
  draft = emptyDraft();
  base = this.draft; // as the server has it
  revision = 0;
  done = []; // steps, each {label, before, after}
  undone = [];
  #hasChanges = false;
  // A save's answer may be lost. So the server's draft names the latest saves that went into it.
  #saves = [];
  #unanswered = new Map(); // by a save's name, its draft
  #turn = Promise.resolve();

  // `server` has get() and put(body), which throw an error with the HTTP `status`.
  constructor(server, onChange = () => {}) {
    Object.assign(this, { server, onChange });
  }

  // What the person does. Steps in a row with one `series`, such as keys in a field, are one step.
  change(label, action, series) {
    const [before, after, last] = [this.draft, action(this.draft), this.done[this.done.length - 1]];
    if (isSame(before, after)) return;
    if (series && last?.series === series && last.after === before) last.after = after;
    else this.done = [...this.done.slice(1 - MOST_STEPS), { label, series, before, after }];
    this.undone = [];
    this.#hasChanges = true;
    this.#set(after);
  }

  // What follows from an earlier step, such as a file that arrives. It holds for every step too.
  amend(action) {
    const amended = new Map();
    const once = (draft) => amended.get(draft) ?? amended.set(draft, action(draft)).get(draft);
    for (const step of [...this.done, ...this.undone]) Object.assign(step, { before: once(step.before), after: once(step.after) });
    this.#set(once(this.draft));
  }

  undo() {
    this.#retrace(this.done, this.undone, ({ before, after }) => merge(after, before, this.draft));
  }

  redo() {
    this.#retrace(this.undone, this.done, ({ before, after }) => merge(before, after, this.draft));
  }

  #retrace(from, to, draftAfter) {
    if (!from.length) return;
    const step = { ...from.pop(), series: undefined };
    to.push(step);
    this.#hasChanges = true;
    this.#set(draftAfter(step));
  }

  #set(draft) {
    if (draft === this.draft) return;
    this.draft = draft;
    this.onChange();
  }

  get isSaved() {
    return this.draft === this.base;
  }

  // Changes that a page did not get to send.
  recover({ base, draft }) {
    this.#hasChanges = true;
    this.#set(merge(base, draft, this.draft));
  }

  // Gives the server's answer.
  refresh(...asked) {
    return this.#inTurn(() => this.#fetch(...asked));
  }

  // Afterwards the server has this very draft, unless it has been changed again meanwhile.
  save() {
    return this.#inTurn(async () => {
      while (!this.isSaved || !this.revision) {
        const [draft, name] = [this.draft, Math.random().toString(36).slice(2)];
        const saves = [name, ...this.#saves].slice(0, SAVES_NAMED);
        this.#unanswered.set(name, draft);
        try {
          this.about = await this.server.put({ revision: this.revision, draft: { ...draft, saves }, has_changes: this.#hasChanges, ...summaryOf(draft) });
          Object.assign(this, { base: draft, revision: this.about.revision });
          this.#saves = saves;
          this.#hasChanges &&= !this.isSaved;
          this.#unanswered.clear();
          return;
        } catch (error) {
          if (error.status !== 409) throw error;
          await this.#fetch();
        }
      }
    });
  }

  async #fetch(...asked) {
    const answer = (this.about = await this.server.get(...asked));
    if (answer.draft && answer.revision !== this.revision) {
      const { saves = [], ...theirs } = { ...emptyDraft(), ...answer.draft };
      const merged = merge(this.#unanswered.get(saves.find((name) => this.#unanswered.has(name))) ?? this.base, this.draft, theirs);
      [this.base, this.#saves] = [theirs, saves];
      this.#unanswered.clear();
      this.#set(isSame(merged, theirs) ? theirs : merged);
    }
    this.revision = answer.revision;
    return answer;
  }

  #inTurn(task) {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => {});
    return result;
  }
}
