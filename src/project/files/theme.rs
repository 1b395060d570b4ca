//! Themes by name or from a file, with the fonts and tiles that they name.

use std::path::Path;

use super::disk;
use crate::base::{Diagnostic, Result, closest};
use crate::project::config::{self, KeyFault, ThemeOverrides};
use crate::render::draw::Theme;

/// A built-in theme, or a file whose path starts from `base`.
pub fn load(name: &Path, base: &Path) -> Result<Theme> {
    let (text, path) = (name.to_string_lossy(), base.join(name));
    if let Some(theme) = Theme::named(&text) {
        return Ok(theme);
    }
    if name.extension().is_none() && !path.exists() {
        let advice = match closest(&text, Theme::NAMES.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the built-in ones are {}", Theme::NAMES.join(", ")),
        };
        return Err(Diagnostic::usage(format!("there is no theme `{text}`; {advice}")));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut theme = parse(&disk::read_text(&path)?, folder).map_err(|error| error.in_file(&path))?;
    theme.files.insert(0, path);
    Ok(theme)
}

/// The text of a theme file that lies in `folder`.
pub fn parse(text: &str, folder: &Path) -> Result<Theme> {
    restyle_from(folder, Theme::default(), &ThemeOverrides::parse(text)?).map_err(|fault| fault.in_text(text))
}

/// For keys in a file that lies in `folder`, whose paths mean the same on every system.
pub fn restyle_from(folder: &Path, theme: Theme, keys: &ThemeOverrides) -> Result<Theme, KeyFault> {
    config::restyle(theme, keys, &|name| {
        let path = folder.join(config::portable(name));
        disk::read(&path).map(|bytes| (path, bytes))
    })
}

/// For keys that were given as flags.
pub fn restyle(theme: Theme, keys: &ThemeOverrides) -> Result<Theme> {
    config::restyle(theme, keys, &|path| Ok((path.to_owned(), disk::read(path)?))).map_err(KeyFault::in_flags)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Color;

    fn parse_here(text: &str) -> Result<Theme> {
        parse(text, Path::new(""))
    }

    #[test]
    fn toml_and_json_say_the_same() {
        let expected = Theme { filled: Color::rgba(255, 0, 0, 128), ..Theme::named("dark").unwrap() };
        assert_eq!(parse_here("base = 'dark'\nfilled = '#ff000080'").unwrap(), expected);
        assert_eq!(parse_here(r##" {"base": "Dark", "filled": "#ff000080"}"##).unwrap(), expected);
    }

    #[test]
    fn a_slip_gets_its_place_and_the_right_key() {
        let refusal = |text| parse_here(text).unwrap_err().to_string();
        assert_eq!(refusal("\nfiled = 'red'"), "2:1: error: unknown key `filed`; did you mean `filled`?");
        assert!(refusal("empty = 'whit'").starts_with("1:9: error: `whit` is not a colour"));
    }
}
