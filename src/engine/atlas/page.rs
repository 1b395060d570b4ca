//! The rectangles to place, and one page, which knows its free room as the largest rectangles that fit in it (the
//! MaxRects method).

use std::collections::HashMap;

use super::{EXTRUSION, Sprite};

/// The free room follows from the slots alone, so the next pack can tell it from the manifest.
pub struct Page {
    /// They overlap, and none lies within another.
    free: Vec<Area>,
    /// How far the slots reach to the right and down. The page's file is cut to that.
    extent: (u32, u32),
    /// Each slot's sprites, left and top.
    pub placed: Vec<(Vec<usize>, u32, u32)>,
}

#[derive(Clone, Copy)]
struct Area {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Page {
    pub fn new(width: u32, height: u32) -> Self {
        Self { free: vec![Area { left: 0, top: 0, right: width, bottom: height }], extent: (0, 0), placed: Vec::new() }
    }

    /// A page with the same free room and no list of slots, on which to try what else would fit.
    pub fn trial_copy(&self) -> Self {
        Self { free: self.free.clone(), extent: self.extent, placed: Vec::new() }
    }

    /// The page with its earlier slots, and those for which it has no room any more.
    pub fn restore(slots: Vec<Slot>, width: u32, height: u32) -> (Self, Vec<Slot>) {
        let mut page = Self::new(width, height);
        let mut in_place: Vec<_> = slots.iter().collect();
        in_place.sort_by_key(|slot| (slot.corner, slot.is_edited));
        let displaced: Vec<_> = in_place.into_iter().filter(|slot| !page.keep(slot)).collect();
        let evicted: Vec<_> = displaced.into_iter().filter(|slot| !page.place(slot)).cloned().collect();
        if !evicted.is_empty() {
            let mut tidied = Self::new(height, height);
            if slots.iter().all(|slot| tidied.place(slot)) {
                return (tidied, Vec::new());
            }
        }
        (page, evicted)
    }

    /// Of some widths for a new page, the one at which all these slots take the fewest pixels, if any holds them.
    pub fn best_width(slots: &[Slot], widths: impl Iterator<Item = u32>, height: u32) -> Option<u32> {
        let pixels_at = |width: u32| {
            let mut page = Self::new(width, height);
            let holds_all = slots.iter().all(|slot| page.place(slot));
            holds_all.then_some((u64::from(page.extent.0) * u64::from(page.extent.1), width))
        };
        widths.filter_map(pixels_at).min().map(|(_, width)| width)
    }

    /// Puts a slot as high up as it fits, and if it can, where the page need not grow.
    pub fn place(&mut self, slot: &Slot) -> bool {
        let spots = self.free.iter().filter_map(|room| {
            let area = Area::of(slot, room.top, room.left);
            room.contains(area).then_some(area)
        });
        let grows = |area: &Area| area.right > self.extent.0 || area.bottom > self.extent.1;
        let Some(area) = spots.min_by_key(|area| (grows(area), area.top, area.left)) else { return false };
        self.take(slot, area);
        true
    }

    /// Puts a slot back at its corner, which may be from an edited manifest.
    fn keep(&mut self, slot: &Slot) -> bool {
        let area = slot.corner.map(|(top, left)| Area::of(slot, top, left));
        let Some(area) = area.filter(|&area| self.free.iter().any(|room| room.contains(area))) else { return false };
        self.take(slot, area);
        true
    }

    fn take(&mut self, slot: &Slot, area: Area) {
        self.placed.push((slot.members.clone(), area.left, area.top));
        self.extent = (self.extent.0.max(area.right), self.extent.1.max(area.bottom));
        let cut = self.free.extract_if(.., |room| room.overlaps(area));
        let mut parts: Vec<_> = cut.flat_map(|room| room.around(area)).filter(Area::can_hold_a_slot).collect();
        // A part can lie only within one that is at least as large.
        parts.sort_by_key(|part| std::cmp::Reverse(part.width() + part.height()));
        for part in parts {
            if !self.free.iter().rev().any(|room| room.contains(part)) {
                self.free.push(part);
            }
        }
    }
}

impl Area {
    fn of(slot: &Slot, top: u32, left: u32) -> Self {
        Self { left, top, right: left.saturating_add(slot.width), bottom: top.saturating_add(slot.height) }
    }

    fn width(self) -> u32 {
        self.right.saturating_sub(self.left)
    }

    fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top)
    }

    fn can_hold_a_slot(&self) -> bool {
        self.width().min(self.height()) > 2 * EXTRUSION
    }

    fn contains(self, other: Self) -> bool {
        self.left <= other.left && self.top <= other.top && other.right <= self.right && other.bottom <= self.bottom
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// What is left of this on each side of a hole. Some may be empty.
    fn around(self, hole: Self) -> [Self; 4] {
        [
            Self { right: hole.left, ..self },
            Self { left: hole.right, ..self },
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
        ]
    }
}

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

/// One slot for each set of identical sprites.
pub fn shared_slots<'a>(sprites: &[Sprite<'a>]) -> Vec<Slot<'a>> {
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
