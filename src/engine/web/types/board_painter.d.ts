// Written by `thumbgen pack`: edits are lost.
export type Place = import("./board_layout.js").Place;
export type Rect = import("./board_layout.js").Rect;
export type Moment = {
    /**
     * With a drag that is under way.
     */
    cells: Uint8Array;
    crosshair?: Place;
    selection?: Rect;
    /**
     * The cells that have the selected digit.
     */
    equals: number[];
    conflicts: number[];
    mistakes: number[];
    hint?: import("./game.js").Hint;
    /**
     * Where a drag over the selection has got to.
     */
    dragEnd?: Place;
    reveal?: {
        image: HTMLCanvasElement;
        opacity: number;
    };
};
export declare class Painter {
    /**
     * @param {import("./board_pen.js").Pen} pen
     * @param {import("./board_layout.js").Layout} layout
     */
    constructor(pen: import("./board_pen.js").Pen, layout: import("./board_layout.js").Layout);
    /** @param {Moment} moment */
    paint(moment: Moment): void;
}
