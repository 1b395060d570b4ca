// Uses the gallery in a browser for `cargo xtask engines gallery`, and leaves screenshots.
// Usage: node gallery.js FOLDER chromium|firefox

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const [folder, browser] = process.argv.slice(2);
const levelsOf = async (pack) => JSON.parse(await readFile(join(folder, pack, "manifest.json"), "utf8")).puzzles;
const texts = (page, selector) => page.locator(selector).allTextContents();
const shown = (page) => texts(page, ".card .id");
const ids = (levels) => levels.map((level) => level.id);
const focused = (page) => page.evaluate(() => document.activeElement.querySelector(".id")?.textContent);
const screenshot = (page, name) => page.screenshot({ path: join(folder, `${name}-${browser}.png`) });
const viewport = { width: 1200, height: 900 };
const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3 };

await withBrowser(
  folder,
  async (visit) => {
    const few = await levelsOf("few");
    await visit("few.html", (page) => checkFilters(page, few), { viewport });
    await visit("few.html", checkProblems, { viewport });
    await visit("few.html", (page) => checkSearch(page, few), { viewport });
    await visit("few.html#level=heart", checkCopies, { viewport });
    await visit("few.html#level=%3Cb%3Egone", checkMissing, phone);
    await visit("few.html#query=16x16+sudoku", checkLargeSudoku, phone);
    await visit("few.html", checkAddress, { viewport });
    await visit("few.html#kind=sudoku&difficulty=Easy", checkSudoku, { viewport });
    for (const [width, height] of [[320, 568], [900, 300]]) {
      await visit("few.html", (page) => checkSmall(page, `${width}x${height}`), { viewport: { width, height } });
    }
    console.log(`  ok: ${browser}: search, filters, problems, links and small windows; markup in a title stays text`);
    const many = await levelsOf("many");
    await visit("many.html", (page) => checkMany(page, many), { viewport });
  },
  browser,
);

async function checkFilters(page, levels) {
  const all = await shown(page);
  assert.deepEqual(all.slice(-levels.length), ids(levels));
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  assert.deepEqual(await texts(page, "#spans span"), ["No chapter", "<i>Pictures</i>", "Numbers"]);
  assert.equal(await page.locator("#curve a").count(), all.length);
  await screenshot(page, "list");

  for (const query of ["ECLAIR", "토끼 </script>", "markup", "Windbeutel"]) {
    await page.fill("#query", query);
    assert.deepEqual(await texts(page, ".card .title"), ["</script><img src=x onerror=alert(1)> &lt; Éclair 토끼"]);
  }
  await page.fill("#query", "no such level");
  assert.ok(await page.isVisible("#nothing"));
  await page.fill("#query", "");

  const { width, height } = levels.find((level) => level.id === "cat");
  for (const [menu, choice, fits] of [
    ["size", `${width}×${height}`, (level) => level.width === width && level.height === height],
    ["chapter", "numbers", (level) => level.chapter === "numbers"],
  ]) {
    await page.selectOption(`#${menu}`, choice);
    assert.deepEqual(await shown(page), ids(levels.filter(fits)), `the ${menu} filter`);
    await page.selectOption(`#${menu}`, "");
  }

  const grades = ["Easy", "Medium", "Hard", "Expert"];
  const choices = await page.locator("#difficulty option").evaluateAll((options) => options.map((it) => it.value));
  assert.deepEqual(choices, ["", ...grades, "No grade"]);
  await page.selectOption("#order", "difficulty");
  const ranks = (await texts(page, ".card > .badge")).map((badge) => grades.indexOf(badge)).filter((rank) => rank >= 0);
  assert.deepEqual(ranks, ranks.toSorted());
}

async function checkProblems(page) {
  for (const [problem, expected] of [
    ["broken", ["torn", "clash"]],
    ["duplicate", ["twin", "twin2"]],
    ["mislabelled", ["with_markup"]],
    ["ambiguous", ["either"]],
  ]) {
    await page.selectOption("#problem", problem);
    assert.deepEqual(await shown(page), expected);
    assert.deepEqual(await texts(page, ".card .badge"), expected.map(() => problem));
  }
  await page.click(".card");
  await page.waitForSelector("dialog[open]");
  assert.equal((await page.getAttribute("dialog .marks", "d")).match(/M/g).length, 4);
  assert.match(await page.textContent("dialog"), /more than one solution.*either\.rle/);
  await screenshot(page, "ambiguous");
}

async function checkSearch(page, levels) {
  const sized = (width, height) => ids(levels.filter((level) => level.width === width && level.height === height));
  const jigsaws = ids(levels.filter((level) => level.variant === "jigsaw"));
  for (const [query, expected] of [
    ["15x15", sized(15, 15)],
    ["16×16", sized(16, 16)],
    ["Jigsaw", jigsaws],
    ["9x9 jigsaw unique", jigsaws],
    ["multiple", ["either"]],
    ["ambiguous", ["either"]],
  ]) {
    await page.fill("#query", query);
    assert.ok(expected.length > 0, query);
    assert.deepEqual(await shown(page), expected, query);
  }
  await page.fill("#query", "5x15");
  assert.deepEqual(await shown(page), []);
}

async function checkCopies(page) {
  assert.deepEqual(await texts(page, "dialog dd a"), ["twin", "twin2"]);
  await page.locator("dialog dd a").last().click();
  await page.waitForFunction(() => document.querySelector("dialog dd").textContent === "twin2");
  assert.deepEqual(await texts(page, "dialog dd a"), ["heart"]);
}

async function checkMissing(page) {
  assert.match(await page.textContent("dialog[open]"), /No such level.*“<b>gone”/s);
  await screenshot(page, "missing");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => !location.hash.includes("level"));
}

async function checkLargeSudoku(page) {
  await screenshot(page, "list-phone");
  await page.click(".card");
  await page.waitForSelector("dialog[open]");
  const boards = await page.locator("dialog .sudoku").evaluateAll((all) => {
    return all.map((board) => {
      const { left, right, width } = board.getBoundingClientRect();
      const digitPixels = (parseFloat(getComputedStyle(board).fontSize) / 10) * (width / 16);
      return { fits: left >= 0 && right <= innerWidth, isReadable: digitPixels >= 14 };
    });
  });
  assert.deepEqual(boards, Array(2).fill({ fits: true, isReadable: true }));
  await screenshot(page, "16x16-phone");
}

async function checkAddress(page) {
  const view = () => {
    const values = ["query", "kind", "order"].map((id) => document.getElementById(id).value);
    const cards = [...document.querySelectorAll(".card .id")].map((id) => id.textContent);
    return JSON.stringify([values, cards, document.querySelector("dialog[open] dd")?.textContent]);
  };
  const history = [await page.evaluate(view)];
  for (const act of [
    () => page.selectOption("#kind", "nonogram"),
    () => page.selectOption("#order", "effort"),
    () => page.locator("#query").pressSequentially("non"),
    () => page.click(".card").then(() => page.waitForSelector("dialog[open]")),
  ]) {
    await act();
    history.push(await page.evaluate(view));
  }
  assert.equal(new Set(history).size, history.length);
  await page.reload();
  assert.equal(await page.evaluate(view), history.pop(), "after a reload");
  while (history.length > 0) {
    await page.evaluate(() => new Promise((done) => (addEventListener("popstate", done), window.history.back())));
    assert.equal(await page.evaluate(view), history.pop(), "after Back");
  }
}

async function checkSudoku(page) {
  const [first, second] = await shown(page);
  await page.click(".card");
  await page.waitForSelector("dialog[open]");
  assert.deepEqual(await texts(page, "figcaption"), ["Givens", "Solution"]);
  assert.equal(await page.locator("figure").last().locator("text").count(), 81);
  await screenshot(page, "sudoku");
  for (const [act, expected] of [
    [() => page.keyboard.press("ArrowRight"), second],
    [() => page.click("#previous"), first],
    [() => page.click("#next"), second],
  ]) {
    await act();
    assert.equal(await page.locator("dialog dd").first().textContent(), expected);
  }
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => !location.hash.includes("level"));
  assert.equal(await focused(page), second);
}

async function checkSmall(page, size) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");
  await screenshot(page, `list-${size}`);
  await page.evaluate(() => (location.hash = "level=whale"));
  await page.waitForSelector("dialog[open]");
  assert.deepEqual(await texts(page, "figcaption"), ["Grid", "Reveal"]);
  const outside = await page.locator("dialog, dialog :is(button, .picture)").evaluateAll((all) => {
    const fits = ({ left, top, right, bottom }) => left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return all.filter((it) => !fits(it.getBoundingClientRect())).map((it) => it.id || it.className);
  });
  assert.deepEqual(outside, [], `at ${size}`);
  await screenshot(page, `details-${size}`);
}

async function checkMany(page, levels) {
  const loaded = await page.evaluate(() => performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd);
  const columns = await page.locator(".card").evaluateAll((all) => all.filter((it) => it.offsetTop === all[0].offsetTop).length);
  const isInTheClear = () => {
    const { top, bottom } = document.activeElement.getBoundingClientRect();
    return top >= document.querySelector("header").getBoundingClientRect().bottom && bottom <= innerHeight;
  };
  await page.focus("#query");
  const last = levels.length - 1;
  const upward = [1, 2, 3, 4, 5, 6].map((rows) => ["ArrowUp", last - 1 - rows * columns]);
  for (const [key, index] of [["ArrowDown", 0], ["ArrowRight", 1], ["End", last], ["ArrowLeft", last - 1], ...upward]) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), levels[index].id, key);
    assert.ok(await page.evaluate(isInTheClear), `the card is covered after ${key}`);
    assert.ok((await page.locator(".card").count()) < 100, "cards pile up");
  }

  const changed = await page.evaluate(() => {
    const start = performance.now();
    Object.assign(document.getElementById("order"), { value: "title" });
    Object.assign(document.getElementById("query"), { value: "1" }).dispatchEvent(new Event("input", { bubbles: true }));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  });
  await page.fill("#query", levels[last].id);
  assert.deepEqual(await shown(page), [levels[last].id]);
  console.log(`  ok: ${browser}: the keys reach each end of ${levels.length} levels, and only the cards in view exist`);
  console.log(`  time: that page opens in ${loaded.toFixed(0)} ms, and a first search and sort take ${changed.toFixed(0)} ms`);
}
