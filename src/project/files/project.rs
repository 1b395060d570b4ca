//! What `thumbgen.toml` says about where the puzzles are and how they are read.

use std::path::{Path, PathBuf};

use super::declarations::{Declarations, FilePattern};
use super::discover::Input;
use super::disk;
use super::glob::Glob;
use super::source::{DiscoverOptions, Suffixes};
use crate::base::Result;
use crate::format::ReadOptions;
use crate::project::config::{Config, portable};

pub fn load(path: &Path) -> Result<Config> {
    Config::parse(&disk::read_text(path)?).map_err(|error| error.in_file(path))
}

/// `base` is the folder of the config file.
pub fn inputs(patterns: &Option<Vec<PathBuf>>, base: &Path) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for pattern in patterns.iter().flatten() {
        let path = portable(pattern);
        inputs.push(match Glob::new(base, &path)? {
            Some(glob) => Input::Glob(glob),
            None => Input::Path(base.join(path)),
        });
    }
    Ok(inputs)
}

pub fn discover_options(config: &Config, base: &Path, flags: &ReadOptions) -> Result<DiscoverOptions> {
    let Suffixes { mask, reveal } = Suffixes::default();
    let mask = config.mask_suffix.clone().unwrap_or(mask);
    let reveal = config.reveal_suffix.clone().unwrap_or(reveal);
    Ok(DiscoverOptions {
        pairs: Some(Suffixes { mask, reveal }),
        pinned: config.ids.iter().flatten().map(|(path, id)| (base.join(portable(path)), id.clone())).collect(),
        exclude: config.exclude.iter().flatten().map(|path| FilePattern::new(base, path)).collect::<Result<_>>()?,
        declarations: Declarations::new(flags, config, base)?,
        ..DiscoverOptions::default()
    })
}
