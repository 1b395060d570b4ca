// What a board tells its player, without a look at the solution. Written by `thumbgen pack`: edits are lost.

/**
 * A run of filled cells, and so one number of a clue. `state` is its ink, as in a save.
 * @typedef {{ length: number, state: number }} Block
 */

export const [EMPTY, CROSSED] = [0, 2];

/** @param {number} state */
export function isInk(state) {
  return state !== EMPTY && state !== CROSSED;
}

/**
 * @param {number[]} line
 * @returns {Block[]}
 */
export function blocksOf(line) {
  const blocks = [];
  for (const [at, state] of line.entries()) {
    if (!isInk(state)) continue;
    if (line[at - 1] !== state) blocks.push({ length: 0, state });
    blocks[blocks.length - 1].length++;
  }
  return blocks;
}

/**
 * Whether a line's blocks are those of its clue.
 * @param {Block[]} clue
 * @param {number[]} line
 */
export function isSatisfied(clue, line) {
  const blocks = blocksOf(line);
  return blocks.length === clue.length && countAlike(clue, blocks) === clue.length;
}

/**
 * Which numbers of a clue are done. Blocks pair up with numbers from each end, as far as the first empty cell.
 * @param {Block[]} clue
 * @param {number[]} line
 * @returns {boolean[]}
 */
export function doneNumbers(clue, line) {
  if (isSatisfied(clue, line)) return clue.map(() => true);
  const head = line.includes(EMPTY) ? line.slice(0, line.indexOf(EMPTY)) : line;
  const tail = line.slice(line.lastIndexOf(EMPTY) + 1);
  const fromStart = countAlike(clue, blocksOf(head));
  const fromEnd = countAlike([...clue].reverse(), blocksOf(tail).reverse());
  // A number or a block that both ends claim counts for neither.
  const pairs = Math.min(clue.length, blocksOf(line).length);
  const [first, last] = [Math.min(fromStart, pairs - fromEnd), Math.min(fromEnd, pairs - fromStart)];
  return clue.map((_, index) => index < first || index >= clue.length - last);
}

/**
 * Each cell's box or region in a sudoku, from 0.
 * @param {{ width: number, box?: string, regions?: string }} level
 * @returns {Uint8Array}
 */
export function regionsOf({ width, box, regions }) {
  if (regions) return Uint8Array.from(regions, (symbol) => parseInt(symbol, 32) - 1);
  const [across, down] = (box || "3x3").split("x").map(Number);
  const boxOf = (/** @type {number} */ x, /** @type {number} */ y) => y - (y % down) + Math.floor(x / across);
  return new Uint8Array(width * width).map((_, cell) => boxOf(cell % width, Math.floor(cell / width)));
}

/**
 * A board's rows and then its columns, as lists of cells.
 * @param {number} width
 * @param {number} height
 */
export function linesOf(width, height) {
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => y * width + x));
  return [...rows, ...rows[0].map((x) => rows.map((row) => row[x]))];
}

/**
 * What must hold each digit of a sudoku once: its rows, columns, regions and any diagonals.
 * @param {Uint8Array} regions
 * @param {boolean} hasDiagonals
 */
export function housesOf(regions, hasDiagonals) {
  const side = Math.sqrt(regions.length);
  const [lines, cells] = [linesOf(side, side), [...regions.keys()]];
  const boxes = lines[0].map((region) => cells.filter((cell) => regions[cell] === region));
  const diagonals = [lines[0].map((y) => y * (side + 1)), lines[0].map((y) => (y + 1) * (side - 1))];
  return [...lines, ...boxes, ...(hasDiagonals ? diagonals : [])];
}

/**
 * The cells whose digit comes again in one of their houses.
 * @param {number[][]} houses
 * @param {Uint8Array} cells
 */
export function conflictsOf(houses, cells) {
  const clashing = (/** @type {number[]} */ house) =>
    house.filter((cell) => cells[cell] && house.some((other) => other !== cell && cells[other] === cells[cell]));
  return inOrder(houses.flatMap(clashing));
}

/**
 * Each of the cells once, row by row.
 * @param {number[]} cells
 */
export function inOrder(cells) {
  return [...new Set(cells)].sort((a, b) => a - b);
}

/**
 * How many blocks at the start of two lists are the same.
 * @param {Block[]} clue
 * @param {Block[]} blocks
 */
function countAlike(clue, blocks) {
  const other = clue.findIndex(({ length, state }, at) => blocks[at]?.length !== length || blocks[at].state !== state);
  return other < 0 ? clue.length : other;
}
