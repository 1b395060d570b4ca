// Written by `thumbgen pack`: edits are lost.
/**
 * For the `src` of an image. It is the same text in a browser and on a server.
 * @param {import("./level.js").Picture} picture
 * @returns {string}
 */
export declare function toDataUrl({ width, height, data }: import("./level.js").Picture): string;
