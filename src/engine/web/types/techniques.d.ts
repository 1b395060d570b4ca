// Written by `thumbgen pack`: edits are lost.
export type Deduction = import("./line_logic.js").Deduction;
/** A board's candidates. */
export declare class Notes {
    /** For each blank cell, the digits that it may have. */
    marks: number[];
    /**
     * @param {number[][]} houses
     * @param {Uint8Array} digits
     */
    constructor(houses: number[][], digits: Uint8Array);
    /**
     * Rules out candidates until a digit follows. The reason is the hardest technique that this took.
     * @returns {Deduction | undefined}
     */
    deduce(): Deduction | undefined;
}
