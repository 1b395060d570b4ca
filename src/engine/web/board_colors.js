// The shades of a board that follow from its level's own colours. Written by `thumbgen pack`: edits are lost.
// A colour is `#rrggbb` or `#rrggbbaa`.

const [BLACK, WHITE] = ["#000000", "#ffffff"];

/**
 * @param {import("./board_layout.js").BoardStyle} style
 * @param {string[]} palette
 */
export function shadesOf({ colors, isPlain, hasOwnDone }, palette) {
  const { empty, crossed, done } = colors;
  // A level's paper is clear if one of its inks has the colour of empty cells.
  const paper = palette[0] === "#00000000" && empty !== palette[0] ? colors.shadedPaper : palette[0];
  const isVisible = channels(paper)[3] > 0;
  let cross = crossed;
  if (paper !== empty && isVisible && !isPlain) cross = legibleOn(crossed, paper);
  else if (paper !== empty && isVisible && Math.abs(luma(paper) - luma(crossed)) < 48) {
    cross = faded(blackOrWhite(paper), 0x60);
  }
  const band = over(colors.band, channels(colors.card)[3] ? colors.card : empty);
  const inks = palette.map((color) => {
    const dimChip = faded(color, 0x2e);
    const grounds = [band, over(colors.hoverTint, band)].map((ground) => over(dimChip, ground));
    return {
      color,
      hasRim: isVisible && isSimilar(over(color, paper), paper),
      hidesLines: isSimilar(color, colors.thin),
      chipHasRim: isSimilar(over(color, empty), empty),
      number: blackOrWhite(over(color, empty)),
      dimChip,
      dimNumber: hasOwnDone ? grounds.reduce(legibleOn, done) : done,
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
  return luma(ground) > 135 || !isLegibleOn(WHITE, ground) ? BLACK : WHITE;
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
 * The nearest shade of a colour that is legible on a ground.
 * @param {string} color
 * @param {string} ground
 */
function legibleOn(color, ground) {
  const shades = Array.from({ length: 18 }, (_, step) => over(faded(blackOrWhite(ground), 15 * step), color));
  return shades.find((shade) => isLegibleOn(shade, ground)) ?? blackOrWhite(ground);
}

/**
 * Whether the two have a contrast of 3:1, as WCAG measures it.
 * @param {string} color
 * @param {string} ground
 */
function isLegibleOn(color, ground) {
  const linear = (/** @type {number} */ it) => (it <= 10 ? it / 255 / 12.92 : ((it / 255 + 0.055) / 1.055) ** 2.4);
  const [own, other] = [over(color, ground), ground].map((shade) => {
    const [red, green, blue] = channels(shade).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(own, other) >= 3 * Math.min(own, other);
}

/**
 * @param {string} color
 * @param {string} other
 */
function isSimilar(color, other) {
  return [0, 1, 2].every((at) => Math.abs(channels(color)[at] - channels(other)[at]) < 32);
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
