//! Filling bytes from their lowest bit up.

use super::alphabet::Coded;
use super::huffman::Word;

pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn after(start: &[u8]) -> Self {
        let mut bytes = Vec::with_capacity(256);
        bytes.extend_from_slice(start);
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    pub fn put(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= u32::BITS {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= u32::BITS;
            self.pending_bits -= u32::BITS;
        }
    }

    #[inline]
    pub fn put_coded(&mut self, coded: Coded, words: &[Word]) {
        let Word { bits, length } = words[coded.symbol];
        self.put(u32::from(bits) | coded.extra << length, u32::from(length) + coded.extra_bits);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}
