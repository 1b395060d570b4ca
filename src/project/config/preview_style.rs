//! All that decides how a preview looks, as a text that a manifest can hold.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{ThemeOverrides, restyle};
use crate::base::{Color, Diagnostic, Result};
use crate::render::draw::{Crosses, Fraction, Look, Style, Theme};
use crate::render::picture::preview::PreviewOptions;

/// The text has the keys of `thumbgen.toml`. A studio's font and tiles are not in it, since a pack is public: each
/// stands there by its role, such as `font` or `filled`.
#[derive(Clone, Debug)]
pub struct PreviewStyle {
    pub style: Style,
    pub options: PreviewOptions,
}

impl PreviewStyle {
    pub fn to_json(&self) -> String {
        let PreviewOptions { scale, size, padding, background, grid, .. } = self.options;
        let (size, background) = (size.map(|it| it.to_string()), background.map(|it| it.to_string()));
        let preview =
            json!({ "scale": scale, "size": size, "padding": padding, "background": background, "grid": grid });
        let crosses = if self.style.crosses == Crosses::Hide { "hide" } else { "show" };
        without_nulls(json!({ "style": keys_of(&self.style.theme), "crosses": crosses, "preview": preview }))
            .to_string()
    }

    /// `read` gives the file that has a role.
    pub fn from_json(text: &str, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Keys {
            style: ThemeOverrides,
            crosses: Crosses,
            preview: PreviewOptions,
        }
        let keys: Keys = serde_json::from_str(text).map_err(|error| Diagnostic::json(&error))?;
        let read = |role: &Path| Ok((role.to_owned(), read(&role.to_string_lossy())?));
        let theme = restyle(Theme::default(), &keys.style, &read).map_err(|fault| fault.error)?;
        Ok(Self { style: Style::new(Theme { files: Vec::new(), ..theme }, keys.crosses), options: keys.preview })
    }
}

/// The keys that turn the default theme into this one.
fn keys_of(theme: &Theme) -> Value {
    let look = &theme.look;
    let color = |color: Option<Color>| color.map(|color| color.to_string());
    let length = |length: Option<Fraction>| length.map(|length| f64::from(length.0) / 1000.0);
    let mut keys = json!({
        "inks": theme.inks.iter().map(Color::to_string).collect::<Vec<_>>(),
        "puzzle-inks": theme.puzzle_inks,
        "puzzle-background": theme.puzzle_background,
        "font": font_names(look),
        "font-weight": look.font_weight.filter(|_| look.font.digit_files().any(|(_, is_variable)| is_variable)),
        "symbols": look.symbols.then_some(true),
        "pixel-art": look.pixel_art,
        "tiles": { "tint": look.tiles.tint },
    });
    for (key, value) in [
        ("empty", Some(theme.empty)),
        ("filled", Some(theme.filled)),
        ("crossed", Some(theme.crossed)),
        ("given", Some(theme.given)),
        ("entered", Some(theme.entered)),
        ("line", Some(theme.line)),
        ("clue", Some(theme.clue)),
        ("conflict", Some(theme.conflict)),
        ("highlight", Some(theme.highlight)),
        ("thin-color", look.thin_color),
        ("thick-color", look.thick_color),
        ("done", look.done),
        ("shade", look.shade),
        ("card-border", look.card_border),
        // Unless these say `none`, other keys would ask for them.
        ("card", look.card.or(Some(Color::TRANSPARENT))),
        ("shadow", look.shadow.or(Some(Color::TRANSPARENT))),
    ] {
        keys[key] = color(value).into();
    }
    for (key, value) in [
        ("radius", Some(look.radius)),
        ("gap", Some(look.gap)),
        ("bevel", Some(look.bevel)),
        ("thin-width", look.thin_width),
        ("thick-width", look.thick_width),
        ("cross-weight", look.cross_weight),
        ("card-radius", look.card_radius),
        ("shadow-size", look.shadow_size),
    ] {
        keys[key] = length(value).into();
    }
    let tiles = [&look.tiles.empty, &look.tiles.filled, &look.tiles.crossed, &look.tiles.given, &look.tiles.entered];
    for (role, tile) in ["empty", "filled", "crossed", "given", "entered"].into_iter().zip(tiles) {
        keys["tiles"][role] = tile.as_ref().map(|_| role).into();
    }
    keys
}

/// Previews have digits and no titles. The studio's own files are `font`, `font-2` and so on.
fn font_names(look: &Look) -> Vec<String> {
    let mut roles = (1..).map(|number| if number == 1 { "font".to_owned() } else { format!("font-{number}") });
    look.font.digit_files().filter_map(|(name, _)| name.map(str::to_owned).or_else(|| roles.next())).collect()
}

fn without_nulls(value: Value) -> Value {
    let Value::Object(members) = value else { return value };
    members.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, without_nulls(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::files::theme;

    #[test]
    fn any_theme_comes_back_as_it_was() {
        let changed =
            "base = 'pixel'\ncard = 'none'\nshadow = 'none'\nthin-color = 'red'\ninks = ['#00ff0080']\nfont = 'inter'";
        let built_in = Theme::NAMES.iter().flat_map(|name| Theme::named(name));
        for theme in built_in.chain([theme::parse(changed, Path::new("")).unwrap()]) {
            let options = PreviewOptions { scale: Some(3), background: Some(Color::BLACK), ..Default::default() };
            let written = PreviewStyle { style: Style::new(theme, Crosses::Hide), options };
            let read = PreviewStyle::from_json(&written.to_json(), |role| panic!("{role}")).unwrap();
            assert_eq!(format!("{read:?}"), format!("{written:?}"));
        }
    }
}
