// A pack's pictures as Phaser textures. Written by `thumbgen pack`: edits are lost.

import { Levels, toCanvas } from "./levels.js";

/**
 * @typedef {import("phaser").Scene} Scene
 * @typedef {import("phaser").Textures.Texture} Texture
 */

const KEY = "thumbgen thumbnail";
const [LINEAR, NEAREST] = [0, 1];

/** Frees a thumbnail's GPU memory once neither the cache nor a game object refers to it. */
const unused = new FinalizationRegistry((/** @type {() => void} */ free) => free());

/**
 * Opens the pack that is served at `folder`. Its textures belong to the game, and so serve every scene.
 * @param {Scene} scene
 * @param {string | URL} folder
 * @param {import("./catalog.js").LookChoice} [look]
 * @returns {Promise<Levels<Texture>>}
 */
export function loadLevels({ textures }, folder, look) {
  // Raw bytes are quickest, but only WebGL takes them, and only from Phaser 3.80 on.
  const takesBytes = "gl" in textures.game.renderer && "addUint8Array" in textures;
  const makeTexture = (/** @type {import("./level.js").Picture} */ picture) => {
    const { width, height, data, filter } = picture;
    const source = takesBytes ? new Uint8Array(data.buffer) : toCanvas(picture);
    const texture = /** @type {Texture} */ (textures.create(KEY, source, width, height));
    texture.add("__BASE", 0, 0, 0, width, height);
    texture.setFilter(filter === "linear" ? LINEAR : NEAREST);
    // The manager would keep it for ever, and removing it later would break a sprite that still shows it.
    textures.removeKey(KEY);
    unused.register(texture, releaser(texture.source[0]));
    return texture;
  };
  return Levels.load(folder, makeTexture, look);
}

/**
 * A level's packed picture of a kind such as "preview" or "overlay", if the pack has one. Its file is loaded once.
 * @param {Scene} scene
 * @param {Levels<Texture>} levels
 * @param {string} id
 * @param {string} kind
 * @returns {Promise<import("phaser").Textures.Frame | undefined>}
 */
export async function loadBaked({ textures }, levels, id, kind) {
  const baked = levels.baked(id, kind);
  if (!baked) return undefined;
  const { url, name, x, y, width, height, filter } = baked;
  if (!textures.exists(url)) {
    const image = Object.assign(new globalThis.Image(), { crossOrigin: "anonymous", src: url });
    await image.decode();
    // Another call may have added the page meanwhile.
    if (!textures.exists(url)) textures.addImage(url, image)?.setFilter(filter === "linear" ? LINEAR : NEAREST);
  }
  const page = textures.get(url);
  return page.add(name, 0, x, y, width, height) ?? page.get(name);
}

/**
 * A function of its own, so that the result holds no reference to the texture.
 * @param {import("phaser").Textures.TextureSource} source
 */
function releaser({ renderer, glTexture }) {
  return () => {
    if (glTexture && "gl" in renderer && renderer.gl) renderer.deleteTexture(glTexture);
  };
}
