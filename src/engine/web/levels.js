// A pack's levels with their pictures and their games, for any engine. Written by `thumbgen pack`: edits are lost.

import { Catalog, fetchManifest } from "./catalog.js";
import { Game } from "./game.js";
import { decodeSave, draw, drawBlank, drawCompleted, shownStates } from "./level.js";

export { titleIn } from "./catalog.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").Picture} Picture
 * @typedef {import("./catalog.js").Baked} Baked
 * @typedef {import("./catalog.js").Page} Page
 * @typedef {import("./catalog.js").Manifest} Manifest
 */

/** @template Texture */
export class Levels extends Catalog {
  /** How many thumbnails and previews are kept. One that is dropped lives on for as long as a sprite shows it. */
  cacheSize = 256;

  #makeTexture;
  #blankColor;
  /** In order of use, the oldest first. @type {Map<string, Texture>} */
  #cache = new Map();

  /**
   * Fetches a pack's manifest.
   * @template Texture
   * @param {string | URL} folder The address at which the pack is served.
   * @param {(picture: Picture) => Texture} makeTexture
   * @returns {Promise<Levels<Texture>>}
   */
  static async load(folder, makeTexture) {
    const { manifest, url } = await fetchManifest(`${String(folder).replace(/([^/])$/, "$1/")}manifest.json`);
    return new Levels(manifest, makeTexture, new URL(".", url).href);
  }

  /**
   * @param {Manifest} manifest
   * @param {(picture: Picture) => Texture} makeTexture
   * @param {string} folder What the addresses of the pack's files start with.
   */
  constructor(manifest, makeTexture, folder = "") {
    super(manifest, folder);
    this.#makeTexture = makeTexture;
    this.#blankColor = manifest.blankColor;
  }

  /**
   * The reveal or solution of a completed level, the player's state in a started one, and otherwise its start.
   * @param {string} id
   * @param {string | null} [progress]
   * @param {boolean} [completed]
   * @returns {{ texture: Texture | undefined, error: string }} `error` says why the id or the save was refused, or
   *   is "". Only an unknown id has no texture.
   */
  thumbnail(id, progress, completed = false) {
    const level = this.find(id);
    if (!level) return { texture: undefined, error: `there is no level "${id}"` };
    if (!completed && (progress ?? "") === "") return { texture: this.#untouched(level), error: "" };
    const key = JSON.stringify(completed ? [id] : [id, progress]);
    const cached = this.#recall(key);
    if (cached !== undefined) return { texture: cached, error: "" };
    if (completed) return { texture: this.#remember(key, drawCompleted(level)), error: "" };
    const { cells, error } = decodeSave(level, progress ?? "");
    return { texture: error ? this.#untouched(level) : this.#remember(key, draw(level, cells)), error };
  }

  /**
   * A level list's picture in the pack's theme: the reveal or solution of a completed level, the player's state in a
   * started one, and otherwise a nonogram's card or a sudoku's givens.
   * @param {string} id
   * @param {string | null} [progress]
   * @param {boolean} [completed]
   * @returns {{ texture: Texture | undefined, error: string }} As for `thumbnail`.
   */
  preview(id, progress, completed = false) {
    const level = this.find(id);
    if (!level) return this.thumbnail(id);
    const save = completed ? level.solution : (progress ?? "") === "" ? level.givens : (progress ?? "");
    let recipe = `board ${level.shape} ${level.palette}`;
    if (completed && level.revealPixels) recipe = `reveal ${id}`;
    if (save === "") recipe = `card ${level.shape}`;

    const key = JSON.stringify([recipe, level.givens, save]);
    const cached = this.#recall(key);
    if (cached !== undefined) return { texture: cached, error: "" };
    const board = recipe.startsWith("board") ? decodeSave(level, save) : undefined;
    if (board?.error) return { texture: this.preview(id).texture, error: board.error };
    const picture = this.pieces.draw(recipe, board && shownStates(level, board));
    if (picture) return { texture: this.#remember(key, picture), error: "" };
    return { ...this.thumbnail(id, progress, completed), error: "the pack has no pieces for this preview" };
  }

  /**
   * Starts a level, or resumes it. After a refused save the game is new, and has an `error`.
   * @param {string} id
   * @param {string | null} [save]
   * @param {string | null} [fingerprint] The level's at the time of the save, if you have stored it.
   * @returns {Game | undefined} Only an unknown id has none.
   */
  game(id, save, fingerprint) {
    const level = this.find(id);
    return level && new Game(level, save, fingerprint);
  }

  /** @param {Level} level */
  #untouched(level) {
    if (!level.start) return this.#blank(level);
    const key = JSON.stringify([level.id, level.start]);
    const cached = this.#recall(key);
    if (cached !== undefined) return cached;
    const { cells, error } = decodeSave(level, level.start);
    return error ? this.#blank(level) : this.#remember(key, draw(level, cells));
  }

  /** @param {Level} level */
  #blank(level) {
    const key = `${level.width}x${level.height}`;
    return this.#recall(key) ?? this.#remember(key, drawBlank(level, this.#blankColor));
  }

  /** @param {string} key */
  #recall(key) {
    const texture = this.#cache.get(key);
    if (texture !== undefined) {
      this.#cache.delete(key);
      this.#cache.set(key, texture);
    }
    return texture;
  }

  /**
   * @param {string} key
   * @param {Picture} picture
   */
  #remember(key, picture) {
    const texture = this.#makeTexture(picture);
    this.#cache.set(key, texture);
    for (const oldest of this.#cache.keys()) {
      if (this.#cache.size <= this.cacheSize) break;
      this.#cache.delete(oldest);
    }
    return texture;
  }
}

/**
 * A picture as a canvas, which a page can show and every engine takes.
 * @param {Picture} picture
 * @returns {HTMLCanvasElement}
 */
export function toCanvas({ width, height, data, filter }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  if (filter !== "linear") canvas.style.imageRendering = "pixelated";
  // This keeps the canvas in main memory: a surface on the GPU costs far more than these few pixels.
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}
