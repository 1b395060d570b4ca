// A sudoku game: chapters, a level list and a play screen. It keeps the player's saves in localStorage.

import { Levels, titleIn, toCanvas } from "./src/thumbgen/levels.js";

/**
 * @typedef {import("./src/thumbgen/catalog.js").Level} Level
 * @typedef {import("./src/thumbgen/game.js").Game} Game
 */

const PAGE = 18;
const levels = await Levels.load("puzzles", (picture) => toCanvas(picture).toDataURL());
await showList(levels.chapters[0].id, 0);

/**
 * @param {string} chapterId
 * @param {number} first The index of the first level to show.
 */
async function showList(chapterId, first) {
  const all = await levels.loadChapter(chapterId);
  const tabs = levels.chapters.map((chapter) =>
    button(titleIn(chapter, navigator.language), () => showList(chapter.id, 0), {
      ariaPressed: String(chapter.id === chapterId),
      hidden: chapter.count === 0,
    }),
  );
  const cards = all.slice(first, first + PAGE).map((level, index) => card(level, first + index));
  const pages = [
    button("Previous", () => showList(chapterId, first - PAGE), { disabled: first === 0 }),
    button("Next", () => showList(chapterId, first + PAGE), { disabled: first + PAGE >= all.length }),
  ];
  document.onkeydown = null;
  show("Sudoku", tabs, element("main", "cards", cards), element("nav", "", pages));
}

/**
 * @param {Level} level
 * @param {number} index
 */
function card(level, index) {
  const game = resume(level);
  const { texture } = levels.preview(level.id, game.save, game.isSolved);
  const picture = Object.assign(new Image(), { src: texture, alt: "" });
  const state = game.isSolved ? " · solved" : game.completion > 0 ? ` · ${percent(game)}` : "";
  const className = game.isSolved ? "card solved" : "card";
  return button([picture, `${index + 1}${state}`], () => showPlay(level, index), { className });
}

/**
 * @param {Level} level
 * @param {number} index
 */
function showPlay(level, index) {
  const [game, side] = [resume(level), level.width];
  let [x, y, isNoting] = [0, 0, false];

  /** @param {() => unknown} action */
  function act(action) {
    action();
    localStorage.setItem(level.id, `${level.fingerprint} ${game.save}`);
    draw();
  }

  /** @param {number} digit */
  function enter(digit) {
    if (!game.isSolved) act(() => (isNoting && digit ? game.toggleMark(x, y, digit) : game.set(x, y, digit)));
  }

  function draw() {
    const [conflicts, selected] = [game.conflicts, game.isSolved ? -1 : y * side + x];
    const cells = Array.from(game.cells, (_, at) => {
      const select = () => act(() => ([x, y] = [at % side, Math.floor(at / side)]));
      return drawCell(button([], select), game, at, selected, conflicts.includes(at));
    });
    const [board, frame] = [element("main", "board", cells), levels.kit("card")];
    board.style.gridTemplateColumns = `repeat(${side}, auto)`;
    board.style.borderImage = `url("${frame?.url}") ${frame?.border} fill / ${frame?.border}px / ${frame?.outset}px`;
    const keys = Array.from({ length: side }, (_, at) => at + 1).map((digit) =>
      button([glyph("entered", digit)], () => enter(digit), { ariaLabel: `Enter ${digit}` }),
    );
    const tools = [
      button("Notes", () => act(() => (isNoting = !isNoting)), { ariaPressed: String(isNoting) }),
      button("Erase", () => enter(0)),
      button("Undo", () => act(() => game.undo()), { disabled: !game.canUndo }),
      button("Redo", () => act(() => game.redo()), { disabled: !game.canRedo }),
    ];
    const back = button("Levels", () => showList(level.chapter, index - (index % PAGE)));
    const title = `${level.difficulty} ${index + 1} · ${game.isSolved ? "solved!" : percent(game)}`;
    show(title, [back], board, element("nav", "pad", keys), element("nav", "", tools));
  }

  document.onkeydown = ({ key }) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    if (step) act(() => ([x, y] = [(x + step[0] + side) % side, (y + step[1] + side) % side]));
    else if (key === "Backspace" || key === "Delete") enter(0);
    else if (/^[0-9a-g]$/i.test(key)) enter(parseInt(key, 17));
  };
  draw();
}

/**
 * Dresses a button as one cell, in layers from the kit.
 * @param {HTMLElement} cell
 * @param {Game} game
 * @param {number} at
 * @param {number} selected
 * @param {boolean} isConflict
 */
function drawCell(cell, { width, cells, marks, start, regions }, at, selected, isConflict) {
  const [x, y] = [at % width, Math.floor(at / width)];
  const isInLine = selected >= 0 && (x === selected % width || y === Math.floor(selected / width));
  const layers = [at === selected && "selection", isConflict && "conflict", isInLine && "highlight", "empty"];
  cell.style.backgroundImage = layers.flatMap((id) => (id ? `url("${levels.kit(id)?.url}")` : [])).join();
  cell.style.backgroundSize = "100%";
  if (x > 0 && regions[at - 1] !== regions[at]) cell.style.setProperty("--left", "2px");
  if (y > 0 && regions[at - width] !== regions[at]) cell.style.setProperty("--top", "2px");
  cell.style.setProperty("--across", String(Math.ceil(Math.sqrt(width))));
  cell.className = cells[at] ? "cell" : "cell notes";
  cell.ariaLabel = `Row ${y + 1}, column ${x + 1}: ${cells[at] || "blank"}`;
  if (cells[at]) cell.append(glyph(start[at] ? "given" : isConflict ? "wrong" : "entered", cells[at]));
  for (let bit = 0; marks[at] >> bit; bit++) {
    cell.append((marks[at] >> bit) & 1 ? glyph("note", bit + 1) : element("span", "", []));
  }
  return cell;
}

/**
 * A digit from one of the kit's fonts, whose glyphs stand side by side from 0 on.
 * @param {string} role
 * @param {number} digit
 */
function glyph(role, digit) {
  const [font, span] = [levels.kit(`${role}_font`), element("span", "", [])];
  const widths = font?.glyphWidths.split(",").map(Number) ?? [];
  const left = widths.slice(0, digit).reduce((sum, width) => sum + width, 0);
  span.style.cssText = `width: ${widths[digit]}px; height: ${font?.height}px; background: url("${font?.url}") -${left}px 0`;
  return span;
}

/**
 * A save that is damaged, or is from an older version of the level, gives a new game.
 * @param {Level} level
 */
function resume(level) {
  const [fingerprint, save] = localStorage.getItem(level.id)?.split(" ") ?? [];
  return /** @type {Game} */ (levels.game(level.id, save, fingerprint));
}

/** @param {Game} game */
function percent(game) {
  return `${Math.floor(100 * game.completion)}%`;
}

/**
 * @param {string} title
 * @param {Node[]} buttons
 * @param {Node[]} parts
 */
function show(title, buttons, ...parts) {
  document.body.replaceChildren(element("header", "", [element("h1", "", [title]), ...buttons]), ...parts);
}

/**
 * @param {string | (Node | string)[]} content
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
function button(content, onclick, properties = {}) {
  return Object.assign(element("button", "", [content].flat()), { onclick }, properties);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
