// A sudoku's next digit, by the Easy and Medium techniques. Written by `thumbgen pack`: edits are lost.

/** @typedef {import("./line_logic.js").Deduction} Deduction */

/** From the easiest on. Each rules out some candidates. */
const ELIMINATIONS = ["pointing", "claiming", "common peers", "naked pair", "hidden pair"];

/** A board's candidates. */
export class Notes {
  #houses;
  #digits;
  /** A set of digits has bit 0 for the digit 1. These are the sets of one. */
  #bits;
  /** For each cell, its houses. @type {number[][][]} */
  #homes;

  /**
   * @param {number[][]} houses
   * @param {Uint8Array} digits
   */
  constructor(houses, digits) {
    const side = houses[0].length;
    this.#houses = houses;
    this.#digits = digits;
    this.#bits = houses[0].map((_, digit) => 1 << digit);
    this.#homes = Array.from(digits, () => []);
    /** For each blank cell, the digits that it may have. */
    this.marks = Array.from(digits, (digit) => (digit ? 0 : (1 << side) - 1));
    for (const house of houses) {
      this.#ruleOut(house, house.reduce((placed, cell) => placed | ((1 << digits[cell]) >> 1), 0));
      for (const cell of house) this.#homes[cell].push(house);
    }
  }

  /**
   * Rules out candidates until a digit follows. The reason is the hardest technique that this took.
   * @returns {Deduction | undefined}
   */
  deduce() {
    let [hardest, cells] = [-1, /** @type {number[]} */ ([])];
    for (;;) {
      const single = this.#single();
      if (single) return hardest < 0 ? single : { cell: single.cell, reason: ELIMINATIONS[hardest], cells };
      let [rank, found] = [-1, /** @type {number[] | undefined} */ (undefined)];
      while (!found && ++rank < ELIMINATIONS.length) found = this.#eliminate(ELIMINATIONS[rank]);
      if (!found) return undefined;
      if (rank >= hardest) [hardest, cells] = [rank, found];
    }
  }

  /** @returns {Deduction | undefined} */
  #single() {
    for (const cells of this.#houses) {
      const blanks = this.#places(cells, -1);
      if (blanks.length === 1) return { cell: blanks[0], reason: "full house", cells };
    }
    for (const cells of [...this.#ofKind(true), ...this.#ofKind(false)]) {
      const only = this.#bits.map((bit) => this.#places(cells, bit)).find((places) => places.length === 1);
      if (only) return { cell: only[0], reason: "hidden single", cells };
    }
    const cell = this.marks.findIndex((marks) => this.#bits.includes(marks));
    if (cell < 0) return undefined;
    const cells = [...this.#digits.keys()].filter((other) => this.#digits[other] && this.#share([cell, other]));
    return { cell, reason: "naked single", cells };
  }

  /**
   * Applies a technique in the first place where it rules something out, and gives the cells that do so.
   * @param {string} technique
   */
  #eliminate(technique) {
    const isLocked = technique === "pointing" || technique === "claiming";
    for (const house of isLocked ? this.#ofKind(technique === "pointing") : this.#houses) {
      let cells;
      if (technique === "naked pair") cells = this.#nakedPair(house);
      else if (technique === "hidden pair") cells = this.#hiddenPair(house);
      else cells = this.#locked(house, isLocked);
      if (cells) return cells;
    }
    return undefined;
  }

  /**
   * A cell that sees every place of a digit in a house cannot have that digit.
   * @param {number[]} house
   * @param {boolean} isInOneHouse Whether it must see them all through one house.
   */
  #locked(house, isInOneHouse) {
    for (const bit of this.#bits) {
      const places = this.#places(house, bit);
      const seesAll = (/** @type {number} */ cell) =>
        isInOneHouse ? this.#share([cell, ...places]) : places.every((place) => this.#share([cell, place]));
      const near = this.#places(this.#homes[places[0]]?.flat() ?? [], bit);
      if (this.#ruleOut(near.filter((cell) => !house.includes(cell) && seesAll(cell)), bit)) return places;
    }
    return undefined;
  }

  /**
   * Two cells of a house have only the same two digits, so the rest of the house has neither.
   * @param {number[]} house
   */
  #nakedPair(house) {
    for (const digits of house.map((cell) => this.marks[cell])) {
      const pair = house.filter((cell) => this.marks[cell] === digits);
      const isPair = pair.length === 2 && this.#bits.includes(digits & (digits - 1));
      if (isPair && this.#ruleOut(house.filter((cell) => !pair.includes(cell)), digits)) return pair;
    }
    return undefined;
  }

  /**
   * Two digits have only the same two places in a house, so those cells have no other digit.
   * @param {number[]} house
   */
  #hiddenPair(house) {
    const places = this.#bits.map((bit) => this.#places(house, bit));
    for (const pair of places.filter(({ length }) => length === 2)) {
      const bits = this.#bits.filter((_, digit) => String(places[digit]) === String(pair));
      if (bits.length === 2 && this.#ruleOut(pair, ~(bits[0] | bits[1]))) return pair;
    }
    return undefined;
  }

  /** @param {boolean} isBox Otherwise it gives the rows, columns and diagonals. */
  #ofKind(isBox) {
    return this.#houses.filter((_, index) => (Math.floor(index / this.#bits.length) === 2) === isBox);
  }

  /**
   * Whether some house has all these cells.
   * @param {number[]} cells
   */
  #share(cells) {
    return this.#homes[cells[0]].some((house) => cells.every((cell) => this.#homes[cell].includes(house)));
  }

  /**
   * Those of the cells that may have any of the digits.
   * @param {number[]} cells
   * @param {number} digits
   */
  #places(cells, digits) {
    return cells.filter((cell) => this.marks[cell] & digits);
  }

  /**
   * @param {number[]} cells
   * @param {number} digits
   * @returns {boolean} Whether any of the cells had one of the digits.
   */
  #ruleOut(cells, digits) {
    const places = this.#places(cells, digits);
    for (const cell of places) this.marks[cell] &= ~digits;
    return places.length > 0;
  }
}
