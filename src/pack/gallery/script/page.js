// Ties the page together. A control changes the address, and all else follows from the address.

import { Cards } from "./cards.js";
import { showCurve } from "./curve.js";
import { showDetails, showMissing } from "./details.js";
import { byId } from "./dom.js";
import { levels, levelsById } from "./levels.js";
import { CONTROLS, FILTERS, addressOf, select, viewInAddress } from "./view.js";

/** @typedef {import("./view.js").View} View */

const dialog = /** @type {HTMLDialogElement} */ (byId("details"));
/** @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {(level: { id: string }) => string} */
const linkTo = ({ id }) => addressOf({ ...view, level: id });
const cards = new Cards(linkTo);

/** @type {View} */
let view = {};
let matches = levels;
/** Whether the last change was to the search, so that a word makes one entry in the history. */
let isTyping = false;

addChoices();
new ResizeObserver(keepCardsClearOfHeader).observe(byId("header"));
byId("filters").addEventListener("input", changeFilter);
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
dialog.addEventListener("keydown", (event) => {
  if (event.key === "ArrowLeft" && !event.altKey) step(-1);
  if (event.key === "ArrowRight" && !event.altKey) step(1);
});
dialog.addEventListener("close", () => {
  if (view.level && !dialog.open) go({ ...view, level: "" });
});
// A browser restores the controls as it sees fit, just before `pageshow`.
for (const name of ["hashchange", "popstate", "pageshow"]) {
  addEventListener(name, () => {
    isTyping = false;
    show(viewInAddress());
  });
}
show(viewInAddress());

function addChoices() {
  for (const [id, { of, choices, label }] of Object.entries(FILTERS)) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const value of levels.flatMap(of)) counts.set(value, (counts.get(value) ?? 0) + 1);
    const present = [...new Set(choices())].filter((choice) => choice && counts.has(choice));
    for (const choice of present) byId(id).append(new Option(`${label?.(choice) ?? choice} (${counts.get(choice)})`, choice));
    byId(id).hidden = present.length === 0;
  }
}

function keepCardsClearOfHeader() {
  document.documentElement.style.setProperty("--header", `${byId("header").offsetHeight}px`);
}

/** @param {Event} event */
function changeFilter(event) {
  const isSearch = event.target === byId("query");
  scrollTo(0, 0);
  go({ ...Object.fromEntries(CONTROLS.map((id) => [id, control(id).value])), level: "" }, isSearch && isTyping);
  isTyping = isSearch;
}

/** @param {number} by */
function step(by) {
  const level = matches[indexOf(view.level) + by];
  if (level) go({ ...view, level: level.id }, true);
}

/** @type {(id: string) => number} */
function indexOf(id) {
  return matches.findIndex((level) => level.id === id);
}

/** @type {(next: View, replaces?: boolean) => void} */
function go(next, replaces = false) {
  try {
    if (replaces) history.replaceState(null, "", addressOf(next));
    else history.pushState(null, "", addressOf(next));
  } catch {
    // Browsers refuse hundreds of changes in a few seconds, as from a key that is held down.
  }
  show(next);
}

/** @param {View} next */
function show(next) {
  for (const id of CONTROLS) {
    if (control(id).value !== next[id]) control(id).value = next[id];
    // A link may name a choice that this page does not have.
    if (control(id).value !== next[id]) next[id] = control(id).value = "";
  }
  const earlier = view;
  view = next;
  if (CONTROLS.some((id) => next[id] !== earlier[id])) showList();

  if (next.level) {
    const [level, index] = [levelsById.get(next.level), indexOf(next.level)];
    if (level) showDetails(level, linkTo);
    else showMissing(next.level);
    byId("position").textContent = index < 0 ? "" : `${(index + 1).toLocaleString()} of ${matches.length.toLocaleString()}`;
    // A button that is disabled would lose the focus, and the arrow keys with it.
    byId("previous").ariaDisabled = String(index <= 0);
    byId("next").ariaDisabled = String(index === matches.length - 1);
    if (!dialog.open) dialog.showModal();
  } else if (earlier.level) {
    dialog.close();
    if (indexOf(earlier.level) >= 0) cards.focus(indexOf(earlier.level));
  }
}

function showList() {
  matches = select(view);
  const total = levels.length.toLocaleString();
  byId("count").textContent = matches.length < levels.length ? `${matches.length.toLocaleString()} of ${total}` : total;
  byId("nothing").hidden = matches.length > 0;
  showCurve(matches, view.order === "", linkTo);
  cards.show(matches);
}
