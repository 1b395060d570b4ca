//! What a new atlas keeps of the earlier one, so that references to its sprites hold.

use std::collections::HashMap;

use super::earlier::EarlierPack;
use super::names::page_number;
use crate::base::id;
use crate::engine::atlas::PagePosition;
use crate::engine::manifest::PuzzleRecord;

/// Where sprites were.
#[derive(Default)]
pub struct AtlasHistory<'a> {
    /// By a sprite's folded name, its position and its size.
    places: HashMap<String, (PagePosition, (u32, u32))>,
    puzzles: HashMap<&'a str, &'a PuzzleRecord>,
}

impl<'a> AtlasHistory<'a> {
    pub fn of(earlier: &'a EarlierPack) -> Self {
        let mut history = Self::default();
        if let Some(manifest) = &earlier.manifest {
            history.puzzles.extend(manifest.puzzles.iter().map(|puzzle| (&*puzzle.id, puzzle)));
            for image in &manifest.images {
                if let Some(page) = page_number(&image.file) {
                    let position = PagePosition { page, x: image.x, y: image.y };
                    history.places.insert(id::folded(&image.name), (position, (image.width, image.height)));
                }
            }
        }
        // Scenes go by the sidecars, which after a merge may not agree with the manifest.
        for (name, pages) in &earlier.sprite_pages {
            if history.place_of(name).is_none_or(|(position, _)| !pages.contains(&position.page)) {
                history.places.insert(name.clone(), (PagePosition { page: pages[0], x: 0, y: 0 }, (0, 0)));
            }
        }
        history
    }

    /// The size is 0x0 if only the page is known.
    pub fn place_of(&self, name: &str) -> Option<(PagePosition, (u32, u32))> {
        self.places.get(&id::folded(name)).copied()
    }

    pub fn is_edited(&self, puzzle: &PuzzleRecord) -> bool {
        self.puzzles.get(&*puzzle.id) != Some(&puzzle)
    }
}
