// The grid of cards. Only those near the window exist, so that its cost does not grow with the number of levels.

import { byId, element } from "./dom.js";
import { duration, nameOf, sizeOf } from "./levels.js";
import { badges, cover } from "./pictures.js";

/** @typedef {import("./levels.js").Level} Level */

/** Up to this many are all made, so that the browser's own search and printing see them. */
const FEW = 200;
const SPARE_ROWS = 3;
const COVER_SIDE = 132;

export class Cards {
  #grid = byId("cards");
  /** @type {Level[]} */
  #levels = [];
  /** The index of the level of the grid's first child. */
  #first = 0;
  #linkTo;

  /** @param {(level: Level) => string} linkTo */
  constructor(linkTo) {
    this.#linkTo = linkTo;
    addEventListener("scroll", () => this.#fill());
    addEventListener("resize", () => this.#fill());
    addEventListener("keydown", (event) => this.#move(event));
  }

  /** @param {Level[]} levels */
  show(levels) {
    this.#levels = levels;
    this.#grid.replaceChildren();
    this.#fill();
  }

  /** @param {number} index */
  focus(index) {
    const { columns, pitch, top } = this.#measure();
    if (!this.#grid.children[index - this.#first]) {
      scrollTo(0, scrollY + top + Math.floor(index / columns) * pitch - innerHeight / 2);
      this.#fill();
    }
    const card = /** @type {HTMLElement | undefined} */ (this.#grid.children[index - this.#first]);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  }

  #measure() {
    const style = getComputedStyle(this.#grid);
    const pitch = parseFloat(style.gridAutoRows) + parseFloat(style.rowGap);
    return { columns: style.gridTemplateColumns.split(" ").length, pitch, top: this.#grid.getBoundingClientRect().top };
  }

  /** Cards that stay in range are left alone, so that one of them keeps the focus. */
  #fill() {
    const [grid, count, { columns, pitch, top }] = [this.#grid, this.#levels.length, this.#measure()];
    const rows = Math.ceil(count / columns);
    const rowAt = (/** @type {number} */ y) => Math.min(Math.max(Math.floor((y - top) / pitch), 0), rows);
    const firstRow = count <= FEW ? 0 : rowAt(-SPARE_ROWS * pitch);
    const first = firstRow * columns;
    const end = count <= FEW ? count : Math.min(rowAt(innerHeight + (SPARE_ROWS + 1) * pitch) * columns, count);
    grid.style.height = `${rows * pitch}px`;
    grid.style.paddingTop = `${firstRow * pitch}px`;

    for (const [offset, card] of [...grid.children].entries()) {
      if (this.#first + offset < first || this.#first + offset >= end) card.remove();
    }
    const kept = grid.childElementCount;
    const firstKept = kept > 0 ? Math.max(first, this.#first) : first;
    grid.prepend(...this.#levels.slice(first, firstKept).map((level) => this.#card(level)));
    grid.append(...this.#levels.slice(firstKept + kept, end).map((level) => this.#card(level)));
    this.#first = first;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const offset = [...this.#grid.children].findIndex((card) => card === event.target);
    if (offset < 0) {
      // The down arrow leads from the search box to the cards.
      if (event.key !== "ArrowDown" || event.target !== byId("query")) return;
      event.preventDefault();
      return this.focus(0);
    }
    const [index, last, { columns }] = [this.#first + offset, this.#levels.length - 1, this.#measure()];
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index >= columns ? index - columns : index,
      ArrowDown: index + columns,
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.focus(Math.min(Math.max(target, 0), last));
  }

  /** @param {Level} level */
  #card(level) {
    const card = element(
      "a.card",
      element("span.well", cover(level, COVER_SIDE), element("span.badges", ...badges(level).slice(1))),
      element("span.title", nameOf(level)),
      element("span.id", level.id),
      element("span.size", [sizeOf(level), duration(level.effort)].filter(Boolean).join(" · ")),
      ...badges(level).slice(0, 1),
    );
    return Object.assign(card, { href: this.#linkTo(level), title: nameOf(level) });
  }
}
