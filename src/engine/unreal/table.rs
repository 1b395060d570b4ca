//! The levels as a DataTable. Its columns are the members of the row struct in `plugin/ThumbgenPackTypes.h`.

use std::collections::{HashMap, HashSet};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::pretty_json;
use crate::engine::code_name;
use crate::engine::manifest::{ImageRecord, Manifest};

/// The columns in their order, which a `serde_json::Map` would not keep.
struct DataTableRow(Vec<(&'static str, Value)>);

impl Serialize for DataTableRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(column, value)| (column, value)))
    }
}

pub fn json(manifest: &Manifest) -> String {
    let root = format!("/Game/{}", code_name(manifest));
    let pages: HashSet<_> = manifest.textures.iter().filter(|page| page.atlas).map(|page| &page.file).collect();
    // A picture in several looks comes first in the first theme, at its lowest density. An exact id is at density 1.
    let by_subject = manifest.images.iter().rev().map(|image| ((&*image.kind, image.subject()), image));
    let images: HashMap<_, _> = by_subject.chain(manifest.images.iter().map(|it| ((&*it.kind, &*it.id), it))).collect();
    let asset = |kind: &str, id: &str| match images.get(&(kind, id)) {
        Some(image) => object_path(&root, image, pages.contains(&image.file)),
        None => "None".into(),
    };
    let rows = manifest.puzzles.iter().map(|puzzle| {
        DataTableRow(vec![
            ("Name", json!(row_name(&puzzle.id))),
            ("Id", json!(puzzle.id)),
            ("Kind", json!(puzzle.kind)),
            ("Title", json!(puzzle.title)),
            ("Author", json!(puzzle.author)),
            ("Copyright", json!(puzzle.copyright)),
            ("License", json!(puzzle.license)),
            ("Difficulty", json!(puzzle.difficulty)),
            ("Rating", json!(puzzle.rating)),
            ("Width", json!(puzzle.width)),
            ("Height", json!(puzzle.height)),
            ("Solution", json!(puzzle.solution)),
            ("Givens", json!(puzzle.givens)),
            ("RowClues", json!(puzzle.row_clues)),
            ("ColumnClues", json!(puzzle.column_clues)),
            ("Palette", json!(puzzle.palette)),
            ("Start", json!(puzzle.start)),
            ("Mural", json!(puzzle.mural)),
            ("MuralX", json!(puzzle.mural_x.unwrap_or(0))),
            ("MuralY", json!(puzzle.mural_y.unwrap_or(0))),
            ("MuralWidth", json!(puzzle.mural_width.unwrap_or(0))),
            ("MuralHeight", json!(puzzle.mural_height.unwrap_or(0))),
            ("Box", json!(puzzle.box_size)),
            ("Variant", json!(puzzle.variant)),
            ("Regions", json!(puzzle.regions)),
            ("Chapter", json!(puzzle.chapter)),
            ("Effort", json!(puzzle.effort)),
            ("Fingerprint", json!(puzzle.fingerprint)),
            ("Cells", json!(asset("cells", &puzzle.id))),
            ("Preview", json!(asset("preview", &puzzle.id))),
            ("Reveal", json!(asset("reveal", &puzzle.id))),
            ("Progress", json!(asset("progress", &puzzle.id))),
            ("Board", json!(asset("board", &puzzle.id))),
            ("Unsolved", json!(asset("unsolved", &puzzle.shape))),
            ("Overlay", json!(asset("overlay", &puzzle.shape))),
            ("Card", json!(asset("card", &puzzle.shape))),
            ("Locked", json!(asset("locked", &puzzle.shape))),
        ])
    });
    pretty_json(&rows.collect::<Vec<_>>())
}

/// Where the import script puts an image: a sprite if it is on an atlas page, and otherwise a texture.
fn object_path(root: &str, image: &ImageRecord, is_sprite: bool) -> String {
    let (kind, name) = (&image.kind, &image.name);
    let prefix = if is_sprite { "S_" } else { super::TEXTURE_PREFIX };
    format!("{root}/{kind}/{prefix}{name}.{prefix}{name}")
}

/// Unreal drops these characters from a row's name, which could make two alike, and takes `None` for no name.
fn row_name(id: &str) -> String {
    let name = id.replace(['"', '\'', ' ', ',', '\n', '\r', '\t'], "_");
    if name.eq_ignore_ascii_case("none") { format!("({name})") } else { name }
}
