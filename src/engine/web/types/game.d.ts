// Written by `thumbgen pack`: edits are lost.
export type Block = import("./rules.js").Block;
export type Place = {
    x: number;
    y: number;
};
export type Change = {
    cell: number;
    value: number;
    marks: number;
};
export type Move = {
    changes: Change[];
    entries: number;
};
export type Hint = {
    x: number;
    y: number;
    /**
     * What belongs in that cell. A nonogram's empty cell gets a cross.
     */
    value: number;
    /**
     * "mistake", "row", "column", the name of a sudoku technique, or "solution".
     */
    reason: string;
    /**
     * The indexes of the cells that show why.
     */
    cells: number[];
};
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
export declare class Game {
    level: import("./catalog.js").Level;
    width: number;
    height: number;
    /** The colour of each state, as `#rrggbb` or `#rrggbbaa`. A sudoku's are blank, given and entered. */
    palette: string[];
    /** The cells that the player is given, and 0 for the others. */
    start: Uint8Array<ArrayBufferLike>;
    /** Row by row, as in a save. */
    cells: Uint8Array<ArrayBuffer>;
    /** A sudoku's pencil marks in each cell, with bit 0 for the digit 1. */
    marks: Uint16Array<ArrayBuffer>;
    /** Each cell's box or region in a sudoku, from 0. */
    regions: Uint8Array<ArrayBufferLike>;
    /** A nonogram's clues. An empty line has no numbers. */
    rowClues: import("./rules.js").Block[][];
    columnClues: import("./rules.js").Block[][];
    /** Why the save was refused and the game is new, or "". */
    error: string;
    /** Whether a move also crosses out the empty cells of each row and column that matches its clue. */
    autoCross: boolean;
    /** Whether a sudoku's digit also rubs out that pencil mark in its row, column, region and diagonal. */
    autoUnmark: boolean;
    /**
     * @param {import("./catalog.js").Level} level
     * @param {string | null} [save] Without one it is a new game.
     * @param {string | null} [fingerprint] The level's at the time of the save, if you have stored it.
     */
    constructor(level: import("./catalog.js").Level, save?: string | null, fingerprint?: string | null);
    /**
     * @param {() => void} listener It is called after each move, undo and redo.
     * @returns {() => void} Call this to stop listening.
     */
    onChange(listener: () => void): () => void;
    /**
     * @param {number} x
     * @param {number} y
     */
    isGiven(x: number, y: number): boolean;
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} value A state as in a save, or a sudoku's digit. 0 clears the cell.
     */
    set(x: number, y: number, value: number): boolean;
    /**
     * A drag as one move. It changes the cells that are in the same state as its first, and passes over the others.
     * @param {Place[]} places If any is off the board or a given, the move is refused.
     * @param {number} value
     */
    stroke(places: Place[], value: number): boolean;
    /**
     * Pencils a digit into a blank cell of a sudoku, or rubs it out if it is there.
     * @param {number} x
     * @param {number} y
     * @param {number} digit
     */
    toggleMark(x: number, y: number, digit: number): boolean;
    /** Gives each blank cell of a sudoku exactly the pencil marks that the digits on the board allow, as one move. */
    fillMarks(): boolean;
    get canUndo(): boolean;
    get canRedo(): boolean;
    undo(): boolean;
    redo(): boolean;
    /**
     * For each number of a row's clue, whether it is done.
     * @param {number} y
     */
    rowDone(y: number): boolean[];
    /** @param {number} x */
    columnDone(x: number): boolean[];
    /** The indexes in `cells` of a sudoku's digits that break a rule. */
    get conflicts(): number[];
    /** The indexes in `cells` that are set, and not as in the solution. */
    get mistakes(): number[];
    /** How many more of each digit a sudoku needs, starting with the digit 1. */
    get digitsLeft(): number[];
    /**
     * A mistake, or else a cell that follows from the board. There is none once the level is solved.
     * @returns {Hint | undefined}
     */
    hint(): Hint | undefined;
    /** Whether the board keeps every rule and clue. Crosses do not matter. */
    get isSolved(): boolean;
    /** The share of the cells to fill that are filled, rightly or not. It is 1 only if the level is solved. */
    get completion(): number;
    get save(): string;
    /** The moves since this object was made, as JSON for `thumbgen replay`. */
    get moveLog(): string;
}
