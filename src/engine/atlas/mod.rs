//! Places pictures on atlas pages, moving as few as it can from where an earlier pack put them.

mod page;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use page::{Demand, Page, Slot};

use crate::base::{Color, Grid};

/// How far edge pixels are repeated outward. Transparent padding would still bleed when a sprite is scaled.
const EXTRUSION: u32 = 1;

#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub name: &'a str,
    pub width: u32,
    pub height: u32,
    /// The same for the same pixels.
    pub digest: u128,
    /// Its earlier spot, and the width and height that it had there.
    pub earlier: Option<(PagePosition, (u32, u32))>,
    /// Of two that shared a spot and now differ, the edited one gives way.
    pub is_edited: bool,
    /// Each group has pages of its own.
    pub group: usize,
}

/// Where a sprite's top left pixel is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PagePosition {
    pub page: u32,
    pub y: u32,
    pub x: u32,
}

/// Whether a picture has room on an empty page.
pub fn fits(width: u32, height: u32, page_side: u32) -> bool {
    width.max(height) + 2 * EXTRUSION <= page_side
}

/// A spot for each sprite, all of which must [`fit`](fits). Identical ones on a page share a spot.
///
/// A sprite keeps its spot if its size is the same, and else its page if there is any way to: moving to another
/// page breaks references to it in Unity. New sprites go in the first gap that takes them.
///
/// With `pages_are_ids`, another branch of the project may be adding sprites too, and a merge must move none of them.
/// So a page from an earlier pack takes new sprites only if it has room for them twice, and a page that is added to
/// such a pack gets a number that the other branch is unlikely to choose.
pub fn arrange(sprites: &[Sprite], page_side: u32, pages_are_ids: bool) -> Vec<PagePosition> {
    let mut numbers: HashSet<_> = sprites.iter().filter_map(|sprite| Some(sprite.earlier?.0.page)).collect();
    let expects_merge = pages_are_ids && !numbers.is_empty();
    let mut spots = vec![PagePosition { page: 0, x: 0, y: 0 }; sprites.len()];
    for group in sort_into_groups(sprites, pages_are_ids) {
        let (indexes, members): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let mut atlas = Atlas { page_side, expects_merge, numbers, ..Atlas::default() };
        fill(&mut atlas, &members);
        for (number, page) in atlas.pages {
            for (members, left, top) in page.placed {
                for member in members {
                    spots[indexes[member]] = PagePosition { page: number, x: left + EXTRUSION, y: top + EXTRUSION };
                }
            }
        }
        numbers = atlas.numbers;
    }
    spots
}

/// Restores the earlier pages of some sprites, and then places the others.
fn fill(atlas: &mut Atlas, sprites: &[Sprite]) {
    let (page_side, mut slots) = (atlas.page_side, page::shared_slots(sprites));
    slots.sort_by_key(|slot| (Reverse(slot.height), Reverse(slot.width), slot.name));
    let (mut by_page, mut unplaced) = (BTreeMap::<u32, Vec<Slot>>::new(), Vec::new());
    for slot in slots {
        match slot.page {
            Some(page) => by_page.entry(page).or_default().push(slot),
            None => unplaced.push(slot),
        }
    }

    let mut demand = unplaced.iter().fold(Demand::default(), Demand::with);
    for (number, slots) in by_page {
        let width = slots.iter().fold(demand, Demand::with).page_width(page_side);
        let (page, evicted) = Page::restore(slots, width, page_side);
        atlas.pages.insert(number, page);
        demand = evicted.iter().fold(demand, Demand::with);
        unplaced.extend(evicted);
    }
    atlas.place_all(&unplaced);
}

#[derive(Default)]
struct Atlas {
    page_side: u32,
    expects_merge: bool,
    pages: BTreeMap<u32, Page>,
    /// For each earlier page that must keep room for a merge, its room with every new slot in it twice.
    doubled: HashMap<u32, Page>,
    /// The numbers of these pages, and of those of other groups.
    numbers: HashSet<u32>,
    /// The number of the page that was added last.
    last_added: u32,
}

impl Atlas {
    fn place_all(&mut self, slots: &[Slot]) {
        if self.expects_merge {
            self.doubled = self.pages.iter().map(|(&number, page)| (number, page.trial_copy())).collect();
        }
        let mut still_to_come = vec![Demand::default(); slots.len() + 1];
        for (index, slot) in slots.iter().enumerate().rev() {
            still_to_come[index] = still_to_come[index + 1].with(slot);
        }
        // The pages in the order of trying. One that has refused a size refuses it for good.
        let mut order: Vec<u32> = self.pages.keys().copied().collect();
        let mut refusals_by_size = HashMap::new();
        for (index, (slot, demand)) in slots.iter().zip(still_to_come).enumerate() {
            let refusals: &mut usize = refusals_by_size.entry((slot.width, slot.height)).or_default();
            while order.get(*refusals).is_some_and(|&number| !self.place(slot, number)) {
                *refusals += 1;
            }
            if *refusals == order.len() {
                let widths = demand.trial_widths(slot.width, self.page_side);
                let width = Page::best_width(&slots[index..], widths, self.page_side).unwrap_or(self.page_side);
                let mut page = Page::new(width, self.page_side);
                assert!(page.place(slot), "{} is larger than a page", slot.name);
                let number = self.new_number(slot.name);
                self.pages.insert(number, page);
                order.push(number);
            }
        }
    }

    fn place(&mut self, slot: &Slot, number: u32) -> bool {
        if let Some(doubled) = self.doubled.get_mut(&number) {
            let mut trial = doubled.trial_copy();
            if !(trial.place(slot) && trial.place(slot)) {
                return false;
            }
            *doubled = trial;
        }
        self.pages.get_mut(&number).is_some_and(|page| page.place(slot))
    }

    /// A number for a page whose first sprite has this name.
    fn new_number(&mut self, name: &str) -> u32 {
        const SCATTERED: std::ops::Range<u64> = 100_000..1_000_000;
        let mut number = self.last_added;
        if self.expects_merge {
            let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
            number = (SCATTERED.start + hash % (SCATTERED.end - SCATTERED.start)) as u32;
        }
        while !self.numbers.insert(number) {
            number += 1;
        }
        self.last_added = number;
        number
    }
}

/// The right and bottom edge of what a sprite covers on its page.
pub fn extent(spot: PagePosition, width: u32, height: u32) -> (u32, u32) {
    (spot.x + width + EXTRUSION, spot.y + height + EXTRUSION)
}

/// Copies a sprite onto its page, with its edges extruded.
pub fn paste(page: &mut Grid<Color>, spot: PagePosition, pixels: &Grid<Color>) {
    let rim = EXTRUSION as usize;
    let (left, top) = (spot.x as usize - rim, spot.y as usize - rim);
    for y in 0..pixels.height() + 2 * rim {
        let source = pixels.row(y.saturating_sub(rim).min(pixels.height() - 1));
        let row = &mut page.row_mut(top + y)[left..][..source.len() + 2 * rim];
        row[..rim].fill(source[0]);
        row[rim..][..source.len()].copy_from_slice(source);
        row[rim + source.len()..].fill(source[source.len() - 1]);
    }
}

/// Each group has pages of its own. Returns for each its sprites, each with its index among all.
///
/// An earlier page goes to the group that has most of its sprites. The others leave it, unless `pages_are_ids`.
fn sort_into_groups<'a>(sprites: &[Sprite<'a>], pages_are_ids: bool) -> Vec<Vec<(usize, Sprite<'a>)>> {
    let mut counts = BTreeMap::<u32, BTreeMap<usize, usize>>::new();
    for sprite in sprites {
        if let Some((spot, _)) = sprite.earlier {
            *counts.entry(spot.page).or_default().entry(sprite.group).or_default() += 1;
        }
    }
    let mut owners = BTreeMap::new();
    for (page, counts) in counts {
        owners.extend(counts.into_iter().max_by_key(|&(_, count)| count).map(|(group, _)| (page, group)));
    }

    let mut groups = BTreeMap::<usize, Vec<_>>::new();
    for (index, mut sprite) in sprites.iter().copied().enumerate() {
        match sprite.earlier.map(|(spot, _)| owners[&spot.page]) {
            Some(owner) if pages_are_ids => sprite.group = owner,
            Some(owner) if owner != sprite.group => sprite.earlier = None,
            _ => {}
        }
        groups.entry(sprite.group).or_default().push((index, sprite));
    }
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const SIDE: u32 = 64;

    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| (0..100).map(|number| format!("{number:03}")).collect());

    /// Sprites of one size are identical.
    fn sprites(sizes: &[(u32, u32)]) -> Vec<Sprite<'static>> {
        let sprite = |(name, &(width, height)): (&'static String, &(u32, u32))| {
            let digest = u128::from(width * 1000 + height);
            Sprite { name, width, height, digest, earlier: None, is_edited: false, group: 0 }
        };
        NAMES.iter().zip(sizes).map(sprite).collect()
    }

    /// Arranges sprites, and asserts that all are within their pages and that only identical ones overlap.
    fn arranged(sprites: &[Sprite], pages_are_ids: bool) -> Vec<PagePosition> {
        let spots = arrange(sprites, SIDE, pages_are_ids);
        let mut owners = HashMap::new();
        for (sprite, &spot) in sprites.iter().zip(&spots) {
            let (right, bottom) = extent(spot, sprite.width, sprite.height);
            assert!(right <= SIDE && bottom <= SIDE);
            for (x, y) in (spot.x - 1..right).flat_map(|x| (spot.y - 1..bottom).map(move |y| (x, y))) {
                assert_eq!(*owners.entry((spot.page, x, y)).or_insert((spot, sprite.digest)), (spot, sprite.digest));
            }
        }
        spots
    }

    fn remember(sprites: &mut [Sprite], spots: &[PagePosition]) {
        for (sprite, &spot) in sprites.iter_mut().zip(spots) {
            sprite.earlier = Some((spot, (sprite.width, sprite.height)));
        }
    }

    #[test]
    fn identical_sprites_share_a_spot() {
        let spots = arranged(&sprites(&[(5, 5), (6, 5), (5, 5)]), false);
        assert!(spots[0] == spots[2] && spots[0] != spots[1]);
    }

    #[test]
    fn small_sprites_fill_the_room_beside_large_ones() {
        let mut sizes = vec![(46, 46)];
        sizes.extend([(14, 14); 7]);
        let mut all = sprites(&sizes);
        all.iter_mut().zip(0..).for_each(|(sprite, digest)| sprite.digest = digest);
        let spots = arranged(&all, false);
        assert!(spots.iter().all(|spot| spot.page == 0), "{spots:?}");
    }

    #[test]
    fn a_sprite_that_grows_keeps_its_page_if_tidying_makes_room() {
        let mut all = sprites(&[(10, 10), (30, 28), (62, 28)]);
        let spot = |x, y| PagePosition { page: 3, x, y };
        remember(&mut all[..2], &[spot(1, 51), spot(20, 20)]);
        all[2].earlier = Some((spot(1, 1), (4, 4)));
        let spots = arranged(&all, false);
        assert!(spots.iter().all(|spot| spot.page == 3), "{spots:?}");
    }

    #[test]
    fn two_branches_can_each_add_to_a_page_that_must_be_kept() {
        let sizes = [(30, 30), (29, 30), (28, 30), (27, 30), (26, 30)];
        for known in 1..=3 {
            let mut all = sprites(&sizes[..known + 2]);
            let base = arranged(&all[..known], true);
            remember(&mut all, &base);
            let ours = arranged(&all[..=known], true);
            all.swap(known, known + 1);
            let theirs = arranged(&all[..=known], true);
            remember(&mut all, &[&theirs[..], &ours[known..]].concat());
            let merged = arranged(&all, true);
            assert_eq!([merged[known].page, merged[known + 1].page], [theirs[known].page, ours[known].page]);
            assert_eq!(ours[known].page == 0, known < 3);
        }
    }

    #[test]
    fn a_sprite_leaves_its_page_with_its_group_unless_pages_are_ids() {
        for (pages_are_ids, expected) in [(false, [0, 0, 1, 1]), (true, [0, 0, 0, 1])] {
            let mut all = sprites(&[(5, 5), (6, 5), (7, 5), (8, 5)]);
            all[3].group = 1;
            let before = arranged(&all, pages_are_ids);
            remember(&mut all, &before);
            all[2].group = 1;
            let after = arranged(&all, pages_are_ids);
            assert_eq!(after.iter().map(|spot| spot.page).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn edges_are_repeated_outward() {
        let (a, b, o) = (Color::BLACK, Color::WHITE, Color::TRANSPARENT);
        let mut page = Grid::filled(5, 3, o);
        paste(&mut page, PagePosition { page: 0, x: 1, y: 1 }, &Grid::new(2, vec![a, b]));
        assert_eq!(page.values(), [[a, a, b, b, o]; 3].concat());
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn adding_and_removing_sprites_moves_no_other(
            sizes in prop::collection::vec((1..40u32, 1..40u32), 2..60),
            known in 1..60usize,
        ) {
            let known = known.min(sizes.len());
            let mut all = sprites(&sizes);
            let before = arranged(&all[..known], false);
            remember(&mut all, &before);
            let after = arranged(&all[1..], false);
            prop_assert_eq!(&after[..known - 1], &before[1..]);
        }

        #[test]
        fn any_history_gives_a_sound_and_settled_atlas(
            history in prop::collection::vec(((1..30u32, 1..30u32), 0..2u32, 0..70u32, prop_oneof![0..70u32, Just(u32::MAX)]), 1..30),
        ) {
            let sizes: Vec<_> = history.iter().map(|entry| entry.0).collect();
            let mut all = sprites(&sizes);
            remember(&mut all, &history.iter().map(|&(_, page, x, y)| PagePosition { page, x, y }).collect::<Vec<_>>());
            let spots = arranged(&all, false);
            remember(&mut all, &spots);
            prop_assert_eq!(arranged(&all, false), spots);
        }
    }
}
