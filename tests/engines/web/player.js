// Plays the example game on a phone and on a desktop. Usage: node player.js FOLDER, after it has been built.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PHONE, withBrowser } from "./browser.js";

const folder = process.argv[2];
const chapter = JSON.parse(await readFile(join(folder, "dist/puzzles/chapters/medium_chapter.json"), "utf8"));
const blanksOf = ({ givens }) => [...givens].flatMap((given, at) => (given === "0" ? at : []));

class Player {
  /** `touch` is "tap" or "click". */
  constructor(page, touch) {
    Object.assign(this, { page, touch });
  }

  async press(name) {
    const named = (role) => this.page.getByRole(role, { name, exact: true });
    await named("button").or(named("link"))[this.touch]();
    await this.page.waitForLoadState("networkidle");
  }

  async open(card) {
    await this.page.locator("[aria-current]", { hasText: "Medium" }).waitFor();
    await this.page.locator("#cards a").nth(card)[this.touch]();
    await this.page.getByRole("grid", { name: "Sudoku, 9 by 9" }).waitFor();
  }

  async enter(cell, digit) {
    await this.page.getByRole("gridcell").nth(cell)[this.touch]();
    await this.page.locator("#pad button").nth(digit - 1)[this.touch]();
  }

  message() {
    return this.page.getByRole("status").textContent();
  }

  saved({ id }) {
    return this.page.evaluate((key) => localStorage.getItem(key).split(" ")[1], `sudoku ${id}`);
  }

  async capture(name) {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 200)));
    await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}

// The game is served from the sub-path /dist/.
await withBrowser(folder, async (visit) => {
  await visit("dist/index.html", (page) => onPhone(new Player(page, "tap")), PHONE);
  const desktop = { viewport: { width: 936, height: 700 }, colorScheme: "dark" };
  await visit("dist/index.html", (page) => onDesktop(new Player(page, "click")), desktop);
});

async function onPhone(player) {
  const { page } = player;
  const [won, level] = chapter.puzzles;
  await player.press("Medium");
  await player.open(0);
  for (const at of blanksOf(won).slice(0, -1)) await player.enter(at, won.solution[at]);
  await player.press("Hint");
  match(await player.message(), /Only \d is missing/);
  await player.press("Hint");
  match(await player.message(), /Solved/);
  await player.capture("won");
  await page.goBack();

  const blanks = blanksOf(level);
  await player.open(1);
  await player.enter(blanks[0], 5);
  equal((await player.saved(level))[blanks[0]], "5");
  await player.press("Undo");
  equal(await player.saved(level), level.givens, "undo takes the digit back");
  for (const at of blanks.slice(0, 20)) await player.enter(at, level.solution[at]);
  await player.press("Fill");
  await player.press("Hint");
  await player.capture("hint");
  const last = blanks.at(-1);
  await player.enter(last, level.givens.slice(last - (last % 9)).match(/[1-9]/)[0]);
  await page.getByRole("gridcell", { name: /conflict/, selected: true }).waitFor();
  await player.capture("play");
  await player.press("Hint");
  match(await player.message(), /wrong/);
  await player.press("Hint");
  equal((await player.saved(level))[last], level.solution[last], "a hint mends a mistake");
  ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360 && document.body.scrollHeight <= 640), "it fits");

  await page.reload();
  await page.getByRole("gridcell", { name: `Row 9, column ${(last % 9) + 1}, ${level.solution[last]}` }).waitFor();
  await player.press("Levels");
  await player.capture("list");
  await writeFile(join(folder, "saves.rle"), `${level.id} ${await player.saved(level)}\n`);
  const address = await page.locator("#cards img").nth(1).getAttribute("src");
  await writeFile(join(folder, "card.png"), Buffer.from(address.split(",")[1], "base64"));

  await player.open(0);
  await player.press("Play again");
  await page.getByRole("gridcell", { name: /empty/ }).nth(blanksOf(won).length - 1).waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await player.press("Levels");
  await player.capture("list-dark");
  await player.open(1);
  await player.press("Hint");
  await player.capture("hint-dark");
}

async function onDesktop(player) {
  const { page } = player;
  const level = chapter.puzzles[13];
  const blanks = blanksOf(level);
  await page.locator("#cards a").first().waitFor();
  await page.route("**/medium_chapter.json", (route) => route.fulfill({ body: "Bad gateway" }), { times: 1 });
  await player.press("Medium");
  await page.getByText("could not be loaded").waitFor();
  await player.press("Try again");
  await page.locator("[aria-current]", { hasText: "Medium" }).waitFor();
  await player.press("Next");
  await page.getByRole("link", { name: "Previous" }).waitFor();
  await player.capture("desktop-list");
  await player.open(1);

  await player.enter(blanks[0], level.solution[blanks[0]]);
  const steps = { ArrowLeft: 8, ArrowUp: 8, ArrowRight: blanks[1] % 9, ArrowDown: Math.floor(blanks[1] / 9) };
  for (const key of Object.keys(steps).flatMap((it) => Array(steps[it]).fill(it))) await page.keyboard.press(key);
  await page.keyboard.press("Shift+Digit3");
  await page.getByRole("gridcell", { name: /marks 3/, selected: true }).waitFor();
  await page.keyboard.press(level.solution[blanks[1]]);
  equal((await player.saved(level))[blanks[1]], level.solution[blanks[1]], "the focus survives a move");
  await player.capture("desktop-play");
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForFunction(() => document.querySelector("thumbgen-board").kit.theme === "soft");
  await player.press("Undo");
  equal((await player.saved(level))[blanks[1]], "0", "a change of theme keeps the moves");
  await page.setViewportSize({ width: 640, height: 320 });
  await player.capture("landscape");
  ok(await page.evaluate(() => document.body.scrollHeight <= 320), "it fits a phone on its side");

  // A change that this tab is not told of, as if it had been asleep.
  const key = `sudoku ${level.id}`;
  const newer = `${level.fingerprint} ${level.solution.slice(0, 72)}${level.givens.slice(72)}`;
  await page.evaluate(([name, text]) => localStorage.setItem(name, text), [key, newer]);
  await player.enter(blanks[2], 1);
  deepEqual([await page.evaluate((name) => localStorage[name], key), await player.message()], [newer, "This level went on in another tab."]);

  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(count++, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await player.press("Fill");
  match(await player.message(), /storage is full/);

  await page.goBack();
  await page.getByRole("link", { name: "Previous" }).waitFor();
  await page.goto(page.url().replace(/#.*/, "#chapter=expert"));
  await page.locator("[aria-current]", { hasText: "Easy" }).waitFor();

  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") }));
  await page.reload();
  await page.locator("#cards a").first().click();
  await player.press("Fill");
  match(await player.message(), /Not saved/);
}
