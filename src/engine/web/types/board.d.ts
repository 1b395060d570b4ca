// Written by `thumbgen pack`: edits are lost.
import { LABELS } from "./board_grid.js";
export type Game = import("./game.js").Game;
export type Place = import("./game.js").Place;
export type Moment = import("./board_painter.js").Moment;
/** A server has no elements, but may still import this module. */
declare const Base: {
    new (): HTMLElement;
    prototype: HTMLElement;
};
/** It sends the events "move", "select" and "win". */
export declare class ThumbgenBoard extends Base {
    constructor();
    connectedCallback(): void;
    disconnectedCallback(): void;
    get game(): import("./game.js").Game | undefined;
    set game(game: import("./game.js").Game | undefined);
    /** From `levels.boardKit()`. Set it again after a change of theme. */
    get kit(): import("./board_layout.js").BoardKit | undefined;
    set kit(kit: import("./board_layout.js").BoardKit | undefined);
    /** In a nonogram, the state that a tap or the left button paints. */
    get brush(): number;
    set brush(brush: number);
    /** In a sudoku, whether a digit is entered as a pencil mark. */
    get isNoting(): boolean;
    set isNoting(isNoting: boolean);
    /** One from `game.hint()`. Its cell is selected and scrolled into view, and the next change of the game ends it. */
    get hint(): import("./game.js").Hint | undefined;
    set hint(hint: import("./game.js").Hint | undefined);
    /** The cell that the keyboard and `enter` act on. */
    get selected(): import("./game.js").Place | undefined;
    set selected(place: import("./game.js").Place | undefined);
    /** Whether every cell that differs from the solution is marked. */
    get showsMistakes(): boolean;
    set showsMistakes(showsMistakes: boolean);
    /** What a screen reader says. Set some of them to translate those. @type {Partial<typeof LABELS>} */
    get labels(): Partial<typeof LABELS>;
    set labels(labels: Partial<typeof LABELS>);
    /**
     * Gives the selected cell a digit or a state, as a key of your own pad would. 0 clears it.
     * @param {number} value
     * @returns {boolean} Whether it changed anything.
     */
    enter(value: number, isMark?: boolean): boolean;
}
export {};
