// Written by `thumbgen pack`: edits are lost.
export type Rect = import("./board_layout.js").Rect;
export type Corner = Record<string, number>;
/**
 * @typedef {import("./board_layout.js").Rect} Rect
 * @typedef {Record<string, number>} Corner Its `radius`, and in pixel art the `step` of its stairs.
 */
export declare class Pen {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {() => void} onLoad It is called when an image has arrived that could not be drawn before.
     */
    constructor(canvas: HTMLCanvasElement, onLoad: () => void);
    clear(): void;
    /**
     * What is drawn from now on is cut to this area.
     * @param {Rect} area
     * @param {number} opacity
     */
    layer({ x, y, width, height }: Rect, opacity: number): void;
    /**
     * Where the rectangles overlap, they are painted once.
     * @param {Rect[]} rects
     * @param {string} color
     */
    fill(rects: Rect[], color: string): void;
    /**
     * @param {Rect} rect
     * @param {Corner} corner
     * @param {string} color
     */
    rounded(rect: Rect, corner: Corner, color: string): void;
    /**
     * A frame just inside a rectangle.
     * @param {Rect} rect
     * @param {number} width
     * @param {Corner} corner
     * @param {string} color
     */
    outline(rect: Rect, width: number, corner: Corner, color: string): void;
    /**
     * The lowest pixels of a rectangle: what is left of it beside a shorter one.
     * @param {Rect} rect
     * @param {number} height
     * @param {Corner} corner
     * @param {string} color
     */
    lip(rect: Rect, height: number, corner: Corner, color: string): void;
    /**
     * @param {Rect} rect
     * @param {Corner} corner
     * @param {number} blur
     * @param {string} color
     */
    shadow(rect: Rect, corner: Corner, blur: number, color: string): void;
    /**
     * Two strokes from corner to corner of a square. In pixel art they are made of dots.
     * @param {Rect} square
     * @param {number} weight
     * @param {number} dot
     * @param {string} color
     */
    cross({ x, y, width: side }: Rect, weight: number, dot: number, color: string): void;
    /**
     * @param {Rect} slot The number stands in its middle.
     * @param {import("./board_layout.js").Writing} writing
     * @param {string} color
     */
    write(slot: Rect, { glyphs, widths, gap, width, height }: import("./board_layout.js").Writing, color: string): void;
    /**
     * @param {Rect} rect
     * @param {CanvasImageSource} image
     * @param {boolean} isSmooth
     */
    image({ x, y, width, height }: Rect, image: CanvasImageSource, isSmooth: boolean): void;
    /**
     * An image that is multiplied by a colour. There is none until it has been fetched.
     * @param {string} url
     * @param {string} tint
     */
    tinted(url: string, tint: string): HTMLCanvasElement | HTMLImageElement | undefined;
}
/**
 * The corner of a rectangle that lies so far inside another. Stairs run parallel if they stay as they are.
 * @param {Corner} corner
 * @param {number} margin
 * @returns {Corner}
 */
export declare function cornerWithin({ radius, step }: Corner, margin: number): Corner;
