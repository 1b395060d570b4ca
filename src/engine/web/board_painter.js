// Paints a game as `thumbgen board` does. Written by `thumbgen pack`: edits are lost.

import { blackOrWhite, channels, faded, shadesOf } from "./board_colors.js";
import { centered, clamp, inset, numbersOf, placesIn } from "./board_layout.js";
import { cornerWithin } from "./board_pen.js";
import { CROSSED, isInk } from "./rules.js";

/**
 * @typedef {import("./board_layout.js").Place} Place
 * @typedef {import("./board_layout.js").Rect} Rect
 */

/**
 * What a board shows besides its game.
 * @typedef {object} Moment
 * @property {Uint8Array} cells With a drag that is under way.
 * @property {Place} [crosshair]
 * @property {Rect} [selection]
 * @property {number[]} equals The cells that have the selected digit.
 * @property {number[]} conflicts
 * @property {number[]} mistakes
 * @property {import("./game.js").Hint} [hint]
 * @property {Place} [dragEnd] Where a drag over the selection has got to.
 * @property {{ image: HTMLCanvasElement, opacity: number }} [reveal]
 */

/** The strength of what a hint would put into its cell. */
const GHOST = 0xa0;
/** How much of the card the reveal takes. */
const REVEAL_SHARE = 0.9;
const WHITE = "#ffffff";

export class Painter {
  #pen;
  #layout;
  #kit;
  #game;
  #shades;
  /** The columns and rows from one thick line to the next. */
  #block;
  #opacity = 1;

  /**
   * @param {import("./board_pen.js").Pen} pen
   * @param {import("./board_layout.js").Layout} layout
   */
  constructor(pen, layout) {
    const { kind, box, variant, width, palette } = layout.game.level;
    this.#pen = pen;
    this.#layout = layout;
    this.#kit = layout.kit;
    this.#game = layout.game;
    this.#shades = shadesOf(layout.kit, palette.split(","));
    const block = kind === "nonogram" ? "5x5" : variant === "jigsaw" ? `${width}x${width}` : box || "3x3";
    this.#block = block.split("x").map(Number);
  }

  /** @param {Moment} moment */
  paint(moment) {
    const [pen, { bounds, content }, { reveal, selection, dragEnd }] = [this.#pen, this.#layout, moment];
    pen.clear();
    pen.layer(bounds, 1);
    this.#card();
    this.#opacity = 1 - (reveal?.opacity ?? 0);
    if (this.#game.level.kind === "sudoku") this.#sudoku(moment);
    else if (this.#opacity > 0) this.#nonogram(moment);
    pen.layer(bounds, reveal?.opacity ?? 1);
    if (reveal) {
      const { width, height } = reveal.image;
      const most = REVEAL_SHARE * Math.min(content.width / width, content.height / height);
      const scale = Math.floor(most) || most;
      // On the card itself, a picture's black or white parts might vanish.
      if (this.#game.level.revealPixels) pen.rounded(content, this.#layout.fit, this.#kit.colors.shadedPaper);
      pen.image(centered(content, Math.round(width * scale), Math.round(height * scale)), reveal.image, most < 1);
    } else if (selection && dragEnd) this.#length(selection, dragEnd);
  }

  #card() {
    const [pen, { colors }, { card, fit }] = [this.#pen, this.#kit, this.#layout];
    if (!channels(colors.card)[3] && !fit.cardRadius) return pen.fill([card], colors.empty);
    const corner = { radius: fit.cardRadius, step: fit.dot };
    if (fit.blur) pen.shadow({ ...card, y: card.y + fit.drop }, corner, fit.blur, colors.shadow);
    else pen.rounded({ ...card, x: card.x + fit.drop, y: card.y + fit.drop }, corner, colors.shadow);
    pen.rounded(card, corner, colors.card);
    pen.outline(card, fit.cardBorder, corner, colors.cardBorder);
  }

  /** @param {Moment} moment */
  #nonogram(moment) {
    const [layout, { cross, inks, paper }, { hint }] = [this.#layout, this.#shades, moment];
    const cells = this.#visibleCells(moment);
    for (const side of [0, 1]) this.#bands(side);
    this.#clip();
    for (const place of cells) this.#ground(place, isInk(place.value) ? undefined : paper);
    // A tint would muddy fills that stand out as tiles, and shows well enough in the gaps between them.
    if (layout.size.gap) this.#tints(moment);
    const fills = cells.filter(({ value }) => isInk(value));
    for (const place of fills) {
      const { color, rim, symbol } = inks[place.value];
      this.#fill(place, color, rim);
      if (inks.length > 3) this.#symbol(this.#face(place), place.value, symbol);
    }
    this.#lines();
    this.#seams(moment, fills);
    if (!layout.size.gap) this.#tints(moment);
    for (const place of cells.filter(({ value }) => value === CROSSED)) this.#cross(place, cross);
    if (hint?.value === CROSSED && hint.reason !== "mistake") this.#cross(hint, faded(cross, GHOST));
    else if (hint && hint.reason !== "mistake") this.#fill(hint, faded(inks[hint.value].color, GHOST));
    for (const side of [0, 1]) this.#numbers(side);
    this.#frames(moment);
  }

  /** @param {Moment} moment */
  #sudoku(moment) {
    const [pen, layout, game, { colors }, { hint }] = [this.#pen, this.#layout, this.#game, this.#kit, moment];
    const [{ size }, cells] = [layout, this.#visibleCells(moment)];
    this.#clip();
    for (const place of cells) {
      this.#ground(place, colors.empty);
      if (place.value) this.#tile(place, game.start[place.cell] ? "given" : "entered", WHITE);
    }
    if (game.level.variant === "diagonal") {
      const area = layout.faces(this.#whole());
      const side = area.width - (size.dot ? area.width % size.dot : 0);
      pen.cross(centered(area, side, side), Math.max(1, size.cell / 24), size.dot, colors.diagonal);
    }
    this.#tints(moment);
    for (const place of cells) {
      const [face, isConflict] = [this.#face(place), moment.conflicts.includes(place.cell)];
      if (isConflict) pen.rounded(face, size, colors.conflictTint);
      const color = game.start[place.cell] ? colors.given : isConflict ? colors.conflict : colors.entered;
      if (place.value) pen.write(face, layout.write([place.value], size.digit), color);
      else if (hint?.x !== place.x || hint.y !== place.y) this.#notes(face, game.marks[place.cell]);
      else pen.write(face, layout.write([hint.value], size.digit), faded(colors.entered, GHOST));
    }
    this.#lines();
    this.#frames(moment);
  }

  /**
   * Each pencil mark has a place of its own, so where there is no room for its digit a dot tells as much.
   * @param {Rect} face
   * @param {number} marks
   */
  #notes(face, marks) {
    const [{ size }, { note }, digits] = [this.#layout, this.#kit.colors, this.#game.width];
    const across = Math.ceil(Math.sqrt(digits));
    const side = Math.floor(size.face / across);
    const { x, y } = centered(face, across * side, Math.ceil(digits / across) * side);
    for (let bit = 0; marks >> bit; bit++) {
      if (!((marks >> bit) & 1)) continue;
      const slot = { x: x + (bit % across) * side, y: y + Math.floor(bit / across) * side, width: side, height: side };
      if (side >= 6) this.#pen.write(slot, this.#layout.write([bit + 1], size[`note${across}`]), note);
      else this.#pen.fill([centered(slot, side >> 1, side >> 1)], note);
    }
  }

  /**
   * @param {Place} place
   * @param {string} [paper] The colour of the cell if it has no ink.
   */
  #ground(place, paper) {
    const { colors, isShaped } = this.#kit;
    const isShaded = (Math.floor(place.x / this.#block[0]) + Math.floor(place.y / this.#block[1])) % 2 === 1;
    if (!this.#tile(place, isShaded ? "shaded" : "empty", WHITE)) {
      this.#tint(place, isShaped ? colors.empty : this.#shades.paper);
      if (isShaded) this.#tint(place, colors.shade);
    }
    if (isShaped && paper && paper !== colors.empty) this.#tint(place, paper);
  }

  /**
   * @param {Place} place
   * @param {string} color
   * @param {string} [rim] The line around an ink that would pass for an empty cell.
   */
  #fill(place, color, rim) {
    if (this.#tile(place, "ink", this.#kit.tintsTile ? color : WHITE)) return;
    const [pen, { size }, { colors }, face] = [this.#pen, this.#layout, this.#kit, this.#face(place)];
    const [lip, margin] = [faded(colors.lip, channels(color)[3]), size.gap ? 0 : Math.floor(size.cell / 10)];
    this.#tint(place, color);
    if (size.bevel) pen.lip(face, size.bevel, size, lip);
    if (size.bevel && size.step) pen.outline(face, size.step, size, lip);
    if (rim) pen.outline(inset(face, margin), size.rim, cornerWithin(size, margin), rim);
  }

  /**
   * An ink's symbol, if the theme has them.
   * @param {Rect} slot
   * @param {number} state
   * @param {string} color
   */
  #symbol(slot, state, color) {
    const [glyph, side] = [this.#kit.symbols[Math.max(0, state - 2)], this.#layout.size.symbol];
    if (side) this.#pen.write(slot, { glyphs: [glyph], widths: [side], gap: 0, width: side, height: side }, color);
  }

  /**
   * @param {Place} place
   * @param {string} color
   */
  #cross(place, color) {
    if (this.#tile(place, "cross", WHITE)) return;
    const { cross, crossTenths, crossDot } = this.#layout.size;
    this.#pen.cross(centered(this.#face(place), cross, cross), crossTenths / 10, crossDot, color);
  }

  /**
   * Draws the studio's own image for a piece of the kit, and says whether it has one.
   * @param {Place} place
   * @param {string} piece
   * @param {string} tint
   */
  #tile({ x, y }, piece, tint) {
    const url = this.#kit.tileUrls[piece];
    const image = url && this.#pen.tinted(url, tint);
    if (image) this.#pen.image(this.#layout.area({ x, y }), image, !this.#layout.size.dot);
    return Boolean(image);
  }

  #lines() {
    const [layout, { colors }, { level, regions, width, height }] = [this.#layout, this.#kit, this.#game];
    const [{ size }, whole, isJigsaw] = [layout, this.#whole(), level.variant === "jigsaw"];
    const [thick, border] = isJigsaw ? [size.frame, size.frame] : [size.thick, size.border];
    const extent = border ? straddling(whole, border) : layout.faces(whole);
    const [thins, thicks] = [/** @type {Rect[]} */ ([]), /** @type {Rect[]} */ ([])];
    for (const [side, count] of [height, width].entries()) {
      for (let line = 0; line <= count; line++) {
        const [isEdge, isThick] = [line % count === 0, thick > 0 && line % this.#block[1 - side] === 0];
        const weight = isEdge ? border : isThick ? thick : size.thin;
        const y = turned(whole, side).y + line * size.cell - (weight >> 1);
        const rect = turned({ ...turned(extent, side), y, height: weight }, side);
        (isThick || (isEdge && thick) ? thicks : thins).push(rect);
      }
    }
    for (const { x, y } of isJigsaw ? placesIn(layout.visible) : []) {
      const [cell, wall] = [y * width + x, straddling(layout.area({ x, y }), thick)];
      if (x > 0 && regions[cell - 1] !== regions[cell]) thicks.push({ ...wall, width: thick });
      if (y > 0 && regions[cell - width] !== regions[cell]) thicks.push({ ...wall, height: thick });
    }
    this.#pen.fill(thins, size.thin === size.thick ? colors.faint : colors.thin);
    this.#pen.fill(thicks, isJigsaw ? colors.wall : colors.thick);
  }

  /**
   * Lightens the line between fills that would hide it, so that they can still be counted.
   * @param {Moment} moment
   * @param {Place[]} fills
   */
  #seams({ cells }, fills) {
    const [{ thin, gap, face }, { width }, { inks, seam }] = [this.#layout.size, this.#game, this.#shades];
    const hides = (/** @type {number} */ x, /** @type {number} */ y) =>
      x < width && isInk(cells[y * width + x] ?? 0) && inks[cells[y * width + x]].hidesLines;
    const seams = [];
    for (const { x, y } of gap > thin ? [] : fills.filter((place) => hides(place.x, place.y))) {
      const [at, corner] = [this.#face({ x, y }), hides(x, y + 1) && hides(x + 1, y + 1) ? thin : 0];
      if (hides(x + 1, y)) seams.push({ x: at.x + face, y: at.y, width: thin, height: face + corner });
      if (hides(x, y + 1)) seams.push({ x: at.x, y: at.y + face, width: face, height: thin });
    }
    this.#pen.fill(seams, seam);
  }

  /** @param {Moment} moment */
  #tints({ crosshair, selection, equals, mistakes, hint }) {
    const [{ colors }, hintSide] = [this.#kit, ["row", "column"].indexOf(hint?.reason ?? "")];
    if (crosshair) for (const side of [0, 1]) this.#tintLine(side, crosshair, colors.hoverTint);
    if (hint && hintSide >= 0) this.#tintLine(hintSide, hint, colors.hintTint);
    this.#clip();
    if (selection) this.#tint(selection, colors.selectionTint);
    const reasons = hint && hintSide < 0 && hint.reason !== "mistake" ? hint.cells : [];
    for (const cell of [...equals, ...reasons]) this.#tint(this.#placeOf(cell), colors.hintTint);
    for (const cell of mistakes) this.#tint(this.#placeOf(cell), colors.mistakeTint);
  }

  /**
   * A row or a column with its clue.
   * @param {number} side
   * @param {Place} place
   * @param {string} color
   */
  #tintLine(side, place, color) {
    const { content, view, gutters, size } = this.#layout;
    const [strip, faces] = [turned(this.#tinted(place), side), turned(this.#layout.faces(view), side)];
    const [all, { isShaped }] = [turned(content, side), this.#kit];
    const x = isShaped && !gutters[side].depth ? faces.x : all.x;
    const end = isShaped ? faces.x + faces.width : all.x + all.width;
    this.#clip(side);
    this.#pen.rounded(turned({ ...strip, x, width: end - x }, side), size, color);
  }

  /** @param {Moment} moment */
  #frames({ selection, mistakes, hint }) {
    const [layout, { colors }] = [this.#layout, this.#kit];
    const frame = (/** @type {Place} */ cells, /** @type {string} */ color) => {
      const [area, { size }] = [layout.area(cells), layout];
      const outer = straddling(area, size.frame);
      this.#pen.outline(outer, size.frame, cornerWithin(size, outer.x - layout.faces(area).x), color);
    };
    this.#clip();
    if (selection) frame(selection, colors.highlight);
    for (const cell of mistakes) frame(this.#placeOf(cell), colors.conflict);
    if (hint && hint.reason !== "mistake") frame(hint, colors.highlight);
  }

  /**
   * Shades every other line's clue. Where gaps part the lines, every one has a band.
   * @param {number} side
   */
  #bands(side) {
    const { size } = this.#layout;
    this.#clip(side);
    for (const { line, strip } of this.#strips(side)) {
      if (size.gap || line % 2 === 0) this.#pen.rounded(turned(strip, side), size, this.#kit.colors.band);
    }
  }

  /** @param {number} side */
  #numbers(side) {
    const [game, { colors }, { labels, padding }] = [this.#game, this.#kit, this.#layout.gutters[side]];
    const isStarted = game.cells.some(Boolean);
    this.#clip(side);
    for (const { line, strip } of this.#strips(side)) {
      const clue = (side ? game.columnClues : game.rowClues)[line];
      const done = side ? game.columnDone(line) : game.rowDone(line);
      if (clue.length === 0) {
        const cells = placesIn(turned({ x: 0, y: line, width: side ? game.height : game.width, height: 1 }, side));
        done.push(isStarted && !cells.some(({ x, y }) => isInk(game.cells[y * game.width + x])));
      }
      let x = strip.x + strip.width - padding;
      for (const [index, number] of [...numbersOf(clue).entries()].reverse()) {
        const { writing, length } = /** @type {import("./board_layout.js").Label} */ (labels.get(number));
        const slot = { ...strip, x: (x -= length), width: length };
        let color = done[index] ? colors.done : colors.clue;
        if (this.#layout.hasChips && number > 0) {
          color = this.#chip(slot, side, clue[index].state, done[index]);
          slot.x += this.#layout.size.symbol;
          slot.width -= this.#layout.size.symbol;
        }
        this.#pen.write(turned(slot, side), writing, color);
      }
    }
  }

  /**
   * Draws the coloured ground of a number with its symbol, and gives the colour to write in.
   * @param {Rect} slot As if on the left.
   * @param {number} side
   * @param {number} state
   * @param {boolean} isDone
   */
  #chip(slot, side, state, isDone) {
    const [{ size }, { color, rim, text }] = [this.#layout, this.#shades.inks[state][isDone ? "dimChip" : "chip"]];
    const margin = size.gap ? 0 : Math.floor(size.cell / 20);
    const corner = cornerWithin(this.#kit.isShaped ? size : { radius: size.cell >> 2, step: 0 }, margin);
    const whole = centered(slot, slot.width - size.cell + size.face, size.face);
    this.#pen.rounded(inset(turned(whole, side), margin), corner, color);
    if (rim) this.#pen.outline(inset(turned(whole, side), margin), size.rim, corner, rim);
    this.#symbol(turned({ ...whole, x: whole.x + Math.floor(size.cell / 6), width: size.symbol }, side), state, text);
    return text;
  }

  /**
   * The length of a drag stands beside its end, where a finger does not hide it.
   * @param {Rect} cells
   * @param {Place} end
   */
  #length(cells, end) {
    const [layout, { highlight }, side] = [this.#layout, this.#kit.colors, cells.width > 1 ? 0 : 1];
    const size = layout.sizeNear(Math.max(layout.size.cell, layout.shortSide / 11));
    const room = turned(layout.bounds, side);
    const bubble = centered(turned(layout.area(end), side), size.cell, size.cell);
    const away = (3 * size.cell) >> 1;
    bubble.x = clamp(bubble.x, 0, room.width - size.cell);
    bubble.y += bubble.y >= away ? -away : away;
    const writing = layout.writeNumber(cells.width * cells.height, size.clue, size.face);
    this.#pen.rounded(turned(bubble, side), { radius: size.dot ? 2 * size.dot : size.cell, step: size.dot }, highlight);
    this.#pen.write(turned(bubble, side), writing, blackOrWhite(highlight));
  }

  /**
   * The room of each clue that is in view, as if on the left.
   * @param {number} side
   */
  #strips(side) {
    const { content, visible, gutters } = this.#layout;
    const [{ x }, { y: first, height: count }] = [turned(content, side), turned(visible, side)];
    return Array.from({ length: count }, (_, at) => {
      const face = turned(this.#face({ x: first + at, y: first + at }), side);
      return { line: first + at, strip: { ...face, x, width: gutters[side].depth - gutters[side].offset } };
    });
  }

  /**
   * Cuts what is drawn to the cells in view, and with a side also to their clues there.
   * @param {number} [side] 0 for the left, and 1 for the top.
   */
  #clip(side) {
    const { view, content, size } = this.#layout;
    const area = turned(inset(view, -((size.frame + 1) >> 1)), side ?? 0);
    const x = side === undefined ? area.x : Math.min(area.x, turned(content, side).x);
    this.#pen.layer(turned({ ...area, x, width: area.x + area.width - x }, side ?? 0), this.#opacity);
  }

  /**
   * @param {Place} cells
   * @param {string} color
   */
  #tint(cells, color) {
    this.#pen.rounded(this.#tinted(cells), this.#layout.size, color);
  }

  /** @param {Place} cells */
  #tinted(cells) {
    return this.#kit.isShaped ? this.#face(cells) : this.#layout.area(cells);
  }

  /** @param {Place} cells */
  #face(cells) {
    return this.#layout.faces(this.#layout.area(cells));
  }

  #whole() {
    return this.#layout.area({ x: 0, y: 0, width: this.#game.width, height: this.#game.height });
  }

  /** @param {Moment} moment */
  #visibleCells({ cells }) {
    return placesIn(this.#layout.visible).map(({ x, y }) => {
      const cell = y * this.#game.width + x;
      return { x, y, cell, value: cells[cell] };
    });
  }

  /** @param {number} cell */
  #placeOf(cell) {
    return { x: cell % this.#game.width, y: Math.floor(cell / this.#game.width) };
  }
}

/**
 * What is worked out for rows, on side 0, serves for columns once it is mirrored in the diagonal.
 * @param {Rect} rect
 * @param {number} side
 * @returns {Rect}
 */
function turned({ x, y, width, height }, side) {
  return side ? { x: y, y: x, width: height, height: width } : { x, y, width, height };
}

/**
 * The outside of a frame that is centred on an area's edge.
 * @param {Rect} area
 * @param {number} weight
 * @returns {Rect}
 */
function straddling({ x, y, width, height }, weight) {
  return { x: x - (weight >> 1), y: y - (weight >> 1), width: width + weight, height: height + weight };
}
