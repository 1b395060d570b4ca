//! An atlas page as a Paper2D sprite sheet, for projects that import by hand.

use serde_json::{Map, json};

use super::{TEXTURE_PREFIX, pretty_json};
use crate::engine::file_name;
use crate::engine::manifest::{ImageRecord, TextureRecord};

/// Beside the page and without its prefix, since the sheet becomes an asset too.
pub fn path(page: &TextureRecord) -> String {
    let name = file_name(&page.file);
    let folder = &page.file[..page.file.len() - name.len()];
    format!("{folder}{}.paper2dsprites", name.trim_start_matches(TEXTURE_PREFIX).trim_end_matches(".png"))
}

pub fn json(page: &TextureRecord, images: &[&ImageRecord]) -> String {
    let frame = |&&ImageRecord { ref name, x, y, width: w, height: h, .. }| {
        let frame = json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
            "sourceSize": { "w": w, "h": h },
        });
        (format!("S_{name}"), frame)
    };
    pretty_json(&json!({
        "frames": images.iter().map(frame).collect::<Map<_, _>>(),
        "meta": {
            "app": "thumbgen",
            "target": "paper2d",
            "image": file_name(&page.file),
            "size": { "w": page.width, "h": page.height },
            "scale": "1",
        },
    }))
}

pub fn is_own(path: &str, text: &str) -> bool {
    path.ends_with(".paper2dsprites") && text.contains(r#""app": "thumbgen""#)
}
