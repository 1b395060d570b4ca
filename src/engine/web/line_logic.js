// The row or column in which a nonogram goes on most plainly. Written by `thumbgen pack`: edits are lost.

import { CROSSED, EMPTY } from "./rules.js";

/**
 * A cell that follows from the board, and the cells that show why.
 * @typedef {{ cell: number, reason: string, cells: number[] }} Deduction
 */

/** A set of states has a bit for each. A cell without ink counts as crossed. */
const [BLANK, ANY] = [1 << CROSSED, 0x3fe];

/**
 * The first new cell of the line that gives the most fills, or failing that the most crosses.
 * @param {number[][]} lines The rows and then the columns.
 * @param {import("./rules.js").Block[][]} clues
 * @param {Uint8Array} board
 * @returns {Deduction | undefined}
 */
export function deduceByLines(lines, clues, board) {
  const height = board.length / lines[0].length;
  const next = Array.from(board, (state) => (state === EMPTY ? ANY : 1 << state));
  // A line may only narrow a cell's colours, which a player cannot mark. So each round goes on from the last.
  for (;;) {
    const sets = next.slice();
    let [best, most] = [/** @type {Deduction | undefined} */ (undefined), 0];
    for (const [line, cells] of lines.entries()) {
      if (cells.every((cell) => board[cell] !== EMPTY)) continue;
      const left = narrow(clues[line], cells.map((cell) => sets[cell]));
      cells.forEach((cell, at) => (next[cell] &= left[at]));
      const settled = cells.filter((cell, at) => board[cell] === EMPTY && (left[at] & (left[at] - 1)) === 0);
      const fills = settled.filter((cell) => next[cell] !== BLANK);
      const score = fills.length * board.length + settled.length;
      if (score <= most) continue;
      [best, most] = [{ cell: fills[0] ?? settled[0], reason: line < height ? "row" : "column", cells }, score];
    }
    if (best || next.every((set, cell) => set === sets[cell])) return best;
  }
}

/**
 * The states that each cell of a line has in some arrangement of its clue.
 *
 * The pattern is the clue's cells, packed tightly. An arrangement spells it, with spare blanks between the blocks. So
 * it is a path through a table of how many cells of the pattern, and how many spare blanks, have been used.
 * @param {import("./rules.js").Block[]} clue
 * @param {number[]} sets
 */
function narrow(clue, sets) {
  const [pattern, mayRest] = [/** @type {number[]} */ ([]), /** @type {boolean[]} */ ([])];
  for (const { length, state } of clue) {
    if (pattern[pattern.length - 1] === 1 << state) pattern.push(BLANK);
    mayRest[pattern.length] = true;
    pattern.push(...Array(length).fill(1 << state));
  }
  mayRest[pattern.length] = true;
  const across = sets.length - pattern.length + 1;
  const [finishes, reached] = [0, 1].map(() => new Uint8Array((pattern.length + 1) * across));
  /**
   * The states of the next cell with which a path can go on to the end.
   * @param {number} node
   */
  function waysOn(node) {
    const [used, spare] = [Math.floor(node / across), node % across];
    const spelling = finishes[node + across] ? pattern[used] : 0;
    const resting = mayRest[used] && spare + 1 < across && finishes[node + 1] ? BLANK : 0;
    return { at: used + spare, spelling: sets[used + spare] & spelling, resting: sets[used + spare] & resting };
  }
  finishes[finishes.length - 1] = reached[0] = 1;
  for (let node = finishes.length - 2; node >= 0; node--) {
    const { spelling, resting } = waysOn(node);
    finishes[node] = Number((spelling | resting) !== 0);
  }
  const left = sets.map(() => 0);
  for (let node = 0; node < reached.length - 1; node++) {
    if (!reached[node]) continue;
    const { at, spelling, resting } = waysOn(node);
    left[at] |= spelling | resting;
    if (spelling) reached[node + across] = 1;
    if (resting) reached[node + 1] = 1;
  }
  return left;
}
