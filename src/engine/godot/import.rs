//! A file's `.import` sidecar. Godot expands it, and imports again whenever it changes, so it is edited in place.

use super::config_file::ConfigFile;
use crate::engine::manifest::Filter;

/// Sets the keys that keep pixels exact, and `uid` if there is none. Every other byte of `old` stays.
pub fn merge(old: Option<&str>, uid: &str, filter: Filter) -> String {
    let mut file = with_importer(old, "texture", "CompressedTexture2D", uid);
    file.set("[params]", "compress/mode", "0");
    file.set("[params]", "mipmaps/generate", "false");
    // A linear filter mixes in the colour of transparent pixels, which would give light lines a dark fringe.
    file.set("[params]", "process/fix_alpha_border", &(filter == Filter::Linear).to_string());
    file.set("[params]", "detect_3d/compress_to", "0");
    file.text()
}

/// The same for a bitmap font, which needs only its `uid`.
pub fn merge_font(old: Option<&str>, uid: &str) -> String {
    with_importer(old, "font_data_bmfont", "FontFile", uid).text()
}

/// A font holds a copy of its page, so Godot turns off the page's own import.
pub fn merge_font_page(old: Option<&str>) -> String {
    let mut file = ConfigFile::new(old.unwrap_or_default());
    file.set("[remap]", "importer", "\"skip\"");
    file.text()
}

fn with_importer(old: Option<&str>, importer: &str, class: &str, uid: &str) -> ConfigFile {
    let mut file = ConfigFile::new(old.unwrap_or_default());
    file.set("[remap]", "importer", &format!("\"{importer}\""));
    file.set("[remap]", "type", &format!("\"{class}\""));
    if file.get("[remap]", "uid").is_none() {
        file.set("[remap]", "uid", &format!("\"{uid}\""));
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: &str = r#"[remap]

importer="texture"
type="CompressedTexture2D"
uid="uid://new"

[params]

compress/mode=0
mipmaps/generate=false
process/fix_alpha_border=false
detect_3d/compress_to=0
"#;

    const EXPANDED: &str = r#"[remap]

importer="texture"
type="CompressedTexture2D"
uid="uid://old"
metadata={
"vram_texture": false
}

[deps]

dest_files=["res://.godot/imported/cat.png-1.ctex"]

[params]

compress/mode=0
compress/lossy_quality=0.7
mipmaps/generate = false
process/fix_alpha_border=false
detect_3d/compress_to=0"#;

    fn merged(old: &str) -> String {
        merge(Some(old), "uid://new", Filter::Nearest)
    }

    #[test]
    fn a_missing_or_empty_sidecar_gets_the_short_form() {
        assert_eq!(merge(None, "uid://new", Filter::Nearest), SHORT);
        assert_eq!(merged(""), SHORT);
    }

    #[test]
    fn a_correct_sidecar_is_unchanged_in_any_spelling() {
        for text in [SHORT, EXPANDED, &EXPANDED.replace('\n', "\r\n"), &format!("\u{feff}{EXPANDED}")] {
            assert_eq!(merged(text), text);
        }
    }

    #[test]
    fn only_our_keys_are_put_right() {
        for right in [EXPANDED, &EXPANDED.replace('\n', "\r\n")] {
            assert_eq!(merged(&right.replace("compress/mode=0", "compress/mode=2")), right);
        }
    }

    #[test]
    fn a_missing_key_joins_its_section() {
        let text = EXPANDED.replace("uid=\"uid://old\"\n", "").replace("\ndetect_3d/compress_to=0", "");
        let expected = EXPANDED.replace("uid=\"uid://old\"\n", "").replace("}\n", "}\nuid=\"uid://new\"\n") + "\n";
        assert_eq!(merged(&text), expected);
    }
}
