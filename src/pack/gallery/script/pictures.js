// A level's pictures and badges.

import { element, shape } from "./dom.js";
import { FLAGS, shared } from "./levels.js";

/**
 * @typedef {import("./levels.js").Level} Level
 * @typedef {import("./levels.js").Picture} Picture
 * @typedef {import("./levels.js").Sudoku} Sudoku
 */

/** The picture that stands for a level, within a square. @type {(level: Level, side: number) => HTMLElement} */
export function cover(level, side) {
  if (level.sudoku) return sudoku(level, level.sudoku, side, false);
  if (level.reveal && !level.marks) return pixels(level.reveal, side, []);
  return level.grid ? pixels(level.grid, side, level.marks ?? []) : element("span.missing", "?");
}

/** Every picture of a level, with its caption. @type {(level: Level, side: number) => [string, HTMLElement][]} */
export function figures(level, side) {
  /** @type {[string, HTMLElement][]} */
  const made = [];
  if (level.sudoku) made.push(["Givens", sudoku(level, level.sudoku, side, false)]);
  if (level.sudoku?.solution) made.push(["Solution", sudoku(level, level.sudoku, side, true)]);
  if (level.grid) made.push(["Grid", pixels(level.grid, side, level.marks ?? [], true)]);
  if (level.reveal) made.push(["Reveal", pixels(level.reveal, side, [])]);
  return made;
}

/** Its problems, or its grade if it has none. With `all`, both. @type {(level: Level, all?: boolean) => HTMLElement[]} */
export function badges({ flags = [], grade }, all = false) {
  const names = FLAGS.filter((flag) => flags.includes(flag));
  if (grade && (all || names.length === 0)) names.push(grade);
  return names.map((name) => {
    const badge = element("span.badge", name);
    badge.dataset.name = name;
    return badge;
  });
}

/** @type {(picture: Picture, side: number, marks: number[], hasLines?: boolean) => HTMLElement} */
function pixels({ png, size: [width, height] }, side, marks, hasLines = false) {
  const LEAST_SCALE_FOR_LINES = 6;
  const exact = side / Math.max(width, height);
  const scale = Math.floor(exact) || exact;
  const image = Object.assign(new Image(), { alt: "", src: `data:image/png;base64,${png}` });
  if (scale < 1) image.style.imageRendering = "auto";
  const lines = hasLines && scale >= LEAST_SCALE_FOR_LINES ? [cellLines(width, height)] : [];
  const drawing = shape("svg", { viewBox: `0 0 ${width} ${height}` }, ...lines, ...marked(marks, width));
  return frame([width * scale, height * scale], image, drawing);
}

/** @type {(level: Level, sudoku: Sudoku, pixels: number, isSolved: boolean) => HTMLElement} */
function sudoku({ marks = [] }, { givens, solution, boxes, hasDiagonals }, pixels, isSolved) {
  const [boxOf, side] = [shared.boxes[boxes], Math.sqrt(givens.length)];
  const digits = [];
  let outlines = `M0 0H${side}V${side}H0Z`;
  for (const [cell, digit] of [...((isSolved && solution) || givens)].entries()) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (x > 0 && boxOf[cell] !== boxOf[cell - 1]) outlines += `M${x} ${y}v1`;
    if (y > 0 && boxOf[cell] !== boxOf[cell - side]) outlines += `M${x} ${y}h1`;
    const role = givens[cell] === "0" ? "entered" : "given";
    if (digit !== "0") digits.push(shape("text", { class: role, x: 10 * x + 5, y: 10 * y + 7.6 }, digit));
  }
  const drawing = shape(
    "svg",
    { class: "sudoku", viewBox: `0 0 ${side} ${side}` },
    ...marked(marks, side),
    cellLines(side, side),
    shape("path", { class: "lines", d: hasDiagonals ? `M0 0L${side} ${side}M${side} 0L0 ${side}` : "" }),
    shape("path", { class: "boxes", d: outlines }),
    // Browsers set text badly at a size of less than a pixel.
    shape("g", { transform: "scale(0.1)" }, ...digits),
  );
  return frame([pixels, pixels], drawing);
}

/** @type {(width: number, height: number) => SVGElement} */
function cellLines(width, height) {
  let lines = "";
  for (let x = 1; x < width; x++) lines += `M${x} 0V${height}`;
  for (let y = 1; y < height; y++) lines += `M0 ${y}H${width}`;
  return shape("path", { class: "lines", d: lines });
}

/** @type {(cells: number[], width: number) => SVGElement[]} */
function marked(cells, width) {
  const squares = cells.map((cell) => `M${cell % width} ${Math.floor(cell / width)}h1v1h-1Z`);
  return cells.length > 0 ? [shape("path", { class: "marks", d: squares.join("") })] : [];
}

/** Stacks layers in a box that shrinks with its place. @type {(size: number[], ...layers: Element[]) => HTMLElement} */
function frame([width, height], ...layers) {
  const box = element("span.picture", ...layers);
  box.style.setProperty("--width", `${width}px`);
  box.style.setProperty("--ratio", String(width / height));
  return box;
}
