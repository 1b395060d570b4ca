// Draws a stage in PixiJS, with default settings: no `scaleMode`.

import { Application, Assets, Sprite, VERSION } from "pixi.js";
import { loadBaked, loadLevels } from "./public/puzzles/thumbgen/pixi.js";
import { collect, openPacks, time } from "./shared.js";

export async function run(stage, preference) {
  const app = new Application();
  await app.init({ width: stage.width, height: stage.height, background: "#ff00ff", preference, autoStart: false });
  const packs = await openPacks(stage, loadLevels);
  // The first sheet must bring the other pages.
  await Assets.load(`${stage.sprites.find(({ source }) => source.from === "sheet").source.first}.json`);
  const draw = async ({ source, x, y, scale }) => {
    app.stage.addChild(new Sprite({ texture: await texture(packs.get(source.pack), source), x, y, scale }));
  };
  await Promise.all(stage.sprites.map(draw));
  app.render();

  const { renderer } = app;
  const [gl, created] = [renderer.gl, []];
  const createTexture = gl.createTexture.bind(gl);
  gl.createTexture = () => created[created.push(createTexture()) - 1];
  const milliseconds = await time(await loadLevels("timing"), ({ source }) => renderer.texture.initSource(source));
  // As if a minute had passed: PixiJS frees what was not drawn, and must upload the stage's textures again.
  // The oldest PixiJS counts frames, and the newest milliseconds.
  if (renderer.gc) Object.assign(renderer.gc, { maxUnusedTime: 0 }).run();
  else Object.assign(renderer.textureGC, { maxIdle: -1 }).run();
  await collect();
  const left = created.filter((texture) => gl.isTexture(texture)).length;
  if (left > 0 || created.length === 0) throw new Error(`${left} of ${created.length} textures are left on the GPU`);

  app.render();
  return { png: app.canvas.toDataURL(), version: VERSION, milliseconds };
}

async function texture(levels, { from, file, name, id, kind, progress, completed }) {
  if (from === "png") return Assets.load(`${file}?bare`);
  if (from === "thumbnail" || from === "preview") return levels[from](id, progress, completed).texture;
  if (from === "baked") return loadBaked(levels, id, kind);
  const frame = Assets.get(name);
  frame.source.scaleMode = "nearest";
  return frame;
}
