// A pack's levels with their pictures and their games, for any engine. Written by `thumbgen pack`: edits are lost.

import { Catalog, readManifest } from "./catalog.js";
import { Game } from "./game.js";
import { decodeSave, draw, drawBlank, drawCompleted, paint, shownStates } from "./level.js";
import { decode } from "./progress.js";

export { titleIn } from "./catalog.js";
export { toDataUrl } from "./url.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").Picture} Picture
 * @typedef {import("./catalog.js").Baked} Baked
 * @typedef {import("./catalog.js").Page} Page
 * @typedef {import("./catalog.js").Manifest} Manifest
 * @typedef {import("./catalog.js").Reader} Reader
 */

/** @template Texture */
export class Levels extends Catalog {
  /** How many thumbnails and previews are kept. One that is dropped lives on for as long as a sprite shows it. */
  cacheSize = 256;
  /** How many bytes of pixels they may have together. */
  cacheBytes = 64 * 2 ** 20;

  #makeTexture;
  /** In order of use, the oldest first. @type {Map<string, { texture: Texture, bytes: number }>} */
  #cache = new Map();
  #cachedBytes = 0;

  /**
   * Fetches a pack's manifest, and one of its looks.
   * @template Texture
   * @param {string | URL | Reader} folder The address at which the pack is served, or on a server a way to read it.
   * @param {(picture: Picture) => Texture} makeTexture
   * @param {import("./catalog.js").LookChoice} [look] Without it, the first theme at density 1.
   * @returns {Promise<Levels<Texture>>}
   */
  static async load(folder, makeTexture, look) {
    const source = typeof folder === "function" ? folder : addressOf(String(folder).replace(/([^/])$/, "$1/"));
    const levels = new Levels(await readManifest(source, "manifest.json"), makeTexture, source);
    await levels.useLook(look);
    return levels;
  }

  /**
   * In a pack with several looks, previews need a call of `useLook` first.
   * @param {Manifest} manifest
   * @param {(picture: Picture) => Texture} makeTexture
   * @param {string | Reader} folder What the addresses of the pack's files start with, or a way to read them.
   */
  constructor(manifest, makeTexture, folder = "") {
    super(manifest, folder);
    this.#makeTexture = makeTexture;
  }

  /**
   * A progress string at one pixel a cell, in the theme's colours. It needs no level.
   * @param {string} progress
   * @returns {{ texture: Texture | undefined, error: string }} `error` says why there is no texture, or is "".
   */
  thumbnailOf(progress) {
    const key = JSON.stringify({ progress });
    const cached = this.#recall(key);
    if (cached !== undefined) return { texture: cached, error: "" };
    const [board, palette] = [decode(progress), this.look.nonogramPalette];
    const colors = palette.split("#").length - 1;
    const odd = board.cells.find((state) => state >= colors);
    const error = odd === undefined ? board.error : `the theme has no colour for state ${odd}`;
    return { texture: error ? undefined : this.#remember(key, paint(board, board.cells, palette)), error };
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
    return { ...this.thumbnail(id, progress, completed), error: `the chosen look has no pieces for the ${recipe}` };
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
    return this.#recall(key) ?? this.#remember(key, drawBlank(level, this.look.blankColor));
  }

  /** @param {string} name */
  #recall(name) {
    const key = this.#inLook(name);
    const entry = this.#cache.get(key);
    if (entry) {
      this.#cache.delete(key);
      this.#cache.set(key, entry);
    }
    return entry?.texture;
  }

  /**
   * @param {string} name
   * @param {Picture} picture
   */
  #remember(name, picture) {
    const entry = { bytes: picture.data.length, texture: this.#makeTexture(picture) };
    this.#cache.set(this.#inLook(name), entry);
    this.#cachedBytes += entry.bytes;
    for (const [oldest, { bytes }] of this.#cache) {
      if (this.#cache.size <= this.cacheSize && this.#cachedBytes <= this.cacheBytes) break;
      this.#cache.delete(oldest);
      this.#cachedBytes -= bytes;
    }
    return entry.texture;
  }

  /** @param {string} name */
  #inLook(name) {
    return `${this.look.density} ${this.look.theme} ${name}`;
  }
}

/**
 * A folder such as "puzzles/" is meant from the site's base, which on a nested route is not the page's address.
 * @param {string} folder
 */
function addressOf(folder) {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  // @ts-ignore Vite replaces this with the base that the site is built for.
  const base = import.meta.env?.BASE_URL;
  // Unless it is bundled, this module may lie in the pack itself.
  const around = import.meta.url.replace(/thumbgen\/levels\.js$/, "");
  const isFromBase = /^[^./][^:]*$/.test(folder);
  if (isFromBase && around.startsWith("http") && around.endsWith(`/${folder}`)) return around;
  if (!page) return folder;
  return new globalThis.URL(folder, isFromBase && base ? new globalThis.URL(base, page) : page).href;
}

/**
 * A picture as a canvas, which a page can show and every engine takes.
 * @param {Picture} picture
 * @returns {HTMLCanvasElement}
 */
export function toCanvas({ width, height, data, filter }) {
  const canvas = Object.assign(globalThis.document.createElement("canvas"), { width, height });
  if (filter !== "linear") canvas.style.imageRendering = "pixelated";
  // This keeps the canvas in main memory: a surface on the GPU costs far more than these few pixels.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context?.putImageData(new globalThis.ImageData(data, width, height), 0, 0);
  return canvas;
}
