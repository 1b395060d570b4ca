// A sudoku game: chapters, a level list and a play screen. The address holds the place, and localStorage the saves.

import "./src/thumbgen/board.js";
import { Levels, titleIn, toDataUrl } from "./src/thumbgen/levels.js";

const PAGE = 12;
/** @type {Record<string, string>} */
const REASONS = {
  mistake: "This digit is wrong.",
  "full house": "Only # is missing among these cells.",
  "hidden single": "Only one of these cells can be #.",
  "naked single": "These cells rule out all but #.",
  solution: "This cell is #.",
};
const dark = matchMedia("(prefers-color-scheme: dark)");
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const say = (message = "") => find("#message").replaceChildren(message);
const board = /** @type {import("./src/thumbgen/board.js").ThumbgenBoard} */ (find("thumbgen-board"));
/** @type {Levels<string>} */
let levels;
/** The open level's save, as this tab has last read or written it. */
let stored = "";

window.onhashchange = window.onstorage = dark.onchange = show;
show();

async function show() {
  const address = location.hash;
  const place = new URLSearchParams(address.slice(1));
  const look = { theme: dark.matches ? "soft-dark" : "soft", density: devicePixelRatio };
  try {
    levels ??= await Levels.load("puzzles", toDataUrl, look);
    await levels.useLook(look);
    const chapters = levels.chapters.filter(({ count }) => count > 0);
    const chapter = chapters.find(({ id }) => id === place.get("chapter")) ?? chapters[0];
    const ids = (await levels.loadChapter(chapter.id)).map(({ id }) => id);
    if (address !== location.hash) return;
    const index = ids.indexOf(place.get("level") ?? "");
    const page = index < 0 ? Number(place.get("page")) : Math.floor(index / PAGE);
    const to = (/** @type {object} */ change) => `#${new URLSearchParams({ chapter: chapter.id, ...change })}`;
    find("#play").hidden = find("#back").hidden = index < 0;
    find("#list").hidden = index >= 0;
    find("#back").setAttribute("href", to({ page }));
    find("h1").textContent = index < 0 ? "Sudoku" : `${titleIn(chapter, navigator.language)} ${index + 1}`;
    say(index < 0 && place.has("level") ? "That level is not in this game." : "");
    if (index >= 0) return play(ids[index]);
    const tabs = chapters.map((it) => link(to({ chapter: it.id }), titleIn(it, navigator.language)));
    const shown = ids.slice(page * PAGE, (page + 1) * PAGE);
    find("#chapters").replaceChildren(...tabs);
    find("#cards").replaceChildren(...shown.map((id) => link(to({ level: id }), ...card(id, ids.indexOf(id) + 1))));
    find("#pages").replaceChildren(page > 0 ? link(to({ page: page - 1 }), "Previous") : "");
    find("#pages").append((page + 1) * PAGE < ids.length ? link(to({ page: page + 1 }), "Next") : "");
    Object.assign(tabs[chapters.indexOf(chapter)], { ariaCurrent: "page" }).focus({ preventScroll: true });
  } catch (error) {
    console.warn(error);
    find("#message").replaceChildren("The levels could not be loaded. ", button("Try again", show));
  }
}

/** @type {(id: string, number: number) => (Node | string)[]} */
function card(id, number) {
  const { save, isSolved, completion } = resume(id);
  const picture = Object.assign(new Image(), { src: levels.preview(id, save, isSolved).texture, alt: "" });
  return [picture, `${number}${isSolved ? " · solved" : completion > 0 ? ` · ${Math.floor(100 * completion)}%` : ""}`];
}

/** @param {string} id */
function play(id) {
  board.kit = levels.boardKit();
  // A change of theme, or a move in another level, leaves this game and its undo as they are.
  if (board.game?.level.id === id && read(id) === stored) return board.focus();
  const game = resume(id);
  const keys = game.digitsLeft.map((_, at) => button(String(at + 1), () => board.enter(at + 1)));
  const [undo, redo] = [button("Undo", () => game.undo()), button("Redo", () => game.redo())];
  const [erase, fill] = [button("Erase", () => board.enter(0)), button("Fill", () => game.fillMarks())];
  const notes = button("Notes", () => (notes.ariaPressed = String((board.isNoting = !board.isNoting))));
  const refresh = () => {
    game.digitsLeft.forEach((left, at) => keys[at].setAttribute("data-left", String(left)));
    [undo.ariaDisabled, redo.ariaDisabled] = [String(!game.canUndo), String(!game.canRedo)];
    find("#play").classList.toggle("won", game.isSolved);
    say(game.isSolved ? "Solved. Well done!" : "");
  };
  find("#tools").replaceChildren(undo, redo, erase, notes, fill, button("Hint", hint));
  find("#pad").replaceChildren(...keys);
  find("#again").onclick = () => {
    store(id, "");
    board.game = undefined;
    play(id);
  };
  stored = read(id);
  game.autoUnmark = true;
  game.onChange(refresh);
  game.onChange(() => store(id, `${game.level.fingerprint} ${game.save}`));
  Object.assign(board, { game, isNoting: false }).focus();
  refresh();
}

/** The first press says why, and the second makes the move. */
function hint() {
  if (board.hint) return board.enter(board.hint.value, false);
  const { reason, value } = (board.hint = board.game?.hint()) ?? {};
  if (reason) say(REASONS[reason]?.replace("#", String(value)) ?? `By ${reason}, this cell is ${value}.`);
}

/** A save that is damaged, or is from an older version of the level, gives a new game. @param {string} id */
function resume(id) {
  const [fingerprint, save] = read(id).split(" ");
  return /** @type {import("./src/thumbgen/game.js").Game} */ (levels.game(id, save, fingerprint));
}

/** A browser may forbid all storage. @param {string} id */
function read(id) {
  try {
    return localStorage.getItem(`sudoku ${id}`) ?? "";
  } catch {
    return "";
  }
}

/** @type {(id: string, text: string) => void} */
function store(id, text) {
  // A tab that was asleep may have missed the news of a later save.
  if (read(id) !== stored) {
    play(id);
    return say("This level went on in another tab.");
  }
  try {
    localStorage.setItem(`sudoku ${id}`, text);
    stored = text;
  } catch {
    say("Not saved: the storage is full or off.");
  }
}

/** @type {(href: string, ...content: (Node | string)[]) => HTMLElement} */
function link(href, ...content) {
  const made = Object.assign(document.createElement("a"), { href });
  made.append(...content);
  return made;
}

/** A click leaves the focus on the board. @type {(textContent: string, onclick: () => unknown) => HTMLElement} */
function button(textContent, onclick) {
  return Object.assign(document.createElement("button"), { textContent, onclick, onmousedown: () => false });
}
