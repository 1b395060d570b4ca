// Written by `thumbgen pack`: edits are lost.
export type Game = import("./game.js").Game;
export type Place = import("./game.js").Place;
export type Rect = Record<"x" | "y" | "width" | "height", number>;
export type Size = Record<string, number>;
export type Glyph = {
    width: number;
    height: number;
    aspect: number;
    path: string;
};
export type Writing = {
    glyphs: Glyph[];
    widths: number[];
    gap: number;
    width: number;
    height: number;
};
export type Label = {
    writing: Writing;
    length: number;
};
export type Gutter = {
    labels: Map<number, Label>;
    padding: number;
    offset: number;
    depth: number;
};
export type BoardStyle = {
    theme: string;
    isShaped: boolean;
    isPlain: boolean;
    /**
     * The pieces of the kit that are the studio's own images.
     */
    tiles: string[];
    tintsTile: boolean;
    colors: Record<string, string>;
    /**
     * A table, with the names of the lengths in its first row.
     */
    sizes: string[];
    /**
     * How many pixels high the digits of a pixel font are, or 0.
     */
    digitRows: number;
    digits: Glyph[];
    smallDigits: Glyph[];
    /**
     * One for each ink, if the theme has them.
     */
    symbols: Glyph[];
};
export type BoardKit = BoardStyle & {
    tileUrls: Record<string, string | undefined>;
};
export declare class Layout {
    kit: BoardKit;
    game: import("./game.js").Game;
    bounds: {
        x: number;
        y: number;
        width: number;
        height: number;
    };
    shortSide: number;
    /** Whether each number of a clue stands on its ink. */
    hasChips: boolean;
    /** The size at which the board fits. The card keeps it while the cells are zoomed. */
    fit: {
        [k: string]: number;
    };
    /** The pixels of a cell that were asked for. It keeps fractions, so that small steps of a zoom add up. */
    cell: number;
    /** The size of the cells. */
    size: {
        [k: string]: number;
    };
    /** The left and the top clues. */
    gutters: Gutter[];
    /** The card, the clues with the cells, and the cells that are in view. */
    card: {
        x: number;
        y: number;
        width: number;
        height: number;
    };
    content: {
        x: number;
        y: number;
        width: number;
        height: number;
    };
    view: {
        x: number;
        y: number;
        width: number;
        height: number;
    };
    /**
     * It starts with the whole board in view, if the least cells allow that.
     * @param {BoardKit} kit
     * @param {Game} game
     * @param {number} width
     * @param {number} height
     */
    constructor(kit: BoardKit, game: Game, width: number, height: number);
    /**
     * Gives the cells about so many pixels, and moves `spot` of the board as near to `point` as it can.
     * @param {number} cell
     * @param {Place} spot In cells.
     * @param {Place} point
     */
    zoom(cell: number, spot: Place, point: Place): void;
    /**
     * Scrolls no further than it takes to show a cell and its neighbours.
     * @param {Place} place
     */
    show({ x, y }: Place): void;
    /** Whether some cells are out of view. */
    get scrolls(): boolean;
    /** @param {Place} point */
    isOnCells({ x, y }: Place): boolean;
    /** The cells that are in view, even in part. */
    get visible(): Rect;
    /**
     * A point of the screen, in cells from the board's corner.
     * @param {Place} point
     */
    spotAt({ x, y }: Place): {
        x: number;
        y: number;
    };
    /**
     * The nearest cell that is in view.
     * @param {Place} point
     */
    placeAt(point: Place): {
        x: number;
        y: number;
    };
    /**
     * Some cells, with their share of lines and gaps.
     * @param {Place & Partial<Rect>} cells
     * @returns {Rect}
     */
    area({ x, y, width, height }: Place & Partial<Rect>): Rect;
    /**
     * What gaps and thin lines leave of an area of cells.
     * @param {Rect} area
     * @returns {Rect}
     */
    faces({ x, y, width, height }: Rect): Rect;
    /** @param {number} cell */
    sizeNear(cell: number): {
        [k: string]: number;
    };
    /**
     * Each digit is stretched to whole pixels, which keeps it sharp.
     * @param {number[]} digits
     * @param {number} height
     * @returns {Writing}
     */
    write(digits: number[], height: number, percentWide?: number): Writing;
    /**
     * A number that is too wide is condensed first, and then set smaller.
     * @param {number} number
     * @param {number} height
     * @param {number} room
     */
    writeNumber(number: number, height: number, room?: number): Writing;
}
/**
 * A clue as it is written, which for an empty line is 0.
 * @param {import("./rules.js").Block[]} clue
 */
export declare function numbersOf(clue: import("./rules.js").Block[]): number[];
/**
 * The cells from one corner to another.
 * @param {Place} from
 * @param {Place} to
 * @returns {Rect}
 */
export declare function spanOf(from: Place, to: Place): Rect;
/**
 * Row by row.
 * @param {Rect} cells
 * @returns {Place[]}
 */
export declare function placesIn({ x, y, width, height }: Rect): Place[];
/**
 * @param {Rect} rect
 * @param {number} margin
 * @returns {Rect}
 */
export declare function inset({ x, y, width, height }: Rect, margin: number): Rect;
/**
 * @param {Rect} around
 * @param {number} width
 * @param {number} height
 * @returns {Rect}
 */
export declare function centered(around: Rect, width: number, height: number): Rect;
/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export declare function clamp(number: number, least: number, most: number): number;
