// Reports what the helper, as plain modules with no bundler, makes of the test vectors. Usage: node vectors.js FOLDER

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const folder = process.argv[2];
const cases = JSON.parse(await readFile(new URL("../vectors.json", import.meta.url), "utf8"));

await withBrowser(join(folder, "dist"), async (visit) => {
  const report = await visit("index.html", (page) => page.evaluate(answer, cases));
  await writeFile(join(folder, "answers.json"), JSON.stringify(report));
});

/** Runs in the page. */
async function answer(vectors) {
  const { Levels, toDataUrl } = await import("/vectors/thumbgen/levels.js");
  const { decodeSave, encodeSave } = await import("/vectors/thumbgen/level.js");
  const { decode, decodeSudoku, encode, encodeSudoku } = await import("/vectors/thumbgen/progress.js");
  const open = (folder) => Levels.load(folder, (picture) => picture);
  const levels = await open("vectors");

  const codec = vectors.codec.map(({ text }) => {
    const { width, height, cells, error } = decode(text);
    const rows = Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width).join(""));
    return { refused: error !== "", cells: rows, encoded: encode(cells, width) };
  });
  const sudokuSaves = vectors.sudoku.map(({ text }) => {
    const { cells, marks, error } = decodeSudoku(text);
    return { refused: error !== "", cells: [...cells], marks: [...marks], encoded: encodeSudoku(cells, marks) };
  });
  const thumbnails = vectors.thumbnails.map(({ id, progress, completed }) => {
    const { texture, error } = levels.thumbnail(id, progress, completed);
    const rgba = Array.from(texture?.data ?? [], (byte) => byte.toString(16).padStart(2, "0")).join("");
    return { refused: error !== "", width: texture?.width ?? 0, rgba };
  });

  levels.cacheSize = 2;
  const pair = (progress) => levels.thumbnail("pair", progress);
  const [first, second, repeated] = ["1C", "2C", "1C", "0C"].map((progress) => pair(progress).texture);
  const sudoku = levels.find("sudoku_001");
  const dotted = sudoku.givens.replaceAll("0", ".");
  const jigsaw = levels.find("jigsaw");
  const { cells, marks } = decodeSave(jigsaw, `${jigsaw.givens}~F0000000`);
  const claims = {
    "pencil marks are encoded": encodeSave(jigsaw, cells, marks).endsWith("~F0000000"),
    "marks under a digit are left out": encodeSave(jigsaw, cells.with(cells.indexOf(0), 1), marks).length === 16,
    "marks that do not fit have no save": encodeSave(jigsaw, cells, [1]) + encodeSave(sudoku, cells) === "",
    "the list keeps its order": levels.list[0].id === "steps" && levels.list.at(-1) === sudoku,
    "a repeat is served from the cache": repeated === first,
    "the most recently used is kept": pair("1C").texture === first,
    "the least recently used is dropped": pair("2C").texture !== second,
    "a refusal is repeated": pair("?").error !== "" && pair("?").error !== "",
    "a huge save is refused": pair("1z|".repeat(3_000_000)).error !== "",
    "a missing save is an untouched level": pair(null).error === "" && pair(undefined).texture === pair("").texture,
    "a save of another type is refused": [0, 12, {}, ["1C"], true].every((save) => pair(save).error !== ""),
    "a sudoku's save is encoded": encodeSave(sudoku, decodeSave(sudoku, dotted).cells) === sudoku.givens,
    "cells that are no board have no save": encodeSave(levels.find("pair"), [1, 10]) + encodeSave(sudoku, [1]) === "",
    "a picture that was not packed is undefined": levels.baked("pair", "board") === undefined,
  };

  const odd = [null, 7, { id: 7, solution: "1B" }, { id: "a", solution: ["1B"] }];
  claims["a record of another type is refused"] = odd.every((record) => levels.add(record).error !== "");
  [levels.cacheSize, levels.cacheBytes] = [9, 16];
  const small = ["1B0B", "2B0B", "0B1B"].map((progress) => pair(progress).texture);
  claims["the cache is bounded in bytes"] = pair("2B0B").texture === small[1] && pair("1B0B").texture !== small[0];

  // Runs of every length, with noise between them.
  const [width, height] = [300, 280];
  const byteAt = (at) => (at % 4 === 3 ? 255 : (at >> 2) % width > at / 4 / width ? (at * at) % 251 : 9);
  const data = Uint8ClampedArray.from({ length: 4 * width * height }, (_, at) => byteAt(at));
  const image = Object.assign(new Image(), { src: toDataUrl({ width, height, data }) });
  await image.decode();
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  claims["an image shows a data URL"] = context.getImageData(0, 0, width, height).data.every((it, at) => it === data[at]);

  const manifest = { ...vectors.manifest, looks: vectors.manifest.looks.map((look, at) => ({ ...look, file: `${at}` })) };
  const looks = await open(() => JSON.stringify(manifest));
  await Promise.all([looks.useLook({ theme: "night" }), looks.useLook({ density: 3 })]);
  claims["two choices at once both count"] = looks.look.theme === "night" && looks.look.density === 3;

  history.pushState(null, "", "/levels/animals/cat");
  claims["a pack opens on a nested route"] = (await open("vectors")).list.length > 0;
  history.replaceState(null, "", "/");
  const refusal = await open(() => "<!doctype html>").catch(String);
  claims["a start page for a manifest is an error"] = /no thumbgen manifest/.test(refusal);

  const timed = await open("timing/");
  const saves = await (await fetch("timing/saves.json")).json();
  const start = performance.now();
  claims["the timed saves are drawn"] = saves.every((save) => timed.thumbnail("timed", save).error === "");
  return { codec, sudoku: sudokuSaves, thumbnails, claims, milliseconds: performance.now() - start };
}
