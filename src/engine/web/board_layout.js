// Where the parts of a board lie, in the screen's own pixels. Written by `thumbgen pack`: edits are lost.

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Place} Place
 * @typedef {Record<"x" | "y" | "width" | "height", number>} Rect
 * @typedef {Record<string, number>} Size The theme's lengths at one size of cell.
 * @typedef {{ width: number, height: number, aspect: number, path: string }} Glyph
 * @typedef {{ glyphs: Glyph[], widths: number[], gap: number, width: number, height: number }} Writing A number, set.
 * @typedef {{ writing: Writing, length: number }} Label A clue's number, with the room that it takes along its line.
 * @typedef {{ labels: Map<number, Label>, padding: number, offset: number, depth: number }} Gutter One side's clues.
 */

/**
 * A theme, as `thumbgen pack` has worked it out.
 * @typedef {object} BoardStyle
 * @property {string} theme
 * @property {boolean} isShaped
 * @property {boolean} isPlain
 * @property {string[]} tiles The pieces of the kit that are the studio's own images.
 * @property {boolean} tintsTile
 * @property {Record<string, string>} colors
 * @property {string[]} sizes A table, with the names of the lengths in its first row.
 * @property {number} digitRows How many pixels high the digits of a pixel font are, or 0.
 * @property {Glyph[]} digits
 * @property {Glyph[]} smallDigits
 * @property {Glyph[]} symbols One for each ink, if the theme has them.
 */

/** @typedef {BoardStyle & { tileUrls: Record<string, string | undefined> }} BoardKit */

/** On a zoomed board the clues stop growing once they take this share of the rectangle. */
const MOST_CLUE_SHARE = 0.34;
/** Zooming stops when so many cells would fill its shorter side. */
const FEWEST_CELLS = 6;

export class Layout {
  /** The pixels of cells that lie to the left of the view and above it. */
  #scroll = { x: 0, y: 0 };
  /** @type {Map<Size, Gutter[]>} */
  #gutters = new Map();
  #sizes;

  /**
   * It starts with the whole board in view, if the least cells allow that.
   * @param {BoardKit} kit
   * @param {Game} game
   * @param {number} width
   * @param {number} height
   */
  constructor(kit, game, width, height) {
    const [names, ...rows] = kit.sizes.map((row) => row.split(" "));
    this.#sizes = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, Number(row[at])])));
    this.kit = kit;
    this.game = game;
    this.bounds = { x: 0, y: 0, width, height };
    this.shortSide = Math.min(width, height);
    /** Whether each number of a clue stands on its ink. */
    this.hasChips = game.rowClues.flat().some(({ state }) => state > 1);
    /** The size at which the board fits. The card keeps it while the cells are zoomed. */
    this.fit = this.#largest((size) => {
      const [left, top] = this.#guttersAt(size).map(({ depth }) => depth + size.border + around(size));
      return left + game.width * size.cell <= width && top + game.height * size.cell <= height;
    });
    /** The pixels of a cell that were asked for. It keeps fractions, so that small steps of a zoom add up. */
    this.cell = this.fit.cell;
    /** The size of the cells. */
    this.size = this.fit;
    /** The left and the top clues. */
    this.gutters = this.#guttersAt(this.fit);
    /** The card, the clues with the cells, and the cells that are in view. */
    this.card = this.content = this.view = this.bounds;
    this.zoom(0, { x: 0, y: 0 }, { x: 0, y: 0 });
  }

  /**
   * Gives the cells about so many pixels, and moves `spot` of the board as near to `point` as it can.
   * @param {number} cell
   * @param {Place} spot In cells.
   * @param {Place} point
   */
  zoom(cell, spot, point) {
    const { fit, bounds, game } = this;
    this.cell = Math.max(fit.cell, Math.min(cell, this.shortSide / FEWEST_CELLS));
    const size = (this.size = this.sizeNear(this.cell));
    const leavesRoom = (/** @type {Size} */ it) =>
      this.#guttersAt(it).every(({ depth }, side) => depth <= MOST_CLUE_SHARE * [bounds.width, bounds.height][side]);
    const numbers = this.#largest((it) => it.cell <= fit.cell || (it.cell <= size.cell && leavesRoom(it)));
    this.gutters = this.#guttersAt(numbers);
    const [left, top] = this.gutters.map(({ depth }) => depth + size.border);
    const width = clamp(bounds.width - around(fit) - left, size.cell, game.width * size.cell);
    const height = clamp(bounds.height - around(fit) - top, size.cell, game.height * size.cell);
    const whole = centered(bounds, left + width + around(fit), top + height + around(fit));
    const [x, y] = [whole.x + fit.blur, whole.y + Math.max(0, fit.blur - fit.drop)];
    this.card = { x, y, width: left + width + 2 * fit.margin, height: top + height + 2 * fit.margin };
    this.content = inset(this.card, fit.margin);
    const overhang = (size.border + 1) >> 1;
    this.view = { x: this.content.x + left - overhang, y: this.content.y + top - overhang, width, height };
    this.#scrollTo(spot.x * size.cell + this.view.x - point.x, spot.y * size.cell + this.view.y - point.y);
  }

  /**
   * Scrolls no further than it takes to show a cell and its neighbours.
   * @param {Place} place
   */
  show({ x, y }) {
    const [{ cell }, { width, height }] = [this.size, this.view];
    const left = clamp(this.#scroll.x, (x + 2) * cell - width, (x - 1) * cell);
    this.#scrollTo(left, clamp(this.#scroll.y, (y + 2) * cell - height, (y - 1) * cell));
  }

  /** Whether some cells are out of view. */
  get scrolls() {
    return this.view.width < this.game.width * this.size.cell || this.view.height < this.game.height * this.size.cell;
  }

  /** @param {Place} point */
  isOnCells({ x, y }) {
    const { view } = this;
    return x >= view.x && x < view.x + view.width && y >= view.y && y < view.y + view.height;
  }

  /** The cells that are in view, even in part. */
  get visible() {
    const [first, last] = [this.placeAt({ x: -Infinity, y: -Infinity }), this.placeAt({ x: Infinity, y: Infinity })];
    return spanOf(first, last);
  }

  /**
   * A point of the screen, in cells from the board's corner.
   * @param {Place} point
   */
  spotAt({ x, y }) {
    const corner = this.area({ x: 0, y: 0 });
    return { x: (x - corner.x) / this.size.cell, y: (y - corner.y) / this.size.cell };
  }

  /**
   * The nearest cell that is in view.
   * @param {Place} point
   */
  placeAt(point) {
    const { x, y, width, height } = this.view;
    const spot = this.spotAt({ x: clamp(point.x, x, x + width - 1), y: clamp(point.y, y, y + height - 1) });
    return { x: Math.floor(spot.x), y: Math.floor(spot.y) };
  }

  /**
   * Some cells, with their share of lines and gaps.
   * @param {Place & Partial<Rect>} cells
   * @returns {Rect}
   */
  area({ x, y, width = 1, height = 1 }) {
    const [{ cell }, left, top] = [this.size, this.view.x - this.#scroll.x, this.view.y - this.#scroll.y];
    return { x: left + x * cell, y: top + y * cell, width: width * cell, height: height * cell };
  }

  /**
   * What gaps and thin lines leave of an area of cells.
   * @param {Rect} area
   * @returns {Rect}
   */
  faces({ x, y, width, height }) {
    const between = this.size.cell - this.size.face;
    const before = (between + 1) >> 1;
    return { x: x + before, y: y + before, width: width - between, height: height - between };
  }

  /** @param {number} cell */
  sizeNear(cell) {
    return this.#largest((size) => size.cell <= cell);
  }

  /**
   * Each digit is stretched to whole pixels, which keeps it sharp.
   * @param {number[]} digits
   * @param {number} height
   * @returns {Writing}
   */
  write(digits, height, percentWide = 100) {
    const { digitRows, smallDigits } = this.kit;
    const isSmall = height <= smallDigits[0].height;
    const glyphs = digits.map((digit) => (isSmall ? smallDigits : this.kit.digits)[digit]);
    const widths = glyphs.map((it) => Math.max(1, Math.round(Math.fround(it.aspect * height * percentWide) / 100)));
    const gap = Math.max(1, Math.floor(digitRows ? height / digitRows : (height * percentWide + 400) / 900));
    return { glyphs, widths, gap, height, width: widths.reduce((sum, width) => sum + width + gap, -gap) };
  }

  /**
   * A number that is too wide is condensed first, and then set smaller.
   * @param {number} number
   * @param {number} height
   * @param {number} room
   */
  writeNumber(number, height, room = Infinity) {
    const [digits, rows] = [Array.from(String(number), Number), this.kit.digitRows];
    const tries = rows ? [] : [100, 92, 84].map((percent) => [height, percent]);
    for (let lower = height; lower > (rows ? 5 : 6); lower -= rows || 1) tries.push([lower, rows ? 100 : 76]);
    const [fitting, percent] = tries.find(([it, wide]) => this.write(digits, it, wide).width <= room) ?? [5, 100];
    return this.write(digits, fitting, percent);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #scrollTo(x, y) {
    const whole = this.area({ x: 0, y: 0, width: this.game.width, height: this.game.height });
    const [across, down] = [whole.width - this.view.width, whole.height - this.view.height];
    this.#scroll = { x: clamp(Math.round(x), 0, across), y: clamp(Math.round(y), 0, down) };
  }

  /** @param {Size} size */
  #guttersAt(size) {
    const sides = [this.game.rowClues, this.game.columnClues];
    const gutters = this.#gutters.get(size) ?? sides.map((clues, side) => this.#gutter(clues, size, side === 0));
    this.#gutters.set(size, gutters);
    return gutters;
  }

  /**
   * @param {import("./rules.js").Block[][]} clues
   * @param {Size} size
   * @param {boolean} isLeft
   * @returns {Gutter}
   */
  #gutter(clues, { cell, face, gap, symbol, clue: height }, isLeft) {
    const room = isLeft ? Infinity : face - 2 * Math.floor(cell / (gap ? 16 : 10));
    // On a band of their own, numbers can stand closer than cells do.
    const least = gap && !this.hasChips && cell >= 24 ? Math.floor((cell * 3) / 4) : cell;
    const labels = new Map();
    for (const number of new Set(clues.flatMap(numbersOf))) {
      const writing = this.writeNumber(number, height, room);
      const along = (isLeft ? writing.width : writing.height) + Math.max(3, Math.floor((height * 2) / 3));
      labels.set(number, { writing, length: Math.max(least, along) + (this.hasChips && number ? symbol : 0) });
    }
    const padding = gap ? (this.hasChips ? 0 : cell >> 3) : Math.floor(cell / 12);
    const offset = gap ? gap + Math.floor(cell / 12) : 0;
    const lengths = clues.map((clue) => numbersOf(clue).reduce((sum, number) => sum + labels.get(number).length, 0));
    return { labels, padding, offset, depth: clues.length ? Math.max(...lengths) + 2 * padding + offset : 0 };
  }

  /**
   * The last size that passes a test, or else the first.
   * @param {(size: Size) => boolean} test
   */
  #largest(test) {
    let [low, high] = [0, this.#sizes.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (test(this.#sizes[middle])) low = middle;
      else high = middle;
    }
    return this.#sizes[low];
  }
}

/**
 * A clue as it is written, which for an empty line is 0.
 * @param {import("./rules.js").Block[]} clue
 */
export function numbersOf(clue) {
  return clue.length ? clue.map(({ length }) => length) : [0];
}

/**
 * The cells from one corner to another.
 * @param {Place} from
 * @param {Place} to
 * @returns {Rect}
 */
export function spanOf(from, to) {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { x, y, width: Math.abs(from.x - to.x) + 1, height: Math.abs(from.y - to.y) + 1 };
}

/**
 * Row by row.
 * @param {Rect} cells
 * @returns {Place[]}
 */
export function placesIn({ x, y, width, height }) {
  return Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));
}

/**
 * @param {Rect} rect
 * @param {number} margin
 * @returns {Rect}
 */
export function inset({ x, y, width, height }, margin) {
  return { x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin };
}

/**
 * @param {Rect} around
 * @param {number} width
 * @param {number} height
 * @returns {Rect}
 */
export function centered(around, width, height) {
  return { x: around.x + ((around.width - width) >> 1), y: around.y + ((around.height - height) >> 1), width, height };
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/**
 * What the margins and the card's shadow add to a board's width, and to its height.
 * @param {Size} size
 */
function around({ margin, blur, drop }) {
  return 2 * margin + Math.max(2 * blur, drop);
}
