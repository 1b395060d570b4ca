//! The gallery of an import, as a page or as one picture.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::art::Art;
use super::folder::{Folder, Level};
use super::job::Job;
use super::make::{self, png};
use super::settings::Settings;
use crate::base::{Color, Diagnostic, Event, Grid, Observer, Result};
use crate::command::Written;
use crate::command::fix::Repair;
use crate::format::art::read_pixels;
use crate::format::quoted;
use crate::pack::gallery::imported::{self, Choice, Comparison};
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::notes::{ArtOrigin, pixel_hash};
use crate::project::files::paths::extension;
use crate::puzzle::import::review::{Panels, contact_sheet};
use crate::puzzle::import::{self, Recipe, Subject, TraceStyle, Traced};
use crate::render::encode;

const STYLES: [(TraceStyle, &str); 3] =
    [(TraceStyle::Silhouette, "silhouette"), (TraceStyle::Outline, "outline"), (TraceStyle::Shaded, "shaded")];

/// A job that has run.
pub struct Part<'a> {
    pub job: &'a Job,
    pub art: &'a [Art],
    pub folder: &'a Folder,
    pub errors: &'a [Diagnostic],
}

/// Writes the gallery that these jobs share. A page lists their errors. A picture cannot, so with errors it replaces no
/// earlier one.
pub fn write(parts: &[Part], force: bool, observer: &dyn Observer) -> Result<Option<Written>> {
    let Some(path) = parts[0].job.gallery.as_deref() else { return Ok(None) };
    let guard = Guard::new(parts.iter().flat_map(|part| part.art).map(|art| &art.source.path), observer).forced(force);
    let errors: Vec<_> = parts.iter().flat_map(|part| part.errors).cloned().collect();
    if extension(path) == "png" {
        let panels = each_picture(parts, observer, |picture| picture.levels().map(|it| it.panels).collect());
        if panels.is_empty() {
            return Ok(None);
        }
        let sheet = contact_sheet(&panels).map_err(|error| error.in_file(path).with_hint("name an .html file"))?;
        // `--gallery cat.png dog.png` takes the first of the art for the gallery, so a picture is always guarded.
        let is_changed = guard.at_default_path(true).write_all_levels(path, &png(sheet), !errors.is_empty())?;
        return Ok(Some(Written::file(path, is_changed)));
    }
    // The page takes four tracings of each picture, so one that shows this very state is left as it is.
    let state = state_hash(parts, &errors);
    let is_current = !force && disk::read_if_present(path)?.is_some_and(|old| imported::shows(&old, &state));
    let write = || {
        let levels = each_picture(parts, observer, |picture| picture.comparisons(parts.len() > 1));
        let page = imported::page(&levels, &errors, &parts[0].job.as_table, &state);
        guard.write_drawing(path, &encode::seal(format!("{page}<!-- {} -->\n", encode::BLANK_SEAL).into()))
    };
    Ok(Some(Written::file(path, !is_current && write()?)))
}

fn state_hash(parts: &[Part], errors: &[Diagnostic]) -> String {
    let mut hash = Xxh3::new();
    hash.update(env!("CARGO_PKG_VERSION").as_bytes());
    errors.iter().for_each(|error| hash.update(error.to_string().as_bytes()));
    for Part { job, art, folder, .. } in parts {
        hash.update(job.as_table.as_bytes());
        for art in *art {
            let state = |(_, level, origin): (usize, &Level, &ArtOrigin)| {
                let wanted = job.settings(art, &origin.picture).map(|settings| settings.values);
                let is_skipped = job.skips(art, &origin.picture);
                let files = (&level.line.file, level.line.deleted, level.has_lost_reveal(), level.line.seal());
                format!("{:?}", (&art.source.id, &art.hash, wanted, is_skipped, files, level.is_edited()))
            };
            let mut states: Vec<_> = folder.of_art(art).into_iter().map(state).collect();
            states.sort();
            hash.update(states.concat().as_bytes());
        }
    }
    format!("{:016x}", hash.digest())
}

/// Traces every picture that has a level. Faults are passed over, since the import has reported them.
fn each_picture<T: Send>(parts: &[Part], observer: &dyn Observer, show: impl Fn(Picture) -> Vec<T> + Sync) -> Vec<T> {
    let all: Vec<_> = parts.iter().flat_map(|part| part.art.iter().map(move |art| (part, art))).collect();
    observer.event(Event::Expected(all.len()));
    let of_art = |&(part, art): &(&Part, &Art)| {
        let present = part.folder.of_art(art).into_iter().filter(|(_, level, _)| !level.line.deleted);
        let levels: HashMap<_, _> =
            present.map(|(_, level, it)| (format!("{}{}", it.picture, it.tile), level)).collect();
        let is_wanted = !levels.is_empty() && !part.job.skips(art, "");
        let subjects = is_wanted.then(|| make::subjects(part.job, art)).into_iter().flatten().flatten();
        let picture = |(subject, settings): (Subject, Settings)| {
            let traced = import::trace(&subject, &settings.recipe, &mut Vec::new()).unwrap_or_default();
            show(Picture { part, art, subject, recipe: settings.recipe, traced, levels: &levels })
        };
        let shown: Vec<_> =
            Vec::from_iter(subjects.filter_map(|(_, it)| it)).into_par_iter().flat_map(picture).collect();
        observer.event(Event::Advanced);
        shown
    };
    all.par_iter().flat_map(of_art).collect()
}

struct Picture<'a> {
    part: &'a Part<'a>,
    art: &'a Art,
    subject: Subject,
    recipe: Recipe,
    traced: Vec<Traced>,
    /// Those of the whole file, by what they add to its id.
    levels: &'a HashMap<String, &'a Level>,
}

/// A level as it is in the folder.
struct Shown<'a> {
    level: &'a Level,
    traced: &'a Traced,
    /// Whether its mask is what the art gives.
    is_as_traced: bool,
    panels: Panels,
}

impl Picture<'_> {
    fn levels(&self) -> impl Iterator<Item = Shown<'_>> {
        let pixels = |path: &Path| read_pixels(&disk::read(path).ok()?, None).ok();
        self.traced.iter().filter_map(move |traced| {
            let (level, mut panels) = (*self.levels.get(&traced.suffix)?, Panels::new(&self.subject, traced));
            let Panels([_, mask, changes, reveal]) = &mut panels;
            let is_as_traced = level.line.mask == Some(pixel_hash(mask));
            if !is_as_traced {
                *mask = pixels(&self.part.folder.mask_of(level))?;
                *changes = mask.map(|_| Color::WHITE);
            }
            *reveal = level.reveal.as_deref().and_then(pixels).unwrap_or_else(|| mask.map(|_| Color::TRANSPARENT));
            Some(Shown { level, traced, is_as_traced, panels })
        })
    }

    fn comparisons(&self, names_folder: bool) -> Vec<Comparison> {
        let (id, in_style) = (self.art.id_of(&self.subject.suffix), |(style, name)| {
            let recipe = Recipe { style, ..self.recipe.clone() };
            let traced = import::trace(&self.subject, &recipe, &mut Vec::new()).unwrap_or_default();
            (name, traced.iter().map(|it| (it.suffix.clone(), it.puzzle.mask())).collect::<HashMap<_, _>>())
        });
        let is_bare = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        let (key, styles) = (if is_bare { id } else { quoted(&id) }, STYLES.map(in_style));
        let compare = |Shown { level, traced, is_as_traced, panels: Panels(panels) }: Shown| {
            let choice = |(name, masks): &(&'static str, HashMap<String, Grid<Color>>)| Choice {
                style: name,
                line: format!("picture.{key}.style = \"{name}\""),
                is_current: masks.get(&traced.suffix) == Some(&panels[1]),
                png: masks.get(&traced.suffix).cloned().map(png),
            };
            let style = STYLES.iter().find(|(style, _)| *style == traced.puzzle.style).map_or("", |(_, name)| name);
            let remark = match traced.puzzle.repair() {
                _ if level.is_edited() => "edited".to_owned(),
                _ if !is_as_traced => "kept from an earlier import".to_owned(),
                Some((kind, cells)) => format!("{style}, {}", Repair { id: level.id(), kind, cells }),
                None => format!("{style}, solvable as it was"),
            };
            let place = if names_folder { format!(" in {}", self.part.folder.path.display()) } else { String::new() };
            Comparison {
                id: level.id(),
                summary: format!("{}x{}{place}, {remark}", panels[1].width(), panels[1].height()),
                doubts: if is_as_traced { traced.doubts.clone() } else { Default::default() },
                choices: styles.iter().map(choice).collect(),
                pictures: panels.map(png),
            }
        };
        self.levels().map(compare).collect()
    }
}
