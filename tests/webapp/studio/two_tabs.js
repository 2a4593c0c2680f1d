// People who do things at random in the studio, with no page: see test_draft_logic.py.
import { arriving } from "../../../webapp/studio/static/draft/arrivals.js";
import { choosing, optionsOf } from "../../../webapp/studio/static/draft/choices.js";
import { adding, editing, emptyDraft, inTurn, isPicture, moving, nameOf, removing, withOptions } from "../../../webapp/studio/static/draft/draft.js";
import { doubtsOf, forMaking, forPreview, listOf, requestOf } from "../../../webapp/studio/static/draft/request.js";
import { Session } from "../../../webapp/studio/static/draft/session.js";
import { addingList, takingReading } from "../../../webapp/studio/static/draft/word-lists.js";

const WORDS = "anvil dog broom cloak frog easel flute gong harp igloo jug kiln lute".split(" ");
const SHAPES = ["M1 8 4 1 8 8z", "M1 1H8V3H1z", "M1 1H3V6H8V8H1z", "M1 1H8L1 8H8z"];

function chanceFrom(seed) {
  let state = seed * 7919 + 1;
  const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
  below(1);
  return { below, pick: (all) => all[below(all.length)], id: () => Array.from({ length: 32 }, () => below(16).toString(16)).join("") };
}

function client(url, token) {
  return async (path, body, method = body ? "POST" : "GET") => {
    const isForm = body instanceof FormData;
    const headers = { Cookie: `onematch_owner=${token}`, ...(!isForm && { "Content-Type": "application/json" }) };
    const response = await fetch(url + path, { method, headers, body: isForm ? body : JSON.stringify(body) });
    if (!response.ok) throw Object.assign(new Error(`${path}: ${await response.text()}`), { status: response.status });
    return response.json();
  };
}

class Tab {
  constructor(call, deck, form, chance) {
    const server = { get: () => call(`/studio/drafts/${deck}`), put: (body) => call(`/studio/drafts/${deck}`, body, "PUT") };
    Object.assign(this, { call, deck, form, chance, session: new Session(server) });
  }

  async look() {
    const { draft } = this.session;
    const [items, failed] = [draft.items.filter((item) => !item.refusal), draft.items.filter((item) => item.refusal)];
    const request = requestOf(draft, items, this.form);
    const answer = await this.call("/studio/preview", forPreview(request));
    const list = listOf(items, answer.tray);
    const printed = items.filter(({ id }) => !list.fates.get(id).isSpare && !list.fates.get(id).isDuplicate);
    const doubts = doubtsOf(draft, list, answer.tray, failed, optionsOf(draft, this.form));
    return { draft, request, answer, doubts, list, tiles: [...printed, ...list.added] };
  }

  async addWords(words) {
    const list = { id: this.chance.id(), text: words.join("\n"), choice: { header: "no" } };
    this.session.change("", addingList(list));
    this.session.amend(takingReading(list, await this.call("/studio/word-list", { options: { words: list.text, header: "no" } })));
  }

  async addFile(name, content) {
    const [id, body] = [this.chance.id(), new FormData()];
    body.append("files", new Blob([content]), name);
    this.session.change("", adding({ id, file: name, choices: {} }));
    this.session.amend(arriving(id, (await this.call("/studio/uploads", body)).items, this.form));
  }

  async act() {
    const { session, chance, form } = this;
    const shape = chance.below(SHAPES.length);
    const own = chance.pick(session.draft.items);
    const remove = async () => {
      const tile = chance.pick((await this.look()).tiles);
      if (tile) session.change("", removing(tile));
    };
    await chance.pick([
      () => this.addWords(WORDS.filter(() => !chance.below(3)).concat("zither")),
      () => this.addFile(`shape ${shape}.svg`, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="${SHAPES[shape]}" fill="red"/></svg>`),
      () => (chance.below(3) ? session.undo() : this.addFile("broken.png", "\x89PNG\0\0")),
      () => session.change("", withOptions({ fill_from: chance.pick(["", "minibeasts", "dinosaurs", "sums-to-20"]) })),
      () => session.change("", choosing("order", chance.pick(["", "", "1", "2", "3"]), form)),
      () => own && session.change("", moving(own, chance.below(5))),
      () => own && isPicture(own) && session.change("", editing(own, { ...own, choices: { name: `named ${chance.below(99)}` } })),
      remove,
      remove,
      () => session.redo(),
      () => session.save(),
      () => session.save(),
      () => session.refresh(),
    ])();
  }

  // If the other tab has saved what this one has not shown, the person looks again.
  async make() {
    await this.session.save();
    const { draft, request, answer, doubts, list, tiles } = await this.look();
    if (answer.errors.length) return null;
    const making = this.call(`/studio/drafts/${this.deck}/make`, { ...forMaking(request, answer), revision: this.session.revision });
    const { page } = await making.catch((error) => (error.status === 409 ? this.session.refresh() : Promise.reject(error)));
    if (!page) return this.make();
    const isExcused = (item) => list.fates.get(item.id)?.isDuplicate || doubts.some((doubt) => doubt.item === item);
    return {
      shown: tiles.map(nameOf),
      made: await this.call(`/api/v1${page}/deck.json?wait=true`),
      missing: draft.items.filter((item) => !tiles.includes(item) && !isExcused(item)).map(nameOf),
      cameBack: list.added.map(nameOf).filter((name) => draft.without.includes(name)),
      mayBeSmall: Boolean(optionsOf(draft, this.form).order) || doubts.some(({ cards }) => cards),
    };
  }
}

export async function makeAtRandom({ url, form, seed }) {
  const chance = chanceFrom(seed);
  const [call, deck, made] = [client(url, `browser${seed}`), chance.id(), []];
  const tabs = [0, 1].map(() => new Tab(call, deck, form, chance));
  tabs[0].session.change("", withOptions({ fill_from: "minibeasts" }));
  await tabs[0].session.save();
  await tabs[1].session.refresh();
  for (let round = 0; round < 2; round++) {
    for (let step = 0; step < 9; step++) await chance.pick(tabs).act();
    made.push(await chance.pick(tabs).make());
  }
  return made.filter(Boolean);
}

// The same steps in several orders. Gives the list that each order shows.
export async function inAnyOrder({ url, form }) {
  const lists = [];
  for (let seed = 0; seed < 4; seed++) {
    const chance = chanceFrom(seed);
    const tab = new Tab(client(url, "browser"), chance.id(), form, chance);
    const steps = [
      () => tab.addWords(["lion", "anvil"]),
      () => tab.session.change("", withOptions({ fill_from: "animals" })),
      () => tab.session.change("", choosing("order", "4", form)),
      () => tab.session.change("", choosing("preset", "travel", form)),
    ];
    while (steps.length) await steps.splice(chance.below(steps.length), 1)[0]();
    const { tiles, request, answer } = await tab.look();
    lists.push({ names: tiles.map(nameOf), request: forMaking(request, answer) });
  }
  return lists;
}

// With a server of its own, which loses calls and answers. Gives what went wrong.
export async function agreeInTheEnd(seed) {
  const [chance, stored, ever, removed] = [chanceFrom(seed), { revision: 0, draft: emptyDraft() }, [], new Set()];
  let isWeak = true;
  const lose = () => {
    if (isWeak && !chance.below(5)) throw { status: 0 };
  };
  const server = {
    get: async () => lose() ?? JSON.parse(JSON.stringify(stored)),
    async put({ revision, draft }) {
      lose();
      if (revision !== stored.revision) throw { status: 409 };
      Object.assign(stored, { revision: revision + 1, draft });
      return lose() ?? { revision: stored.revision };
    },
  };
  const tabs = [new Session(server), new Session(server)];
  for (let step = 0; step < 40; step++) {
    const [tab, id] = [chance.pick(tabs), `item ${step}`];
    const own = chance.pick(tab.draft.items);
    const takenBack = (action) => tab.change("", action) ?? tab.undo();
    await chance.pick([
      () => ever.push(id) && tab.change("", adding({ id, faces: [id] })),
      () => ever.push(id) && tab.change("", adding({ id, faces: [id] })),
      () => own && removed.add(own.id) && tab.change("", removing(own)),
      () => own && tab.change("", moving(own, chance.below(6))),
      () => own && takenBack(inTurn(removing(own), withOptions({ title: id }))),
      () => tab.save().catch(() => {}),
      () => tab.refresh().catch(() => {}),
    ])();
  }
  isWeak = false;
  for (const tab of tabs) await tab.save();
  for (const tab of tabs) await tab.refresh();
  const [one, other] = tabs.map((tab) => tab.draft.items.map(({ id }) => id));
  return { one, other, wanted: ever.filter((id) => !removed.has(id)), options: tabs[0].draft.options };
}

export const manyEnds = (count) => Promise.all(Array.from({ length: count }, (_, seed) => agreeInTheEnd(seed)));

// One tab removes a word, and takes that back after the other has seen it and added one.
export async function undoBesideAnotherTab() {
  const stored = { revision: 0, draft: emptyDraft() };
  const put = async ({ revision, draft }) => {
    if (revision !== stored.revision) throw { status: 409 };
    return Object.assign(stored, { revision: revision + 1, draft });
  };
  const [one, other] = [0, 1].map(() => new Session({ get: async () => ({ ...stored }), put }));
  const [word, seen] = [(id) => ({ id, faces: [id] }), []];
  const show = async (tab, action) => {
    action();
    await tab.save();
    for (const each of [one, other]) await each.refresh();
    seen.push([one, other].map((each) => each.draft.items.map(nameOf).join("")));
  };
  await show(one, () => one.change("", adding(word("a"), word("b"))));
  await show(other, () => other.change("", removing(word("a"))));
  await show(other, () => other.undo());
  await show(other, () => other.redo());
  await show(one, () => one.change("", adding(word("c"))));
  await show(other, () => other.undo());
  return seen;
}
