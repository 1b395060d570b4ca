//! Deflate's symbols (RFC 1951, section 3.2.5). Here the distance symbols are numbered after all the others.

use std::ops::Range;

pub const MIN_LENGTH: usize = 3;
pub const MAX_LENGTH: usize = 258;
pub const MAX_DISTANCE: usize = 32_768;

pub const END_OF_BLOCK: usize = 256;
/// The last two never occur, but have a place in the fixed code.
pub const LITERALS_AND_LENGTHS: Range<usize> = 0..288;
pub const DISTANCES: Range<usize> = 288..318;
pub const SYMBOLS: usize = DISTANCES.end;

/// The length of each symbol's code in a block that brings no code of its own.
pub const FIXED_CODE: [u8; SYMBOLS] = {
    let mut lengths = [0; SYMBOLS];
    let mut symbol = 0;
    while symbol < SYMBOLS {
        lengths[symbol] = match symbol {
            0..144 | 280..288 => 8,
            144..256 => 9,
            256..280 => 7,
            _ => 5,
        };
        symbol += 1;
    }
    lengths
};

#[derive(Clone, Copy, Debug)]
pub enum Token {
    Literal(u8),
    Copy { length: u16, distance: u16 },
}

/// A symbol, and the plain bits that follow its code.
#[derive(Clone, Copy, Debug)]
pub struct Coded {
    pub symbol: usize,
    pub extra: u32,
    pub extra_bits: u32,
}

impl Coded {
    pub const fn bare(symbol: usize) -> Self {
        Self { symbol, extra: 0, extra_bits: 0 }
    }

    pub const fn length(length: usize) -> Self {
        match length {
            MAX_LENGTH => Self::bare(285),
            _ => Self::in_doubling_ranges(END_OF_BLOCK + 1, 4, (length - MIN_LENGTH) as u32),
        }
    }

    pub const fn distance(distance: usize) -> Self {
        Self::in_doubling_ranges(DISTANCES.start, 2, distance as u32 - 1)
    }

    /// Each symbol from `first` on stands for a range of values, which doubles after every `group` symbols.
    const fn in_doubling_ranges(first: usize, group: u32, value: u32) -> Self {
        let extra_bits = ((value / group) | 1).ilog2();
        let symbol = first + (group * extra_bits + (value >> extra_bits)) as usize;
        Self { symbol, extra: value & ((1 << extra_bits) - 1), extra_bits }
    }
}

impl Token {
    #[inline]
    pub fn for_each_symbol(self, mut visit: impl FnMut(Coded)) {
        match self {
            Self::Literal(byte) => visit(Coded::bare(byte.into())),
            Self::Copy { length, distance } => {
                visit(Coded::length(length.into()));
                visit(Coded::distance(distance.into()));
            }
        }
    }
}

/// The length of the first copy of a stretch that may need several. It never leaves too little for another.
pub fn first_copy(length: usize) -> usize {
    if length <= MAX_LENGTH { length } else { MAX_LENGTH.min(length - MIN_LENGTH) }
}
