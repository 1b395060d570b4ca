//! A zlib writer for small and for flat pictures, whose work follows the changes of colour instead of the pixels.
//!
//! A general compressor spends its time on such pictures setting up tables or hashing lines that it has seen before.
//! This one lists the stretches that repeat, picks the cheapest tokens at guessed prices, and picks again at the prices
//! that those tokens lead to. All of it is in integers, so the bytes are the same on every machine.

mod alphabet;
mod block;
mod huffman;
mod parse;
mod repeats;

use std::cmp::min_by_key;

use simd_adler32::Adler32;

use alphabet::END_OF_BLOCK;
use block::CodedBlock;
use huffman::{BitWriter, Code, CodeEntry};
use parse::{Parser, Prices};

/// The distances, in bytes, at which a picture repeats most often.
#[derive(Clone, Copy, Debug)]
pub struct Strides {
    /// A line with its filter byte.
    pub line: usize,
    /// At least 1.
    pub pixel: usize,
}

impl Strides {
    pub fn new(width: u32, bits_per_pixel: usize) -> Self {
        Self { line: 1 + (width as usize * bits_per_pixel).div_ceil(8), pixel: bits_per_pixel.div_ceil(8) }
    }

    /// Whether it costs more to copy the line above than to write a line of zeros.
    pub fn has_long_lines(self) -> bool {
        const LONG_LINE_BYTES: usize = 768;
        self.line > LONG_LINE_BYTES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// One pass, for a large picture in which a few tiles repeat.
    Tiled,
    Quick,
    /// A percent or two smaller, for tens of times the work.
    Thorough,
}

/// The zlib stream of one or more bands of whole lines. Only one band is held at a time.
pub fn compress(bands: impl Iterator<Item = Vec<u8>>, strides: Strides, effort: Effort) -> Vec<u8> {
    /// Deflate with a window of 32 KiB, at the highest level.
    const ZLIB_HEADER: [u8; 2] = [0x78, 0xda];
    let mut writer = BitWriter::after(&ZLIB_HEADER);
    let mut checksum = Adler32::new();
    let mut bands = bands.peekable();
    while let Some(band) = bands.next() {
        checksum.write(&band);
        let block = smallest_block(&band, strides, effort);
        block.write(bands.peek().is_none(), &mut writer);
    }
    let mut stream = writer.finish();
    stream.extend(checksum.finish().to_be_bytes());
    stream
}

fn smallest_block(bytes: &[u8], strides: Strides, effort: Effort) -> CodedBlock {
    let parser = Parser { bytes, repeats: repeats::find(bytes, strides, effort) };
    match effort {
        Effort::Tiled => parser.cheapest(&Prices::guess(strides, 5)),
        Effort::Quick => quick_block(&parser, strides),
        Effort::Thorough => search_further(&parser, strides, quick_block(&parser, strides)),
    }
}

fn quick_block(parser: &Parser, strides: Strides) -> CodedBlock {
    let mut best = parser.cheapest(&Prices::guess(strides, 3));
    if best.bits() < best.fixed_bits {
        best = refine(parser, best, 1);
    }
    // Tokens that are picked for the fixed code gain a few percent in it.
    if best.fixed_bits < best.bits() + best.bits() / 20 {
        best = smaller(best, parser.cheapest(&Prices::fixed()));
    }
    best
}

/// Refining settles on the symbols that it began with. So this begins in other places, then bans each rare symbol.
fn search_further(parser: &Parser, strides: Strides, quick: CodedBlock) -> CodedBlock {
    const RARE_COUNT: u32 = 4;
    let starts = [Prices::fixed(), Prices::guess(strides, 1), Prices::guess(strides, 3), Prices::guess(strides, 6)];
    let mut best = starts.iter().map(|prices| refine(parser, parser.cheapest(prices), 8)).fold(quick, smaller);
    let is_rare = |entry: &&CodeEntry| entry.symbol > END_OF_BLOCK && entry.count <= RARE_COUNT;
    let rare: Vec<usize> =
        best.codes.iter().flat_map(Code::entries).filter(is_rare).map(|entry| entry.symbol).collect();
    for symbol in rare {
        let prices = Prices::learned_from(&best).without(symbol);
        best = smaller(best, refine(parser, parser.cheapest(&prices), 1));
    }
    best
}

/// Picks the tokens again at the prices that they led to, for as long as that helps.
fn refine(parser: &Parser, mut best: CodedBlock, most_rounds: usize) -> CodedBlock {
    for _ in 0..most_rounds {
        let block = parser.cheapest(&Prices::learned_from(&best));
        if block.bits() >= best.bits() {
            break;
        }
        best = block;
    }
    best
}

fn smaller(first: CodedBlock, second: CodedBlock) -> CodedBlock {
    min_by_key(first, second, CodedBlock::bits)
}
