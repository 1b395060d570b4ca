// A pack's pictures as PixiJS textures. Written by `thumbgen pack`: edits are lost.

import { Assets, BufferImageSource, ImageSource, Rectangle, Texture, VERSION } from "pixi.js";
import { Levels } from "./levels.js";

/** The packed pictures of each page, by name. @type {WeakMap<object, Map<string, Texture>>} */
const frames = new WeakMap();

/**
 * Opens the pack that is served at `folder`.
 * @param {string | URL} folder
 * @param {import("./catalog.js").LookChoice} [look]
 * @returns {Promise<Levels<Texture>>}
 */
export function loadLevels(folder, look) {
  return Levels.load(folder, (picture) => new Texture({ source: sourceOf(picture) }), look);
}

/** @param {import("./level.js").Picture} picture */
function sourceOf({ width, height, data, filter = "nearest" }) {
  // PixiJS then frees it when it has not been drawn for a while, and uploads it again if it is.
  const settings = { width, height, scaleMode: filter, autoGarbageCollect: true };
  if (/^8\.[0-6]\./.test(VERSION)) {
    // Before 8.7, PixiJS premultiplies raw bytes a second time if an image was uploaded before them.
    const resource = /** @type {any} */ (new globalThis.ImageData(data, width, height));
    return new ImageSource({ ...settings, resource, alphaMode: "premultiply-alpha-on-upload" });
  }
  // WebGPU takes raw bytes as they are, so they must be premultiplied already.
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255) continue;
    for (let channel = at; channel < at + 3; channel++) data[channel] *= data[at + 3] / 255;
  }
  return new BufferImageSource({ ...settings, resource: data, format: "rgba8unorm", alphaMode: "premultiplied-alpha" });
}

/**
 * A level's packed picture of a kind such as "preview" or "overlay", if the pack has one. Its file is loaded once.
 * @param {Levels<Texture>} levels
 * @param {string} id
 * @param {string} kind
 * @returns {Promise<Texture | undefined>}
 */
export async function loadBaked(levels, id, kind) {
  const baked = levels.baked(id, kind);
  if (!baked) return undefined;
  const { url, name, x, y, width, height, filter } = baked;
  /** @type {Texture} */
  const { source } = await Assets.load({ src: url, data: { scaleMode: filter } });
  // A source keeps its textures alive, so each is made once.
  const made = frames.get(source) ?? new Map();
  frames.set(source, made);
  if (!made.has(name)) made.set(name, new Texture({ source, frame: new Rectangle(x, y, width, height) }));
  return made.get(name);
}
