// One level's saves, and its pictures at one pixel a cell. Written by `thumbgen pack`: edits are lost.

import { decode, decodeSudoku, encode, encodeSudoku, refusal } from "./progress.js";

/**
 * A puzzle of manifest.json.
 * @typedef {object} Level
 * @property {string} id
 * @property {"nonogram" | "sudoku"} kind
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {string} license
 * @property {string} difficulty
 * @property {number} rating
 * @property {number} width
 * @property {number} height
 * @property {string} solution
 * @property {string} givens
 * @property {string} [box] A sudoku's boxes, as in "3x2", unless it is a classic 9x9 or a jigsaw.
 * @property {"diagonal" | "jigsaw"} [variant]
 * @property {string} [regions] A jigsaw's regions, as one symbol a cell.
 * @property {string} rowClues
 * @property {string} columnClues
 * @property {string} palette In the chosen theme.
 * @property {string} [palettes] In each theme, split by ";".
 * @property {string} revealPixels
 * @property {number} revealWidth
 * @property {number} revealHeight
 * @property {string} shape
 * @property {string} [start] The cells that the player is given, as a save.
 * @property {string} [mural] The mural that the level is a tile of.
 * @property {number} [muralX]
 * @property {number} [muralY]
 * @property {number} [muralWidth]
 * @property {number} [muralHeight]
 */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {ReturnType<Uint8ClampedArray["slice"]>} data Top-down RGBA8.
 * @property {"nearest" | "linear"} [filter] How to scale it. Without one it is "nearest".
 */

/**
 * Reads a save, and refuses one that does not fit the level.
 * @param {Level} level
 * @param {string} progress
 * @returns {import("./progress.js").Board}
 */
export function decodeSave({ kind, width, height, givens, palette }, progress) {
  const board = kind === "sudoku" ? decodeSudoku(progress) : decode(progress);
  if (board.error) return board;
  if (board.width !== width || board.height !== height) {
    return refusal(`the save is ${board.width}x${board.height}, not ${width}x${height}`);
  }
  if (kind === "sudoku") {
    const changed = board.cells.some((digit, cell) => givens[cell] !== "0" && parseInt(givens[cell], 32) !== digit);
    return changed ? refusal("the save changes a given digit") : board;
  }
  for (let state = palette.split(",").length; state <= 9; state++) {
    if (board.cells.includes(state)) return refusal(`the level has no colour for state ${state}`);
  }
  return board;
}

/**
 * The save for a level's cells and a sudoku's pencil marks, or "" if they make no board.
 * @param {Level} level
 * @param {ArrayLike<number>} cells
 * @param {ArrayLike<number>} [marks]
 * @returns {string}
 */
export function encodeSave({ kind, width }, cells, marks) {
  if (kind !== "sudoku") return encode(cells, width);
  return cells.length === width * width ? encodeSudoku(cells, marks) : "";
}

/**
 * The picture of cells that `decodeSave` accepted.
 * @param {Level} level
 * @param {Uint8Array} cells
 * @returns {Picture}
 */
export function draw(level, cells) {
  if (level.kind !== "sudoku") return paint(level, cells, level.palette);
  // A sudoku's palette is blank, given, entered.
  return paint(level, cells.map((digit, cell) => digit && (level.givens[cell] === "0" ? 2 : 1)), level.palette);
}

/**
 * What each cell of a board shows, as indexes in a state set. A sudoku's has its givens, entries and pencil marks.
 * @param {Level} level
 * @param {import("./progress.js").Board} board
 * @returns {{ cell: number, state: number }[]}
 */
export function shownStates({ kind, width, givens }, { cells, marks }) {
  const states = [];
  for (let cell = 0; cell < cells.length; cell++) {
    const isEntry = kind === "sudoku" && givens[cell] === "0";
    if (cells[cell] !== 0) states.push({ cell, state: cells[cell] - 1 + (isEntry ? width : 0) });
    for (let bit = 0; isEntry && marks[cell] >> bit !== 0; bit++) {
      if ((marks[cell] >> bit) & 1) states.push({ cell, state: 2 * width + bit });
    }
  }
  return states;
}

/**
 * The reveal, or else the solution.
 * @param {Level} level
 * @returns {Picture}
 */
export function drawCompleted(level) {
  if (!level.revealPixels) return draw(level, decodeSave(level, level.solution).cells);
  const data = Uint8ClampedArray.from(globalThis.atob(level.revealPixels), (byte) => byte.charCodeAt(0));
  return { width: level.revealWidth, height: level.revealHeight, data };
}

/**
 * @param {Level} level
 * @param {string} color As `#rrggbb` or `#rrggbbaa`.
 * @returns {Picture}
 */
export function drawBlank(level, color) {
  return paint(level, new Uint8Array(level.width * level.height), color);
}

/**
 * @param {{ width: number, height: number }} size
 * @param {Uint8Array} states
 * @param {string} palette
 * @returns {Picture}
 */
export function paint({ width, height }, states, palette) {
  const colors = palette.split(",").map((color) => parseInt(color.slice(1).padEnd(8, "f"), 16));
  const pixels = new DataView(new ArrayBuffer(4 * states.length));
  for (let cell = 0; cell < states.length; cell++) pixels.setUint32(4 * cell, colors[states[cell]]);
  return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
}
