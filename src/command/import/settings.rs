//! The settings of one picture, checked, and in the forms that tracing, the notes and messages need.

use serde_json::{Value, json};

use crate::base::limits::{MAX_CELLS, MAX_PIXELS};
use crate::base::{Diagnostic, Result};
use crate::format::art::artwork::SpriteOptions;
use crate::project::config::ImportSettings;
use crate::project::files::notes::SettingValues;
use crate::puzzle::Ink;
use crate::puzzle::import::{Lattice, Recipe};
use crate::puzzle::solve::DEFAULT_BUDGET;

pub struct Settings {
    pub recipe: Recipe,
    pub sprites: SpriteOptions,
    /// Those that are not the default, so that two ways to say the same are equal.
    pub values: SettingValues,
}

impl Settings {
    pub fn new(given: &ImportSettings) -> Result<Self> {
        let usual = SpriteOptions::default();
        let defaults = json!({
            "style": "auto", "budget": DEFAULT_BUDGET, "margin": 0, "spacing": 0, "split": usual.split, "layer": [],
        });
        let mut values = values_of(given);
        values.retain(|key, value| defaults[key] != *value);
        let sprites = SpriteOptions {
            split: given.split.as_ref().map_or(usual.split, |split| split.all().to_vec()),
            layers: given.layer.as_ref().map_or(usual.layers, |layers| layers.all().to_vec()),
            frame: given.frame,
        };
        Ok(Self { recipe: recipe(given)?, sprites, values })
    }
}

/// All that are given, as an `[[import]]` table spells them.
pub fn values_of(given: &ImportSettings) -> SettingValues {
    let mut values: SettingValues = serde_json::from_value(json!(given)).expect("a struct is a map");
    values.retain(|_, value| !value.is_null());
    values.extend(given.max_difficulty.map(|grade| ("max-difficulty".into(), grade.name().to_lowercase().into())));
    values
}

/// As in `--inks 4 --size 15x15`.
pub fn as_flags(values: &SettingValues) -> String {
    let flags = |(key, value): (&String, &Value)| {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        Vec::from_iter(items.iter().map(|it| format!("--{key} {}", it.as_str().map_or(it.to_string(), str::to_owned))))
    };
    if values.is_empty() {
        "the default settings".into()
    } else {
        Vec::from_iter(values.iter().flat_map(flags)).join(" ")
    }
}

fn recipe(given: &ImportSettings) -> Result<Recipe> {
    let sizes = [
        ("size", given.size, MAX_CELLS as u32),
        ("tiles", given.tiles, MAX_CELLS as u32),
        ("reveal-size", given.reveal_size, MAX_CELLS as u32),
        ("sheet", given.sheet, MAX_PIXELS),
    ];
    for (flag, size, most) in sizes {
        if let Some(size) = size.filter(|size| size.width.min(size.height) == 0 || size.width.max(size.height) > most) {
            return Err(Diagnostic::usage(format!("--{flag} is {size}, but a side must be from 1 to {most}")));
        }
    }
    let (margin, spacing) = (given.margin.unwrap_or(0), given.spacing.unwrap_or(0));
    let fault = if given.inks.is_some_and(|inks| !(1..=Ink::COUNT).contains(&inks)) {
        format!("--inks must be from 1 to {}", Ink::COUNT)
    } else if given.max_clues == Some(0) {
        "--max-clues must be 1 or more".to_owned()
    } else if given.art_scale == Some(0) {
        "--art-scale must be 1 or more".to_owned()
    } else if margin.max(spacing) > MAX_PIXELS {
        format!("--margin and --spacing must be at most {MAX_PIXELS}")
    } else if given.sheet.is_none() && margin.max(spacing) > 0 {
        "--margin and --spacing need --sheet".to_owned()
    } else {
        return Ok(Recipe {
            size: given.size,
            inks: given.inks,
            style: given.style.unwrap_or_default(),
            max_clues: given.max_clues,
            max_difficulty: given.max_difficulty,
            reveal_size: given.reveal_size,
            sheet: given.sheet.map(|cell| Lattice { cell, margin, spacing }),
            tiles: given.tiles,
            art_scale: given.art_scale,
            empty_color: given.empty_color,
            max_changes: given.max_changes,
            budget: given.budget.unwrap_or(DEFAULT_BUDGET),
        });
    };
    Err(Diagnostic::usage(fault))
}
