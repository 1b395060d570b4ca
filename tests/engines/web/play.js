// Plays games and draws previews with a pack's helper, and prints what came of it.
// Usage: node play.js HELPER_FOLDER PACK_FOLDER QUESTIONS

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [helper, pack, input] = process.argv.slice(2);
const { Levels } = await import(pathToFileURL(join(helper, "levels.js")));
const read = async (path) => JSON.parse(await readFile(path, "utf8"));
const levels = new Levels(await read(join(pack, "manifest.json")), (picture) => picture);
const questions = await read(input);

const milliseconds = [];
const drawn = questions.previews.map(({ id, progress, completed }) => {
  const start = performance.now();
  const preview = levels.preview(id, progress, completed === "true");
  milliseconds.push(performance.now() - start);
  return preview;
});
const previews = drawn.map(({ texture, error }) => ({
  refused: error !== "",
  smooth: texture?.filter === "linear",
  width: texture?.width ?? 0,
  rgba: Buffer.from(texture?.data ?? []).toString("hex"),
}));
console.log(JSON.stringify({ games: questions.games.map(play), previews, milliseconds }));

function play({ id, save, fingerprint, autoCross, moves }) {
  const game = Object.assign(levels.game(id, save, fingerprint), { autoCross: autoCross === "true" });
  const accepted = moves.split(", ").filter(Boolean).map((move) => (make(game, ...move.split(" ")) ? "+" : "-"));
  const spell = (clue, done) => clue.map(({ length, state }, at) => `${length}:${state}${done[at] ? "+" : ""}`).join(" ");
  const rows = game.rowClues.map((clue, y) => spell(clue, game.rowDone(y)));
  const columns = game.columnClues.map((clue, x) => spell(clue, game.columnDone(x)));
  const flags = { refused: game.error !== "", solved: game.isSolved, undo: game.canUndo, redo: game.canRedo };
  return {
    accepted: accepted.join(""),
    save: game.save,
    log: game.moveLog,
    flags: Object.keys(flags).filter((flag) => flags[flag]).join(" "),
    percent: String(Math.round(100 * game.completion)),
    clues: [...rows, ...columns].join("|"),
    conflicts: game.conflicts.join(" "),
    start: game.start.join(" "),
    regions: game.regions.join(" "),
  };
}

function make(game, verb, ...words) {
  const numbers = words.map(Number);
  if (verb !== "stroke") return game[verb === "mark" ? "toggleMark" : verb](...numbers);
  const places = [];
  for (let at = 1; at < numbers.length; at += 2) places.push({ x: numbers[at], y: numbers[at + 1] });
  return game.stroke(places, numbers[0]);
}
