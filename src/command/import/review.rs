//! The gallery of an import, as a page or as one picture.

use std::path::Path;

use rayon::prelude::*;

use super::Imported;
use crate::base::{Diagnostic, Result};
use crate::command::Written;
use crate::pack::gallery::imported::{self, Comparison};
use crate::project::files::guard::Guard;
use crate::project::files::paths::extension;
use crate::puzzle::import::review::{Panels, contact_sheet};
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};

pub fn check_path(path: &Path) -> Result<()> {
    if ["html", "htm", "png"].contains(&&*extension(path)) {
        return crate::pack::check_gallery(path);
    }
    Err(Diagnostic::usage(format!("cannot write {}: the gallery is an .html or a .png file", path.display())))
}

/// A page lists the art that has `errors`. A picture cannot, so with errors it replaces no earlier one.
pub fn write(
    path: &Path,
    levels: &[Imported],
    panels: &[Panels],
    guard: Guard,
    errors: &[Diagnostic],
) -> Result<Written> {
    let png = |pixels| encode::png(&Bitmap::from_pixels(pixels), PngMode::default());
    if extension(path) == "png" {
        let sheet = contact_sheet(panels).map_err(|error| error.in_file(path).with_hint("name an .html file"))?;
        // `--gallery cat.png dog.png` takes the first of the art for the gallery, so a picture is always guarded.
        let guard = guard.at_default_path(true);
        return Ok(Written::file(path, guard.write_all_levels(path, &png(sheet), !errors.is_empty())?));
    }
    let compare = |(level, Panels(panels)): (&Imported, &Panels)| Comparison {
        id: level.id.clone(),
        size: (level.width, level.height),
        repair: level.repair.as_ref().map(|repair| (repair.cells.len(), repair.to_string())),
        pictures: panels.clone().map(png),
    };
    let page = imported::page(&levels.par_iter().zip(panels).map(compare).collect::<Vec<_>>(), errors);
    Ok(Written::file(path, guard.write(path, page.as_bytes())?))
}
