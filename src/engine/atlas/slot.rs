//! The rectangles to place, and the room that they ask for.

use std::collections::HashMap;

use super::{EXTRUSION, Sprite};

/// The rectangle, extrusion included, that identical sprites share.
#[derive(Clone)]
pub struct Slot<'a> {
    pub name: &'a str,
    pub members: Vec<usize>,
    pub width: u32,
    pub height: u32,
    pub page: Option<u32>,
    /// Its top and left on that page, if it can stay there.
    pub corner: Option<(u32, u32)>,
    pub is_edited: bool,
}

pub fn share<'a>(sprites: &[Sprite<'a>]) -> Vec<Slot<'a>> {
    // Known sprites come first, so that a new twin can join one of them.
    let mut order: Vec<_> = (0..sprites.len()).collect();
    order.sort_by_key(|&index| (sprites[index].earlier.is_none(), sprites[index].is_edited, sprites[index].name));
    let (mut slots, mut slot_of) = (Vec::<Slot>::new(), HashMap::new());
    for index in order {
        let Sprite { name, width, height, digest, earlier, is_edited, .. } = sprites[index];
        let page = earlier.map(|(spot, _)| spot.page);
        let slot = *slot_of.entry((digest, page)).or_insert_with(|| {
            let (width, height) = (width + 2 * EXTRUSION, height + 2 * EXTRUSION);
            slots.push(Slot { name, members: Vec::new(), width, height, page, corner: None, is_edited });
            slots.len() - 1
        });
        slot_of.entry((digest, None)).or_insert(slot);
        if let Some((spot, size)) = earlier
            && size == (width, height)
            && slots[slot].corner.is_none()
        {
            slots[slot].corner = spot.y.checked_sub(EXTRUSION).zip(spot.x.checked_sub(EXTRUSION));
        }
        slots[slot].members.push(index);
    }
    slots
}

/// What some slots need of a page.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    area: u64,
    /// The farthest that one of them reaches to the right.
    widest: u64,
}

impl Demand {
    pub fn with(self, slot: &Slot) -> Self {
        let reach = u64::from(slot.width) + slot.corner.map_or(0, |(_, left)| u64::from(left));
        Self { area: self.area + u64::from(slot.width) * u64::from(slot.height), widest: self.widest.max(reach) }
    }

    /// The widths to try for a page that is to hold all the slots. All but the last are multiples of `unit`.
    pub fn trial_widths(self, unit: u32, page_side: u32) -> impl Iterator<Item = u32> {
        const MOST_TRIALS: u32 = 12;
        let side = self.area.isqrt().min(u64::from(page_side) + 1) as u32;
        let (least, most) = ((side * 2 / 3).next_multiple_of(unit), page_side.min(2 * side));
        let step = most.saturating_sub(least).div_ceil(MOST_TRIALS).max(1).next_multiple_of(unit);
        (least..most).step_by(step as usize).chain([most]).filter(move |_| side <= page_side)
    }

    /// A width at which the slots make a roughly square page.
    pub fn page_width(self, page_side: u32) -> u32 {
        let with_waste = self.area + self.area / 4;
        with_waste.isqrt().max(self.widest).next_power_of_two().min(page_side.into()) as u32
    }
}
