// <thumbgen-board>, on which a game is played by mouse, touch or keyboard. Written by `thumbgen pack`: edits are lost.
//
//   import "./thumbgen/board.js";
//   Object.assign(document.querySelector("thumbgen-board"), { kit: levels.boardKit(), game: levels.game("cat") });

import { Grid, LABELS } from "./board_grid.js";
import { Layout, clamp, placesIn, spanOf } from "./board_layout.js";
import { Painter } from "./board_painter.js";
import { Pen } from "./board_pen.js";
import { drawCompleted } from "./level.js";
import { toCanvas } from "./levels.js";
import { CROSSED, EMPTY } from "./rules.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Hint} Hint
 * @typedef {import("./game.js").Place} Place
 * @typedef {import("./board_layout.js").BoardKit} BoardKit
 * @typedef {{ places: Place[], value: number, isMark: boolean }} Move The `detail` of a "move" event.
 */

const REVEAL_MILLISECONDS = 700;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STYLE = `
  :host { display: block; position: relative; aspect-ratio: 1; overflow: clip; touch-action: none; }
  :host { -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent; }
  :host([hidden]) { display: none; }
  canvas, [role="grid"], [id] { position: absolute; }
  [role="grid"] { inset: 0; outline: 0; }`;

/** A server has no elements, but may still import this module. */
const Base = globalThis.HTMLElement ?? Object;

/** It sends the events "move", "select" and "win". */
export class ThumbgenBoard extends Base {
  /** In a nonogram, the state that a tap or the left button paints. */
  brush = 1;
  /** In a sudoku, whether a digit is entered as a pencil mark. */
  isNoting = false;

  /** @type {{ game?: Game, kit?: BoardKit, hint?: Hint, selected?: Place, showsMistakes: boolean, labels: typeof LABELS }} */
  #state = { showsMistakes: false, labels: LABELS };
  #canvas = globalThis.document.createElement("canvas");
  #surface = globalThis.document.createElement("div");
  #pen = new Pen(this.#canvas, () => this.#redraw());
  #grid = new Grid(this.#surface);
  #resizes = new globalThis.ResizeObserver(() => this.#arrange());
  /** It ends all listening to the game and the screen. */
  #listening = new globalThis.AbortController();
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Painter | undefined} */
  #painter;
  #ratio = 1;
  /** @type {Map<number, Place>} */
  #pointers = new Map();
  /** A drag that paints. @type {{ from: Place, value: number } | undefined} */
  #stroke;
  /** The spot of the board that a pan or a pinch holds. @type {{ spot: Place, cell: number, reach: number } | undefined} */
  #grip;
  #isKeyed = false;
  /** When the level was won. @type {number | undefined} */
  #wonAt;
  /** @type {HTMLCanvasElement | undefined} */
  #reveal;
  #frame = 0;

  constructor() {
    super();
    const [root, sheet, surface] = [this.attachShadow({ mode: "open", delegatesFocus: true }), new globalThis.CSSStyleSheet(), this.#surface];
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas, surface);
    this.#canvas.setAttribute("aria-hidden", "true");
    surface.setAttribute("role", "grid");
    surface.tabIndex = 0;
    surface.onpointerdown = (event) => this.#press(event);
    surface.onpointermove = (event) => this.#move(event);
    surface.onpointerup = surface.onpointercancel = (event) => this.#release(event);
    surface.onkeydown = (event) => void (this.#key(event) && event.preventDefault());
    surface.onkeyup = ({ key }) => void ([" ", "Enter", "x", "X"].includes(key) && this.#commit());
    surface.onblur = () => void (this.#isKeyed && this.#commit());
    surface.onfocus = () => void (surface.matches(":focus-visible") && this.#steer(this.selected ?? { x: 0, y: 0 }));
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onclick = (event) => this.#activate(event);
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  connectedCallback() {
    this.#resizes.observe(this);
    this.#arrange();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#listening.abort();
  }

  get game() {
    return this.#state.game;
  }

  set game(game) {
    if (game === this.game) return;
    Object.assign(this.#state, { game, hint: undefined, selected: undefined });
    [this.#wonAt, this.#layout] = [game?.isSolved ? -Infinity : undefined, undefined];
    this.#arrange();
  }

  /** From `levels.boardKit()`. Set it again after a change of theme. */
  get kit() {
    return this.#state.kit;
  }

  set kit(kit) {
    this.#state.kit = kit;
    this.#arrange();
  }

  /** One from `game.hint()`. Its cell is selected and scrolled into view, and the next change of the game ends it. */
  get hint() {
    return this.#state.hint;
  }

  set hint(hint) {
    this.#state.hint = hint;
    if (hint) this.selected = hint;
    this.#redraw();
  }

  /** The cell that the keyboard and `enter` act on. */
  get selected() {
    return this.#state.selected;
  }

  set selected(place) {
    this.#state.selected = place && { x: place.x, y: place.y };
    if (place) this.#layout?.show(place);
    this.#redraw();
  }

  /** Whether every cell that differs from the solution is marked. */
  get showsMistakes() {
    return this.#state.showsMistakes;
  }

  set showsMistakes(showsMistakes) {
    this.#state.showsMistakes = showsMistakes;
    this.#redraw();
  }

  /** What a screen reader says. Set some of them to translate those. @type {Partial<typeof LABELS>} */
  get labels() {
    return this.#state.labels;
  }

  set labels(labels) {
    this.#state.labels = { ...LABELS, ...labels };
    this.#redraw();
  }

  /**
   * Gives the selected cell a digit or a state, as a key of your own pad would. 0 clears it.
   * @param {number} value
   * @returns {boolean} Whether it changed anything.
   */
  enter(value, isMark = this.isNoting) {
    const { game, selected } = this.#state;
    if (!game || !selected || this.#wonAt !== undefined) return false;
    const [{ x, y }, marks] = [selected, isMark && value > 0 && game.level.kind === "sudoku"];
    return this.#make({ places: [selected], value, isMark: marks }, () => (marks ? game.toggleMark(x, y, value) : game.set(x, y, value)));
  }

  /** Fits the canvas to the element, in the screen's own pixels. */
  #arrange() {
    this.#listening.abort();
    if (!this.isConnected) return;
    const [{ game, kit }, before, { signal }] = [this.#state, this.#layout, (this.#listening = new globalThis.AbortController())];
    const ratio = (this.#ratio = globalThis.devicePixelRatio);
    globalThis.matchMedia(`(resolution: ${ratio}dppx)`).addEventListener("change", () => this.#arrange(), { signal });
    if (game) signal.addEventListener("abort", game.onChange(() => this.#changed(game)));
    const [width, height] = [Math.round(this.clientWidth * ratio), Math.round(this.clientHeight * ratio)];
    Object.assign(this.#canvas, { width, height }).style.cssText = `width:${width / ratio}px;height:${height / ratio}px`;
    this.#layout = game && kit && new Layout(kit, game, width, height);
    this.#painter = this.#layout && new Painter(this.#pen, this.#layout);
    // A phone's address bar changes the height in the middle of a game, which must not end a zoom.
    if (before && before.size !== before.fit) this.#layout?.zoom(before.cell, before.spotAt(before.view), before.view);
    this.#stroke = this.#grip = this.#reveal = undefined;
    this.#draw();
  }

  /** @param {Game} game */
  #changed(game) {
    const isWin = game.isSolved && this.#wonAt === undefined;
    this.#wonAt = game.isSolved ? (this.#wonAt ?? globalThis.performance.now()) : undefined;
    this.#state.hint = this.#stroke = undefined;
    this.#redraw();
    if (!isWin) return;
    this.#layout?.zoom(0, { x: 0, y: 0 }, { x: 0, y: 0 });
    // The move that wins is reported first.
    globalThis.queueMicrotask(() => this.#send("win", undefined));
  }

  #redraw() {
    this.#frame ||= globalThis.requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    globalThis.cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#layout) return this.#surface.replaceChildren();
    const moment = this.#moment(this.#layout);
    this.#painter?.paint(moment);
    if (moment.reveal && moment.reveal.opacity < 1) this.#redraw();
    else if (this.#pointers.size === 0) this.#grid.update(this.#layout, moment, this.selected, this.#state.labels, this.#ratio);
  }

  /**
   * @param {Layout} layout
   * @returns {import("./board_painter.js").Moment}
   */
  #moment(layout) {
    const [{ game }, { hint, selected, showsMistakes }] = [layout, this.#state];
    const [isSudoku, cells] = [game.level.kind === "sudoku", game.cells.slice()];
    const mistakes = showsMistakes ? game.mistakes : hint?.reason === "mistake" ? hint.cells : [];
    const moment = { cells, equals: [], conflicts: game.conflicts, mistakes, hint };
    if (this.#wonAt !== undefined) {
      const isInstant = globalThis.matchMedia("(prefers-reduced-motion: reduce)").matches;
      const opacity = isInstant ? 1 : Math.min(1, (globalThis.performance.now() - this.#wonAt) / REVEAL_MILLISECONDS);
      return isSudoku ? moment : { ...moment, reveal: { image: (this.#reveal ??= toCanvas(drawCompleted(game.level))), opacity } };
    }
    if (!selected || (hint?.x === selected.x && hint.y === selected.y && !this.#stroke)) return moment;
    const crosshair = hint ? undefined : selected;
    if (!this.#stroke) {
      const digit = isSudoku && !hint && cells[selected.y * game.width + selected.x];
      const equals = digit ? [...cells.keys()].filter((cell) => cells[cell] === digit) : [];
      return { ...moment, crosshair, equals, selection: isSudoku || this.#isKeyed ? spanOf(selected, selected) : undefined };
    }
    for (const { x, y } of this.#painted(game)) cells[y * game.width + x] = this.#stroke.value;
    const selection = spanOf(this.#stroke.from, selected);
    return { ...moment, crosshair, selection, dragEnd: selection.width * selection.height > 1 ? selected : undefined };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [layout, point] = [this.#layout, this.#pointOf(event)];
    if (!layout || this.#wonAt !== undefined) return;
    this.#surface.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#isKeyed = false;
    this.#stroke = undefined;
    if (this.#pointers.size > 1 || event.button === 1 || !isOnCells(layout, point)) return this.#hold(layout);
    this.#select(layout.placeAt(point));
    this.#begin(event.button === 2 ? CROSSED : this.brush);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [layout, point, grip] = [this.#layout, this.#pointOf(event), this.#grip];
    if (!layout || this.#wonAt !== undefined) return;
    const isDown = this.#pointers.has(event.pointerId);
    if (isDown) this.#pointers.set(event.pointerId, point);
    if (grip) {
      const { middle, reach } = spreadOf([...this.#pointers.values()]);
      this.#zoom(layout, grip.reach ? (grip.cell * reach) / grip.reach : grip.cell, grip.spot, middle);
    } else if (isDown && this.#stroke) {
      this.#select(inLine(this.#stroke.from, layout.placeAt(point)));
    } else if (!this.#stroke && layout.game.level.kind === "nonogram" && isOnCells(layout, point)) {
      this.#isKeyed = false;
      this.#select(layout.placeAt(point));
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.#stroke = undefined;
    this.#grip = undefined;
    // The finger that is left of a pinch goes on panning, and paints nothing.
    if (this.#layout && this.#pointers.size > 0) this.#hold(this.#layout);
    this.#commit();
  }

  /** @param {Layout} layout */
  #hold(layout) {
    const { middle, reach } = spreadOf([...this.#pointers.values()]);
    this.#grip = { spot: layout.spotAt(middle), cell: layout.cell, reach };
    this.#redraw();
  }

  /**
   * A pinch on a touchpad comes as a wheel with Ctrl. Any other wheel is the page's, unless the board scrolls.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const [layout, point] = [this.#layout, this.#pointOf(event)];
    if (!layout || this.#wonAt !== undefined || !(event.ctrlKey || layout.scrolls)) return;
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * this.#ratio * (event.deltaMode ? 16 : 1));
    const [{ cell }, spot] = [layout, layout.spotAt(point)];
    if (event.ctrlKey) this.#zoom(layout, cell * Math.exp(-clamp(down / this.#ratio, -20, 20) / 100), spot, point);
    else this.#zoom(layout, cell, spot, { x: point.x - across, y: point.y - down });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is one of the board's.
   */
  #key({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    const layout = this.#layout;
    if (!layout || this.#wonAt !== undefined || ctrlKey || metaKey || altKey) return false;
    const [{ game, cell }, at] = [layout, this.selected ?? { x: 0, y: 0 }];
    // With Shift, a digit's key gives another character.
    const symbol = /^Digit\d$/.test(code) ? code[5] : key;
    if (key in ARROWS) {
      const [x, y] = [clamp(at.x + ARROWS[key][0], 0, game.width - 1), clamp(at.y + ARROWS[key][1], 0, game.height - 1)];
      this.#steer(this.#stroke ? inLine(this.#stroke.from, { x, y }) : { x, y });
    } else if (game.level.kind === "sudoku" && /^[0-9a-g]$/i.test(symbol)) {
      this.enter(parseInt(symbol, 17), this.isNoting !== (shiftKey && key !== symbol.toLowerCase()));
    } else if (key === "+" || key === "=" || key === "-") {
      this.#zoom(layout, cell * (key === "-" ? 0.8 : 1.25), at, layout.area(at));
    } else if (key === "Backspace" || key === "Delete") {
      this.enter(EMPTY);
    } else if (game.level.kind === "nonogram" && /^([ x]|Enter)$/i.test(key)) {
      this.#steer(at);
      if (!repeat) this.#begin(key.toLowerCase() === "x" ? CROSSED : this.brush);
    } else return false;
    return true;
  }

  /**
   * A screen reader clicks a cell with no pointer.
   * @param {MouseEvent} event
   */
  #activate({ detail, target }) {
    const place = this.#grid.placeOf(target);
    if (detail !== 0 || !place || this.#wonAt !== undefined) return;
    this.#steer(place);
    this.#begin(this.brush);
    this.#commit();
  }

  /** @param {Place} place */
  #steer(place) {
    this.#isKeyed = true;
    this.#layout?.show(place);
    this.#select(place);
    this.#redraw();
  }

  /** @param {Place} place */
  #select(place) {
    if (place.x === this.selected?.x && place.y === this.selected.y) return;
    this.#state.selected = place;
    this.#redraw();
    this.#send("select", place);
  }

  /**
   * Starts a stroke at the selected cell. If that has the state already, the stroke erases.
   * @param {number} state
   */
  #begin(state) {
    const { game, selected } = this.#state;
    if (game?.level.kind !== "nonogram" || !selected) return;
    const isErasing = game.cells[selected.y * game.width + selected.x] === state && !game.isGiven(selected.x, selected.y);
    this.#stroke = { from: selected, value: isErasing ? EMPTY : state };
    this.#redraw();
  }

  /**
   * The cells that the stroke changes: those in the same state as the first one that is no given.
   * @param {Game} game
   */
  #painted(game) {
    if (!this.#stroke || !this.selected) return [];
    const [{ from }, stateAt] = [this.#stroke, (/** @type {Place} */ { x, y }) => game.cells[y * game.width + x]];
    const places = placesIn(spanOf(from, this.selected)).filter(({ x, y }) => !game.isGiven(x, y));
    if (this.selected.x < from.x || this.selected.y < from.y) places.reverse();
    return places.filter((place) => stateAt(place) === stateAt(places[0]));
  }

  #commit() {
    const [game, stroke] = [this.game, this.#stroke];
    const places = game ? this.#painted(game) : [];
    this.#stroke = undefined;
    this.#redraw();
    if (game && stroke) this.#make({ places, value: stroke.value, isMark: false }, () => game.stroke(places, stroke.value));
  }

  /**
   * @param {Move} move
   * @param {() => boolean} make
   */
  #make(move, make) {
    const isMade = make();
    if (isMade) this.#send("move", move);
    return isMade;
  }

  /**
   * @param {Layout} layout
   * @param {number} cell
   * @param {Place} spot
   * @param {Place} point
   */
  #zoom(layout, cell, spot, point) {
    layout.zoom(cell, spot, point);
    this.#redraw();
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #send(type, detail) {
    this.dispatchEvent(new globalThis.CustomEvent(type, { detail, bubbles: true }));
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const [{ x, y, width, height }, canvas] = [this.#canvas.getBoundingClientRect(), this.#canvas];
    return { x: ((clientX - x) * canvas.width) / width, y: ((clientY - y) * canvas.height) / height };
  }
}

/**
 * @param {Layout} layout
 * @param {Place} point
 */
function isOnCells({ view }, { x, y }) {
  return x >= view.x && x < view.x + view.width && y >= view.y && y < view.y + view.height;
}

/**
 * The cell in the row or column of `from` that is nearest to `to`.
 * @param {Place} from
 * @param {Place} to
 */
function inLine(from, to) {
  return Math.abs(to.x - from.x) >= Math.abs(to.y - from.y) ? { x: to.x, y: from.y } : { x: from.x, y: to.y };
}

/**
 * The middle of the first two fingers, and how far apart they are.
 * @param {Place[]} points
 */
function spreadOf([first, second = first]) {
  const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  return { middle, reach: Math.hypot(first.x - second.x, first.y - second.y) };
}

if (!globalThis.customElements?.get("thumbgen-board")) globalThis.customElements?.define("thumbgen-board", ThumbgenBoard);
