//! The kit's digits as AngelCode bitmap fonts, each beside its picture.

use super::manifest::{ImageRecord, KitRecord, Manifest};
use super::{File, file_name};

/// The two spellings of the format.
#[derive(Clone, Copy)]
pub enum Syntax {
    Text,
    /// The only one that Phaser reads.
    Xml,
}

/// A file for each font in the manifest.
pub fn files(manifest: &Manifest, syntax: Syntax) -> Vec<File<'_>> {
    let mut files = Vec::new();
    for image in &manifest.images {
        let Some(font) = image.font() else { continue };
        let extension = match syntax {
            Syntax::Text => "fnt",
            Syntax::Xml => "xml",
        };
        let path = format!("{}/{}.{extension}", image.kind, image.name);
        let page = manifest.textures.iter().find(|texture| texture.file == image.file);
        let hash = page.map_or("", |page| &page.hash);
        files.push(File::generated(path, move || describe(image, font, hash, syntax)));
    }
    files
}

/// Whether a text is a bitmap font that [`files`] generates.
pub fn is_own(path: &str, text: &str) -> bool {
    (path.ends_with(".fnt") || path.ends_with(".xml")) && text.contains("info face=\"") && text.contains("_font_kit")
}

fn describe(image: &ImageRecord, font: &KitRecord, page_hash: &str, syntax: Syntax) -> String {
    let ImageRecord { name, width, height, .. } = image;
    let page = file_name(&image.file);
    // An asset's name has only letters, digits and `_`, so nothing here needs escaping.
    let info =
        format!(r#"info face="{name}" size={height} bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=1 aa=1"#);
    let info = info + " padding=0,0,0,0 spacing=0,0";
    let common =
        format!("common lineHeight={height} base={} scaleW={width} scaleH={height} pages=1 packed=0", font.baseline);
    // Godot copies the page into the font, and does so again only when this text changes.
    let page = format!(r#"page id=0 file="{page}" hash="{page_hash}""#);
    let (mut glyphs, mut x) = (Vec::new(), 0u64);
    for (symbol, width) in font.glyphs.chars().zip(font.glyph_widths.split(',')) {
        let (id, width) = (u32::from(symbol), width.parse::<u32>().unwrap_or(0));
        let place = format!("x={x} y=0 width={width} height={height}");
        glyphs.push(format!("char id={id} {place} xoffset=0 yoffset=0 xadvance={width} page=0 chnl=15"));
        x += u64::from(width);
    }
    let count = format!("chars count={}", glyphs.len());
    match syntax {
        Syntax::Text => format!("{info}\n{common}\n{page}\n{count}\n{}\n", glyphs.join("\n")),
        Syntax::Xml => {
            let [info, common, page, count] = [info, common, page, count].map(|line| with_quotes(&line));
            let glyphs: String = glyphs.iter().map(|line| format!("<{}/>\n", with_quotes(line))).collect();
            format!("<font>\n<{info}/>\n<{common}/>\n<pages><{page}/></pages>\n<{count}>\n{glyphs}</chars>\n</font>\n")
        }
    }
}

/// A line of the text form with every value in quotes, as XML wants it.
fn with_quotes(line: &str) -> String {
    let quoted = |word: &str| match word.split_once('=') {
        Some((key, value)) => format!("{key}=\"{}\"", value.trim_matches('"')),
        None => word.to_owned(),
    };
    line.split(' ').map(quoted).collect::<Vec<_>>().join(" ")
}
