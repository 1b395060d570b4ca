// A level that the game adds as it runs. Written by `thumbgen pack`: edits are lost.

import { decode, decodeSudoku, encode, encodeSudoku } from "./progress.js";
import { CROSSED, EMPTY, conflictsOf, housesOf, regionsOf } from "./rules.js";

/**
 * @typedef {object} LevelRecord
 * @property {string} id
 * @property {string} solution A progress string, or a sudoku's digits.
 * @property {string | null} [givens] A sudoku's. A level without them is a nonogram.
 * @property {string | null} [title]
 * @property {string | null} [palette] Its own colours, as in a manifest. Without them it has the theme's.
 * @property {string | null} [box] A sudoku's boxes, as in "2x3", unless they have the usual size.
 * @property {string | null} [variant] Nothing, or "diagonal".
 */

/** @typedef {Partial<import("./catalog.js").Level>} Fields */

const KEYS = /** @type {const} */ (["id", "solution", "givens", "title", "palette", "box", "variant"]);
const USUAL_BOXES = new Map([[4, "2x2"], [6, "3x2"], [8, "4x2"], [9, "3x3"], [12, "4x3"], [16, "4x4"]]);
const PALETTE = /^#[0-9a-f]{6}([0-9a-f]{2})?(,#[0-9a-f]{6}([0-9a-f]{2})?){2,9}$/;

/**
 * The fields that a manifest would have for the level, or the reason why there are none.
 * @param {LevelRecord} record
 * @param {Record<"nonogramPalette" | "sudokuPalette", string>[]} themes
 * @returns {Fields | string}
 */
export function fieldsOf(record, themes) {
  const texts = KEYS.map((key) => record?.[key] ?? "");
  const odd = texts.findIndex((text) => typeof text !== "string");
  if (odd >= 0) return `the level's ${KEYS[odd]} is not a string`;
  const [id, solution, givens, title, palette, box, variant] = texts;
  if (id === "") return "the level has no id";
  if (variant && (variant !== "diagonal" || !givens)) return `this level cannot be added with the variant "${variant}"`;
  const board = givens ? decodeSudoku(solution) : decode(solution);
  if (board.error) return `in the solution, ${board.error}`;
  const fields = givens ? sudoku(board, givens, box, variant !== "") : nonogram(board);
  if (typeof fields === "string") return fields;

  const states = givens ? 3 : board.cells.reduce((most, state) => Math.max(most, state + 1), 3);
  const palettes = themes.map(({ nonogramPalette, sudokuPalette }) => {
    return palette.toLowerCase() || (givens ? sudokuPalette : nonogramPalette).split(",", states).join(",");
  });
  if (!palettes.every((colors) => PALETTE.test(colors) && colors.split(",").length >= states)) {
    return `the level needs a palette of ${states} to 10 colours, each as #rrggbb`;
  }
  const [{ width, height }, fingerprint] = [board, fields.givens ?? fields.solution];
  return { ...fields, id, title: title || id, width, height, fingerprint, palettes: palettes.join(";") };
}

/**
 * @param {import("./progress.js").Board} board
 * @returns {Fields}
 */
function nonogram({ width, height, cells }) {
  const solution = encode(cells.map((state) => (state === CROSSED ? EMPTY : state)), width);
  return { kind: "nonogram", solution, shape: `nonogram_${width}x${height}` };
}

/**
 * @param {import("./progress.js").Board} board
 * @param {string} givens
 * @param {string} ownBox
 * @param {boolean} isDiagonal
 * @returns {Fields | string}
 */
function sudoku({ width, cells }, givens, ownBox, isDiagonal) {
  const start = decodeSudoku(givens);
  if (start.error) return `in the givens, ${start.error}`;
  if (start.width !== width || start.cells.some((digit, cell) => digit !== 0 && digit !== cells[cell])) {
    return "the solution does not fit the givens";
  }
  const box = ownBox || (USUAL_BOXES.get(width) ?? "");
  if (!/^[2-8]x[2-8]$/.test(box) || Number(box[0]) * Number(box[2]) !== width) return `boxes of ${box} do not fit`;
  if (cells.includes(0) || conflictsOf(housesOf(regionsOf({ width, box }), isDiagonal), cells).length > 0) {
    return "the solution has a blank, or breaks a rule";
  }
  /** @type {Fields} */
  const fields = { kind: "sudoku", solution: encodeSudoku(cells), givens: encodeSudoku(start.cells) };
  const shape = `sudoku_${width}x${width}`;
  if (isDiagonal) return { ...fields, box, variant: "diagonal", shape: `${shape}_box${box}_diagonal` };
  return width === 9 ? { ...fields, shape } : { ...fields, box, shape: `${shape}_box${box}` };
}
