// Written by `thumbgen pack`: edits are lost.
export type LevelRecord = {
    id: string;
    /**
     * A progress string, or a sudoku's digits.
     */
    solution: string;
    /**
     * A sudoku's. A level without them is a nonogram.
     */
    givens?: string | null;
    title?: string | null;
    /**
     * Its own colours, as in a manifest. Without them it has the theme's.
     */
    palette?: string | null;
    /**
     * A sudoku's boxes, as in "2x3", unless they have the usual size.
     */
    box?: string | null;
    /**
     * Nothing, or "diagonal".
     */
    variant?: string | null;
};
export type Fields = Partial<import("./catalog.js").Level>;
/**
 * The fields that a manifest would have for the level, or the reason why there are none.
 * @param {LevelRecord} record
 * @param {Record<"nonogramPalette" | "sudokuPalette", string>[]} themes
 * @returns {Fields | string}
 */
export declare function fieldsOf(record: LevelRecord, themes: Record<"nonogramPalette" | "sudokuPalette", string>[]): Fields | string;
