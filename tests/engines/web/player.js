// Plays the example game with the mouse and the keyboard. Usage: node player.js FOLDER, after it has been built.

import { equal, match } from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const folder = process.argv[2];
const chapter = JSON.parse(await readFile(join(folder, "dist/puzzles/chapters/medium_chapter.json"), "utf8"));
const options = { viewport: { width: 936, height: 760 } };
await withBrowser(join(folder, "dist"), (visit) => visit("index.html", play, options));

async function play(page) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const [cards, cells] = [page.locator(".card"), page.locator(".cell")];
  const capture = async (name) => {
    await page.waitForLoadState("networkidle");
    await page.screenshot({ path: join(folder, `${name}.png`) });
  };
  const openChapter = async () => {
    await press("Medium");
    await page.getByRole("button", { name: "Medium", pressed: true }).waitFor();
  };
  /** Goes through the cells with the arrow keys, and types the solution's digits. */
  const solve = async ({ solution }, rows) => {
    await cells.first().click();
    for (const [at, digit] of [...solution.slice(0, 9 * rows)].entries()) {
      for (const key of [digit, "ArrowRight", ...(at % 9 === 8 ? ["ArrowDown"] : [])]) await page.keyboard.press(key);
    }
  };

  await openChapter();
  await cards.nth(0).click();
  await solve(chapter.puzzles[0], 9);
  await press("Levels");

  const level = chapter.puzzles[1];
  const saved = () => page.evaluate((id) => localStorage.getItem(id).split(" ")[1], level.id);
  const blanks = [...level.givens].flatMap((given, at) => (given === "0" ? at : []));
  await cards.nth(1).click();
  await cells.nth(blanks[0]).click();
  await press("Enter 5");
  equal((await saved())[blanks[0]], "5");
  await press("Undo");
  equal(await saved(), level.givens, "undo takes the digit back");

  await solve(level, 4);
  await press("Notes");
  for (const [turn, at] of blanks.slice(-12, -6).entries()) {
    await cells.nth(at).click();
    for (const digit of new Set([level.solution[at], String(turn + 2)])) await press(`Enter ${digit}`);
  }
  await press("Notes");
  const last = blanks.at(-1);
  await cells.nth(last).click();
  await press(`Enter ${level.givens.slice(last - (last % 9)).match(/[1-9]/)[0]}`);
  match(await cells.nth(last).getAttribute("style"), /conflict/, "a digit that breaks a rule is marked");
  await capture("play");

  await page.reload();
  await openChapter();
  await capture("list");
  const picture = await cards.nth(1).locator("img").screenshot();
  await writeFile(join(folder, "card.png"), picture);
  await writeFile(join(folder, "saves.rle"), `${level.id} ${await saved()}\n`);

  await cards.nth(1).click();
  match(await cells.nth(blanks[0]).getAttribute("aria-label"), new RegExp(`: ${level.solution[blanks[0]]}$`));
  await solve(level, 9);
  match(await page.locator("h1").textContent(), /solved/);
  await capture("won");
}
