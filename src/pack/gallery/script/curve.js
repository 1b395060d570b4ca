// The effort of the levels in the order shown, as bars over their chapters.

import { byId, element, shape } from "./dom.js";
import { chapterTitles, duration, nameOf } from "./levels.js";

/** @typedef {import("./levels.js").Level} Level */

/** With more levels than this, a bar stands for the longest of several. */
const MOST_BARS = 240;

/** @type {(levels: Level[], hasPackOrder: boolean, linkTo: (level: Level) => string) => void} */
export function showCurve(levels, hasPackOrder, linkTo) {
  const count = Math.min(levels.length, MOST_BARS);
  const longest = Array.from({ length: count }, (_, bar) => {
    const [start, end] = [bar, bar + 1].map((edge) => Math.floor((edge * levels.length) / count));
    return levels.slice(start, end).reduce((a, b) => ((b.effort ?? 0) > (a.effort ?? 0) ? b : a));
  });
  const peak = Math.max(0, ...longest.map((level) => level.effort ?? 0));
  const total = levels.reduce((sum, level) => sum + (level.effort ?? 0), 0);
  byId("effort").hidden = levels.length < 2 || peak === 0;
  byId("total").textContent = `about ${duration(total)} in all, and ${duration(peak)} for the longest`;

  const bars = longest.map((level, index) => {
    const height = (level.effort ?? 0) / (peak || 1);
    return shape(
      "a",
      { href: linkTo(level), tabindex: -1 },
      shape("title", {}, `${nameOf(level)}: ${duration(level.effort) || "no grade"}`),
      shape("rect", { class: "column", x: index, width: 1, height: 1 }),
      shape("rect", { "data-name": level.grade ?? "", x: index + 0.1, y: 1 - height, width: 0.8, height }),
    );
  });
  byId("curve").replaceChildren(shape("svg", { viewBox: `0 0 ${count} 1`, preserveAspectRatio: "none" }, ...bars));
  byId("spans").replaceChildren(...(hasPackOrder && chapterTitles.size > 0 ? chapterSpans(levels) : []));
}

/** @type {(levels: Level[]) => HTMLElement[]} */
function chapterSpans(levels) {
  return [...Map.groupBy(levels, (level) => level.chapter ?? "")].map(([id, members]) => {
    const title = chapterTitles.get(id) ?? "No chapter";
    const span = Object.assign(element("span", title), { title });
    span.style.width = `${(100 * members.length) / levels.length}%`;
    return span;
  });
}
