// Written by `thumbgen pack`: edits are lost.
import { Catalog } from "./catalog.js";
import { Game } from "./game.js";
export { titleIn } from "./catalog.js";
export { toDataUrl } from "./url.js";
export type Level = import("./level.js").Level;
export type Picture = import("./level.js").Picture;
export type Baked = import("./catalog.js").Baked;
export type Page = import("./catalog.js").Page;
export type Manifest = import("./catalog.js").Manifest;
export type Reader = import("./catalog.js").Reader;
/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").Picture} Picture
 * @typedef {import("./catalog.js").Baked} Baked
 * @typedef {import("./catalog.js").Page} Page
 * @typedef {import("./catalog.js").Manifest} Manifest
 * @typedef {import("./catalog.js").Reader} Reader
 */
/** @template Texture */
export declare class Levels<Texture> extends Catalog {
    /** How many thumbnails and previews are kept. One that is dropped lives on for as long as a sprite shows it. */
    cacheSize: number;
    /** How many bytes of pixels they may have together. */
    cacheBytes: number;
    /**
     * Fetches a pack's manifest, and one of its looks.
     * @template Texture
     * @param {string | URL | Reader} folder The address at which the pack is served, or on a server a way to read it.
     * @param {(picture: Picture) => Texture} makeTexture
     * @param {import("./catalog.js").LookChoice} [look] Without it, the first theme at density 1.
     * @returns {Promise<Levels<Texture>>}
     */
    static load<Texture>(folder: string | URL | Reader, makeTexture: (picture: Picture) => Texture, look?: import("./catalog.js").LookChoice): Promise<Levels<Texture>>;
    /**
     * In a pack with several looks, previews need a call of `useLook` first.
     * @param {Manifest} manifest
     * @param {(picture: Picture) => Texture} makeTexture
     * @param {string | Reader} folder What the addresses of the pack's files start with, or a way to read them.
     */
    constructor(manifest: Manifest, makeTexture: (picture: Picture) => Texture, folder?: string | Reader);
    /**
     * A progress string at one pixel a cell, in the theme's colours. It needs no level.
     * @param {string} progress
     * @returns {{ texture: Texture | undefined, error: string }} `error` says why there is no texture, or is "".
     */
    thumbnailOf(progress: string): {
        texture: Texture | undefined;
        error: string;
    };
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
