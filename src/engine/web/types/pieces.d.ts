// Written by `thumbgen pack`: edits are lost.
export type Picture = import("./level.js").Picture;
export type Area = Record<"x" | "y" | "width" | "height", number>;
export type RecipeFields = Area & Record<"kind" | "id" | "ground" | "tiles" | "cells", string>;
export type Recipe = RecipeFields & {
    columns: number;
    rows: number;
    filter: "nearest" | "linear";
};
export type Piece = Area & {
    pixels: ReturnType<Uint32Array["slice"]>;
};
export type PieceRecords = {
    recipes?: Recipe[];
    stateSets?: {
        id: string;
        pieces: string;
    }[];
    pieces?: (Area & {
        id: string;
        pixels: string;
    })[];
};
export type Layout = {
    blank: Piece;
    cellWidth: number;
    cellHeight: number;
    states: string[][];
};
export declare class Pieces {
    /** @param {PieceRecords} manifest */
    add({ recipes, stateSets, pieces }: PieceRecords): void;
    /**
     * @param {string} name The recipe's kind, a space and its id.
     * @param {{ cell: number, state: number }[]} states What the cells show, each state by its index in a state set.
     * @returns {Picture | undefined}
     */
    draw(name: string, states?: {
        cell: number;
        state: number;
    }[]): Picture | undefined;
}
