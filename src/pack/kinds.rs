//! The table of picture kinds: all that a pack knows of each.

use super::level::PackLevel;
use super::target::{PackLook, Target};
use crate::base::{Density, Grid, Result};
use crate::engine::manifest::{Filter, PictureKind};
use crate::project::config::{BoardState, Config};
use crate::puzzle::Shape;
use crate::render::bitmap::Bitmap;
use crate::render::draw::{Style, rasterize};
use crate::render::picture::cover::{self, Cover};
use crate::render::picture::preview::{self, PreviewOptions};
use crate::render::picture::{self, View, board, overlay};
use crate::render::resolve::{self, State};

pub struct KindSpec {
    pub kind: PictureKind,
    /// Its folder, and its `kind` in the manifest.
    pub name: &'static str,
    pub scope: Scope,
    pub filter: fn(PackLook) -> Filter,
    /// Whether a pack has it when the config lists no `pictures`.
    is_default: fn(&Config) -> bool,
    /// The themes and densities in which it is drawn.
    pub looks: fn(&Target) -> Vec<PackLook<'_>>,
}

pub type Draw<Subject> = fn(&Subject, PackLook) -> Result<Bitmap>;

/// What has a picture of a kind.
pub enum Scope {
    /// Each level that passes this test.
    Level(fn(&PackLevel) -> bool, Draw<PackLevel>),
    /// Each shape of board.
    Shape(Draw<Shape>),
    /// The pack as a whole has the kit's pieces. They are never on an atlas page.
    Kit,
}

/// What most kinds have in common.
const CELLS: KindSpec = KindSpec {
    kind: PictureKind::Cells,
    name: "cells",
    scope: Scope::Level(|_| true, |level, look| Ok(cells(&level.thumbnails[look.theme], look.style()))),
    filter: |_| Filter::Nearest,
    is_default: |_| true,
    looks: |target| target.looks(&[]),
};

const PREVIEW: KindSpec = KindSpec {
    kind: PictureKind::Preview,
    name: "preview",
    scope: Scope::Level(|_| true, draw_preview),
    filter: |look| Filter::of_preview(look.style(), &look.preview()),
    looks: |target| target.looks(&target.preview.density),
    ..CELLS
};

/// In the order of the manifest.
pub static KINDS: [KindSpec; 10] = [
    CELLS,
    PREVIEW,
    KindSpec {
        kind: PictureKind::Reveal,
        name: "reveal",
        scope: Scope::Level(|level| level.reveal.is_some(), |level, look| Ok(reveal(level, look))),
        looks: |target| vec![PackLook { target, theme: 0, density: Density::ONE }],
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Progress,
        name: "progress",
        scope: Scope::Level(|level| !level.progress.is_empty(), draw_progress),
        filter: |look| Filter::of_preview(look.style(), &look.target.progress.at(look.density)),
        is_default: |config| config.saves.is_some() || config.progress.is_some(),
        looks: |target| target.looks(&target.progress.density),
    },
    KindSpec {
        kind: PictureKind::Board,
        name: "board",
        scope: Scope::Level(|_| true, draw_board),
        filter: |_| Filter::Linear,
        is_default: |config| config.board.is_some() || config.board_state.is_some(),
        ..CELLS
    },
    KindSpec { kind: PictureKind::Unsolved, name: "unsolved", scope: Scope::Shape(draw_unsolved), ..CELLS },
    KindSpec {
        kind: PictureKind::Overlay,
        name: "overlay",
        scope: Scope::Shape(draw_overlay),
        filter: |_| Filter::Linear,
        looks: |target| target.looks(&target.overlay.densities()),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Card,
        name: "card",
        scope: Scope::Shape(|shape, look| draw_cover(shape, Cover::Unsolved, look)),
        ..PREVIEW
    },
    KindSpec {
        kind: PictureKind::Locked,
        name: "locked",
        scope: Scope::Shape(|shape, look| draw_cover(shape, Cover::Locked, look)),
        ..PREVIEW
    },
    KindSpec {
        kind: PictureKind::Kit,
        name: "kit",
        scope: Scope::Kit,
        filter: |look| if look.style().look().pixel_art { Filter::Nearest } else { Filter::Linear },
        is_default: |config| config.kit.is_some(),
        ..CELLS
    },
];

/// The kinds that a config asks for.
pub fn wanted(config: &Config) -> Vec<PictureKind> {
    match &config.pictures {
        Some(listed) => listed.clone(),
        None => KINDS.iter().filter(|spec| (spec.is_default)(config)).map(|spec| spec.kind).collect(),
    }
}

pub fn spec(kind: PictureKind) -> &'static KindSpec {
    KINDS.iter().find(|spec| spec.kind == kind).expect("the table has every kind")
}

pub fn of_target(target: &Target) -> impl Iterator<Item = &'static KindSpec> {
    KINDS.iter().filter(|spec| target.kinds.contains(&spec.kind))
}

/// The picture shown on completion, which for a level without one of its own is its thumbnail.
fn reveal(level: &PackLevel, look: PackLook) -> Bitmap {
    match &level.reveal {
        Some(reveal) => Bitmap::from_pixels(reveal.pixels()),
        None => cells(&level.thumbnails[look.theme], look.style()),
    }
}

/// Refuses a level whose inks its pictures cannot show.
pub fn check(level: &PackLevel, target: &Target) -> Result<()> {
    let has = |kind| target.kinds.contains(&kind);
    if has(PictureKind::Preview) || has(PictureKind::Progress) || has(PictureKind::Board) {
        level.thumbnails.iter().zip(target.styles()).try_for_each(|(view, style)| view.check_inks(style))?;
    }
    Ok(())
}

pub fn cells(view: &View, style: &Style) -> Bitmap {
    Bitmap::from_pixels(picture::thumbnail(view, style))
}

fn draw_preview(level: &PackLevel, look: PackLook) -> Result<Bitmap> {
    let (view, options) = (&level.thumbnails[look.theme], look.preview());
    preview::scene_with_digits(revealed(level, view, &options).as_ref().unwrap_or(view), look.style(), &options)
        .map(rasterize)
}

fn revealed(level: &PackLevel, view: &View, options: &PreviewOptions) -> Option<View> {
    let reveal = level.reveal.as_ref().filter(|_| options.reveal && view.shows_picture_of(&level.body))?;
    Some(View::Art(reveal.pixels()))
}

fn draw_progress(level: &PackLevel, look: PackLook) -> Result<Bitmap> {
    let (view, options) = (&level.progress[look.theme], look.target.progress.at(look.density));
    preview::scene(revealed(level, view, &options).as_ref().unwrap_or(view), look.style(), &options).map(rasterize)
}

fn draw_board(level: &PackLevel, look: PackLook) -> Result<Bitmap> {
    let view_of = |state| resolve::view(&level.body, state, look.style(), look.target.budget);
    let view = match (look.target.board_state, level.progress.get(look.theme)) {
        (BoardState::Progress, Some(progress)) => progress.clone(),
        (BoardState::Solution, _) => view_of(State::Solved)?,
        _ if look.target.board.reveal => level.thumbnails[look.theme].clone(),
        (BoardState::Progress | BoardState::Start, _) => view_of(State::Start)?,
    };
    let view = view.in_colors_of(&level.thumbnails[look.theme]);
    let reveal = level.reveal.as_ref().filter(|_| look.target.board.reveal).map(|reveal| reveal.pixels());
    let subject = board::Subject { title: &level.record.title, reveal, ..board::Subject::of(&level.body) };
    board::scene(&subject, &view, look.style(), &look.target.board).map(rasterize)
}

fn draw_unsolved(shape: &Shape, look: PackLook) -> Result<Bitmap> {
    let (width, height) = View::blank(shape, 1, look.style())?.size();
    Ok(Bitmap::from_pixels(Grid::filled(width, height, look.style().theme.empty)))
}

fn draw_cover(shape: &Shape, cover: Cover, look: PackLook) -> Result<Bitmap> {
    cover::scene(&View::blank(shape, 1, look.style())?, cover, look.style(), &look.preview()).map(rasterize)
}

fn draw_overlay(shape: &Shape, look: PackLook) -> Result<Bitmap> {
    let view = View::blank(shape, 1, look.style())?;
    overlay::scene(view.size(), view.houses(), look.style(), &look.target.overlay, look.density).map(rasterize)
}
