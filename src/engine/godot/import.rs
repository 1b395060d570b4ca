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

    #[test]
    fn only_our_keys_are_added_or_put_right() {
        let (windows, marked) = (&*EXPANDED.replace('\n', "\r\n"), &*format!("\u{feff}{EXPANDED}"));
        let compressed = |text: &str| text.replace("compress/mode=0", "compress/mode=2");
        let without_uid = EXPANDED.replace("uid=\"uid://old\"\n", "");
        let with_new_uid = without_uid.replace("}\n", "}\nuid=\"uid://new\"\n") + "\n";
        for (case, old, expected) in [
            ("missing", None, SHORT),
            ("empty", Some(""), SHORT),
            ("short", Some(SHORT), SHORT),
            ("expanded", Some(EXPANDED), EXPANDED),
            ("from Windows", Some(windows), windows),
            ("with a byte order mark", Some(marked), marked),
            ("compressed", Some(&compressed(EXPANDED)), EXPANDED),
            ("compressed on Windows", Some(&compressed(windows)), windows),
            ("short of two keys", Some(&without_uid.replace("\ndetect_3d/compress_to=0", "")), &with_new_uid),
        ] {
            assert_eq!(merge(old, "uid://new", Filter::Nearest), expected, "{case}");
        }
    }
}
