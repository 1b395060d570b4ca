// Has each engine draw the stage in Chromium. Usage: node stage.js FOLDER, after the game there has been built.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const folder = process.argv[2];
const stage = JSON.parse(await readFile(join(folder, "stage.json"), "utf8"));

await withBrowser(join(folder, "dist"), async (visit) => {
  for (const [engine, renderer] of [["phaser", "webgl"], ["phaser", "canvas"], ["pixi", "webgl"]]) {
    const draw = ([engine, ...rest]) => window.engines[engine].run(...rest);
    const { png, ...report } = await visit("index.html", (page) => page.evaluate(draw, [engine, stage, renderer]));
    await writeFile(join(folder, `${engine}-${renderer}.png`), png.split(",")[1], "base64");
    await writeFile(join(folder, `${engine}-${renderer}.json`), JSON.stringify([report.version, report.milliseconds]));
  }
});
