// The shapes of a board, on a canvas. Written by `thumbgen pack`: edits are lost.

import { centered, inset } from "./board_layout.js";

/**
 * @typedef {import("./board_layout.js").Rect} Rect
 * @typedef {Record<string, number>} Corner Its `radius`, and in pixel art the `step` of its stairs.
 */

export class Pen {
  #context;
  #onLoad;
  /** @type {Map<string, Path2D>} */
  #glyphs = new Map();
  /** By address and tint. @type {Map<string, HTMLImageElement | HTMLCanvasElement>} */
  #images = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onLoad It is called when an image has arrived that could not be drawn before.
   */
  constructor(canvas, onLoad) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#onLoad = onLoad;
  }

  clear() {
    this.#context.restore();
    this.#context.clearRect(0, 0, this.#context.canvas.width, this.#context.canvas.height);
  }

  /**
   * What is drawn from now on is cut to this area.
   * @param {Rect} area
   * @param {number} opacity
   */
  layer({ x, y, width, height }, opacity) {
    const context = this.#context;
    context.restore();
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.globalAlpha = opacity;
  }

  /**
   * Where the rectangles overlap, they are painted once.
   * @param {Rect[]} rects
   * @param {string} color
   */
  fill(rects, color) {
    this.#paint(color, () => rects.forEach(({ x, y, width, height }) => this.#context.rect(x, y, width, height)));
  }

  /**
   * @param {Rect} rect
   * @param {Corner} corner
   * @param {string} color
   */
  rounded(rect, corner, color) {
    this.#paint(color, () => this.#trace(rect, corner));
  }

  /**
   * A frame just inside a rectangle.
   * @param {Rect} rect
   * @param {number} width
   * @param {Corner} corner
   * @param {string} color
   */
  outline(rect, width, corner, color) {
    const trace = () => [0, width].forEach((margin) => this.#trace(inset(rect, margin), cornerWithin(corner, margin)));
    this.#paint(color, trace, "evenodd");
  }

  /**
   * The lowest pixels of a rectangle: what is left of it beside a shorter one.
   * @param {Rect} rect
   * @param {number} height
   * @param {Corner} corner
   * @param {string} color
   */
  lip(rect, height, corner, color) {
    const shorter = { ...rect, height: rect.height - height };
    this.#paint(color, () => [rect, shorter].forEach((it) => this.#trace(it, corner, rect)), "evenodd");
  }

  /**
   * @param {Rect} rect
   * @param {Corner} corner
   * @param {number} blur
   * @param {string} color
   */
  shadow(rect, corner, blur, color) {
    const [context, away] = [this.#context, this.#context.canvas.width];
    // A canvas blurs only shadows, so the shape that casts this one lies outside it.
    Object.assign(context, { shadowColor: color, shadowBlur: 0.9 * blur, shadowOffsetX: away });
    this.rounded({ ...rect, x: rect.x - away }, corner, "#000000");
    context.shadowColor = "transparent";
  }

  /**
   * Two strokes from corner to corner of a square. In pixel art they are made of dots.
   * @param {Rect} square
   * @param {number} weight
   * @param {number} dot
   * @param {string} color
   */
  cross({ x, y, width: side }, weight, dot, color) {
    const [context, dots] = [this.#context, Math.floor(side / dot)];
    const rects = [];
    for (let row = 0; dot && row < dots; row++) {
      const reach = Math.max(1, Math.floor(weight / dot));
      for (const middle of [row, dots - 1 - row]) {
        const [first, end] = [Math.max(0, middle - reach + 1), Math.min(dots, middle + reach)];
        rects.push({ x: x + first * dot, y: y + row * dot, width: (end - first) * dot, height: dot });
      }
    }
    if (dot) return this.fill(rects, color);
    const lineWidth = Math.min(weight, side / 2);
    const [near, far] = [lineWidth / 2, side - lineWidth / 2];
    Object.assign(context, { lineWidth, lineCap: "round", strokeStyle: color }).beginPath();
    for (const [from, to] of [[near, far], [far, near]]) {
      context.moveTo(x + near, y + from);
      context.lineTo(x + far, y + to);
    }
    context.stroke();
  }

  /**
   * @param {Rect} slot The number stands in its middle.
   * @param {import("./board_layout.js").Writing} writing
   * @param {string} color
   */
  write(slot, { glyphs, widths, gap, width, height }, color) {
    const [context, at] = [this.#context, centered(slot, width, height)];
    context.fillStyle = color;
    for (const [index, glyph] of glyphs.entries()) {
      const path = this.#glyphs.get(glyph.path) ?? new globalThis.Path2D(glyph.path);
      this.#glyphs.set(glyph.path, path);
      context.setTransform(widths[index] / glyph.width, 0, 0, height / glyph.height, at.x, at.y);
      context.fill(path);
      at.x += widths[index] + gap;
    }
    context.resetTransform();
  }

  /**
   * @param {Rect} rect
   * @param {CanvasImageSource} image
   * @param {boolean} isSmooth
   */
  image({ x, y, width, height }, image, isSmooth) {
    Object.assign(this.#context, { imageSmoothingEnabled: isSmooth, imageSmoothingQuality: "high" });
    this.#context.drawImage(image, x, y, width, height);
  }

  /**
   * An image that is multiplied by a colour. There is none until it has been fetched.
   * @param {string} url
   * @param {string} tint
   */
  tinted(url, tint) {
    const [key, { document, Image }] = [`${tint} ${url}`, globalThis];
    const plain = this.#images.get(url) ?? Object.assign(new Image(), { onload: this.#onLoad, src: url });
    this.#images.set(url, plain);
    if (plain.width > 0 && !this.#images.has(key)) {
      const canvas = Object.assign(document.createElement("canvas"), { width: plain.width, height: plain.height });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.drawImage(plain, 0, 0);
      Object.assign(context, { globalCompositeOperation: "multiply", fillStyle: tint.slice(0, 7) });
      context.fillRect(0, 0, canvas.width, canvas.height);
      Object.assign(context, { globalCompositeOperation: "destination-in", fillStyle: tint });
      context.drawImage(plain, 0, 0);
      context.fillRect(0, 0, canvas.width, canvas.height);
      this.#images.set(key, canvas);
    }
    return this.#images.get(key);
  }

  /**
   * @param {string} color
   * @param {() => void} trace
   * @param {CanvasFillRule} rule
   */
  #paint(color, trace, rule = "nonzero") {
    this.#context.fillStyle = color;
    this.#context.beginPath();
    trace();
    this.#context.fill(rule);
  }

  /**
   * @param {Rect} rect
   * @param {Corner} corner
   * @param {Rect} room The corners are no larger than this has room for.
   */
  #trace({ x, y, width, height }, corner, room = { x, y, width, height }) {
    const [context, { step }] = [this.#context, corner];
    let radius = Math.max(0, Math.min(corner.radius, room.width >> 1, room.height >> 1));
    if (!step) return context.roundRect(x, y, width, height, radius);
    radius -= radius % step;
    let [atX, atY, across, down] = [x, y + radius, 1, 0];
    context.moveTo(atX, atY);
    for (const side of [width, height, width, height]) {
      for (let done = 0; done < radius; done += step) {
        context.lineTo((atX += across * step), (atY += down * step));
        context.lineTo((atX += down * step), (atY -= across * step));
      }
      context.lineTo((atX += across * (side - 2 * radius)), (atY += down * (side - 2 * radius)));
      [across, down] = [-down, across];
    }
  }
}

/**
 * The corner of a rectangle that lies so far inside another. Stairs run parallel if they stay as they are.
 * @param {Corner} corner
 * @param {number} margin
 * @returns {Corner}
 */
export function cornerWithin({ radius, step }, margin) {
  return { radius: step || !radius ? radius : Math.max(0, radius - margin), step };
}
