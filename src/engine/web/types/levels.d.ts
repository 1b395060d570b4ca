import { Catalog } from "./catalog.js";
import { Game } from "./game.js";
export { titleIn } from "./catalog.js";
export type Level = import("./level.js").Level;
export type Picture = import("./level.js").Picture;
export type Baked = import("./catalog.js").Baked;
export type Page = import("./catalog.js").Page;
export type Manifest = import("./catalog.js").Manifest;
/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").Picture} Picture
 * @typedef {import("./catalog.js").Baked} Baked
 * @typedef {import("./catalog.js").Page} Page
 * @typedef {import("./catalog.js").Manifest} Manifest
 */
/** @template Texture */
export declare class Levels<Texture> extends Catalog {
    #private;
    /** How many thumbnails and previews are kept. One that is dropped lives on for as long as a sprite shows it. */
    cacheSize: number;
    /**
     * Fetches a pack's manifest.
     * @template Texture
     * @param {string | URL} folder The address at which the pack is served.
     * @param {(picture: Picture) => Texture} makeTexture
     * @returns {Promise<Levels<Texture>>}
     */
    static load<Texture>(folder: string | URL, makeTexture: (picture: Picture) => Texture): Promise<Levels<Texture>>;
    /**
     * @param {Manifest} manifest
     * @param {(picture: Picture) => Texture} makeTexture
     * @param {string} folder What the addresses of the pack's files start with.
     */
    constructor(manifest: Manifest, makeTexture: (picture: Picture) => Texture, folder?: string);
    /**
     * The reveal or solution of a completed level, the player's state in a started one, and otherwise its start.
     * @param {string} id
     * @param {string | null} [progress]
     * @param {boolean} [completed]
     * @returns {{ texture: Texture | undefined, error: string }} `error` says why the id or the save was refused, or
     *   is "". Only an unknown id has no texture.
     */
    thumbnail(id: string, progress?: string | null, completed?: boolean): {
        texture: Texture | undefined;
        error: string;
    };
    /**
     * A level list's picture in the pack's theme: the reveal or solution of a completed level, the player's state in a
     * started one, and otherwise a nonogram's card or a sudoku's givens.
     * @param {string} id
     * @param {string | null} [progress]
     * @param {boolean} [completed]
     * @returns {{ texture: Texture | undefined, error: string }} As for `thumbnail`.
     */
    preview(id: string, progress?: string | null, completed?: boolean): {
        texture: Texture | undefined;
        error: string;
    };
    /**
     * Starts a level, or resumes it. After a refused save the game is new, and has an `error`.
     * @param {string} id
     * @param {string | null} [save]
     * @param {string | null} [fingerprint] The level's at the time of the save, if you have stored it.
     * @returns {Game | undefined} Only an unknown id has none.
     */
    game(id: string, save?: string | null, fingerprint?: string | null): Game | undefined;
}
/**
 * A picture as a canvas, which a page can show and every engine takes.
 * @param {Picture} picture
 * @returns {HTMLCanvasElement}
 */
export declare function toCanvas({ width, height, data, filter }: Picture): HTMLCanvasElement;
