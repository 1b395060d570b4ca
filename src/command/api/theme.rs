//! Themes from files and from text.

use std::path::Path;
use std::str::FromStr;

use crate::base::Diagnostic;
use crate::project::config::ThemeOverrides;
use crate::project::files;
use crate::render::draw::Theme;

impl Theme {
    /// A built-in theme by its name, or else the theme in this file.
    ///
    /// # Errors
    /// If there is neither, or the file is no theme.
    pub fn load(name_or_file: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        files::theme::load(name_or_file.as_ref(), Path::new(""))
    }
}

impl ThemeOverrides {
    /// The theme with these changes. The paths of a font and of tiles start from the working folder.
    ///
    /// ```
    /// let mut changes = thumbgen::ThemeOverrides::default();
    /// changes.radius = Some(0.5);
    /// let dots = changes.apply(thumbgen::Theme::load("soft")?)?;
    /// # Ok::<(), thumbgen::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If a length is out of range, or a font or a tile cannot be read.
    pub fn apply(&self, theme: Theme) -> Result<Theme, Diagnostic> {
        files::theme::restyle(theme, self)
    }
}

/// Parses the text of a theme file, in TOML or JSON. The paths of its font and tiles start from the working folder.
///
/// ```
/// let theme: thumbgen::Theme = "base = 'dark'\nfilled = 'gold'".parse()?;
/// assert_eq!(theme.filled.to_string(), "#ffd700");
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
impl FromStr for Theme {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        files::theme::parse(text, Path::new(""))
    }
}
