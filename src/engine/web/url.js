// A picture as the address of a PNG, made without a document. Written by `thumbgen pack`: edits are lost.

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [SHORTEST_REPEAT, LONGEST_REPEAT, END_OF_BLOCK] = [3, 257, 256];
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/**
 * For the `src` of an image. It is the same text in a browser and on a server.
 * @param {import("./level.js").Picture} picture
 * @returns {string}
 */
export function toDataUrl({ width, height, data }) {
  // Each line starts with 0, for no filter.
  const stride = 4 * width + 1;
  const lines = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) lines.set(data.subarray(4 * width * y, 4 * width * (y + 1)), stride * y + 1);
  const header = [...bytesOf(width), ...bytesOf(height), 8, 6, 0, 0, 0];
  const file = SIGNATURE.concat(chunk("IHDR", header), chunk("IDAT", zlib(lines, stride)), chunk("IEND", []));
  return `data:image/png;base64,${globalThis.btoa(file.map((byte) => String.fromCharCode(byte)).join(""))}`;
}

/**
 * One block in deflate's fixed codes. It repeats only the pixel to the left and the line above.
 * @param {Uint8Array} lines
 * @param {number} stride
 */
function zlib(lines, stride) {
  const bits = new Bits();
  bits.push(0b011, 3);
  for (let at = 0; at < lines.length; ) {
    const [left, above] = [repeatLength(lines, at, 4), repeatLength(lines, at, stride)];
    const length = Math.max(left, above);
    if (length >= SHORTEST_REPEAT) bits.pushRepeat(length, left >= above ? 4 : stride);
    else bits.pushSymbol(lines[at]);
    at += length >= SHORTEST_REPEAT ? length : 1;
  }
  bits.pushSymbol(END_OF_BLOCK);
  bits.push(0, 7);
  let [low, high] = [1, 0];
  for (let at = 0; at < lines.length; at++) high = (high + (low = (low + lines[at]) % 65521)) % 65521;
  return [0x78, 0x01].concat(bits.bytes, bytesOf((high << 16) | low));
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 * @param {number} distance
 */
function repeatLength(bytes, at, distance) {
  const most = distance > Math.min(at, 32768) ? 0 : Math.min(LONGEST_REPEAT, bytes.length - at);
  let length = 0;
  while (length < most && bytes[at + length] === bytes[at + length - distance]) length++;
  return length;
}

class Bits {
  /** @type {number[]} */
  bytes = [];
  #waiting = 0;
  #count = 0;

  /**
   * @param {number} value Its lowest bit goes first.
   * @param {number} count
   */
  push(value, count) {
    this.#waiting |= (value & ((1 << count) - 1)) << this.#count;
    for (this.#count += count; this.#count >= 8; this.#count -= 8) {
      this.bytes.push(this.#waiting & 255);
      this.#waiting >>>= 8;
    }
  }

  /** @param {number} symbol A byte, the end of the block, or a range of lengths. */
  pushSymbol(symbol) {
    if (symbol < 144) this.#pushCode(0x30 + symbol, 8);
    else if (symbol < 256) this.#pushCode(0x190 + symbol - 144, 9);
    else if (symbol < 280) this.#pushCode(symbol - 256, 7);
    else this.#pushCode(0xc0 + symbol - 280, 8);
  }

  /**
   * Each number is a code for its highest bits, and then its other bits.
   * @param {number} length
   * @param {number} distance
   */
  pushRepeat(length, distance) {
    const [beyond, back] = [length - SHORTEST_REPEAT, distance - 1];
    const [lengthBits, distanceBits] = [Math.max(0, 29 - Math.clz32(beyond)), Math.max(0, 30 - Math.clz32(back))];
    this.pushSymbol(257 + 4 * lengthBits + (beyond >> lengthBits));
    this.push(beyond, lengthBits);
    this.#pushCode(2 * distanceBits + (back >> distanceBits), 5);
    this.push(back, distanceBits);
  }

  /**
   * @param {number} code Its highest bit goes first.
   * @param {number} count
   */
  #pushCode(code, count) {
    for (let bit = count - 1; bit >= 0; bit--) this.push(code >> bit, 1);
  }
}

/**
 * @param {string} name
 * @param {number[]} content
 */
function chunk(name, content) {
  const body = Array.from(name, (letter) => letter.charCodeAt(0)).concat(content);
  const crc = body.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
  return bytesOf(content.length).concat(body, bytesOf(~crc));
}

/** @param {number} number */
function bytesOf(number) {
  return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
}
