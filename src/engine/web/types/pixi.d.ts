// Written by `thumbgen pack`: edits are lost.
import { Texture } from "pixi.js";
import { Levels } from "./levels.js";
/**
 * Opens the pack that is served at `folder`.
 * @param {string | URL} folder
 * @param {import("./catalog.js").LookChoice} [look]
 * @returns {Promise<Levels<Texture>>}
 */
export declare function loadLevels(folder: string | URL, look?: import("./catalog.js").LookChoice): Promise<Levels<Texture>>;
/**
 * A level's packed picture of a kind such as "preview" or "overlay", if the pack has one. Its file is loaded once.
 * @param {Levels<Texture>} levels
 * @param {string} id
 * @param {string} kind
 * @returns {Promise<Texture | undefined>}
 */
export declare function loadBaked(levels: Levels<Texture>, id: string, kind: string): Promise<Texture | undefined>;
