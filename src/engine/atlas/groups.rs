//! Sorts sprites into the groups that have pages of their own.

use std::collections::BTreeMap;

use super::Sprite;

/// For each group its sprites, each with its index among all.
///
/// An earlier page goes to the group that has most of its sprites. The others leave it, unless `pages_are_ids`.
pub fn sort<'a>(sprites: &[Sprite<'a>], pages_are_ids: bool) -> Vec<Vec<(usize, Sprite<'a>)>> {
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
