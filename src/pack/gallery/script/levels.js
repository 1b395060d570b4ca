// What the page knows of the levels, and the words that it uses for them.

import { byId } from "./dom.js";

/**
 * A member that does not apply is left out.
 * @typedef {object} Level
 * @property {string} id
 * @property {string} file With its line, in a list.
 * @property {string} [title]
 * @property {string} [kind]
 * @property {string} [chapter]
 * @property {string} [grade]
 * @property {number} [rating]
 * @property {number} [effort] In seconds.
 * @property {string[]} [flags]
 * @property {string[]} [problems]
 * @property {string} [duplicateOf]
 * @property {[string, string][]} [facts] Names and values that are only shown and searched.
 * @property {number[]} [marks] The cells at fault, counted row by row.
 * @property {[number, number]} [size]
 * @property {Picture} [grid]
 * @property {Picture} [reveal]
 * @property {Sudoku} [sudoku]
 */

/**
 * @typedef {{ png: string, size: [number, number] }} Picture
 * @typedef {{ givens: string, solution?: string, boxes: number, hasDiagonals?: boolean }} Sudoku
 * @typedef {{ chapters: [string, string][], boxes: number[][] }} Shared `boxes` has the box of each cell, for each layout.
 */

/** @type {Level[]} */
export const levels = JSON.parse(byId("levels").textContent);
/** @type {Shared} */
export const shared = JSON.parse(byId("shared").textContent);
export const levelsById = new Map(levels.map((level) => [level.id, level]));
/** By the id of their original. */
export const copiesById = Map.groupBy(levels, (level) => level.duplicateOf);
export const chapterTitles = new Map(shared.chapters);

export const GRADES = ["Easy", "Medium", "Hard", "Expert"];
/** The gravest first. */
export const FLAGS = ["broken", "ambiguous", "undecided", "too hard", "duplicate", "mislabelled"];

/** @type {(level: Level) => string} */
export const nameOf = (level) => level.title || level.id;
/** @type {(level: Level) => string} */
export const sizeOf = (level) => level.size?.join("×") ?? "";
/** A level without a grade comes after all that have one. @type {(level: Level) => number} */
export const rankOf = (level) => (level.grade ? GRADES.indexOf(level.grade) : GRADES.length);

/** @type {(seconds: number | undefined) => string} */
export function duration(seconds) {
  if (!seconds) return "";
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 100 * 60) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toLocaleString("en", { maximumFractionDigits: 1 })} h`;
}
