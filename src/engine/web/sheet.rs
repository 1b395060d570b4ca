//! An atlas page or a nine-slice in the JSON hash form, the only one that both Phaser and PixiJS read.

use serde_json::{Map, Value, json};

use crate::engine::file_name;
use crate::engine::manifest::{ImageRecord, Manifest, TextureRecord};

pub fn path(page: &TextureRecord) -> String {
    format!("{}.json", page.file.trim_end_matches(".png"))
}

pub fn json(manifest: &Manifest, page: &TextureRecord, images: &[&ImageRecord]) -> String {
    let frames = images.iter().map(|image| (image.name.clone(), frame(image)));
    // PixiJS loads these with the first page. Sheets that named each other would wait for each other.
    let mut pages = manifest.textures.iter().filter(|texture| texture.atlas);
    let is_first = pages.next().is_some_and(|first| first.file == page.file);
    // In a split pack, a chapter's pages wait until the game asks for that chapter.
    let other_sheets = if is_first && !manifest.is_split() { pages.map(path).collect() } else { Vec::new() };
    let sheet = json!({
        "frames": frames.collect::<Map<_, _>>(),
        "meta": {
            "app": "thumbgen",
            "image": file_name(&page.file),
            "related_multi_packs": other_sheets.iter().map(|sheet| file_name(sheet)).collect::<Vec<_>>(),
            "scale": "1",
            "size": { "w": page.width, "h": page.height },
        },
    });
    format!("{sheet}\n")
}

fn frame(image @ ImageRecord { x, y, width, height, .. }: &ImageRecord) -> Value {
    let mut frame = json!({ "frame": { "x": x, "y": y, "w": width, "h": height } });
    if let Some(border) = image.slice_border() {
        let middle = |length: &u32| length.saturating_sub(border).saturating_sub(border);
        // PixiJS reads the first, and Phaser the second.
        frame["borders"] = json!({ "left": border, "top": border, "right": border, "bottom": border });
        frame["scale9Borders"] = json!({ "x": border, "y": border, "w": middle(width), "h": middle(height) });
    }
    frame
}

pub fn is_own(path: &str, text: &str) -> bool {
    path.ends_with(".json") && text.contains(r#""app":"thumbgen""#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_names_its_frames_and_the_first_names_the_other_pages() {
        let texture = |file: &str, atlas| TextureRecord { file: file.into(), atlas, width: 8, ..Default::default() };
        let textures =
            vec![texture("atlas/page_0.png", true), texture("atlas/page_2.png", true), texture("board/a.png", false)];
        let manifest = Manifest { textures, ..Default::default() };
        let image = ImageRecord { name: "토끼_cells".into(), x: 1, y: 2, width: 3, height: 4, ..Default::default() };

        let sheet: serde_json::Value =
            serde_json::from_str(&json(&manifest, &manifest.textures[0], &[&image])).unwrap();
        assert_eq!(sheet["frames"], json!({ "토끼_cells": { "frame": { "x": 1, "y": 2, "w": 3, "h": 4 } } }));
        assert_eq!(sheet["meta"]["image"], "page_0.png");
        assert_eq!(sheet["meta"]["related_multi_packs"], json!(["page_2.json"]));
        assert!(json(&manifest, &manifest.textures[1], &[]).contains(r#""related_multi_packs":[]"#));
    }
}
