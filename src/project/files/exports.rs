//! An Aseprite file beside its export is the same picture twice. The export is the level.

use std::collections::HashSet;

use super::paths::extension;
use super::source::{Found, InputFile};
use crate::base::{PassReason, id};
use crate::format::art;

/// Takes out each Aseprite file that is among the inputs beside another file with its id.
pub fn drop_exported_sprites(found: &mut Found) {
    let is_sprite = |source: &InputFile| matches!(&*extension(&source.path), "aseprite" | "ase");
    if !found.sources.iter().any(is_sprite) {
        return;
    }
    let key = |source: &InputFile| (source.path.with_file_name(""), id::folded(&source.id));
    // A text of the same name may be only notes, or the data that Aseprite writes for a sprite sheet.
    let is_export = |source: &&InputFile| !is_sprite(source) && art::EXTENSIONS.contains(&&*extension(&source.path));
    let others: HashSet<_> = found.sources.iter().filter(is_export).map(key).collect();
    for source in std::mem::take(&mut found.sources) {
        if is_sprite(&source) && others.contains(&key(&source)) {
            found.pass_over(source.path, PassReason::Exported);
        } else {
            found.sources.push(source);
        }
    }
}
