// Previews, copied together from the pieces in a pack's manifests. Written by `thumbgen pack`: edits are lost.

/**
 * @typedef {import("./level.js").Picture} Picture
 * @typedef {Record<"x" | "y" | "width" | "height", number>} Area
 * @typedef {Area & Record<"kind" | "id" | "ground" | "tiles" | "cells", string>} RecipeFields
 * @typedef {RecipeFields & { columns: number, rows: number, filter: "nearest" | "linear" }} Recipe
 * @typedef {Area & { pixels: ReturnType<Uint32Array["slice"]> }} Piece
 */

/**
 * The part of a manifest that previews are made from.
 * @typedef {object} PieceRecords
 * @property {Recipe[]} [recipes]
 * @property {{ id: string, pieces: string }[]} [stateSets]
 * @property {(Area & { id: string, pixels: string })[]} [pieces]
 */

/**
 * A recipe's cells while they are blank, with the ids of the pieces for each one's states.
 * @typedef {{ blank: Piece, cellWidth: number, cellHeight: number, states: string[][] }} Layout
 */

const MOST_LAYOUTS = 64;
/** From this many pixels on, one call copies a row faster than a loop does. */
const LONG_ROW = 32;

export class Pieces {
  /** @type {Map<string, Recipe>} */
  #recipes = new Map();
  /** @type {Map<string, string[]>} */
  #stateSets = new Map();
  /** Each is decoded when it is first used. @type {Map<string, Piece | Area & { pixels: string }>} */
  #pieces = new Map();
  /** @type {Map<Recipe, Layout>} */
  #layouts = new Map();

  /** @param {PieceRecords} manifest */
  add({ recipes = [], stateSets = [], pieces = [] }) {
    for (const recipe of recipes) this.#recipes.set(`${recipe.kind} ${recipe.id}`, recipe);
    for (const set of stateSets) this.#stateSets.set(set.id, set.pieces.split(" "));
    for (const piece of pieces) this.#pieces.set(piece.id, piece);
  }

  /**
   * @param {string} name The recipe's kind, a space and its id.
   * @param {{ cell: number, state: number }[]} states What the cells show, each state by its index in a state set.
   * @returns {Picture | undefined}
   */
  draw(name, states = []) {
    const recipe = this.#recipes.get(name);
    if (!recipe) return undefined;
    const layout = this.#layout(recipe);
    let cells = copy(layout.blank);
    for (const { cell, state } of states) {
      const x = cell % recipe.columns;
      const y = Math.floor(cell / recipe.columns);
      paste(cells, this.#piece(layout.states[cell][state]), x * layout.cellWidth, y * layout.cellHeight);
    }
    if (cells.width > recipe.width || cells.height > recipe.height) cells = shrink(cells, recipe.width, recipe.height);
    const picture = copy(this.#piece(recipe.ground));
    paste(picture, cells, recipe.x, recipe.y);
    const { width, height, pixels } = picture;
    return { width, height, data: new Uint8ClampedArray(pixels.buffer), filter: recipe.filter };
  }

  /** @param {Recipe} recipe */
  #layout(recipe) {
    const known = this.#layouts.get(recipe);
    if (known) return known;
    const { columns, rows } = recipe;
    const cellWidth = Math.max(1, Math.floor(recipe.width / columns));
    const cellHeight = Math.max(1, Math.floor(recipe.height / rows));
    /** @type {Layout} */
    const layout = { blank: create(columns * cellWidth, rows * cellHeight), cellWidth, cellHeight, states: [] };
    const tiles = recipe.tiles.split(" ").map((tile) => tile.split(":"));
    const indexes = recipe.cells.split(" ");
    for (let cell = 0; cell < columns * rows; cell++) {
      const tile = tiles[Number(indexes[cell] ?? 0)];
      paste(layout.blank, this.#piece(tile[0]), (cell % columns) * cellWidth, Math.floor(cell / columns) * cellHeight);
      layout.states.push(this.#stateSets.get(tile[1]) ?? []);
    }
    if (this.#layouts.size >= MOST_LAYOUTS) this.#layouts.clear();
    this.#layouts.set(recipe, layout);
    return layout;
  }

  /**
   * @param {string} id
   * @returns {Piece}
   */
  #piece(id) {
    const piece = this.#pieces.get(id) ?? create(0, 0);
    if (typeof piece.pixels !== "string") return /** @type {Piece} */ (piece);
    const decoded = create(piece.width, piece.height, piece.x, piece.y);
    decodeRuns(globalThis.atob(piece.pixels), decoded);
    this.#pieces.set(id, decoded);
    return decoded;
  }
}

/**
 * A run starts with its length less one. From 128 on it repeats the row above, and otherwise a colour follows.
 * @param {string} runs
 * @param {Piece} piece
 */
function decodeRuns(runs, { width, pixels }) {
  const bytes = new Uint8Array(pixels.buffer);
  for (let at = 0, pixel = 0; at < runs.length; ) {
    const start = runs.charCodeAt(at++);
    const end = pixel + (start % 128) + 1;
    if (start < 128) {
      for (let channel = 0; channel < 4; channel++) bytes[4 * pixel + channel] = runs.charCodeAt(at++);
      pixels.fill(pixels[pixel], pixel, end);
    } else {
      // A long run repeats rows that it has only just written.
      for (let to = pixel; to < end; to += width) pixels.copyWithin(to, to - width, Math.min(to, end - width));
    }
    pixel = end;
  }
}

/**
 * @param {Piece} picture
 * @param {Piece} piece
 * @param {number} left
 * @param {number} top
 */
function paste(picture, { x, y, width, height, pixels }, left, top) {
  const target = picture.pixels;
  for (let row = 0; row < height; row++) {
    let from = row * width;
    let to = (top + y + row) * picture.width + left + x;
    const end = from + width;
    if (width >= LONG_ROW) target.set(pixels.subarray(from, end), to);
    else while (from < end) target[to++] = pixels[from++];
  }
}

/**
 * Each pixel is the mean of the cells that it covers, weighted by their alpha.
 * @param {Piece} cells
 * @param {number} width
 * @param {number} height
 */
function shrink(cells, width, height) {
  const shrunk = create(width, height);
  const [from, to] = [cells, shrunk].map(({ pixels }) => new Uint8Array(pixels.buffer));
  const rows = Array.from({ length: height }, (_, y) => overlaps(y, height, cells.height));
  const columns = Array.from({ length: width }, (_, x) => overlaps(x, width, cells.width));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const sums = [0, 0, 0, 0];
    for (const [y, tall] of rows[Math.floor(pixel / width)]) {
      for (const [x, wide] of columns[pixel % width]) {
        const at = 4 * (y * cells.width + x);
        for (let channel = 0; channel < 3; channel++) sums[channel] += tall * wide * from[at + 3] * from[at + channel];
        sums[3] += tall * wide * from[at + 3];
      }
    }
    for (let channel = 0; channel < 3; channel++) to[4 * pixel + channel] = Math.round(sums[channel] / sums[3]);
    to[4 * pixel + 3] = Math.round(sums[3] / cells.pixels.length);
  }
  return shrunk;
}

/**
 * The cells under a pixel along one axis, each with its share.
 * @param {number} pixel
 * @param {number} pixels
 * @param {number} cells
 */
function overlaps(pixel, pixels, cells) {
  const [start, end, shares] = [pixel * cells, (pixel + 1) * cells, /** @type {number[][]} */ ([])];
  for (let cell = Math.floor(start / pixels); cell * pixels < end; cell++) {
    shares.push([cell, Math.min(end, (cell + 1) * pixels) - Math.max(start, cell * pixels)]);
  }
  return shares;
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {Piece}
 */
function create(width, height, x = 0, y = 0) {
  return { x, y, width, height, pixels: new Uint32Array(width * height) };
}

/**
 * @param {Piece} piece
 * @returns {Piece}
 */
function copy({ x, y, width, height, pixels }) {
  return { x, y, width, height, pixels: pixels.slice() };
}
