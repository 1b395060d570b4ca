//! Lays a theme's keys over a theme: checks their numbers, and loads the fonts and tiles that they name.

use std::path::{Path, PathBuf};

use super::ThemeOverrides;
use super::theme::Base;
use crate::base::{Color, Diagnostic, Result};
use crate::format::art;
use crate::render::draw::{Font, FontFile, Fraction, Look, Theme, Tile};

/// What is wrong with one key's value. Only the caller knows where the key stands.
pub struct KeyFault {
    pub key: &'static str,
    pub value: String,
    pub error: Diagnostic,
    /// Whether it is the file that the key names, as opposed to the value itself.
    pub is_in_file: bool,
}

/// Reads a file that a key names, and tells where it is.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<(PathBuf, Vec<u8>)>;

pub fn restyle(theme: Theme, keys: &ThemeOverrides, read: ReadFile) -> Result<Theme, KeyFault> {
    let files = theme.files.clone();
    let theme = keys.base.clone().map_or(theme, |Base(base)| base);
    let mut theme = Theme {
        empty: keys.empty.unwrap_or(theme.empty),
        filled: keys.filled.unwrap_or(theme.filled),
        crossed: keys.crossed.unwrap_or(theme.crossed),
        inks: keys.inks.clone().unwrap_or(theme.inks),
        given: keys.given.unwrap_or(theme.given),
        entered: keys.entered.unwrap_or(theme.entered),
        line: keys.line.unwrap_or(theme.line),
        clue: keys.clue.unwrap_or(theme.clue),
        conflict: keys.conflict.unwrap_or(theme.conflict),
        highlight: keys.highlight.unwrap_or(theme.highlight),
        puzzle_inks: keys.puzzle_inks.unwrap_or(theme.puzzle_inks),
        puzzle_background: keys.puzzle_background.unwrap_or(theme.puzzle_background && keys.empty.is_none()),
        look: theme.look,
        files,
    };
    set_lengths(&mut theme.look, keys)?;
    set_colors(&mut theme.look, keys, theme.empty);
    theme.look.pixel_art = keys.pixel_art.unwrap_or(theme.look.pixel_art);
    theme.look.symbols = keys.symbols.unwrap_or(theme.look.symbols);
    set_font(&mut theme, keys, read)?;
    set_tiles(&mut theme, keys, read)?;
    Ok(theme)
}

fn set_lengths(look: &mut Look, keys: &ThemeOverrides) -> Result<(), KeyFault> {
    look.radius = fraction("radius", keys.radius, 0.5)?.unwrap_or(look.radius);
    look.gap = fraction("gap", keys.gap, 0.5)?.unwrap_or(look.gap);
    look.bevel = fraction("bevel", keys.bevel, 0.3)?.unwrap_or(look.bevel);
    look.thin_width = fraction("thin-width", keys.thin_width, 0.3)?.or(look.thin_width);
    look.thick_width = fraction("thick-width", keys.thick_width, 0.3)?.or(look.thick_width);
    look.cross_weight = fraction("cross-weight", keys.cross_weight, 0.3)?.or(look.cross_weight);
    look.card_radius = fraction("card-radius", keys.card_radius, 2.0)?.or(look.card_radius);
    look.shadow_size = fraction("shadow-size", keys.shadow_size, 1.0)?.or(look.shadow_size);
    Ok(())
}

fn fraction(key: &'static str, value: Option<f64>, most: f64) -> Result<Option<Fraction>, KeyFault> {
    let Some(value) = value else { return Ok(None) };
    if (0.0..=most).contains(&value) {
        return Ok(Some(Fraction((value * 1000.0).round() as u16)));
    }
    let fault = match key {
        "gap" if value >= 1.0 => "leaves no cell",
        "gap" if value > most => "leaves too little of a cell",
        _ => "is out of range",
    };
    let error = Diagnostic::error(format!("{value} {fault}: it is a fraction of a cell, from 0 to {most}"));
    let error = error.with_hint("2 pixels in a cell of 40 are 0.05");
    Err(KeyFault { key, value: value.to_string(), error, is_in_file: false })
}

fn set_colors(look: &mut Look, keys: &ThemeOverrides, empty: Color) {
    // `none` takes away what the theme has.
    let optional = |key: Option<Color>, own: Option<Color>| key.or(own).filter(|color| color.alpha() > 0);
    if keys.line.is_some() {
        (look.thin_color, look.thick_color) = (None, None);
    }
    look.thin_color = keys.thin_color.or(look.thin_color);
    look.thick_color = keys.thick_color.or(look.thick_color);
    look.done = keys.done.or(look.done);
    look.shade = optional(keys.shade, look.shade);
    look.card_border = optional(keys.card_border, look.card_border);

    // A key that shapes a card or a shadow asks for one.
    let usual_shadow = keys.shadow_size.map(|_| Color::BLACK.with_alpha(0x38));
    look.shadow = optional(keys.shadow, look.shadow.or(usual_shadow));
    let shapes_card = keys.card_radius.is_some()
        || optional(keys.card_border, None).is_some()
        || optional(keys.shadow, usual_shadow).is_some();
    look.card = optional(keys.card, look.card.or(shapes_card.then_some(empty)));
}

fn set_font(theme: &mut Theme, keys: &ThemeOverrides, read: ReadFile) -> Result<(), KeyFault> {
    let mut load_all = |key, names: &[PathBuf]| -> Result<Vec<_>, KeyFault> {
        let file = |name: &PathBuf| match FontFile::named(&name.to_string_lossy()) {
            Some(file) => Ok(file),
            None => load(key, name, &mut theme.files, read, FontFile::parse).map_err(|mut fault| {
                if name.extension().is_none() {
                    let built_in = Font::NAMES.join(", ");
                    fault.error = fault.error.with_hint(format!("name a font's file, or one of {built_in}"));
                }
                fault
            }),
        };
        names.iter().map(file).collect()
    };
    if !keys.font.is_empty() {
        theme.look.font = theme.look.font.with_files(load_all("font", &keys.font)?);
    }
    if !keys.title_font.is_empty() {
        theme.look.font = theme.look.font.with_title_files(load_all("title-font", &keys.title_font)?);
    }
    theme.look.font_weight = keys.font_weight.or(theme.look.font_weight.filter(|_| keys.font.is_empty()));
    if let Some(weight) = keys.font_weight {
        let fault = |error| KeyFault { key: "font-weight", value: weight.to_string(), error, is_in_file: false };
        theme.look.font = theme.look.font.at_weight(weight).map_err(fault)?;
    }
    Ok(())
}

fn set_tiles(theme: &mut Theme, keys: &ThemeOverrides, read: ReadFile) -> Result<(), KeyFault> {
    let (tiles, named) = (&mut theme.look.tiles, keys.tiles.clone().unwrap_or_default());
    tiles.tint = keys.tint || named.tint.unwrap_or(tiles.tint);
    let decode = |bytes: Vec<u8>| art::read_pixels(&bytes, None).map(Tile::new);
    for (key, path, tile) in [
        ("empty", named.empty, &mut tiles.empty),
        ("filled", named.filled, &mut tiles.filled),
        ("crossed", named.crossed, &mut tiles.crossed),
        ("given", named.given, &mut tiles.given),
        ("entered", named.entered, &mut tiles.entered),
    ] {
        if let Some(path) = path {
            *tile = Some(load(key, &path, &mut theme.files, read, decode)?);
        }
    }
    Ok(())
}

/// Adds the file to `files`.
fn load<T>(
    key: &'static str,
    name: &Path,
    files: &mut Vec<PathBuf>,
    read: ReadFile,
    parse: impl FnOnce(Vec<u8>) -> Result<T>,
) -> Result<T, KeyFault> {
    let value = name.display().to_string();
    let fault = |error: Diagnostic| {
        // The key's place is to be named, and so the file becomes a part of the message.
        let mut about_file = Diagnostic::error(error.message()).about(&value);
        if let Some(hint) = error.hint() {
            about_file = about_file.with_hint(hint);
        }
        KeyFault { key, value: value.clone(), error: about_file, is_in_file: true }
    };
    let (path, bytes) = read(name).map_err(fault)?;
    files.push(path);
    parse(bytes).map_err(fault)
}

impl KeyFault {
    /// For keys that were read from this text.
    pub fn in_text(self, text: &str) -> Diagnostic {
        let error = self.error.about(self.key);
        match super::parse::find_value(text, self.key, &self.value) {
            Some(span) => error.in_text(text, span),
            None => error,
        }
    }

    /// For keys that were given as flags.
    pub fn in_flags(self) -> Diagnostic {
        let flag = if self.is_in_file && !self.key.ends_with("font") { "tiles" } else { self.key };
        let error = self.error.about(format!("--{flag}"));
        if self.is_in_file { error } else { error.usage_unless_in_a_file() }
    }
}
