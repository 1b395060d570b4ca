// One level being played: its moves, and what they have achieved. Written by `thumbgen pack`: edits are lost.

import { decodeSave, encodeSave } from "./level.js";
import { deduceByLines } from "./line_logic.js";
import { CROSSED, EMPTY, blocksOf, doneNumbers, isInk, isSatisfied, linesOf } from "./rules.js";
import { conflictsOf, housesOf, inOrder, regionsOf } from "./rules.js";
import { Notes } from "./techniques.js";

/**
 * @typedef {import("./rules.js").Block} Block
 * @typedef {{ x: number, y: number }} Place From 0 at the top left.
 * @typedef {{ cell: number, value: number, marks: number }} Change What a cell gets if its move is undone or redone.
 * @typedef {{ changes: Change[], entries: number }} Move It can have several entries in the log.
 */

/**
 * @typedef {object} Hint
 * @property {number} x
 * @property {number} y
 * @property {number} value What belongs in that cell. A nonogram's empty cell gets a cross.
 * @property {string} reason "mistake", "row", "column", the name of a sudoku technique, or "solution".
 * @property {number[]} cells The indexes of the cells that show why.
 */

/** A move returns whether it changed anything. Read `cells` and `marks`, but change them only by moves. */
export class Game {
  /** Whether a move also crosses out the empty cells of each row and column that matches its clue. */
  autoCross = false;
  /** Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal. */
  autoUnmark = false;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {Move[]} */
  #done = [];
  /** @type {Move[]} */
  #undone = [];
  /** @type {object[]} */
  #log = [];
  #isSudoku;
  /** A nonogram's rows and then its columns, as lists of cells. */
  #lines;
  /** A sudoku's rows, columns, regions and diagonals. */
  #houses;
  #clues;
  #solution;

  /**
   * @param {import("./catalog.js").Level} level
   * @param {string | null} [save] Without one it is a new game.
   * @param {string | null} [fingerprint] The level's at the time of the save, if you have stored it.
   */
  constructor(level, save, fingerprint) {
    const { width, height } = level;
    this.#isSudoku = level.kind === "sudoku";
    this.#solution = decodeSave(level, level.solution).cells;
    this.level = level;
    this.width = width;
    this.height = height;
    /** The colour of each state, as `#rrggbb` or `#rrggbbaa`. A sudoku's are blank, given and entered. */
    this.palette = level.palette.split(",");
    const start = level.givens || level.start;
    /** The cells that the player is given, and 0 for the others. */
    this.start = start ? decodeSave(level, start).cells : new Uint8Array(width * height);
    /** Row by row, as in a save. */
    this.cells = this.start.slice();
    /** A sudoku's pencil marks in each cell, with bit 0 for the digit 1. */
    this.marks = new Uint16Array(width * height);
    /** Each cell's box or region in a sudoku, from 0. */
    this.regions = this.#isSudoku ? regionsOf(level) : new Uint8Array();
    this.#houses = this.#isSudoku ? housesOf(this.regions, level.variant === "diagonal") : [];
    this.#lines = this.#isSudoku ? [] : linesOf(width, height);
    this.#clues = this.#lines.map((line) => blocksOf(line.map((cell) => this.#solution[cell])));
    /** A nonogram's clues. An empty line has no numbers. */
    this.rowClues = this.#clues.slice(0, height);
    this.columnClues = this.#clues.slice(height);
    /** Why the save was refused and the game is new, or "". */
    this.error = (save ?? "") === "" ? "" : this.#resume(save ?? "", fingerprint);
  }

  /**
   * @param {() => void} listener It is called after each move, undo and redo.
   * @returns {() => void} Call this to stop listening.
   */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isGiven(x, y) {
    return this.#isOnBoard({ x, y }) && this.start[y * this.width + x] !== EMPTY;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} value A state as in a save, or a sudoku's digit. 0 clears the cell.
   */
  set(x, y, value) {
    return this.stroke([{ x, y }], value);
  }

  /**
   * A drag as one move. It changes the cells that are in the same state as its first, and passes over the others.
   * @param {Place[]} places If any is off the board or a given, the move is refused.
   * @param {number} value
   */
  stroke(places, value) {
    const most = this.#isSudoku ? this.width : this.palette.length - 1;
    if (places.length === 0 || !places.every((place) => this.#isFree(place)) || !isWithin(value, 0, most)) return false;
    const cells = [...new Set(places.map(({ x, y }) => y * this.width + x))];
    const from = this.cells[cells[0]];
    if (from === value) return false;
    const [move, changed] = [newMove(), cells.filter((cell) => this.cells[cell] === from)];
    this.#change(move, from, value, changed);
    if (this.autoCross && (isInk(from) || isInk(value))) {
      this.#change(move, EMPTY, CROSSED, inOrder(this.#lines.filter((_, line) => this.#isSatisfied(line)).flat()));
    }
    if (this.autoUnmark && value !== 0) {
      const houses = this.#houses.filter((house) => changed.some((cell) => house.includes(cell)));
      this.#pencil(move, value, false, inOrder(houses.flat()));
    }
    return this.#finish(move);
  }

  /**
   * Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
   * @param {number} x
   * @param {number} y
   * @param {number} digit
   */
  toggleMark(x, y, digit) {
    const [move, cell] = [newMove(), y * this.width + x];
    if (!this.#isSudoku || !this.#isFree({ x, y }) || this.cells[cell] || !isWithin(digit, 1, this.width)) return false;
    this.#pencil(move, digit, !hasDigit(this.marks[cell], digit), [cell]);
    return this.#finish(move);
  }

  /** Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move. */
  fillMarks() {
    if (!this.#isSudoku) return false;
    const [move, allowed] = [newMove(), new Notes(this.#houses, this.cells).marks];
    for (let digit = 1; digit <= this.width; digit++) {
      for (const isOn of [true, false]) {
        this.#pencil(move, digit, isOn, [...allowed.keys()].filter((cell) => hasDigit(allowed[cell], digit) === isOn));
      }
    }
    return this.#finish(move);
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  undo() {
    return this.#turn(this.#done, this.#undone, "undo");
  }

  redo() {
    return this.#turn(this.#undone, this.#done, "redo");
  }

  /**
   * For each number of a row's clue, whether it is done.
   * @param {number} y
   */
  rowDone(y) {
    return isWithin(y, 0, this.rowClues.length - 1) ? doneNumbers(this.rowClues[y], this.#line(y)) : [];
  }

  /** @param {number} x */
  columnDone(x) {
    if (!isWithin(x, 0, this.columnClues.length - 1)) return [];
    return doneNumbers(this.columnClues[x], this.#line(this.height + x));
  }

  /** The indexes in `cells` of a sudoku's digits that break a rule. */
  get conflicts() {
    return conflictsOf(this.#houses, this.cells);
  }

  /** The indexes in `cells` that are set, and not as in the solution. */
  get mistakes() {
    if (this.isSolved) return [];
    return [...this.cells.keys()].filter((cell) => this.cells[cell] && this.cells[cell] !== this.#answer(cell));
  }

  /** How many more of each digit a sudoku needs, starting with the digit 1. */
  get digitsLeft() {
    const left = (/** @type {number} */ digit) => this.width - this.cells.filter((it) => it === digit).length;
    return Array.from({ length: this.#isSudoku ? this.width : 0 }, (_, bit) => Math.max(0, left(bit + 1)));
  }

  /**
   * A mistake, or else a cell that follows from the board. There is none once the level is solved.
   * @returns {Hint | undefined}
   */
  hint() {
    if (this.isSolved) return undefined;
    const alone = (/** @type {string} */ reason, /** @type {number} */ cell) => ({ cell, reason, cells: [cell] });
    const [board, [mistake]] = [this.cells, this.mistakes];
    let found;
    if (mistake !== undefined) found = alone("mistake", mistake);
    else if (this.#isSudoku) found = new Notes(this.#houses, board).deduce();
    else found = deduceByLines(this.#lines, this.#clues, board);
    found ??= alone("solution", this.#solution.findIndex((value, cell) => value !== EMPTY && board[cell] === EMPTY));
    const { cell, reason, cells } = found;
    return { ...this.#placeOf(cell), value: this.#answer(cell), reason, cells: [...cells] };
  }

  /** Whether the board keeps every rule and clue. Crosses do not matter. */
  get isSolved() {
    if (this.#isSudoku) return !this.cells.includes(0) && this.conflicts.length === 0;
    return this.#lines.every((_, line) => this.#isSatisfied(line));
  }

  /** The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved. */
  get completion() {
    if (this.isSolved) return 1;
    const isFilled = this.#isSudoku ? Boolean : isInk;
    const [given, filled, all] = [this.start, this.cells, this.#solution].map((it) => it.filter(isFilled).length);
    return all > given ? Math.min(filled - given, all - given - 1) / (all - given) : 0;
  }

  get save() {
    return encodeSave(this.level, this.cells, this.marks);
  }

  /** The moves since this object was made, as JSON for `thumbgen replay`. */
  get moveLog() {
    return JSON.stringify({ moves: this.#log });
  }

  /**
   * @param {string} save
   * @param {string | null} [fingerprint]
   * @returns {string}
   */
  #resume(save, fingerprint) {
    if (fingerprint && fingerprint !== this.level.fingerprint) return "the level has changed since the save";
    const { cells, marks, error } = decodeSave(this.level, save);
    if (error) return error;
    // An update may have given a nonogram its start since the save.
    this.cells.set(cells.map((saved, cell) => this.start[cell] || saved));
    this.marks.set(marks);
    return "";
  }

  /** @param {Move} move */
  #finish(move) {
    if (move.entries === 0) return false;
    this.#undone = [];
    this.#done.push(move);
    this.#listeners.forEach((listener) => listener());
    return true;
  }

  /**
   * Changes those of `cells` that are in the state `from`.
   * @param {Move} move
   * @param {number} from
   * @param {number} to
   * @param {number[]} cells
   */
  #change(move, from, to, cells) {
    const changed = cells.filter((cell) => this.cells[cell] === from);
    this.#record(move, { from, to }, changed);
    for (const cell of changed) [this.cells[cell], this.marks[cell]] = [to, 0];
  }

  /**
   * Adds a mark to those of `cells` that lack it, or takes it from those that have it.
   * @param {Move} move
   * @param {number} digit
   * @param {boolean} isOn
   * @param {number[]} cells
   */
  #pencil(move, digit, isOn, cells) {
    const changed = cells.filter((cell) => hasDigit(this.marks[cell], digit) !== isOn);
    this.#record(move, { [isOn ? "mark" : "unmark"]: digit }, changed);
    for (const cell of changed) this.marks[cell] ^= 1 << (digit - 1);
  }

  /**
   * Keeps what some cells have before they change, for undo, and logs the change.
   * @param {Move} move
   * @param {object} entry
   * @param {number[]} cells
   */
  #record(move, entry, cells) {
    if (cells.length === 0) return;
    for (const cell of cells) move.changes.push({ cell, value: this.cells[cell], marks: this.marks[cell] });
    move.entries++;
    this.#log.push({ ...entry, cells: cells.map((cell) => this.#placeOf(cell)) });
  }

  /**
   * Swaps the last move of `source` with the board, which leaves it ready for the other direction.
   * @param {Move[]} source
   * @param {Move[]} target
   * @param {string} verb
   */
  #turn(source, target, verb) {
    const move = source.pop();
    if (!move) return false;
    for (const change of move.changes.reverse()) {
      [this.cells[change.cell], change.value] = [change.value, this.cells[change.cell]];
      [this.marks[change.cell], change.marks] = [change.marks, this.marks[change.cell]];
    }
    target.push(move);
    this.#log.push({ [verb]: move.entries });
    this.#listeners.forEach((listener) => listener());
    return true;
  }

  /** @param {number} cell */
  #answer(cell) {
    return this.#solution[cell] || CROSSED;
  }

  /** @param {number} cell */
  #placeOf(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /** @param {number} line */
  #line(line) {
    return this.#lines[line].map((cell) => this.cells[cell]);
  }

  /** @param {number} line */
  #isSatisfied(line) {
    return isSatisfied(this.#clues[line], this.#line(line));
  }

  /** @param {Place} place */
  #isOnBoard({ x, y }) {
    return isWithin(x, 0, this.width - 1) && isWithin(y, 0, this.height - 1);
  }

  /** @param {Place} place */
  #isFree(place) {
    return this.#isOnBoard(place) && !this.isGiven(place.x, place.y);
  }
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
function isWithin(number, least, most) {
  return Number.isInteger(number) && number >= least && number <= most;
}

/** @returns {Move} */
function newMove() {
  return { changes: [], entries: 0 };
}

/**
 * @param {number} marks
 * @param {number} digit
 */
function hasDigit(marks, digit) {
  return ((marks >> (digit - 1)) & 1) === 1;
}
