//! One deflate block: its tokens, in the fixed code or in one of its own, whichever is shorter.

use std::sync::LazyLock;

use super::alphabet::{Coded, DISTANCES, END_OF_BLOCK, FIXED_CODE, LITERALS_AND_LENGTHS, SYMBOLS, Token};
use super::bits::BitWriter;
use super::description::Description;
use super::huffman::{Code, CodeEntry, MAX_BITS, Word, assign_words};

static FIXED_WORDS: LazyLock<[Word; SYMBOLS]> = LazyLock::new(|| {
    let mut words = [Word::default(); SYMBOLS];
    for alphabet in [LITERALS_AND_LENGTHS, DISTANCES] {
        assign_words(alphabet.map(|symbol| (symbol, FIXED_CODE[symbol])), &mut words);
    }
    words
});

pub struct CodedBlock {
    tokens: Vec<Token>,
    /// The block's own codes, even if the fixed one is shorter: for literals and lengths, and for distances.
    pub codes: [Code; 2],
    description: Description,
    own_bits: u32,
    /// The size that the tokens have in the fixed code.
    pub fixed_bits: u32,
}

impl CodedBlock {
    pub fn new(tokens: Vec<Token>) -> Self {
        let mut counts = [0; SYMBOLS];
        counts[END_OF_BLOCK] = 1;
        let mut extra_bits = 0;
        for token in &tokens {
            token.for_each_symbol(|coded| {
                counts[coded.symbol] += 1;
                extra_bits += coded.extra_bits;
            });
        }
        let codes = [LITERALS_AND_LENGTHS, DISTANCES].map(|range| Code::new(range.start, &counts[range], MAX_BITS));
        let description = Description::new(&codes);
        let own_bits = description.bits() + codes.iter().map(Code::bits).sum::<u32>() + extra_bits;
        let in_fixed_code = |entry: &CodeEntry| entry.count * u32::from(FIXED_CODE[entry.symbol]);
        let fixed_bits = codes.iter().flat_map(Code::entries).map(in_fixed_code).sum::<u32>() + extra_bits;
        Self { tokens, codes, description, own_bits, fixed_bits }
    }

    /// The size, without the three bits that open every block.
    pub fn bits(&self) -> u32 {
        self.own_bits.min(self.fixed_bits)
    }

    pub fn write(&self, is_last: bool, writer: &mut BitWriter) {
        const FIXED: u32 = 1;
        const DYNAMIC: u32 = 2;
        writer.put(is_last.into(), 1);
        let mut words = *FIXED_WORDS;
        if self.own_bits < self.fixed_bits {
            writer.put(DYNAMIC, 2);
            self.description.write(writer);
            for code in &self.codes {
                assign_words(code.lengths(), &mut words);
            }
        } else {
            writer.put(FIXED, 2);
        }
        for token in &self.tokens {
            token.for_each_symbol(|coded| writer.put_coded(coded, &words));
        }
        writer.put_coded(Coded::bare(END_OF_BLOCK), &words);
    }
}
