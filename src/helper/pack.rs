//! The chapters, levels and looks of a pack.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::added::NewLevel;
use super::entry::{Entry, Extras, PackedChapter, PackedLevel};
use super::game::Game;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::{ImageRecord, LookRecord, Manifest, ManifestFault, Owner};
use crate::project::catalog::language_tag;
use crate::project::config::PreviewStyle;

/// A folder that `thumbgen pack` has written, opened in the running game. It reads no file itself.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let mut options = thumbgen::PackOptions::default();
/// # (options.inputs, options.output) = (vec!["fixtures/demo/puzzles".into()], Some(folder.path().into()));
/// # thumbgen::pack(&options)?;
/// let pack = thumbgen::Pack::from_bytes(&std::fs::read(folder.path().join("manifest.json"))?)?;
///
/// let mut game = pack.game("heart", "", "")?;
/// game.set(1, 1, 1);
/// let preview = pack.preview("heart", &game.save(), game.is_solved())?;
/// assert_eq!(preview.image.to_rgba().len(), 128 * 128 * 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack {
    language: String,
    chapters: Vec<PackedChapter>,
    levels: Vec<PackedLevel>,
    /// By id, each level's index.
    places: HashMap<String, usize>,
    /// By their kind and what they show.
    images: HashMap<(String, String), Vec<ImageRecord>>,
    /// At least one.
    looks: Vec<LookRecord>,
    pub(super) look: LookRecord,
    /// The density that was asked for. The kit may have others than previews have.
    density: f64,
    /// By theme and role.
    theme_files: HashMap<(String, String), Vec<u8>>,
    pub(super) style: Result<PreviewStyle>,
}

impl Pack {
    /// Opens a pack from the bytes of its `manifest.json`, in its first theme.
    ///
    /// # Errors
    /// If that is damaged, or from a later thumbgen.
    pub fn from_bytes(manifest: &[u8]) -> Result<Self> {
        let mut manifest = parse(manifest)?;
        let mut looks = std::mem::take(&mut manifest.looks);
        if looks.is_empty() {
            looks.push(LookRecord { density: 1.0, blank_color: manifest.blank_color.clone(), ..LookRecord::default() });
        }
        let mut pack = Self {
            language: manifest.language.clone(),
            chapters: manifest.chapters.drain(..).map(Entry::new).collect(),
            levels: Vec::new(),
            places: HashMap::new(),
            images: HashMap::new(),
            look: looks[0].clone(),
            looks,
            density: 1.0,
            theme_files: HashMap::new(),
            style: Err(no_style()),
        };
        pack.use_look("", 1.0)?;
        pack.absorb(manifest);
        Ok(pack)
    }

    /// The levels, in the pack's order. Those of a split pack join them as their chapters are loaded.
    pub fn levels(&self) -> &[PackedLevel] {
        &self.levels
    }

    /// The level with this id.
    pub fn find(&self, id: &str) -> Option<&PackedLevel> {
        self.places.get(id).map(|&place| &self.levels[place])
    }

    /// The chapters, in order.
    pub fn chapters(&self) -> &[PackedChapter] {
        &self.chapters
    }

    /// The language of each `title`, or empty if nothing is translated.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// A chapter's levels. In a split pack the first call gives `read` the path of its file within the pack.
    ///
    /// # Errors
    /// If there is no such chapter, its file cannot be read or is damaged, or an added level has one of its ids.
    pub fn load_chapter(
        &mut self,
        id: &str,
        read: impl FnOnce(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<&PackedLevel>> {
        let chapter = self.chapters.iter().find(|chapter| chapter.id == id);
        let chapter = chapter.ok_or_else(|| Diagnostic::error(format!("there is no chapter `{id}`")))?;
        if !chapter.file.is_empty() && !self.levels.iter().any(|level| level.chapter == id) {
            let path = Path::new(&chapter.file);
            let bytes = read(&chapter.file).map_err(|error| Diagnostic::io("read the file", path, &error))?;
            let part = parse(&bytes).map_err(|error| error.in_file(path))?;
            if let Some(twin) = part.puzzles.iter().find(|level| self.places.contains_key(&level.id)) {
                return Err(Diagnostic::error(format!("an added level has taken the id `{}`", twin.id)).in_file(path));
            }
            self.absorb(part);
        }
        Ok(self.levels.iter().filter(|level| level.chapter == id).collect())
    }

    /// Adds a level that was not packed, such as a daily puzzle. It comes last in the list.
    ///
    /// # Errors
    /// If another puzzle has its id, or its fields do not make a solved puzzle.
    pub fn add(&mut self, level: &NewLevel) -> Result<&PackedLevel> {
        let themes: Vec<_> = self.one_look_per_theme().collect();
        let mut level = Entry::new(level.record(&themes)?);
        if let Some(&place) = self.places.get(&level.id) {
            let known = &self.levels[place];
            if (&known.solution, &known.givens) != (&level.solution, &level.givens) {
                return Err(Diagnostic::error(format!("another level has the id `{}`", level.id)));
            }
            return Ok(known);
        }
        recolor(&mut level, self.theme_index());
        self.places.insert(level.id.clone(), self.levels.len());
        Ok(self.levels.push_mut(level))
    }

    /// Starts a level, or resumes it. `save` and `fingerprint` are empty if there are none.
    ///
    /// # Errors
    /// If there is no such level. After a refused save the game is new, and has an [`error`](Game::error).
    pub fn game(&self, id: &str, save: &str, fingerprint: &str) -> Result<Game> {
        Game::new(self.level(id)?, save, fingerprint)
    }

    /// The names of the pack's themes.
    pub fn themes(&self) -> Vec<&str> {
        self.one_look_per_theme().map(|look| &*look.theme).collect()
    }

    /// The theme and the density of previews.
    pub fn look(&self) -> (&str, f64) {
        (&self.look.theme, self.look.density)
    }

    /// Chooses the theme of all later pictures, and the nearest density that the pack has. An empty theme or a
    /// density of 0 stays as it is.
    ///
    /// # Errors
    /// If the pack has no such theme.
    pub fn use_look(&mut self, theme: &str, density: f64) -> Result<()> {
        let theme = if theme.is_empty() { &self.look.theme } else { theme };
        let density = if density > 0.0 { density } else { self.density };
        let look = nearest(self.looks.iter().filter(|look| look.theme == theme), density, |look| look.density);
        self.look = look.ok_or_else(|| Diagnostic::error(format!("the pack has no theme `{theme}`")))?.clone();
        (self.density, self.style) = (density, self.read_style());
        let index = self.theme_index();
        self.levels.iter_mut().for_each(|level| recolor(level, index));
        Ok(())
    }

    /// Gives a theme the bytes of its own font or tile, which no pack holds. `role` is the tile's state, or `font`.
    /// If digits come from more of its own fonts, those are `font-2` and so on.
    pub fn set_theme_file(&mut self, theme: &str, role: &str, bytes: Vec<u8>) {
        self.theme_files.insert((theme.into(), role.into()), bytes);
        self.style = self.read_style();
    }

    /// Where a level's packed picture of a kind such as `preview` or `overlay` is, in the chosen look.
    pub fn baked(&self, id: &str, kind: &str) -> Option<&ImageRecord> {
        let level = self.find(id)?;
        self.image(kind, if ["overlay", "unsolved", "card", "locked"].contains(&kind) { &level.shape } else { id })
    }

    /// Where a piece of the kit such as `filled` is, in the chosen look.
    pub fn kit(&self, id: &str) -> Option<&ImageRecord> {
        self.image("kit", id)
    }

    pub(super) fn level(&self, id: &str) -> Result<&PackedLevel> {
        self.find(id).ok_or_else(|| Diagnostic::error(format!("there is no level `{id}`")))
    }

    fn image(&self, kind: &str, subject: &str) -> Option<&ImageRecord> {
        let images = self.images.get(&(kind.into(), subject.into()))?;
        let in_theme = images.iter().filter(|image| image.theme == self.look.theme);
        let density = |image: &ImageRecord| image.density.unwrap_or(1.0);
        nearest(in_theme, self.density, density).or_else(|| nearest(images.iter(), self.density, density))
    }

    fn theme_index(&self) -> usize {
        self.themes().iter().position(|&theme| theme == self.look.theme).unwrap_or(0)
    }

    fn read_style(&self) -> Result<PreviewStyle> {
        let LookRecord { theme, style, .. } = &self.look;
        let file = |role: &str| {
            let missing =
                || Diagnostic::error(format!("the theme `{theme}` needs this file from `Pack::set_theme_file`"));
            self.theme_files.get(&(theme.clone(), role.into())).cloned().ok_or_else(missing)
        };
        if style.is_empty() { Err(no_style()) } else { PreviewStyle::from_json(style, file) }
    }

    fn one_look_per_theme(&self) -> impl Iterator<Item = &LookRecord> {
        self.looks.chunk_by(|a, b| a.theme == b.theme).map(|looks| &looks[0])
    }

    /// The manifest at the top and those of the chapters have one form.
    fn absorb(&mut self, manifest: Manifest) {
        let theme = self.theme_index();
        for mut level in manifest.puzzles.into_iter().map(Entry::new) {
            recolor(&mut level, theme);
            self.levels.push(level);
        }
        let order: HashMap<_, _> = self.chapters.iter().map(|chapter| &chapter.id).zip(0..).collect();
        self.levels.sort_by_cached_key(|level| order.get(&level.chapter).copied().unwrap_or(order.len()));
        self.places = self.levels.iter().map(|level| level.id.clone()).zip(0..).collect();
        for title in manifest.translations {
            if let Some(extras) = self.extras(title.kind, &title.id) {
                extras.titles.insert(language_tag(&title.language), title.title);
            }
        }
        for field in manifest.fields {
            if let Some(extras) = self.extras(field.kind, &field.id) {
                extras.fields.insert(field.key, field.value);
            }
        }
        for image in manifest.images {
            // Only a piece of the kit can also be asked for by an id such as `card@2x`.
            let own_id = Some(&*image.id).filter(|_| image.kind == "kit" && !image.of.is_empty());
            for subject in own_id.into_iter().chain([image.subject()]) {
                self.images.entry((image.kind.clone(), subject.to_owned())).or_default().push(image.clone());
            }
        }
    }

    fn extras(&mut self, owner: Owner, id: &str) -> Option<&mut Extras> {
        match owner {
            Owner::Level => Some(&mut self.levels[*self.places.get(id)?].extras),
            Owner::Chapter => Some(&mut self.chapters.iter_mut().find(|chapter| chapter.id == id)?.extras),
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Manifest> {
    Manifest::parse(bytes).map_err(|(ManifestFault::Damaged(error) | ManifestFault::Newer(error))| error)
}

fn no_style() -> Diagnostic {
    Diagnostic::error("the pack does not say how its previews look").with_hint("run `thumbgen pack` again")
}

fn recolor(level: &mut PackedLevel, theme: usize) {
    if let Some(palette) = level.palettes.split(';').nth(theme).filter(|palette| !palette.is_empty()) {
        level.record.palette = palette.to_owned();
    }
}

/// Of two that are as near, the denser is the sharper.
fn nearest<'a, T>(all: impl Iterator<Item = &'a T>, wanted: f64, density: impl Fn(&T) -> f64) -> Option<&'a T> {
    let distance = |item: &T| (density(item) - wanted).abs();
    all.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(density(b).total_cmp(&density(a))))
}
