// Written by `thumbgen pack`: edits are lost.
/**
 * @param {import("./board_layout.js").BoardStyle} style
 * @param {string[]} palette
 */
export declare function shadesOf({ colors, isPlain, tiles }: import("./board_layout.js").BoardStyle, palette: string[]): {
    paper: string;
    cross: string;
    seam: string;
    inks: {
        color: string;
        rim: string | undefined;
        symbol: string;
        hidesLines: boolean;
        chip: {
            color: string;
            rim: string | undefined;
            text: string;
        };
        dimChip: {
            color: string;
            rim: string;
            text: string;
        };
    }[];
};
/**
 * @param {string} color
 * @param {number} strength In 255ths of its own opacity.
 */
export declare function faded(color: string, strength: number): string;
/**
 * Whichever is easier to read on a colour.
 * @param {string} ground
 */
export declare function blackOrWhite(ground: string): string;
/** @param {string} color */
export declare function channels(color: string): number[];
