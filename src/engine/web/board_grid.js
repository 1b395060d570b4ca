// A board as a screen reader meets it: an unseen grid over the canvas. Written by `thumbgen pack`: edits are lost.

import { numbersOf } from "./board_layout.js";
import { CROSSED, EMPTY, isInk } from "./rules.js";

/** @typedef {import("./board_layout.js").Rect} Rect */

/** What is read out. A word in braces is filled in. */
export const LABELS = {
  nonogram: "Nonogram, {width} by {height}",
  sudoku: "Sudoku, {width} by {height}",
  cell: "Row {row}, column {column}",
  empty: "empty",
  filled: "filled",
  crossed: "crossed",
  ink: "colour {ink}",
  given: "given",
  marks: "marks {marks}",
  region: "region {region}",
  conflict: "conflict",
  mistake: "mistake",
  hint: "hint",
  done: "done",
};

export class Grid {
  #element;
  #canvas;
  /** What the elements were made for. They stay while it holds, so that a screen reader keeps its place. */
  #shape = "";
  /** @type {{ element: HTMLElement, x: number, y: number, style?: string }[]} */
  #cells = [];

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} canvas It lies below the cells.
   */
  constructor(element, canvas) {
    this.#element = setAttributes(element, { role: "grid" });
    this.#canvas = setAttributes(canvas, { "aria-hidden": true });
    this.clear();
  }

  clear() {
    this.#shape = "";
    this.#cells = [];
    this.#element.replaceChildren(this.#canvas);
  }

  /**
   * The cell that an element of the grid stands for.
   * @param {EventTarget | null} target
   */
  placeOf(target) {
    const found = this.#cells.find(({ element, x, y }) => element === target && x >= 0 && y >= 0);
    return found && { x: found.x, y: found.y };
  }

  /**
   * @param {import("./board_layout.js").Layout} layout
   * @param {import("./board_painter.js").Moment} moment
   * @param {import("./game.js").Place | undefined} selected
   * @param {typeof LABELS} labels
   */
  update(layout, moment, selected, labels) {
    const { game, visible } = layout;
    const ratio = globalThis.devicePixelRatio;
    // A nonogram's clues are a row and a column with the index -1.
    const first = game.level.kind === "sudoku" ? 0 : -1;
    const shape = JSON.stringify([first, visible]);
    if (shape !== this.#shape) this.#build(visible, first);
    this.#shape = shape;
    const [label, active] = [say(labels[game.level.kind], game), selected && `cell-${selected.x}-${selected.y}`];
    const counts = { "aria-rowcount": game.height - first, "aria-colcount": game.width - first };
    setAttributes(this.#element, { "aria-label": label, ...counts, "aria-activedescendant": active ?? "" });
    for (const cell of this.#cells) {
      const { element, x, y } = cell;
      const isCell = x >= 0 && y >= 0;
      const text = isCell ? describeCell(layout, moment, x, y, labels) : describeClue(layout, x, y, labels);
      const box = boxOf(layout, x, y);
      const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((it) => it / ratio);
      const style = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      setAttributes(element, { "aria-label": text, "aria-selected": element.id === active });
      // A page's security policy may forbid the attribute, but not this.
      if (style !== cell.style) element.style.cssText = cell.style = style;
    }
  }

  /**
   * @param {Rect} visible
   * @param {number} first
   */
  #build(visible, first) {
    const indexes = (/** @type {number} */ from, /** @type {number} */ length) =>
      [...(first ? [first] : []), ...Array.from({ length }, (_, at) => from + at)];
    const make = (/** @type {object} */ all) => setAttributes(globalThis.document.createElement("div"), all);
    this.clear();
    for (const y of indexes(visible.y, visible.height)) {
      const row = this.#element.appendChild(make({ role: "row", "aria-rowindex": y - first + 1 }));
      for (const x of indexes(visible.x, visible.width)) {
        const role = y < 0 ? "columnheader" : x < 0 ? "rowheader" : "gridcell";
        const element = row.appendChild(make({ role, id: `cell-${x}-${y}`, "aria-colindex": x - first + 1 }));
        this.#cells.push({ element, x, y });
      }
    }
  }
}

/**
 * @param {import("./board_layout.js").Layout} layout
 * @param {import("./board_painter.js").Moment} moment
 * @param {number} x
 * @param {number} y
 * @param {typeof LABELS} labels
 */
function describeCell({ game, hasChips }, { conflicts, mistakes, hint }, x, y, labels) {
  const cell = y * game.width + x;
  const value = game.cells[cell];
  const marks = [];
  for (let bit = 0; game.marks[cell] >> bit; bit++) if ((game.marks[cell] >> bit) & 1) marks.push(bit + 1);
  let state = value === EMPTY ? labels.empty : String(value);
  if (game.level.kind === "nonogram" && value === CROSSED) state = labels.crossed;
  else if (game.level.kind === "nonogram" && isInk(value)) state = hasChips ? inkName(value, labels) : labels.filled;
  const remarks = [
    game.start[cell] && labels.given,
    marks.length && say(labels.marks, { marks: marks.join(" ") }),
    game.level.variant === "jigsaw" && say(labels.region, { region: game.regions[cell] + 1 }),
    conflicts.includes(cell) && labels.conflict,
    mistakes.includes(cell) && labels.mistake,
    hint?.x === x && hint.y === y && labels.hint,
  ];
  return [say(labels.cell, { row: y + 1, column: x + 1 }), state, ...remarks.filter(Boolean)].join(", ");
}

/**
 * @param {import("./board_layout.js").Layout} layout
 * @param {number} x
 * @param {number} y
 * @param {typeof LABELS} labels
 */
function describeClue({ game, hasChips }, x, y, labels) {
  if (x < 0 && y < 0) return "";
  const [clue, done] = x < 0 ? [game.rowClues[y], game.rowDone(y)] : [game.columnClues[x], game.columnDone(x)];
  const describe = (/** @type {number} */ number, /** @type {number} */ at) =>
    [String(number), hasChips && number && inkName(clue[at].state, labels), done[at] && labels.done].filter(Boolean);
  return numbersOf(clue).map((number, at) => describe(number, at).join(" ")).join(", ");
}

/**
 * The part of a cell or a clue that is in view.
 * @param {import("./board_layout.js").Layout} layout
 * @param {number} x
 * @param {number} y
 * @returns {Rect}
 */
function boxOf(layout, x, y) {
  const [{ content, view }, area] = [layout, layout.area({ x, y })];
  const [left, top] = [x < 0 ? content.x : Math.max(area.x, view.x), y < 0 ? content.y : Math.max(area.y, view.y)];
  const right = x < 0 ? view.x : Math.min(area.x + area.width, view.x + view.width);
  const bottom = y < 0 ? view.y : Math.min(area.y + area.height, view.y + view.height);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * @param {number} state
 * @param {typeof LABELS} labels
 */
function inkName(state, labels) {
  return say(labels.ink, { ink: Math.max(1, state - 1) });
}

/**
 * @param {string} label
 * @param {object} words
 */
function say(label, words) {
  return label.replace(/\{(\w+)\}/g, (_, word) => String(Reflect.get(words, word)));
}

/**
 * Only those that differ are set, since a screen reader may read each change out.
 * @param {HTMLElement} element
 * @param {object} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}
