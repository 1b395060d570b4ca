//! The few colours of a picture, and the index of each.

use std::cmp::Reverse;

use crate::base::Color;

/// Four slots a colour, so that a search seldom goes past the first.
const SLOTS: usize = 4 * ColorTable::CAPACITY;

/// Up to 256 different colours.
pub struct ColorTable {
    colors: [Color; Self::CAPACITY],
    count: usize,
    /// A hash table of indices into `colors`.
    slots: [Option<u8>; SLOTS],
}

impl ColorTable {
    pub const CAPACITY: usize = 256;

    /// The colours that occur, or `None` if there are too many.
    ///
    /// Translucent ones come first, which keeps `tRNS` short. Then commoner ones do: index 0 makes runs with the
    /// filter byte, and deflate's fixed code is shorter for small bytes.
    pub fn of(colors: impl IntoIterator<Item = Color>) -> Option<Self> {
        Self::of_runs(colors.into_iter().map(|color| (color, 1)))
    }

    /// The same for colours that each come with a count.
    pub fn of_runs(runs: impl Iterator<Item = (Color, usize)>) -> Option<Self> {
        let mut palette = Self { colors: [Color::TRANSPARENT; Self::CAPACITY], count: 0, slots: [None; SLOTS] };
        let mut counts = [0usize; Self::CAPACITY];
        for (color, count) in runs {
            let slot = palette.slot(color);
            let index = match palette.slots[slot] {
                Some(index) => index,
                None => {
                    let index = u8::try_from(palette.count).ok()?;
                    palette.colors[palette.count] = color;
                    palette.count += 1;
                    *palette.slots[slot].insert(index)
                }
            };
            counts[usize::from(index)] += count;
        }
        let mut order: Vec<(usize, Color)> =
            palette.colors().iter().map(|&color| (palette.slot(color), color)).collect();
        order.sort_by_key(|&(_, color)| (color.alpha() == 255, Reverse(counts[usize::from(palette.index(color))])));
        for ((slot, color), index) in order.into_iter().zip(0..=u8::MAX) {
            palette.slots[slot] = Some(index);
            palette.colors[usize::from(index)] = color;
        }
        Some(palette)
    }

    pub fn colors(&self) -> &[Color] {
        &self.colors[..self.count]
    }

    /// Panics on a colour that is not in the palette.
    #[inline]
    pub fn index(&self, color: Color) -> u8 {
        self.slots[self.slot(color)].expect("the palette was made from this picture")
    }

    /// Red, green and blue of each colour, as PNG and GIF both store them.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.colors().iter().flat_map(|color| color.to_rgba().into_iter().take(3)).collect()
    }

    /// The slot that holds `color`, or else the free one that it would take.
    fn slot(&self, color: Color) -> usize {
        let hash = u32::from_le_bytes(color.to_rgba()).wrapping_mul(0x9e37_79b1);
        let mut slot = (hash >> (u32::BITS - SLOTS.ilog2())) as usize;
        while self.slots[slot].is_some_and(|index| self.colors[usize::from(index)] != color) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}
