// The shades of a board that follow from its level's own colours. Written by `thumbgen pack`: edits are lost.
// A colour is `#rrggbb` or `#rrggbbaa`.

const [BLACK, WHITE] = ["#000000", "#ffffff"];

/**
 * @param {import("./board_layout.js").BoardStyle} style
 * @param {string[]} palette
 */
export function shadesOf({ colors, isPlain, tiles }, palette) {
  const { empty, crossed, done } = colors;
  // A level's paper is clear if one of its inks has the colour of empty cells.
  const paper = palette[0] === "#00000000" && empty !== palette[0] ? colors.shadedPaper : palette[0];
  const isVisible = channels(paper)[3] > 0;
  let cross = crossed;
  if (paper !== empty && isVisible && !isPlain) cross = withContrast(crossed, paper);
  else if (paper !== empty && isVisible && Math.abs(luma(paper) - luma(crossed)) < 48) {
    cross = faded(blackOrWhite(paper), 0x60);
  }
  const ground = channels(colors.card)[3] ? colors.card : empty;
  const band = over(colors.band, ground);
  const bands = [ground, band, over(colors.hoverTint, band)].filter((it) => channels(it)[3] === 255);
  const [papers, empties] = [paper, empty].map((it) => {
    const plain = over(colors.floor, over(it, colors.card));
    return channels(plain)[3] ? [plain, over(colors.shade, plain)] : [];
  });
  const inks = palette.map((own) => {
    // A studio's tile has a shape of its own, and so can have no rim.
    const color = tiles.includes("ink") ? papers.reduce(shifted, own) : own;
    const dimChip = faded(own, 0x2e);
    return {
      color,
      rim: rimOf(own, papers),
      symbol: blackOrWhite(over(color, empty)),
      hidesLines: stepBetween(color, colors.thin) < 32,
      chip: { color: own, rim: rimOf(own, empties), text: blackOrWhite(over(own, empty)) },
      dimChip: {
        color: dimChip,
        rim: rimOf(own, empties) ?? own,
        text: bands.reduce((text, it) => withContrast(text, over(dimChip, it)), done),
      },
    };
  });
  return { paper, cross, seam: over(faded(colors.thin, 0x98), paper), inks };
}

/**
 * @param {string} color
 * @param {number} strength In 255ths of its own opacity.
 */
export function faded(color, strength) {
  const [red, green, blue, alpha] = channels(color);
  return spelled([red, green, blue, (alpha * strength) / 255]);
}

/**
 * Whichever is easier to read on a colour.
 * @param {string} ground
 */
export function blackOrWhite(ground) {
  return luma(ground) > 135 || contrast(WHITE, ground) < 3 ? BLACK : WHITE;
}

/** @param {string} color */
export function channels(color) {
  return [1, 3, 5, 7].map((at) => parseInt(color.slice(at, at + 2) || "ff", 16));
}

/**
 * @param {string} color
 * @param {string} ground
 */
function over(color, ground) {
  const [top, below] = [channels(color), channels(ground)];
  const showing = (below[3] * (255 - top[3])) / 255;
  const mix = (/** @type {number} */ at) => (top[at] * top[3] + below[at] * showing) / (top[3] + showing);
  return top[3] ? spelled([mix(0), mix(1), mix(2), top[3] + showing]) : ground;
}

/**
 * The line around an ink that is faint on one of these grounds.
 * @param {string} ink
 * @param {string[]} grounds
 */
function rimOf(ink, grounds) {
  if (grounds.every((ground) => contrast(ink, ground) >= 2)) return undefined;
  return grounds.reduce((color, ground) => withContrast(color, ground), over(ink, grounds[0]));
}

/**
 * An ink that is moved only as far as it must be to show on a ground.
 * @param {string} ink
 * @param {string} ground
 */
function shifted(ink, ground) {
  return stepBetween(over(ink, ground), ground) >= 96 ? ink : withContrast(ink, ground, 1.5);
}

/**
 * The nearest shade of a colour that has this contrast on a ground.
 * @param {string} color
 * @param {string} ground
 */
function withContrast(color, ground, least = 3) {
  const shades = Array.from({ length: 18 }, (_, step) => over(faded(blackOrWhite(ground), 15 * step), color));
  return shades.find((shade) => contrast(shade, ground) >= least) ?? blackOrWhite(ground);
}

/**
 * As WCAG measures it.
 * @param {string} color
 * @param {string} ground
 */
function contrast(color, ground) {
  const linear = (/** @type {number} */ it) => (it <= 10 ? it / 255 / 12.92 : ((it / 255 + 0.055) / 1.055) ** 2.4);
  const [own, other] = [over(color, ground), ground].map((shade) => {
    const [red, green, blue] = channels(shade).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(own, other) / Math.min(own, other);
}

/**
 * @param {string} color
 * @param {string} other
 */
function stepBetween(color, other) {
  return Math.max(...[0, 1, 2].map((at) => Math.abs(channels(color)[at] - channels(other)[at])));
}

/** @param {string} color */
function luma(color) {
  const [red, green, blue] = channels(color);
  return Math.floor((299 * red + 587 * green + 114 * blue) / 1000);
}

/** @param {number[]} values */
function spelled(values) {
  return `#${values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}
