// Written by `thumbgen pack`: edits are lost.
export type Level = {
    id: string;
    kind: "nonogram" | "sudoku";
    title: string;
    author: string;
    copyright: string;
    license: string;
    difficulty: string;
    rating: number;
    width: number;
    height: number;
    solution: string;
    givens: string;
    /**
     * A sudoku's boxes, as in "3x2", unless it is a classic 9x9 or a jigsaw.
     */
    box?: string;
    variant?: "diagonal" | "jigsaw";
    /**
     * A jigsaw's regions, as one symbol a cell.
     */
    regions?: string;
    rowClues: string;
    columnClues: string;
    /**
     * In the chosen theme.
     */
    palette: string;
    /**
     * In each theme, split by ";".
     */
    palettes?: string;
    revealPixels: string;
    revealWidth: number;
    revealHeight: number;
    shape: string;
    /**
     * The cells that the player is given, as a save.
     */
    start?: string;
    /**
     * The mural that the level is a tile of.
     */
    mural?: string;
    muralX?: number;
    muralY?: number;
    muralWidth?: number;
    muralHeight?: number;
};
export type Picture = {
    width: number;
    height: number;
    /**
     * Top-down RGBA8.
     */
    data: ReturnType<Uint8ClampedArray["slice"]>;
    /**
     * How to scale it. Without one it is "nearest".
     */
    filter?: "nearest" | "linear";
};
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
export declare function decodeSave({ kind, width, height, givens, palette }: Level, progress: string): import("./progress.js").Board;
/**
 * The save for a level's cells and a sudoku's pencil marks, or "" if they make no board.
 * @param {Level} level
 * @param {ArrayLike<number>} cells
 * @param {ArrayLike<number>} [marks]
 * @returns {string}
 */
export declare function encodeSave({ kind, width }: Level, cells: ArrayLike<number>, marks?: ArrayLike<number>): string;
/**
 * The picture of cells that `decodeSave` accepted.
 * @param {Level} level
 * @param {Uint8Array} cells
 * @returns {Picture}
 */
export declare function draw(level: Level, cells: Uint8Array): Picture;
/**
 * What each cell of a board shows, as indexes in a state set. A sudoku's has its givens, entries and pencil marks.
 * @param {Level} level
 * @param {import("./progress.js").Board} board
 * @returns {{ cell: number, state: number }[]}
 */
export declare function shownStates({ kind, width, givens }: Level, { cells, marks }: import("./progress.js").Board): {
    cell: number;
    state: number;
}[];
/**
 * The reveal, or else the solution.
 * @param {Level} level
 * @returns {Picture}
 */
export declare function drawCompleted(level: Level): Picture;
/**
 * @param {Level} level
 * @param {string} color As `#rrggbb` or `#rrggbbaa`.
 * @returns {Picture}
 */
export declare function drawBlank(level: Level, color: string): Picture;
/**
 * @param {{ width: number, height: number }} size
 * @param {Uint8Array} states
 * @param {string} palette
 * @returns {Picture}
 */
export declare function paint({ width, height }: {
    width: number;
    height: number;
}, states: Uint8Array, palette: string): Picture;
