// Draws a stage in Phaser, with default settings: no `pixelArt`.

import Phaser from "phaser";
import { loadBaked, loadLevels } from "./public/puzzles/thumbgen/phaser.js";
import { collect, openPacks, time } from "./shared.js";

export async function run(stage, renderer) {
  const scene = await start(stage, renderer);
  const packs = await openPacks(stage, (folder) => loadLevels(scene, folder));
  await loadFiles(scene, stage);
  const draw = async ({ source, x, y, scale }) => {
    scene.add.image(x, y, ...(await texture(scene, packs.get(source.pack), source))).setOrigin(0).setScale(scale);
  };
  await Promise.all(stage.sprites.map(draw));

  const uploaded = () => scene.renderer.glTextureWrappers?.length ?? 0;
  const before = uploaded();
  const timed = await loadLevels(scene, "timing");
  const milliseconds = await time(timed);
  await collect();
  if (uploaded() > before + timed.cacheSize) throw new Error(`${uploaded() - before} textures are left on the GPU`);

  scene.game.step(performance.now(), 16);
  return { png: scene.game.canvas.toDataURL(), version: Phaser.VERSION, milliseconds };
}

function start({ width, height }, renderer) {
  return new Promise((resolve) => {
    function create() {
      // Software rendering is slow, so the only frame is the one that is asked for.
      setTimeout(() => this.game.loop.stop());
      resolve(this);
    }
    const type = renderer === "canvas" ? Phaser.CANVAS : Phaser.WEBGL;
    new Phaser.Game({ type, width, height, backgroundColor: "#ff00ff", audio: { noAudio: true }, scene: { create } });
  });
}

async function loadFiles(scene, stage) {
  for (const { source } of stage.sprites) {
    if (source.from === "png") scene.load.image(`bare ${source.file}`, source.file);
    if (source.from === "sheet") scene.load.atlas(source.page, `${source.page}.png`, `${source.page}.json`);
  }
  const pump = setInterval(() => scene.load.update(), 10);
  await new Promise((resolve) => scene.load.once("complete", resolve).start());
  clearInterval(pump);
}

async function texture(scene, levels, { from, file, page, name, id, kind, progress, completed }) {
  if (from === "png") return [`bare ${file}`];
  if (from === "thumbnail" || from === "preview") return [levels[from](id, progress, completed).texture];
  if (from === "sheet") {
    scene.textures.get(page).setFilter(Phaser.Textures.FilterMode.NEAREST);
    return [page, name];
  }
  const frame = await loadBaked(scene, levels, id, kind);
  return [frame.texture, frame.name];
}
