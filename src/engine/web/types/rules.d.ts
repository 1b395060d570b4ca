// Written by `thumbgen pack`: edits are lost.
export type Block = {
    length: number;
    state: number;
};
/**
 * A run of filled cells, and so one number of a clue. `state` is its ink, as in a save.
 * @typedef {{ length: number, state: number }} Block
 */
export declare const [EMPTY, CROSSED]: [number, number];
/** @param {number} state */
export declare function isInk(state: number): boolean;
/**
 * @param {number[]} line
 * @returns {Block[]}
 */
export declare function blocksOf(line: number[]): Block[];
/**
 * Whether a line's blocks are those of its clue.
 * @param {Block[]} clue
 * @param {number[]} line
 */
export declare function isSatisfied(clue: Block[], line: number[]): boolean;
/**
 * Which numbers of a clue are done. Blocks pair up with numbers from each end, as far as the first empty cell.
 * @param {Block[]} clue
 * @param {number[]} line
 * @returns {boolean[]}
 */
export declare function doneNumbers(clue: Block[], line: number[]): boolean[];
/**
 * Each cell's box or region in a sudoku, from 0.
 * @param {{ width: number, box?: string, regions?: string }} level
 * @returns {Uint8Array}
 */
export declare function regionsOf({ width, box, regions }: {
    width: number;
    box?: string;
    regions?: string;
}): Uint8Array;
/**
 * A board's rows and then its columns, as lists of cells.
 * @param {number} width
 * @param {number} height
 */
export declare function linesOf(width: number, height: number): number[][];
/**
 * What must hold each digit of a sudoku once: its rows, columns, regions and any diagonals.
 * @param {Uint8Array} regions
 * @param {boolean} hasDiagonals
 */
export declare function housesOf(regions: Uint8Array, hasDiagonals: boolean): number[][];
/**
 * The cells whose digit comes again in one of their houses.
 * @param {number[][]} houses
 * @param {Uint8Array} cells
 */
export declare function conflictsOf(houses: number[][], cells: Uint8Array): number[];
/**
 * Each of the cells once, row by row.
 * @param {number[]} cells
 */
export declare function inOrder(cells: number[]): number[];
