//! The levels as a DataTable. Its columns are the members of the row struct in `plugin/ThumbgenPackTypes.h`.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::pretty_json;
use crate::engine::code_name;
use crate::engine::manifest::{ImageRecord, Manifest};

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct DataTableRow<'a> {
    name: String,
    id: &'a str,
    kind: &'a str,
    title: &'a str,
    author: &'a str,
    copyright: &'a str,
    license: &'a str,
    difficulty: &'a str,
    rating: f64,
    width: u32,
    height: u32,
    solution: &'a str,
    givens: &'a str,
    row_clues: &'a str,
    column_clues: &'a str,
    palette: &'a str,
    start: &'a str,
    mural: &'a str,
    mural_x: u32,
    mural_y: u32,
    mural_width: u32,
    mural_height: u32,
    #[serde(rename = "Box")]
    box_size: &'a str,
    variant: &'a str,
    regions: &'a str,
    chapter: &'a str,
    effort: u32,
    fingerprint: &'a str,
    cells: String,
    preview: String,
    reveal: String,
    progress: String,
    board: String,
    unsolved: String,
    overlay: String,
    card: String,
    locked: String,
}

pub fn json(manifest: &Manifest) -> String {
    let root = format!("/Game/{}", code_name(manifest));
    let pages: HashSet<_> = manifest.textures.iter().filter(|page| page.atlas).map(|page| &page.file).collect();
    let images: HashMap<_, _> = manifest.images.iter().map(|image| ((&*image.kind, &*image.id), image)).collect();
    let asset = |kind: &str, id: &str| match images.get(&(kind, id)) {
        Some(image) => object_path(&root, image, pages.contains(&image.file)),
        None => "None".into(),
    };
    let rows = manifest.puzzles.iter().map(|puzzle| DataTableRow {
        name: row_name(&puzzle.id),
        id: &puzzle.id,
        kind: &puzzle.kind,
        title: &puzzle.title,
        author: &puzzle.author,
        copyright: &puzzle.copyright,
        license: &puzzle.license,
        difficulty: &puzzle.difficulty,
        rating: puzzle.rating,
        width: puzzle.width,
        height: puzzle.height,
        solution: &puzzle.solution,
        givens: &puzzle.givens,
        row_clues: &puzzle.row_clues,
        column_clues: &puzzle.column_clues,
        palette: &puzzle.palette,
        start: &puzzle.start,
        mural: &puzzle.mural,
        mural_x: puzzle.mural_x.unwrap_or(0),
        mural_y: puzzle.mural_y.unwrap_or(0),
        mural_width: puzzle.mural_width.unwrap_or(0),
        mural_height: puzzle.mural_height.unwrap_or(0),
        box_size: &puzzle.box_size,
        variant: &puzzle.variant,
        regions: &puzzle.regions,
        chapter: &puzzle.chapter,
        effort: puzzle.effort,
        fingerprint: &puzzle.fingerprint,
        cells: asset("cells", &puzzle.id),
        preview: asset("preview", &puzzle.id),
        reveal: asset("reveal", &puzzle.id),
        progress: asset("progress", &puzzle.id),
        board: asset("board", &puzzle.id),
        unsolved: asset("unsolved", &puzzle.shape),
        overlay: asset("overlay", &puzzle.shape),
        card: asset("card", &puzzle.shape),
        locked: asset("locked", &puzzle.shape),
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
