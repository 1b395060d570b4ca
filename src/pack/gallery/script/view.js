// What the reader has chosen to see. It lives in the address, so that links, reloading and Back all keep it.

import { FLAGS, GRADES, chapterTitles, levels, nameOf, rankOf, sizeOf } from "./levels.js";

/**
 * @typedef {import("./levels.js").Level} Level
 * @typedef {Record<string, string>} View A value for each control by its id, and the id of the open `level`.
 * @typedef {(a: Level, b: Level) => number} Order
 * @typedef {{ of: (level: Level) => string[], choices: () => string[], label?: (choice: string) => string }} Filter
 */

const { compare } = new Intl.Collator(undefined, { numeric: true });
const [NO_GRADE, ANY_FLAG] = ["No grade", "any problem"];

/** @type {(level: Level) => number} */
const areaOf = ({ size }) => (size ? size[0] * size[1] : Number.MAX_SAFE_INTEGER);
/** @type {(level: Level) => number} */
const effortOf = ({ effort }) => effort ?? Number.MAX_SAFE_INTEGER;

/** @type {Map<string, Order>} */
const ORDERS = new Map([
  ["title", (a, b) => compare(nameOf(a), nameOf(b))],
  ["size", (a, b) => areaOf(a) - areaOf(b) || (a.size?.[0] ?? 0) - (b.size?.[0] ?? 0)],
  ["difficulty", (a, b) => rankOf(a) - rankOf(b) || (a.rating ?? 0) - (b.rating ?? 0) || effortOf(a) - effortOf(b)],
  ["effort", (a, b) => effortOf(a) - effortOf(b)],
]);

/** By the id of its menu. @type {Record<string, Filter>} */
export const FILTERS = {
  chapter: {
    of: (level) => [level.chapter ?? ""],
    choices: () => [...chapterTitles.keys()],
    label: (id) => chapterTitles.get(id) ?? id,
  },
  kind: { of: (level) => [level.kind ?? ""], choices: () => levels.map((level) => level.kind ?? "") },
  size: { of: (level) => [sizeOf(level)], choices: () => levels.toSorted(ORDERS.get("size")).map(sizeOf) },
  difficulty: { of: (level) => [level.grade ?? NO_GRADE], choices: () => [...GRADES, NO_GRADE] },
  problem: { of: ({ flags }) => (flags ? [ANY_FLAG, ...flags] : []), choices: () => [ANY_FLAG, ...FLAGS] },
};

export const CONTROLS = ["query", ...Object.keys(FILTERS), "order"];

/** Search ignores case and accents, and takes `x` for `×`. @type {(text: string) => string} */
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("×", "x").toLowerCase();
/** Made at the first search. @type {string[] | undefined} */
let searchTexts;

/** @type {(view: View) => Level[]} */
export function select(view) {
  let matches = levels;
  if (view.query) {
    const tests = fold(view.query).split(/\s+/).map(testFor);
    const texts = (searchTexts ??= levels.map(searchText));
    matches = levels.filter((_, index) => tests.every((test) => test(texts[index])));
  }
  for (const [id, { of }] of Object.entries(FILTERS)) {
    if (view[id]) matches = matches.filter((level) => of(level).includes(view[id]));
  }
  return matches.toSorted(ORDERS.get(view.order) ?? (() => 0));
}

/** @type {(level: Level) => string} */
function searchText(level) {
  const { title, id, file, kind, grade, flags = [], facts = [] } = level;
  return fold([title, id, file, sizeOf(level), kind, grade, ...flags, ...facts.map(([, value]) => value)].join(" "));
}

/** A size must match whole, or `5x10` would find `15x10`. @type {(word: string) => (text: string) => boolean} */
function testFor(word) {
  const size = /^\d+x\d+$/.test(word) && new RegExp(`(?<!\\d)${word}(?!\\d)`);
  return (text) => (size ? size.test(text) : text.includes(word));
}

/** @returns {View} */
export function viewInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([...CONTROLS, "level"].map((key) => [key, given.get(key) ?? ""]));
}

/** @type {(view: View) => string} */
export function addressOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
}
