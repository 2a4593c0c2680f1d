// Two drafts that were changed from one, joined: for two tabs, two devices, and for "Undo".
// Where both have changed one thing, `mine` holds. What either has removed stays removed.

export const isSame = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const keyOf = (each) => each.id ?? each;

export function merge(base, mine, theirs) {
  if (mine === base) return theirs;
  if (theirs === base) return mine;
  return mergeKeys(base, mine, theirs, (...three) => {
    if (Array.isArray(three[1])) return mergeLists(...three);
    return typeof three[1] === "object" ? mergeKeys(...three, changed) : changed(...three);
  });
}

const changed = (base, mine, theirs) => (isSame(mine, base) ? theirs : mine);

function mergeKeys(base, mine, theirs, mergeValues) {
  const merged = Object.keys({ ...mine, ...theirs }).map((key) => [key, mergeValues(base[key], mine[key], theirs[key])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

function mergeLists(...three) {
  const [base, mine, theirs] = three.map((list) => new Map(list.map((each) => [keyOf(each), each])));
  const stays = (key) => !base.has(key) || (mine.has(key) && theirs.has(key));
  const orderIn = (list) => [...list.keys()].filter((key) => base.has(key) && stays(key));
  const [leading, other] = isSame(orderIn(mine), orderIn(base)) ? [theirs, mine] : [mine, theirs];
  // What only the other one has follows whatever it follows there.
  const following = new Map([[null, []]]);
  let last = null;
  for (const key of [...other.keys()].filter(stays)) {
    if (leading.has(key)) following.set((last = key), []);
    else following.get(last).push(key);
  }
  const keys = [...following.get(null), ...[...leading.keys()].filter(stays).flatMap((key) => [key, ...(following.get(key) ?? [])])];
  return keys.map((key) => (mine.has(key) && theirs.has(key) ? changed(base.get(key), mine.get(key), theirs.get(key)) : (mine.get(key) ?? theirs.get(key))));
}
