// A sudoku game: chapters, a level list and a play screen. The address holds the place, and localStorage the saves.

import "./src/thumbgen/board.js";
import { Levels, titleIn, toDataUrl } from "./src/thumbgen/levels.js";

/** @typedef {import("./src/thumbgen/game.js").Game} Game */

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
const board = /** @type {import("./src/thumbgen/board.js").ThumbgenBoard} */ (find("thumbgen-board"));
const say = (/** @type {(Node | string)[]} */ ...message) => find("#message").replaceChildren(...message);
/** @type {Levels<string>} */
let levels;

window.onhashchange = window.onstorage = dark.onchange = show;
show();

async function show() {
  const [address, place] = [location.hash, new URLSearchParams(location.hash.slice(1))];
  const look = { theme: dark.matches ? "soft-dark" : "soft", density: devicePixelRatio };
  try {
    await (levels ??= await Levels.load("puzzles", toDataUrl, look)).useLook(look);
    const chapters = levels.chapters.filter(({ count }) => count > 0);
    const chapter = chapters.find(({ id }) => id === place.get("chapter")) ?? chapters[0];
    const all = await levels.loadChapter(chapter.id);
    if (address !== location.hash) return;
    const index = all.findIndex(({ id }) => id === place.get("level"));
    const page = index < 0 ? Number(place.get("page")) || 0 : Math.floor(index / PAGE);
    const to = (/** @type {object} */ change) => `#${new URLSearchParams({ chapter: chapter.id, ...change })}`;
    say();
    find("#play").hidden = find("#back").hidden = index < 0;
    find("#list").hidden = index >= 0;
    find("#back").setAttribute("href", to({ page }));
    find("h1").textContent = index < 0 ? "Sudoku" : `${titleIn(chapter, navigator.language)} ${index + 1}`;
    if (index >= 0) return play(all[index].id);
    const tabs = chapters.map((it) => link(to({ chapter: it.id }), [titleIn(it, navigator.language)], it === chapter));
    const cards = all.slice(page * PAGE, (page + 1) * PAGE).map(({ id }, at) => link(to({ level: id }), card(id, page * PAGE + at + 1)));
    const turns = [page > 0 && link(to({ page: page - 1 }), ["Previous"]), (page + 1) * PAGE < all.length && link(to({ page: page + 1 }), ["Next"])];
    find("#chapters").replaceChildren(...tabs);
    find("#cards").replaceChildren(...cards);
    find("#pages").replaceChildren(...turns.filter((it) => it !== false));
  } catch (error) {
    console.warn(error);
    say("The levels could not be loaded. ", button("Try again", show));
  }
}

/** @type {(id: string, number: number) => (Node | string)[]} */
function card(id, number) {
  const game = resume(id);
  const picture = Object.assign(new Image(), { src: levels.preview(id, game.save, game.isSolved).texture, alt: "" });
  return [picture, `${number}${game.isSolved ? " · solved" : game.completion > 0 ? ` · ${Math.floor(100 * game.completion)}%` : ""}`];
}

/** @param {string} id */
function play(id) {
  const game = resume(id);
  let stored = localStorage.getItem(`sudoku ${id}`);
  const notes = button("Notes", () => (notes.ariaPressed = String((board.isNoting = !board.isNoting))));
  const undo = button("Undo", () => game.undo());
  const keys = game.digitsLeft.map((_, at) => button(String(at + 1), () => board.enter(at + 1)));
  find("#tools").replaceChildren(undo, button("Erase", () => board.enter(0)), notes, button("Fill", () => game.fillMarks()), button("Hint", hint));
  find("#pad").replaceChildren(...keys);
  notes.ariaPressed = String(board.isNoting);
  game.autoUnmark = true;
  game.onChange(refresh);
  game.onChange(() => store(`${game.level.fingerprint} ${game.save}`));
  Object.assign(board, { kit: levels.boardKit(), game }).focus();
  refresh();

  function refresh() {
    game.digitsLeft.forEach((left, at) => Object.assign(keys[at], { ariaDisabled: String(!left) }).setAttribute("data-left", String(left)));
    undo.ariaDisabled = String(!game.canUndo);
    say(...(game.isSolved ? ["Solved. Well done! ", button("Play again", restart)] : []));
  }

  function restart() {
    store("");
    play(id);
  }

  /** The first press says why, and the second makes the move. */
  function hint() {
    if (board.hint) return game.set(board.hint.x, board.hint.y, board.hint.value);
    const { reason, value } = (board.hint = game.hint()) ?? {};
    if (reason) say(REASONS[reason]?.replace("#", String(value)) ?? `By ${reason}, this cell is ${value}.`);
  }

  /** @param {string} text */
  function store(text) {
    // A tab that was asleep may have missed the news of a later save.
    if (localStorage.getItem(`sudoku ${id}`) !== stored) {
      play(id);
      return say("This level went on in another tab.");
    }
    try {
      localStorage.setItem(`sudoku ${id}`, text);
      stored = text;
    } catch {
      say("Your progress could not be saved: the storage is full.");
    }
  }
}

/** A save that is damaged, or is from an older version of the level, gives a new game. @param {string} id */
function resume(id) {
  const [fingerprint, save] = localStorage.getItem(`sudoku ${id}`)?.split(" ") ?? [];
  return /** @type {Game} */ (levels.game(id, save, fingerprint));
}

/** @type {(href: string, content: (Node | string)[], isCurrent?: boolean) => HTMLElement} */
function link(href, content, isCurrent) {
  const made = Object.assign(document.createElement("a"), { href, ariaCurrent: isCurrent ? "page" : null });
  made.append(...content);
  return made;
}

/** A click leaves the focus on the board, so that its keys go on working. @type {(textContent: string, onclick: () => unknown) => HTMLElement} */
function button(textContent, onclick) {
  return Object.assign(document.createElement("button"), { textContent, onclick, onmousedown: () => false });
}
