// The chapters and levels in a pack's manifests. Written by `thumbgen pack`: edits are lost.

import { Pieces } from "./pieces.js";
import { fieldsOf } from "./record.js";

/** @typedef {ReturnType<typeof JSON.parse>} Field Any value of JSON. */

/**
 * What a level and a chapter both have.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title In the pack's main language.
 * @property {string} difficulty
 * @property {Record<string, string>} titles By language in lower case. `titleIn` picks one.
 * @property {Record<string, Field>} fields The game's own, each with the type that it has in the catalogue.
 */

/**
 * @typedef {import("./level.js").Level & Entry & { chapter: string, effort: number, fingerprint: string }} Level
 * @typedef {Entry & { count: number, file: string }} Chapter
 * @typedef {Record<"id" | "kind" | "name" | "file", string> & Record<"x" | "y" | "width" | "height", number>} Place
 * @typedef {Place & { of?: string, theme?: string, density?: number }} Baked
 * @typedef {Record<"density" | "border" | "outset" | "baseline", number>} KitSizes
 * @typedef {KitSizes & { glyphs: string, glyphWidths: string }} KitFields
 * @typedef {{ file: string, filter: "nearest" | "linear", hash?: string }} Page
 * @typedef {Record<"theme" | "file" | "blankColor" | "nonogramPalette" | "sudokuPalette", string>} LookTexts
 * @typedef {LookTexts & { density: number }} Look One theme at one density of previews.
 * @typedef {{ theme?: string, density?: number }} LookChoice What is left out stays as it is.
 * @typedef {(file: string) => string | Promise<string>} Reader Gives the text of a file, by its path within the pack.
 */

/**
 * The manifest at the top and those of the chapters have one form.
 * @typedef {LevelRecords & import("./pieces.js").PieceRecords} Manifest
 */

/**
 * @typedef {object} LevelRecords
 * @property {string} blankColor
 * @property {Look[]} [looks]
 * @property {import("./board_layout.js").BoardStyle[]} [boards]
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

const UNNAMED_LOOK = { theme: "", density: 1, file: "", nonogramPalette: "", sudokuPalette: "" };

export class Catalog {
  /** The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
   * @type {readonly Level[]} */
  list = [];
  /** @protected */
  pieces = new Pieces();

  #folder;
  #looks;
  #boards;
  /** The density that was asked for. The kit may have others than previews have. */
  #density = 1;
  /** The file that the pieces are from, if they are not with the levels. */
  #piecesFile = "";
  /** The latest choice, while its file is on its way. @type {Required<LookChoice> | undefined} */
  #pending;
  /** @type {Map<string, Level>} */
  #levels = new Map();
  /** By their kind and what they show. @type {Map<string, Baked[]>} */
  #images = new Map();
  /** @type {Map<string, Page>} */
  #pages = new Map();
  /** By file, each chapter that is loaded or on its way. @type {Map<string, Promise<void>>} */
  #loads = new Map();

  /**
   * @param {Manifest} manifest
   * @param {string | Reader} folder What the addresses of the pack's files start with, or a way to read them.
   */
  constructor(manifest, folder = "") {
    /** The language of each `title`, or "" if nothing is translated. */
    this.language = manifest.language ?? "";
    /** @type {readonly Chapter[]} */
    this.chapters = (manifest.chapters ?? []).map((chapter) => ({ ...chapter, ...emptyTables() }));
    this.#folder = folder;
    this.#boards = manifest.boards ?? [];
    this.#looks = manifest.looks ?? [{ ...UNNAMED_LOOK, blankColor: manifest.blankColor }];
    /** The names of the pack's themes. @type {readonly string[]} */
    this.themes = [...new Set(this.#looks.map((look) => look.theme))];
    /** The theme and the density of previews. Change it with `useLook`. @type {Readonly<Look>} */
    this.look = nearest(this.#looks, this.themes[0], 1);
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
   * Adds a level that was not packed, such as a daily puzzle. It comes last in the list.
   * @param {import("./record.js").LevelRecord} record
   * @returns {{ level: Level | undefined, error: string }} `error` says why there is no level, or is "".
   */
  add(record) {
    const fields = fieldsOf(record, this.themes.map((theme) => nearest(this.#looks, theme, 1)));
    if (typeof fields === "string") return { level: undefined, error: fields };
    const known = this.find(record.id);
    const isSame = known?.solution === fields.solution && known?.givens === (fields.givens ?? "");
    if (isSame) return { level: known, error: "" };
    if (known) return { level: undefined, error: `another level has the id "${record.id}"` };
    const level = this.#addLevel(fields);
    this.list = [...this.list, level];
    return { level, error: "" };
  }

  /**
   * Chooses the theme of all later pictures, and the nearest density that the pack has. It fetches only that look. If
   * that fails or there is no such theme, it rejects, and nothing changes.
   * @param {LookChoice} [choice]
   */
  async useLook({ theme, density } = {}) {
    const before = this.#pending ?? { theme: this.look.theme, density: this.#density };
    const choice = { theme: theme || before.theme, density: density || before.density };
    const look = nearest(this.#looks, choice.theme, choice.density);
    if (look.theme !== choice.theme) throw new Error(`the pack has no theme "${theme}", only ${this.themes}`);
    this.#pending = choice;
    let part;
    try {
      if (look.file !== this.#piecesFile) part = await readManifest(this.#folder, look.file);
      // A later choice counts, even if its file came first.
      if (this.#pending !== choice) return;
    } finally {
      if (this.#pending === choice) this.#pending = undefined;
    }
    if (part) (this.pieces = new Pieces()).add(part);
    [this.look, this.#density, this.#piecesFile] = [look, choice.density, look.file];
    for (const level of this.list) this.#recolor(level);
  }

  /**
   * Where a piece of the kit such as "filled" or "given_font" is, in the chosen look.
   * @param {string} id
   * @returns {(Baked & KitFields & { url: string }) | undefined}
   */
  kit(id) {
    return /** @type {(Baked & KitFields & { url: string }) | undefined} */ (this.#image(`kit/${id}`));
  }

  /**
   * What `<thumbgen-board>` draws with, in the chosen look. It throws if the pack has no kit.
   * @returns {import("./board_layout.js").BoardKit}
   */
  boardKit() {
    const style = this.#boards.find(({ theme }) => theme === this.look.theme);
    if (!style) throw new Error('the pack has no kit: add "kit" to `pictures` in thumbgen.toml');
    return { ...style, tileUrls: Object.fromEntries(style.tiles.map((id) => [id, this.kit(id)?.url])) };
  }

  /**
   * Where a level's packed picture of a kind such as "preview" or "overlay" is, in the chosen look.
   * @param {string} id
   * @param {string} kind
   * @returns {(Baked & { url: string, filter: Page["filter"] | undefined }) | undefined}
   */
  baked(id, kind) {
    const subject = ["overlay", "unsolved", "card", "locked"].includes(kind) ? this.find(id)?.shape : id;
    const image = this.#image(`${kind}/${subject}`);
    if (!image) return undefined;
    // After an update, a page from the browser's cache would not fit the new manifest's rectangles.
    const { filter, hash } = this.#pages.get(image.file) ?? {};
    return { ...image, url: hash ? `${image.url}?v=${hash.slice(0, 8)}` : image.url, filter };
  }

  /** @param {string} key */
  #image(key) {
    const images = this.#images.get(key);
    const image = images && nearest(images, this.look.theme, this.#density);
    return image && { ...image, url: (typeof this.#folder === "string" ? this.#folder : "") + image.file };
  }

  /** @param {Partial<Level>} fields */
  #addLevel(fields) {
    const level = /** @type {Level} */ ({ ...EMPTY, ...fields, ...emptyTables() });
    this.#recolor(level);
    this.#levels.set(level.id, level);
    return level;
  }

  /** @param {Level} level */
  #recolor(level) {
    if (level.palettes) level.palette = level.palettes.split(";")[this.themes.indexOf(this.look.theme)];
  }

  /** @param {string} file */
  async #fetchChapter(file) {
    try {
      const part = await readManifest(this.#folder, file);
      const twin = part.puzzles.find((level) => this.find(level.id ?? ""));
      if (twin) throw new Error(`an added level has taken the id "${twin.id}" in ${file}`);
      this.#add(part);
    } catch (error) {
      this.#loads.delete(file);
      throw error;
    }
  }

  /** @param {Manifest} manifest */
  #add(manifest) {
    const { defaults, puzzles, translations = [], fields = [], images, textures } = manifest;
    this.pieces.add(manifest);
    for (const puzzle of puzzles) this.#addLevel({ ...defaults, ...puzzle });
    for (const { kind, id, language, title } of translations) {
      const owner = this.#owner(kind, id);
      if (owner) owner.titles[languageTag(language)] = title;
    }
    for (const { kind, id, key, type, value } of fields) {
      const owner = this.#owner(kind, id);
      if (owner) owner.fields[key] = type === "text" ? value : JSON.parse(value);
    }
    for (const image of images) {
      // Only a piece of the kit can also be asked for by an id such as "card@2x".
      const subjects = image.of && image.kind === "kit" ? [image.id, image.of] : [image.of ?? image.id];
      for (const key of subjects.map((subject) => `${image.kind}/${subject}`)) {
        this.#images.set(key, [...(this.#images.get(key) ?? []), image]);
      }
    }
    for (const page of textures) this.#pages.set(page.file, page);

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
 * One of a pack's manifests. It rejects if that is missing or damaged.
 * @param {string | Reader} folder
 * @param {string} file
 * @returns {Promise<Manifest>}
 */
export async function readManifest(folder, file) {
  // The browser asks the server whether its copy is still good, since the pack may have been updated.
  const fetchText = async () => (await globalThis.fetch(folder + file, { cache: "no-cache" })).text();
  const text = await (typeof folder === "string" ? fetchText() : folder(file));
  // A development server answers a wrong address with its start page.
  const manifest = await Promise.resolve(text).then(JSON.parse).catch(() => null);
  const place = typeof folder === "string" ? folder + file : file;
  if (!manifest?.puzzles) throw new Error(`there is no thumbgen manifest at ${place}`);
  return manifest;
}

/**
 * The one in this theme if there is any, at the nearest density. Of two that are as near, the denser is the sharper.
 * @template {{ theme?: string, density?: number }} Choice
 * @param {Choice[]} choices
 * @param {string} theme
 * @param {number} wanted
 */
function nearest(choices, theme, wanted) {
  const inTheme = choices.filter((choice) => choice.theme === theme);
  const distance = (/** @type {Choice} */ { density = 1 }) => Math.abs(density - wanted);
  const candidates = inTheme.length > 0 ? inTheme : choices;
  // A manifest lists densities from the lowest up.
  return candidates.reduce((best, next) => (distance(next) <= distance(best) ? next : best));
}

/** @param {string} language */
function languageTag(language) {
  return String(language).toLowerCase().replaceAll("_", "-");
}

/** They have no prototype, so that a key such as "constructor" is like any other. */
function emptyTables() {
  return { titles: Object.create(null), fields: Object.create(null) };
}
