// Written by `thumbgen pack`: edits are lost.
import { Pieces } from "./pieces.js";
export type Field = ReturnType<typeof JSON.parse>;
export type Entry = {
    id: string;
    /**
     * In the pack's main language.
     */
    title: string;
    difficulty: string;
    /**
     * By language in lower case. `titleIn` picks one.
     */
    titles: Record<string, string>;
    /**
     * The game's own, each with the type that it has in the catalogue.
     */
    fields: Record<string, Field>;
};
export type Level = import("./level.js").Level & Entry & {
    chapter: string;
    effort: number;
    fingerprint: string;
};
export type Chapter = Entry & {
    count: number;
    file: string;
};
export type Place = Record<"id" | "kind" | "name" | "file", string> & Record<"x" | "y" | "width" | "height", number>;
export type Baked = Place & {
    of?: string;
    theme?: string;
    density?: number;
};
export type KitSizes = Record<"density" | "border" | "outset" | "baseline", number>;
export type KitFields = KitSizes & {
    glyphs: string;
    glyphWidths: string;
};
export type Page = {
    file: string;
    filter: "nearest" | "linear";
    hash?: string;
};
export type LookTexts = Record<"theme" | "file" | "blankColor" | "nonogramPalette" | "sudokuPalette", string>;
export type Look = LookTexts & {
    density: number;
};
export type LookChoice = {
    theme?: string;
    density?: number;
};
export type Reader = (file: string) => string | Promise<string>;
export type Manifest = LevelRecords & import("./pieces.js").PieceRecords;
export type LevelRecords = {
    blankColor: string;
    looks?: Look[];
    boards?: import("./board_layout.js").BoardStyle[];
    language?: string;
    chapters?: Omit<Chapter, "titles" | "fields">[];
    defaults?: Partial<Level>;
    puzzles: Partial<Level>[];
    translations?: Record<"kind" | "id" | "language" | "title", string>[];
    fields?: Record<"kind" | "id" | "key" | "type" | "value", string>[];
    images: Baked[];
    textures: Page[];
};
export declare class Catalog {
    /** The language of each `title`, or "" if nothing is translated. */
    language: string;
    /** @type {readonly Chapter[]} */
    chapters: readonly Chapter[];
    /** The names of the pack's themes. @type {readonly string[]} */
    themes: readonly string[];
    /** The theme and the density of previews. Change it with `useLook`. @type {Readonly<Look>} */
    look: Readonly<Look>;
    /** The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
     * @type {readonly Level[]} */
    list: readonly Level[];
    /** @protected */
    protected pieces: Pieces;
    /**
     * @param {Manifest} manifest
     * @param {string | Reader} folder What the addresses of the pack's files start with, or a way to read them.
     */
    constructor(manifest: Manifest, folder?: string | Reader);
    /**
     * A split pack knows only the levels of the chapters that are loaded.
     * @param {string} id
     * @returns {Level | undefined}
     */
    find(id: string): Level | undefined;
    /**
     * A chapter's levels. In a split pack the first call fetches them. If that fails it rejects, and the next tries again.
     * @param {string} id
     * @returns {Promise<Level[]>}
     */
    loadChapter(id: string): Promise<Level[]>;
    /**
     * Adds a level that was not packed, such as a daily puzzle. It comes last in the list.
     * @param {import("./record.js").LevelRecord} record
     * @returns {{ level: Level | undefined, error: string }} `error` says why there is no level, or is "".
     */
    add(record: import("./record.js").LevelRecord): {
        level: Level | undefined;
        error: string;
    };
    /**
     * Chooses the theme of all later pictures, and the nearest density that the pack has. It fetches only that look. If
     * that fails or there is no such theme, it rejects, and nothing changes.
     * @param {LookChoice} [choice]
     */
    useLook({ theme, density }?: LookChoice): Promise<void>;
    /**
     * Where a piece of the kit such as "filled" or "given_font" is, in the chosen look.
     * @param {string} id
     * @returns {(Baked & KitFields & { url: string }) | undefined}
     */
    kit(id: string): (Baked & KitFields & {
        url: string;
    }) | undefined;
    /**
     * What `<thumbgen-board>` draws with, in the chosen look. It throws if the pack has no kit.
     * @returns {import("./board_layout.js").BoardKit}
     */
    boardKit(): import("./board_layout.js").BoardKit;
    /**
     * Where a level's packed picture of a kind such as "preview" or "overlay" is, in the chosen look.
     * @param {string} id
     * @param {string} kind
     * @returns {(Baked & { url: string, filter: Page["filter"] | undefined }) | undefined}
     */
    baked(id: string, kind: string): (Baked & {
        url: string;
        filter: Page["filter"] | undefined;
    }) | undefined;
}
/**
 * The title in a language such as "de" or "pt-BR". Failing that it is the one in "pt", and then `title`.
 * @param {Entry} entry A level or a chapter.
 * @param {string} language
 * @returns {string}
 */
export declare function titleIn({ title, titles }: Entry, language: string): string;
/**
 * One of a pack's manifests. It rejects if that is missing or damaged.
 * @param {string | Reader} folder
 * @param {string} file
 * @returns {Promise<Manifest>}
 */
export declare function readManifest(folder: string | Reader, file: string): Promise<Manifest>;
