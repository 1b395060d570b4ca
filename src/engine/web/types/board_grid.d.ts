// Written by `thumbgen pack`: edits are lost.
export type Rect = import("./board_layout.js").Rect;
/** @typedef {import("./board_layout.js").Rect} Rect */
/** What is read out. A word in braces is filled in. */
export declare const LABELS: {
    nonogram: string;
    sudoku: string;
    cell: string;
    empty: string;
    filled: string;
    crossed: string;
    ink: string;
    given: string;
    marks: string;
    region: string;
    conflict: string;
    mistake: string;
    hint: string;
    done: string;
};
export declare class Grid {
    /**
     * @param {HTMLElement} element
     * @param {HTMLElement} canvas It lies below the cells.
     */
    constructor(element: HTMLElement, canvas: HTMLElement);
    clear(): void;
    /**
     * The cell that an element of the grid stands for.
     * @param {EventTarget | null} target
     */
    placeOf(target: EventTarget | null): {
        x: number;
        y: number;
    } | undefined;
    /**
     * @param {import("./board_layout.js").Layout} layout
     * @param {import("./board_painter.js").Moment} moment
     * @param {import("./game.js").Place | undefined} selected
     * @param {typeof LABELS} labels
     */
    update(layout: import("./board_layout.js").Layout, moment: import("./board_painter.js").Moment, selected: import("./game.js").Place | undefined, labels: typeof LABELS): void;
}
