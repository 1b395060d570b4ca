// Plays nonograms on the board with fingers, the mouse and the keyboard. Usage: node board_input.js FOLDER

import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { PHONE, withBrowser } from "./browser.js";

const folder = process.argv[2];
await withBrowser(folder, async (visit) => {
  await visit("board.html", withFingers, PHONE);
  await visit("board.html", withMouseAndKeys);
  await visit("board.html", inPages);
});

async function open(page, id, size) {
  await page.waitForFunction(() => window.levels);
  await page.evaluate(([level, css]) => {
    const { board, levels } = window;
    board.style.cssText = css;
    Object.assign(board, { kit: levels.boardKit(), game: levels.game(level) });
    window.events = [];
    for (const type of ["move", "win"]) board.addEventListener(type, ({ detail }) => window.events.push(detail ?? type));
  }, [id, size]);
  const settle = () => page.evaluate(() => new Promise(requestAnimationFrame));
  return {
    /** The middle of a cell, if it is in view. */
    async point(x, y) {
      await settle();
      return page.evaluate((name) => {
        const box = window.board.shadowRoot.getElementById(name)?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2, size: Math.max(box.width, box.height) };
      }, `cell-${x}-${y}`);
    },
    events: () => page.evaluate(() => window.events.splice(0)),
    capture: (name) => settle().then(() => page.screenshot({ path: join(folder, `${name}.png`) })),
  };
}

async function withFingers(page) {
  const { point, events, capture } = await open(page, "saguaro", "height: 560px; width: 360px");
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
  const gesture = async (from, to) => {
    await touch("touchStart", ...from);
    await touch("touchMove", ...to);
    await touch("touchEnd");
  };
  const beside = ({ x, y }, across, down = 0) => ({ x: x + across, y: y + down });

  const middle = await point(15, 15);
  await capture("whole");
  await gesture([beside(middle, -20), beside(middle, 20)], [beside(middle, -80), beside(middle, 80)]);
  const zoomed = await point(15, 15);
  ok(zoomed.size > 3 * middle.size && Math.abs(zoomed.x - middle.x) < zoomed.size, "a pinch zooms about its middle");
  await gesture([beside(middle, -20), beside(middle, 20)], [beside(middle, 20, 40), beside(middle, 60, 40)]);
  ok(Math.abs((await point(15, 15)).x - zoomed.x - 40) < 1, "two fingers pan");
  ok((await point(-1, 15)).x > 0 && !(await point(0, 0)), "the clues stay in view");
  deepEqual(await events(), [], "neither paints");

  await touch("touchStart", await point(12, 15));
  await touch("touchMove", await point(15, 16));
  await capture("drag");
  await page.evaluate(() => (window.board.style.height = "559px"));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await touch("touchEnd");
  deepEqual(await events(), [{ places: [12, 13, 14, 15].map((x) => ({ x, y: 15 })), value: 1, isMark: false }]);
  await page.evaluate(() => window.board.game.undo());

  await touch("touchStart", middle);
  await page.evaluate(() => window.board.remove());
  await touch("touchEnd");
  await page.evaluate(() => document.body.append(window.board));
  await gesture([await point(12, 15)], [await point(13, 15)]);
  equal((await events()).length, 1, "a finger that was lifted unseen is forgotten");
  await page.evaluate(() => window.board.game.undo());

  const hint = await page.evaluate(() => (window.board.hint = window.board.game.hint()));
  ok(await point(hint.x, hint.y), "a hint is scrolled into view");
  await page.getByRole("gridcell", { name: /hint/, selected: true }).waitFor();
  await capture("hint");

  await gesture([beside(middle, -80), beside(middle, 80)], [beside(middle, -5), beside(middle, 5)]);
  const solution = await page.evaluate(() => [...window.levels.game("saguaro", window.board.game.level.solution).cells].join(""));
  for (let y = 0; y < 30; y++) {
    for (const { index, 0: block } of solution.slice(30 * y, 30 * y + 30).matchAll(/1+/g)) {
      await gesture([await point(index, y)], [await point(index + block.length - 1, y)]);
    }
  }
  equal((await events()).at(-1), "win");
  await page.waitForTimeout(900);
  await capture("won");
}

async function withMouseAndKeys(page) {
  const { point, events } = await open(page, "fox", "height: 600px; width: 800px");
  const drag = async (from, to, button) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down({ button });
    await page.mouse.move(to.x, to.y);
    await page.mouse.up({ button });
  };
  const said = async () => (await events()).map(({ places, value }) => `${value}: ${places.map(({ x, y }) => [x, y]).join(" ")}`);
  await drag(await point(1, 0), await point(1, 0), "right");
  await page.evaluate(() => (window.board.brush = 3));
  await drag(await point(2, 0), await point(0, 0), "left");
  await drag(await point(0, 0), await point(1, 2), "left");
  deepEqual(await said(), ["2: 1,0", "3: 2,0 0,0", "0: 0,0"], "a drag passes over other states, and erases its own");

  await page.keyboard.press("ArrowRight");
  await page.keyboard.down(" ");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.up(" ");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("x");
  await page.evaluate(() => (window.board.labels = { cell: "Zeile {row}, Spalte {column}" }));
  await page.getByRole("gridcell", { name: "Zeile 2, Spalte 2, empty" }).dispatchEvent("click");
  deepEqual(await said(), ["3: 1,2 1,3", "2: 2,3", "3: 1,1"], "keys and a screen reader's click paint too");
  await page.getByRole("rowheader", { name: /^\d+ colour \d/ }).first().waitFor();

  const before = await point(1, 1);
  await page.keyboard.press("+");
  ok((await point(1, 1)).size > before.size, "a key zooms");
}

async function inPages(page) {
  await page.waitForFunction(() => window.levels);
  const sizes = await page.evaluate(async () => {
    const found = [];
    for (const [around, own] of [["display: flex", ""], ["display: grid; place-items: center", "height: 90px"], ["", "padding: 20px"]]) {
      // An element from another document is not upgraded until it is in this one.
      const board = document.implementation.createHTMLDocument().createElement("thumbgen-board");
      Object.assign(board, { brush: 7, kit: window.levels.boardKit(), game: window.levels.game("cat"), style: own });
      const parent = Object.assign(document.createElement("div"), { style: `width: 300px; ${around}` });
      document.body.appendChild(parent).append(board);
      await new Promise(requestAnimationFrame);
      const { width, height } = board.shadowRoot.querySelector("canvas");
      found.push(`${width}x${height} ${board.shadowRoot.querySelectorAll("[role=gridcell]").length > 0} ${board.brush}`);
    }
    return found;
  });
  deepEqual(sizes, ["300x300 true 1", "300x90 true 1", "260x260 true 1"]);
}
