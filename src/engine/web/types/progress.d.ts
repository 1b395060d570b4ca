// Written by `thumbgen pack`: edits are lost.
export type Board = {
    width: number;
    height: number;
    /**
     * Row by row. In a nonogram 0 is empty, 1 filled, 2 crossed, and 3 to 9 are further
     * inks. In a sudoku 0 is blank.
     */
    cells: Uint8Array;
    /**
     * A sudoku's pencil marks in each cell, with bit 0 for the digit 1.
     */
    marks: Uint16Array;
    /**
     * Why the text was refused, or "". A refusal has no cells.
     */
    error: string;
};
/**
 * Reads a nonogram's save. White space and quotes may surround it, and a | may end it.
 * @param {string} text
 * @returns {Board}
 */
export declare function decode(text: string): Board;
/**
 * The shortest save for a nonogram's states, or "" if they are not whole rows of 0 to 9.
 * @param {ArrayLike<number>} cells
 * @param {number} width
 * @returns {string}
 */
export declare function encode(cells: ArrayLike<number>, width: number): string;
/**
 * Reads the save of a sudoku of any size, in which 0, . and _ are blanks.
 * @param {string} text
 * @returns {Board}
 */
export declare function decodeSudoku(text: string): Board;
/**
 * The save for a sudoku's digits and any pencil marks, or "" if they make no sudoku. Marks under a digit are left out.
 * @param {ArrayLike<number>} cells
 * @param {ArrayLike<number>} [marks]
 * @returns {string}
 */
export declare function encodeSudoku(cells: ArrayLike<number>, marks?: ArrayLike<number>): string;
/**
 * @param {string} error
 * @returns {Board}
 */
export declare function refusal(error: string): Board;
