// All that is known of one level.

import { byId, element } from "./dom.js";
import { chapterTitles, copiesById, duration, nameOf, sizeOf } from "./levels.js";
import { badges, figures } from "./pictures.js";

/** @typedef {import("./levels.js").Level} Level */

const FIGURE_SIDE = 360;

/** @type {(level: Level, linkTo: (level: { id: string }) => string) => void} */
export function showDetails(level, linkTo) {
  const link = (/** @type {string} */ id) => Object.assign(element("a", id), { href: linkTo({ id }) });
  const copies = copiesById.get(level.id)?.flatMap(({ id }) => [", ", link(id)]);
  /** @type {[string, Node | string | undefined][]} */
  const facts = [
    ["Id", level.id],
    ["File", level.file],
    ["Chapter", chapterTitles.get(level.chapter ?? "")],
    ["Board", level.size && `${sizeOf(level)} ${level.kind}`],
    ["Rating", level.rating?.toFixed(1)],
    ["Effort", duration(level.effort)],
    ["Same as", level.duplicateOf && link(level.duplicateOf)],
    ["Copies", copies && element("span", ...copies.slice(1))],
    ...(level.facts ?? []),
  ];
  const pictures = figures(level, FIGURE_SIDE).map(([caption, picture]) => {
    return element("figure", element("span.well", picture), element("figcaption", caption));
  });
  byId("name").replaceChildren(nameOf(level), ...badges(level, true));
  byId("level").replaceChildren(
    element("ul.problems", ...(level.problems ?? []).map((problem) => element("li", problem))),
    element("div.figures", ...pictures),
    element("dl", ...facts.flatMap(([name, value]) => (value ? [element("dt", name), element("dd", value)] : []))),
  );
  byId("level").scrollTop = 0;
}

/** For a link to a level that the page does not have. @param {string} id */
export function showMissing(id) {
  byId("name").replaceChildren("No such level");
  byId("level").replaceChildren(element("p", `This page has no level “${id}”. It may have been renamed or deleted.`));
}
