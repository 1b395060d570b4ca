// All that is known of one level.

import { byId, element } from "./dom.js";
import { chapterTitles, duration, nameOf, sizeOf } from "./levels.js";
import { badges, figures } from "./pictures.js";

/** @typedef {import("./levels.js").Level} Level */

const FIGURE_SIDE = 360;

/** @type {(level: Level, linkTo: (level: { id: string }) => string) => void} */
export function showDetails(level, linkTo) {
  const twin = level.duplicateOf;
  /** @type {[string, Node | string | undefined][]} */
  const facts = [
    ["Id", level.id],
    ["File", level.file],
    ["Chapter", chapterTitles.get(level.chapter ?? "")],
    ["Board", level.size && `${sizeOf(level)} ${level.kind}`],
    ["Rating", level.rating?.toFixed(1)],
    ["Effort", duration(level.effort)],
    ["Same as", twin && Object.assign(element("a", twin), { href: linkTo({ id: twin }) })],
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
