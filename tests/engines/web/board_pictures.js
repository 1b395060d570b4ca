// Draws the board in each state that the pack's boards.json lists. Usage: node board_pictures.js FOLDER

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const folder = process.argv[2];
const cases = JSON.parse(await readFile(join(folder, "pack/boards.json"), "utf8"));

await withBrowser(folder, async (visit) => {
  for (const ratio of new Set(cases.map((it) => it.ratio))) {
    await visit("board.html", (page) => drawAll(page, ratio), { deviceScaleFactor: ratio });
  }
});

async function drawAll(page, ratio) {
  await page.waitForFunction(() => window.levels);
  for (const [index, it] of cases.entries()) {
    if (it.ratio !== ratio) continue;
    await page.setViewportSize({ width: it.width, height: it.height });
    await page.evaluate(show, it);
    await page.screenshot({ path: join(folder, `drawn/${index}.png`) });
  }
}

async function show({ id, save, theme, selected, width, height }) {
  const { board, levels } = window;
  await levels.useLook({ theme });
  board.style.cssText = `width: ${width}px; height: ${height}px`;
  Object.assign(board, { kit: levels.boardKit(), game: levels.game(id, save) });
  if (selected) board.selected = { x: selected[0], y: selected[1] };
  else board.hint = board.game.hint();
  const urls = Object.values(board.kit.tileUrls);
  await Promise.all(urls.map((src) => Object.assign(new Image(), { src }).decode()));
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}
