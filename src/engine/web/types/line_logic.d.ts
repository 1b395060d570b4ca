// Written by `thumbgen pack`: edits are lost.
export type Deduction = {
    cell: number;
    reason: string;
    cells: number[];
};
/**
 * The first new cell of the line that gives the most fills, or failing that the most crosses.
 * @param {number[][]} lines The rows and then the columns.
 * @param {import("./rules.js").Block[][]} clues
 * @param {Uint8Array} board
 * @returns {Deduction | undefined}
 */
export declare function deduceByLines(lines: number[][], clues: import("./rules.js").Block[][], board: Uint8Array): Deduction | undefined;
