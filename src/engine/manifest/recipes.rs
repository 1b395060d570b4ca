//! What a helper needs to draw a preview by copying rectangles of pixels. `docs/manifest.md` has the rules.
//!
//! Pieces and state sets are named after their content. So levels share them, and a new level changes no other's lines.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Filter, PuzzleRecord};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipes {
    pub recipes: BTreeMap<RecipeKey, RecipeRecord>,
    pub state_sets: BTreeMap<String, StateSetRecord>,
    pub pieces: BTreeMap<String, PieceRecord>,
    /// The recipes for levels that a game adds as it runs, whichever chapters it has loaded.
    pub shared: BTreeSet<RecipeKey>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RecipeKey {
    pub kind: RecipeKind,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RecipeKind {
    /// A board in any state, for all levels of one shape and palette.
    Board,
    /// An untouched nonogram, for all levels of one shape.
    Card,
    /// One level's reveal.
    Reveal,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RecipeRecord {
    #[serde(flatten)]
    pub key: RecipeKey,
    pub filter: Filter,
    /// The piece that has all that lies around the cells.
    pub ground: String,
    /// The area of the cells, in pixels.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub columns: usize,
    pub rows: usize,
    /// Each different cell, split by spaces: its piece while it is blank, and on a board `:` and its state set.
    pub tiles: String,
    /// For each cell the index of its tile, split by spaces. It is empty if there is only one tile.
    pub cells: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateSetRecord {
    pub id: String,
    /// What each state changes in a blank cell, split by spaces.
    pub pieces: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PieceRecord {
    pub id: String,
    /// Its place within a cell.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// Runs of pixels, in base64.
    pub pixels: String,
}

impl RecipeKey {
    pub fn board(shape: &str, palette: &str) -> Self {
        Self { kind: RecipeKind::Board, id: format!("{shape} {palette}") }
    }

    /// Every recipe that a helper may ask for on behalf of a level.
    pub fn all_of(level: &PuzzleRecord) -> Vec<Self> {
        let mut keys = vec![Self::board(&level.shape, &level.palette)];
        if level.givens.is_empty() {
            keys.push(Self { kind: RecipeKind::Card, id: level.shape.clone() });
        }
        if !level.reveal_pixels.is_empty() {
            keys.push(Self { kind: RecipeKind::Reveal, id: level.id.clone() });
        }
        keys
    }
}

impl Recipes {
    pub fn joined(mut self, other: Self) -> Self {
        self.recipes.extend(other.recipes);
        self.state_sets.extend(other.state_sets);
        self.pieces.extend(other.pieces);
        self
    }

    /// These recipes, with all that they use.
    pub fn only(&self, keys: BTreeSet<RecipeKey>) -> Self {
        let (mut used, mut pieces) = (Self::default(), BTreeSet::new());
        for recipe in keys.iter().filter_map(|key| self.recipes.get(key)) {
            used.recipes.insert(recipe.key.clone(), recipe.clone());
            pieces.insert(&*recipe.ground);
            for tile in recipe.tiles.split(' ') {
                let (blank, set) = tile.split_once(':').unwrap_or((tile, ""));
                pieces.insert(blank);
                if let Some(set) = self.state_sets.get(set) {
                    used.state_sets.insert(set.id.clone(), set.clone());
                    pieces.extend(set.pieces.split(' '));
                }
            }
        }
        used.pieces = pieces.into_iter().map(|id| (id.to_owned(), self.pieces[id].clone())).collect();
        used
    }
}
