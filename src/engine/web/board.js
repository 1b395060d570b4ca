// <thumbgen-board>, on which a game is played by mouse, touch or keyboard. Written by `thumbgen pack`: edits are lost.
//
//   import "./thumbgen/board.js";
//   Object.assign(document.querySelector("thumbgen-board"), { kit: levels.boardKit(), game: levels.game("cat") });

import { Controls } from "./board_controls.js";
import { Grid, LABELS } from "./board_grid.js";
import { Layout, spanOf } from "./board_layout.js";
import { Painter } from "./board_painter.js";
import { Pen } from "./board_pen.js";
import { drawCompleted } from "./level.js";
import { toCanvas } from "./levels.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Place} Place
 * @typedef {import("./board_painter.js").Moment} Moment
 */

const REVEAL_MILLISECONDS = 700;
const PROPERTIES = ["kit", "brush", "game", "isNoting", "showsMistakes", "labels", "selected", "hint"];
const STYLE = `
  :host { display: block; box-sizing: border-box; width: 100%; aspect-ratio: 1; touch-action: none; }
  :host { -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent; }
  :host([hidden]) { display: none; }
  [role="grid"] { position: relative; height: 100%; overflow: clip; outline: 0; }
  canvas, [id] { position: absolute; }`;

/** A server has no elements, but may still import this module. */
const Base = globalThis.HTMLElement ?? Object;

/** It sends the events "move", "select" and "win". */
export class ThumbgenBoard extends Base {
  /** @type {Game | undefined} */
  #game;
  /** @type {import("./board_layout.js").BoardKit | undefined} */
  #kit;
  /** @type {import("./game.js").Hint | undefined} */
  #hint;
  #tools = { brush: 1, isNoting: false };
  #showsMistakes = false;
  #labels = LABELS;

  #canvas = globalThis.document.createElement("canvas");
  #surface = globalThis.document.createElement("div");
  #pen = new Pen(this.#canvas, () => this.#redraw());
  #grid = new Grid(this.#surface, this.#canvas);
  #resizes = new globalThis.ResizeObserver(() => this.#arrange());
  /** It ends all listening to the game and the screen. */
  #listening = new globalThis.AbortController();
  /** @type {Controls | undefined} */
  #controls;
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Painter | undefined} */
  #painter;
  /** When the level was won. @type {number | undefined} */
  #wonAt;
  /** @type {HTMLCanvasElement | undefined} */
  #reveal;
  /** The game's save when the element left the page. @type {string | undefined} */
  #lastSeen;
  #frame = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [new globalThis.CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync(STYLE);
    root.append(this.#surface);
    this.#listenToPlayer(this.#surface);
    // What was set before this module had loaded would hide the accessors.
    for (const name of PROPERTIES.filter((it) => Object.hasOwn(this, it))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  connectedCallback() {
    this.#resizes.observe(this.#surface);
    this.#arrange();
    if (this.#lastSeen !== undefined && this.#lastSeen !== this.#game?.save) this.#onChange();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#listening.abort();
    this.#controls?.cancel();
    this.#lastSeen = this.#game?.save;
  }

  get game() {
    return this.#game;
  }

  set game(game) {
    if (game === this.#game) return;
    this.#game = game;
    this.#controls = game && new Controls(game, this.#tools, this.#onControl);
    this.#hint = this.#layout = this.#reveal = this.#lastSeen = undefined;
    this.#wonAt = game?.isSolved ? -Infinity : undefined;
    if (game && this.brush >= game.palette.length) this.brush = 1;
    this.#arrange();
  }

  /** From `levels.boardKit()`. Set it again after a change of theme. */
  get kit() {
    return this.#kit;
  }

  set kit(kit) {
    this.#kit = kit;
    this.#reveal = undefined;
    this.#arrange();
  }

  /** In a nonogram, the state that a tap or the left button paints. */
  get brush() {
    return this.#tools.brush;
  }

  set brush(brush) {
    this.#tools.brush = brush;
  }

  /** In a sudoku, whether a digit is entered as a pencil mark. */
  get isNoting() {
    return this.#tools.isNoting;
  }

  set isNoting(isNoting) {
    this.#tools.isNoting = isNoting;
  }

  /** One from `game.hint()`. Its cell is selected and scrolled into view, and the next change of the game ends it. */
  get hint() {
    return this.#hint;
  }

  set hint(hint) {
    this.#hint = hint;
    if (hint) this.selected = hint;
    this.#redraw();
  }

  /** The cell that the keyboard and `enter` act on. */
  get selected() {
    return this.#controls?.selected;
  }

  set selected(place) {
    if (this.#controls) this.#controls.selected = place && { x: place.x, y: place.y };
    if (place) this.#layout?.show(place);
    this.#redraw();
  }

  /** Whether every cell that differs from the solution is marked. */
  get showsMistakes() {
    return this.#showsMistakes;
  }

  set showsMistakes(showsMistakes) {
    this.#showsMistakes = showsMistakes;
    this.#redraw();
  }

  /** What a screen reader says. Set some of them to translate those. @type {Partial<typeof LABELS>} */
  get labels() {
    return this.#labels;
  }

  set labels(labels) {
    this.#labels = { ...LABELS, ...labels };
    this.#redraw();
  }

  /**
   * Gives the selected cell a digit or a state, as a key of your own pad would. 0 clears it.
   * @param {number} value
   * @returns {boolean} Whether it changed anything.
   */
  enter(value, isMark = this.isNoting) {
    return this.#wonAt === undefined && Boolean(this.#controls?.enter(value, isMark));
  }

  /** @param {HTMLElement} surface */
  #listenToPlayer(surface) {
    /**
     * @template {Event} Input
     * @param {(controls: Controls, layout: Layout, event: Input) => unknown} handle
     */
    const inPlay = (handle) => (/** @type {Input} */ event) => {
      if (this.#controls && this.#layout && this.#wonAt === undefined) handle(this.#controls, this.#layout, event);
    };
    surface.tabIndex = 0;
    surface.onpointerdown = inPlay((controls, layout, event) => {
      surface.setPointerCapture(event.pointerId);
      controls.press(layout, event, this.#pointOf(event));
    });
    surface.onpointermove = inPlay((controls, layout, event) => controls.move(layout, event, this.#pointOf(event)));
    surface.onpointerup = inPlay((controls, layout, event) => controls.release(layout, event));
    surface.onpointercancel = surface.onpointerup;
    surface.onwheel = inPlay((controls, layout, event) => controls.wheel(layout, event, this.#pointOf(event)));
    surface.onkeydown = inPlay((controls, layout, event) => controls.keyDown(layout, event));
    surface.onkeyup = inPlay((controls, _, event) => controls.keyUp(event));
    surface.onblur = inPlay((controls) => controls.isKeyed && controls.cancel());
    surface.onfocus = inPlay((controls, layout) => {
      if (surface.matches(":focus-visible")) controls.steer(layout, controls.selected ?? { x: 0, y: 0 });
    });
    surface.onclick = inPlay((controls, layout, { detail, target }) => {
      // A screen reader clicks with no pointer.
      const place = detail === 0 && this.#grid.placeOf(target);
      if (place) controls.activate(layout, place);
    });
    surface.oncontextmenu = (event) => event.preventDefault();
  }

  /** Fits the canvas to the element, in the screen's own pixels. */
  #arrange() {
    const { game, kit } = this;
    const ratio = globalThis.devicePixelRatio;
    this.#listening.abort();
    if (!this.isConnected) return;
    this.#listening = new globalThis.AbortController();
    const { signal } = this.#listening;
    globalThis.matchMedia(`(resolution: ${ratio}dppx)`).addEventListener("change", () => this.#arrange(), { signal });
    if (game) signal.addEventListener("abort", game.onChange(() => this.#onChange()));

    const width = Math.round(this.#surface.clientWidth * ratio);
    const height = Math.round(this.#surface.clientHeight * ratio);
    // A hidden board keeps its layout, and so its zoom.
    if (width === 0 || height === 0) return this.#controls?.cancel();
    Object.assign(this.#canvas, { width, height });
    this.#canvas.style.cssText = `width:${width / ratio}px;height:${height / ratio}px`;
    const before = this.#layout;
    this.#layout = game && kit && new Layout(kit, game, width, height);
    this.#painter = this.#layout && new Painter(this.#pen, this.#layout);
    // A phone's address bar changes the height in the middle of a game, which must not end a zoom.
    if (before && before.size !== before.fit) this.#layout?.zoom(before.cell, before.spotAt(before.view), before.view);
    this.#draw();
  }

  #onChange() {
    const wasWon = this.#wonAt !== undefined;
    this.#wonAt = this.#game?.isSolved ? (this.#wonAt ?? globalThis.performance.now()) : undefined;
    this.#hint = undefined;
    this.#controls?.cancel();
    if (wasWon || this.#wonAt === undefined) return;
    this.#layout?.zoom(0, { x: 0, y: 0 }, { x: 0, y: 0 });
    // The move that wins is reported first.
    globalThis.queueMicrotask(() => this.dispatchEvent(new globalThis.CustomEvent("win", { bubbles: true })));
  }

  /** @type {import("./board_controls.js").Report} */
  #onControl = (type, detail) => {
    // With two framed cells, a player could not tell which one a digit goes to.
    if (type === "select" && this.#game?.level.kind === "sudoku") this.#hint = undefined;
    this.#redraw();
    if (type !== "view") this.dispatchEvent(new globalThis.CustomEvent(type, { detail, bubbles: true }));
  };

  #redraw() {
    this.#frame ||= globalThis.requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    globalThis.cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#layout || !this.#controls) return this.#grid.clear();
    const moment = this.#moment(this.#layout.game, this.#controls);
    this.#painter?.paint(moment);
    if (moment.reveal && moment.reveal.opacity < 1) this.#redraw();
    else if (!this.#controls.isTouched) this.#grid.update(this.#layout, moment, this.selected, this.#labels);
  }

  /**
   * @param {Game} game
   * @param {Controls} controls
   */
  #moment(game, { selected, stroke, painted, isKeyed }) {
    const { hint } = this;
    const isSudoku = game.level.kind === "sudoku";
    const mistakes = this.#showsMistakes ? game.mistakes : hint?.reason === "mistake" ? hint.cells : [];
    /** @type {Moment} */
    const moment = { cells: game.cells.slice(), equals: [], conflicts: game.conflicts, mistakes, hint };
    if (this.#wonAt !== undefined && !isSudoku) {
      const isInstant = globalThis.matchMedia("(prefers-reduced-motion: reduce)").matches;
      const share = (globalThis.performance.now() - this.#wonAt) / REVEAL_MILLISECONDS;
      this.#reveal ??= toCanvas(drawCompleted(game.level));
      moment.reveal = { image: this.#reveal, opacity: isInstant ? 1 : Math.min(1, share) };
    }
    const isOnHint = hint && hint.x === selected?.x && hint.y === selected.y && !stroke;
    if (!selected || isOnHint || this.#wonAt !== undefined) return moment;

    if (!hint) moment.crosshair = selected;
    if (isSudoku || isKeyed || stroke) moment.selection = spanOf(stroke?.from ?? selected, selected);
    const digit = isSudoku && !hint && game.cells[selected.y * game.width + selected.x];
    if (digit) moment.equals = [...game.cells.keys()].filter((cell) => game.cells[cell] === digit);
    if (!stroke) return moment;
    for (const { x, y } of painted) moment.cells[y * game.width + x] = stroke.value;
    if (stroke.from.x !== selected.x || stroke.from.y !== selected.y) moment.dragEnd = selected;
    return moment;
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    return { x: ((clientX - x) * this.#canvas.width) / width, y: ((clientY - y) * this.#canvas.height) / height };
  }
}

const registry = globalThis.customElements;
if (registry && !registry.get("thumbgen-board")) registry.define("thumbgen-board", ThumbgenBoard);
