// Plays games and draws previews with a pack's helper, and prints what came of it.
// Usage: node play.js HELPER_FOLDER PACK_FOLDER QUESTIONS

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [helper, pack, input] = process.argv.slice(2);
const { Levels } = await import(pathToFileURL(join(helper, "levels.js")));
const levels = await Levels.load((file) => readFile(join(pack, file), "utf8"), (picture) => picture);
const questions = JSON.parse(await readFile(input, "utf8"));

const games = questions.games.map(play);
const [previews, milliseconds] = [[], []];
for (const question of questions.previews) {
  const start = performance.now();
  const { texture, error, text = "" } = await call(question);
  milliseconds.push(performance.now() - start);
  const rgba = Buffer.from(texture?.data ?? []).toString("hex");
  previews.push({ refused: error !== "", smooth: texture?.filter === "linear", width: texture?.width ?? 0, rgba, text });
}
console.log(JSON.stringify({ games, previews, milliseconds }));

function call(question) {
  const { id, progress, completed, theme, density, kind } = question;
  const said = (value, spell) => (value ? { error: "", text: spell(value) } : { error: "refused" });
  const chosen = () => said(levels.look, (look) => `${look.theme} ${look.density}`);
  switch (question.call) {
    case "add":
      return said(levels.add(question).level, (level) => `${level.solution} ${level.palette}`);
    case "look":
      return levels.useLook({ theme, density: Number(density) }).then(chosen, () => said());
    case "kit":
      return said(levels.kit(id), (piece) => `${piece.name} ${piece.border} ${piece.outset}`);
    case "baked":
      return said(levels.baked(id, kind), (image) => image.name);
    case "game":
      return said(levels.game(id, progress).error === "", () => levels.game(id, progress).save);
    case "hint":
      return said(levels.game(id, progress), hint);
    case "thumbnailOf":
      return levels.thumbnailOf(progress);
    case "time":
      return { error: levels.preview(id, progress).error };
    default:
      return levels[question.call ?? "preview"](id, progress, completed === "true");
  }
}

function hint(game) {
  const it = game.hint();
  return it ? `${it.x} ${it.y} ${it.value} ${it.reason}: ${it.cells.join(" ")}` : "";
}

function play({ id, save, fingerprint, autoCross, autoUnmark, moves }) {
  const options = { autoCross: autoCross === "true", autoUnmark: autoUnmark === "true" };
  const game = Object.assign(levels.game(id, save, fingerprint), options);
  let changes = 0;
  game.onChange(() => changes++);
  const accepted = moves.split(", ").filter(Boolean).map((move) => (make(game, ...move.split(" ")) ? "+" : "-"));
  if (changes !== accepted.filter((sign) => sign === "+").length) throw new Error("each change is announced once");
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
    mistakes: game.mistakes.join(" "),
    left: game.digitsLeft.join(" "),
    hint: hint(game),
    start: game.start.join(" "),
    regions: game.regions.join(" "),
  };
}

function make(game, verb, ...words) {
  const numbers = words.map(Number);
  if (verb !== "stroke") return game[{ mark: "toggleMark", fill: "fillMarks" }[verb] ?? verb](...numbers);
  const places = [];
  for (let at = 1; at < numbers.length; at += 2) places.push({ x: numbers[at], y: numbers[at + 1] });
  return game.stroke(places, numbers[0]);
}
