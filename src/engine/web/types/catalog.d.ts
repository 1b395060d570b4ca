import { Pieces } from "./pieces.js";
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
    fields: Record<string, any>;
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
export type Baked = Record<"id" | "kind" | "name" | "file", string> & Record<"x" | "y" | "width" | "height", number>;
export type KitSizes = Record<"density" | "border" | "outset" | "baseline", number>;
export type KitFields = KitSizes & {
    glyphs: string;
    glyphWidths: string;
};
export type Page = {
    file: string;
    filter: "nearest" | "linear";
};
export type Manifest = LevelRecords & import("./pieces.js").PieceRecords;
export type LevelRecords = {
    blankColor: string;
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
    #private;
    /** The language of each `title`, or "" if nothing is translated. */
    language: string;
    /** @type {readonly Chapter[]} */
    chapters: readonly Chapter[];
    /** The levels, in the pack's order. Those of a split pack join it as their chapters are loaded.
     * @type {readonly Level[]} */
    list: readonly Level[];
    /** @protected */
    protected pieces: Pieces;
    /**
     * @param {Manifest} manifest
     * @param {string} folder What the addresses of the pack's files start with.
     */
    constructor(manifest: Manifest, folder?: string);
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
     * Where a piece of the kit is, such as "filled" or "given_font".
     * @param {string} id
     * @returns {(Baked & KitFields & { url: string }) | undefined}
     */
    kit(id: string): (Baked & KitFields & {
        url: string;
    }) | undefined;
    /**
     * Where a level's packed picture of a kind such as "preview" or "overlay" is, if the pack has one.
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
 * A manifest, and the address that it came from after any redirection.
 * @param {string} address
 * @returns {Promise<{ manifest: Manifest, url: string }>}
 */
export declare function fetchManifest(address: string): Promise<{
    manifest: Manifest;
    url: string;
}>;
