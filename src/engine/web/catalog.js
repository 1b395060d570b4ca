// The chapters and levels in a pack's manifests. Written by `thumbgen pack`: edits are lost.

import { Pieces } from "./pieces.js";

/**
 * What a level and a chapter both have.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title In the pack's main language.
 * @property {string} difficulty
 * @property {Record<string, string>} titles By language in lower case. `titleIn` picks one.
 * @property {Record<string, any>} fields The game's own, each with the type that it has in the catalogue.
 */

/**
 * @typedef {import("./level.js").Level & Entry & { chapter: string, effort: number, fingerprint: string }} Level
 * @typedef {Entry & { count: number, file: string }} Chapter
 * @typedef {Record<"id" | "kind" | "name" | "file", string> & Record<"x" | "y" | "width" | "height", number>} Baked
 * @typedef {Record<"density" | "border" | "outset" | "baseline", number>} KitSizes
 * @typedef {KitSizes & { glyphs: string, glyphWidths: string }} KitFields
 * @typedef {{ file: string, filter: "nearest" | "linear" }} Page
 */

/**
 * The manifest at the top and those of the chapters have one form.
 * @typedef {LevelRecords & import("./pieces.js").PieceRecords} Manifest
 */

/**
 * @typedef {object} LevelRecords
 * @property {string} blankColor
 * @property {string} [language]
 * @property {Omit<Chapter, "titles" | "fields">[]} [chapters]
 * @property {Partial<Level>} [defaults]
 * @property {Partial<Level>[]} puzzles
 * @property {Record<"kind" | "id" | "language" | "title", string>[]} [translations]
 * @property {Record<"kind" | "id" | "key" | "type" | "value", string>[]} [fields]
 * @property {Baked[]} images
 * @property {Page[]} textures
 */

/** What a lean manifest leaves out. */
const EMPTY = {
  ...{ title: "", author: "", copyright: "", license: "", difficulty: "", source: "", chapter: "", fingerprint: "" },
  ...{ givens: "", rowClues: "", columnClues: "", revealPixels: "", revealWidth: 0, revealHeight: 0 },
  ...{ rating: 0, effort: 0 },
};

export class Catalog {
  /** The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
   * @type {readonly Level[]} */
  list = [];
  /** @protected */
  pieces = new Pieces();

  #folder;
  /** @type {Map<string, Level>} */
  #levels = new Map();
  /** @type {Map<string, Baked>} */
  #images = new Map();
  /** @type {Map<string, Page["filter"]>} */
  #filters = new Map();
  /** By file, each chapter that is loaded or on its way. @type {Map<string, Promise<void>>} */
  #loads = new Map();

  /**
   * @param {Manifest} manifest
   * @param {string} folder What the addresses of the pack's files start with.
   */
  constructor(manifest, folder = "") {
    /** The language of each `title`, or "" if nothing is translated. */
    this.language = manifest.language ?? "";
    /** @type {readonly Chapter[]} */
    this.chapters = (manifest.chapters ?? []).map((chapter) => ({ ...chapter, ...emptyTables() }));
    this.#folder = folder;
    this.#add(manifest);
  }

  /**
   * A split pack knows only the levels of the chapters that are loaded.
   * @param {string} id
   * @returns {Level | undefined}
   */
  find(id) {
    return this.#levels.get(id);
  }

  /**
   * A chapter's levels. In a split pack the first call fetches them. If that fails it rejects, and the next tries again.
   * @param {string} id
   * @returns {Promise<Level[]>}
   */
  async loadChapter(id) {
    const file = this.chapters.find((chapter) => chapter.id === id)?.file;
    if (file === undefined) throw new Error(`there is no chapter "${id}"`);
    if (file && !this.#loads.has(file)) this.#loads.set(file, this.#fetchChapter(file));
    await this.#loads.get(file);
    return this.list.filter((level) => level.chapter === id);
  }

  /**
   * Where a piece of the kit is, such as "filled" or "given_font".
   * @param {string} id
   * @returns {(Baked & KitFields & { url: string }) | undefined}
   */
  kit(id) {
    const image = /** @type {(Baked & KitFields) | undefined} */ (this.#images.get(`kit/${id}`));
    return image && { ...image, url: this.#folder + image.file };
  }

  /**
   * Where a level's packed picture of a kind such as "preview" or "overlay" is, if the pack has one.
   * @param {string} id
   * @param {string} kind
   * @returns {(Baked & { url: string, filter: Page["filter"] | undefined }) | undefined}
   */
  baked(id, kind) {
    const subject = ["overlay", "unsolved", "card", "locked"].includes(kind) ? this.find(id)?.shape : id;
    const image = this.#images.get(`${kind}/${subject}`);
    return image && { ...image, url: this.#folder + image.file, filter: this.#filters.get(image.file) };
  }

  /** @param {string} file */
  async #fetchChapter(file) {
    try {
      this.#add((await fetchManifest(this.#folder + file)).manifest);
    } catch (error) {
      this.#loads.delete(file);
      throw error;
    }
  }

  /** @param {Manifest} manifest */
  #add(manifest) {
    const { defaults, puzzles, translations = [], fields = [], images, textures } = manifest;
    this.pieces.add(manifest);
    for (const puzzle of puzzles) {
      const level = /** @type {Level} */ ({ ...EMPTY, ...defaults, ...puzzle, ...emptyTables() });
      this.#levels.set(level.id, level);
    }
    for (const { kind, id, language, title } of translations) {
      const owner = this.#owner(kind, id);
      if (owner) owner.titles[languageTag(language)] = title;
    }
    for (const { kind, id, key, type, value } of fields) {
      const owner = this.#owner(kind, id);
      if (owner) owner.fields[key] = type === "text" ? value : JSON.parse(value);
    }
    for (const image of images) this.#images.set(`${image.kind}/${image.id}`, image);
    for (const { file, filter } of textures) this.#filters.set(file, filter);

    const places = new Map(this.chapters.map((chapter, index) => [chapter.id, index]));
    const place = (/** @type {Level} */ level) => places.get(level.chapter) ?? places.size;
    this.list = [...this.#levels.values()].sort((a, b) => place(a) - place(b));
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @returns {Entry | undefined}
   */
  #owner(kind, id) {
    return kind === "chapter" ? this.chapters.find((chapter) => chapter.id === id) : this.find(id);
  }
}

/**
 * The title in a language such as "de" or "pt-BR". Failing that it is the one in "pt", and then `title`.
 * @param {Entry} entry A level or a chapter.
 * @param {string} language
 * @returns {string}
 */
export function titleIn({ title, titles }, language) {
  for (const parts = languageTag(language).split("-"); parts.length > 0; parts.pop()) {
    const translated = titles[parts.join("-")];
    if (translated !== undefined) return translated;
  }
  return title;
}

/**
 * A manifest, and the address that it came from after any redirection.
 * @param {string} address
 * @returns {Promise<{ manifest: Manifest, url: string }>}
 */
export async function fetchManifest(address) {
  const response = await fetch(address);
  // A development server answers a wrong address with its start page.
  const manifest = response.ok && (await response.json().catch(() => null));
  if (!manifest?.puzzles) throw new Error(`there is no thumbgen manifest at ${response.url}`);
  return { manifest, url: response.url };
}

/** @param {string} language */
function languageTag(language) {
  return String(language).toLowerCase().replaceAll("_", "-");
}

/** They have no prototype, so that a key such as "constructor" is like any other. */
function emptyTables() {
  return { titles: Object.create(null), fields: Object.create(null) };
}
