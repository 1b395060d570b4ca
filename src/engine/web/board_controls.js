// Turns fingers, the mouse and keys into the moves of one game. Written by `thumbgen pack`: edits are lost.

import { clamp, placesIn, spanOf } from "./board_layout.js";
import { CROSSED, EMPTY } from "./rules.js";

/**
 * @typedef {import("./game.js").Place} Place
 * @typedef {import("./board_layout.js").Layout} Layout
 * @typedef {{ places: Place[], value: number, isMark: boolean }} Move The `detail` of a "move" event.
 * @typedef {{ brush: number, isNoting: boolean }} Tools
 * @typedef {(type: "move" | "select" | "view", detail?: Move | Place) => void} Report
 */

/** @type {Record<string, Place | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const PAINT_KEYS = [" ", "Enter", "x", "X"];
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** Points are in the layout's pixels. */
export class Controls {
  /** @type {Place | undefined} */
  selected;
  /** A drag that paints, from a cell to the selected one. @type {{ from: Place, value: number } | undefined} */
  stroke;
  /** Whether the keyboard was used last. */
  isKeyed = false;

  #game;
  #tools;
  #report;
  /** @type {Map<number, Place>} */
  #pointers = new Map();
  /**
   * The spot that a pan or a pinch holds, with the size of cells and the fingers' distance at its start.
   * @type {{ spot: Place, cell: number, reach: number } | undefined}
   */
  #grip;

  /**
   * @param {import("./game.js").Game} game
   * @param {Tools} tools
   * @param {Report} report
   */
  constructor(game, tools, report) {
    this.#game = game;
    this.#tools = tools;
    this.#report = report;
  }

  get isTouched() {
    return this.#pointers.size > 0;
  }

  /** The cells that the stroke changes: those in the same state as the first one that is no given. */
  get painted() {
    const { stroke, selected } = this;
    if (!stroke || !selected) return [];
    const places = placesIn(spanOf(stroke.from, selected)).filter(({ x, y }) => !this.#game.isGiven(x, y));
    if (selected.x < stroke.from.x || selected.y < stroke.from.y) places.reverse();
    return places.filter((place) => this.#valueAt(place) === this.#valueAt(places[0]));
  }

  /**
   * @param {number} value
   * @param {boolean} isNoting
   */
  enter(value, isNoting) {
    if (!this.selected) return false;
    const { x, y } = this.selected;
    const isMark = isNoting && value > 0 && this.#isSudoku;
    const isMade = isMark ? this.#game.toggleMark(x, y, value) : this.#game.set(x, y, value);
    if (isMade) this.#report("move", { places: [{ x, y }], value, isMark });
    return isMade;
  }

  /** Ends every gesture, and paints nothing. */
  cancel() {
    this.#pointers.clear();
    this.stroke = this.#grip = undefined;
    this.#report("view");
  }

  /**
   * @param {Layout} layout
   * @param {PointerEvent} event
   * @param {Place} point
   */
  press(layout, { pointerId, isPrimary, button }, point) {
    // No other finger is down, even if the board was never told that it was lifted.
    if (isPrimary) this.cancel();
    this.#pointers.set(pointerId, point);
    this.isKeyed = false;
    this.stroke = undefined;
    if (this.#pointers.size > 1 || button === MIDDLE_BUTTON || !layout.isOnCells(point)) return this.#hold(layout);
    this.#select(layout.placeAt(point));
    this.#begin(button === RIGHT_BUTTON ? CROSSED : this.#tools.brush);
  }

  /**
   * @param {Layout} layout
   * @param {PointerEvent} event
   * @param {Place} point
   */
  move(layout, { pointerId }, point) {
    if (!this.#pointers.has(pointerId)) return this.#hover(layout, point);
    this.#pointers.set(pointerId, point);
    if (this.#grip) {
      const { middle, reach } = this.#spread();
      layout.zoom(this.#grip.cell * (this.#grip.reach ? reach / this.#grip.reach : 1), this.#grip.spot, middle);
      this.#report("view");
    } else if (this.stroke) {
      this.#select(this.#inLine(layout.placeAt(point)));
    }
  }

  /**
   * @param {Layout} layout
   * @param {PointerEvent} event
   */
  release(layout, { pointerId, type }) {
    if (!this.#pointers.delete(pointerId)) return;
    if (type !== "pointerup") this.stroke = undefined;
    this.#grip = undefined;
    // The finger that is left of a pinch goes on panning.
    if (this.isTouched) this.#hold(layout);
    this.#commit();
  }

  /**
   * A pinch on a touchpad comes as a wheel with Ctrl. Any other wheel is the page's, unless the board scrolls.
   * @param {Layout} layout
   * @param {WheelEvent} event
   * @param {Place} point
   */
  wheel(layout, event, point) {
    if (!event.ctrlKey && !layout.scrolls) return;
    event.preventDefault();
    const unit = event.deltaMode === 0 ? 1 : 16;
    if (event.ctrlKey) {
      layout.zoom(layout.cell * Math.exp(-clamp(event.deltaY * unit, -20, 20) / 100), layout.spotAt(point), point);
    } else {
      const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * unit * globalThis.devicePixelRatio);
      layout.zoom(layout.cell, layout.spotAt(point), { x: point.x - across, y: point.y - down });
    }
    this.#report("view");
  }

  /**
   * @param {Layout} layout
   * @param {KeyboardEvent} event
   */
  keyDown(layout, event) {
    const { key, code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = this.selected ?? { x: 0, y: 0 };
    // With Shift, and on some keyboards without it, a digit's key gives another character.
    const symbol = /^Digit\d$/.test(code) ? code[5] : key;
    const [arrow, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
    if (arrow) {
      const x = clamp(at.x + arrow.x, 0, this.#game.width - 1);
      this.steer(layout, this.#inLine({ x, y: clamp(at.y + arrow.y, 0, this.#game.height - 1) }));
    } else if (this.#isSudoku && /^[0-9a-g]$/i.test(symbol)) {
      this.enter(parseInt(symbol, 17), this.#tools.isNoting !== event.shiftKey);
    } else if (key === "Backspace" || key === "Delete") {
      this.enter(EMPTY, false);
    } else if (zoom) {
      layout.zoom(layout.cell * zoom, at, layout.area(at));
      this.#report("view");
    } else if (!this.#isSudoku && PAINT_KEYS.includes(key)) {
      this.steer(layout, at);
      if (!event.repeat) this.#begin(key.toLowerCase() === "x" ? CROSSED : this.#tools.brush);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  keyUp({ key }) {
    if (PAINT_KEYS.includes(key)) this.#commit();
  }

  /**
   * What a screen reader's click on a cell does.
   * @param {Layout} layout
   * @param {Place} place
   */
  activate(layout, place) {
    this.steer(layout, place);
    this.#begin(this.#tools.brush);
    this.#commit();
  }

  /**
   * Selects a cell as the keyboard does.
   * @param {Layout} layout
   * @param {Place} place
   */
  steer(layout, place) {
    this.isKeyed = true;
    layout.show(place);
    this.#select(place);
    this.#report("view");
  }

  /**
   * @param {Layout} layout
   * @param {Place} point
   */
  #hover(layout, point) {
    if (this.#isSudoku || this.stroke || !layout.isOnCells(point)) return;
    this.isKeyed = false;
    this.#select(layout.placeAt(point));
  }

  /** @param {Layout} layout */
  #hold(layout) {
    const { middle, reach } = this.#spread();
    this.#grip = { spot: layout.spotAt(middle), cell: layout.cell, reach };
    this.#report("view");
  }

  /** The middle of the first two fingers, and how far apart they are. */
  #spread() {
    const [first, second = first] = this.#pointers.values();
    const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
    return { middle, reach: Math.hypot(first.x - second.x, first.y - second.y) };
  }

  /** @param {Place} place */
  #select(place) {
    if (place.x === this.selected?.x && place.y === this.selected.y) return;
    this.selected = place;
    this.#report("select", { ...place });
  }

  /**
   * The cell in the stroke's row or column that is nearest to this one.
   * @param {Place} place
   */
  #inLine({ x, y }) {
    const from = this.stroke?.from ?? { x, y };
    return Math.abs(x - from.x) >= Math.abs(y - from.y) ? { x, y: from.y } : { x: from.x, y };
  }

  /**
   * Starts a stroke at the selected cell. If that has the state already, the stroke erases.
   * @param {number} state
   */
  #begin(state) {
    const from = this.selected;
    if (this.#isSudoku || !from || !(state in this.#game.palette)) return;
    const isErasing = this.#valueAt(from) === state && !this.#game.isGiven(from.x, from.y);
    this.stroke = { from, value: isErasing ? EMPTY : state };
    this.#report("view");
  }

  #commit() {
    const { stroke, painted: places } = this;
    this.stroke = undefined;
    this.#report("view");
    if (!stroke || !this.#game.stroke(places, stroke.value)) return;
    this.#report("move", { places, value: stroke.value, isMark: false });
  }

  /** @param {Place} place */
  #valueAt({ x, y }) {
    return this.#game.cells[y * this.#game.width + x];
  }

  get #isSudoku() {
    return this.#game.level.kind === "sudoku";
  }
}
