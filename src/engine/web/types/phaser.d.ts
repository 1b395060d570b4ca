// Written by `thumbgen pack`: edits are lost.
import { Levels } from "./levels.js";
export type Scene = import("phaser").Scene;
export type Texture = import("phaser").Textures.Texture;
/**
 * Opens the pack that is served at `folder`. Its textures belong to the game, and so serve every scene.
 * @param {Scene} scene
 * @param {string | URL} folder
 * @param {import("./catalog.js").LookChoice} [look]
 * @returns {Promise<Levels<Texture>>}
 */
export declare function loadLevels({ textures }: Scene, folder: string | URL, look?: import("./catalog.js").LookChoice): Promise<Levels<Texture>>;
/**
 * A level's packed picture of a kind such as "preview" or "overlay", if the pack has one. Its file is loaded once.
 * @param {Scene} scene
 * @param {Levels<Texture>} levels
 * @param {string} id
 * @param {string} kind
 * @returns {Promise<import("phaser").Textures.Frame | undefined>}
 */
export declare function loadBaked({ textures }: Scene, levels: Levels<Texture>, id: string, kind: string): Promise<import("phaser").Textures.Frame | undefined>;
