// Written by `thumbgen pack`: edits are lost.
export type Place = import("./game.js").Place;
export type Layout = import("./board_layout.js").Layout;
export type Move = {
    places: Place[];
    value: number;
    isMark: boolean;
};
export type Tools = {
    brush: number;
    isNoting: boolean;
};
export type Report = (type: "move" | "select" | "view", detail?: Move | Place) => void;
/** Points are in the layout's pixels. */
export declare class Controls {
    /** @type {Place | undefined} */
    selected: Place | undefined;
    /** A drag that paints, from a cell to the selected one. @type {{ from: Place, value: number } | undefined} */
    stroke: {
        from: Place;
        value: number;
    } | undefined;
    /** Whether the keyboard was used last. */
    isKeyed: boolean;
    /**
     * @param {import("./game.js").Game} game
     * @param {Tools} tools
     * @param {Report} report
     */
    constructor(game: import("./game.js").Game, tools: Tools, report: Report);
    get isTouched(): boolean;
    /** The cells that the stroke changes: those in the same state as the first one that is no given. */
    get painted(): import("./game.js").Place[];
    /**
     * @param {number} value
     * @param {boolean} isNoting
     */
    enter(value: number, isNoting: boolean): boolean;
    /** Ends every gesture, and paints nothing. */
    cancel(): void;
    /**
     * @param {Layout} layout
     * @param {PointerEvent} event
     * @param {Place} point
     */
    press(layout: Layout, { pointerId, isPrimary, button }: PointerEvent, point: Place): void;
    /**
     * @param {Layout} layout
     * @param {PointerEvent} event
     * @param {Place} point
     */
    move(layout: Layout, { pointerId }: PointerEvent, point: Place): void;
    /**
     * @param {Layout} layout
     * @param {PointerEvent} event
     */
    release(layout: Layout, { pointerId, type }: PointerEvent): void;
    /**
     * A pinch on a touchpad comes as a wheel with Ctrl. Any other wheel is the page's, unless the board scrolls.
     * @param {Layout} layout
     * @param {WheelEvent} event
     * @param {Place} point
     */
    wheel(layout: Layout, event: WheelEvent, point: Place): void;
    /**
     * @param {Layout} layout
     * @param {KeyboardEvent} event
     */
    keyDown(layout: Layout, event: KeyboardEvent): void;
    /** @param {KeyboardEvent} event */
    keyUp({ key }: KeyboardEvent): void;
    /**
     * What a screen reader's click on a cell does.
     * @param {Layout} layout
     * @param {Place} place
     */
    activate(layout: Layout, place: Place): void;
    /**
     * Selects a cell as the keyboard does.
     * @param {Layout} layout
     * @param {Place} place
     */
    steer(layout: Layout, place: Place): void;
}
