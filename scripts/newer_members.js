// eslint-plugin-compat misses static methods, such as AbortSignal.timeout, and members of objects
// whose type it cannot see, such as event.submitter. These are found in MDN's tables, for ESLint's own rules to refuse.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
// The studio has a stand-in for <dialog>.
const EVERYDAY = /^(Abort|Array$|Blob|Canvas|CSSStyleD|Document$|DOM|Element$|(|Clipboard|Drag|Focus|Input|Keyboard|Mouse|Pointer|Submit|Touch|UI|Wheel)Event$|File$|FormData|Headers|History|HTML(?!Dialog)|Map$|Node|Object|Promise|Range|Readable|Re(quest|sponse)|Set$|Storage$|String|SVG|URL)/;

const oldest = {};
for (const [name, version] of browserslist().map((browser) => browser.split(" "))) {
  const key = MDN_NAMES[name] ?? name;
  oldest[key] = Math.min(oldest[key] ?? Infinity, parseFloat(version));
}

// A partial implementation that a later version mended, as with event.submitter, does not count.
const hasIt = (version) => (entry) =>
  !(entry.partial_implementation && entry.version_removed) && !entry.prefix && !entry.flags && !entry.alternative_name && parseFloat(String(entry.version_added).replace("≤", "")) <= version && !(parseFloat(entry.version_removed) <= version);
const isEverywhere = ({ support }) => Object.entries(oldest).every(([name, version]) => [support[name]].flat().some(hasIt(version)));

const members = Object.entries({ ...api, ...javascript.builtins }).flatMap(([owner, all]) =>
  Object.entries(all).filter(([, each]) => each.__compat).map(([name, { __compat }]) => ({ owner, name: name.replace(/_static$/, ""), isOld: isEverywhere(__compat) })),
);
const oldNames = new Set(members.filter(({ isOld }) => isOld).map(({ name }) => name));
const newer = members.filter(({ isOld, name }) => !isOld && /^[a-z][a-zA-Z\d]*$/.test(name));

export const newerStatics = newer.map(({ owner, name }) => ({ object: owner, property: name }));
// Only names that nothing older goes by.
const unmistakable = newer.filter(({ owner, name }) => EVERYDAY.test(owner) && !oldNames.has(name));
const namesOf = (some) => [...new Set(some.map(({ name }) => name))];
export const newerMethods = namesOf(unmistakable);
// Our own objects have fields with plain names too, such as `at`, so those count only for events.
// Setting an aria… property does no harm where it is ignored.
export const newerProperties = namesOf(unmistakable.filter(({ owner, name }) => owner.endsWith("Event") || /^(?!aria).*[A-Z]/.test(name)));
