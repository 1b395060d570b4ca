//! The table of picture kinds: all that a pack knows of each.

use super::level::{self, PackLevel};
use super::target::Target;
use crate::base::{Density, Diagnostic, Grid, Result};
use crate::engine::manifest::{Filter, PictureKind};
use crate::project::config::{BoardState, Config};
use crate::render::bitmap::Bitmap;
use crate::render::draw::rasterize;
use crate::render::picture::cover::{self, Cover};
use crate::render::picture::preview::{self, PreviewOptions};
use crate::render::picture::{self, View, board, overlay};
use crate::render::resolve::{self, State};

pub struct KindSpec {
    pub kind: PictureKind,
    /// Its folder, and its `kind` in the manifest.
    pub name: &'static str,
    pub scope: Scope,
    pub filter: fn(&Target) -> Filter,
    /// Whether a pack has it when the config lists no `pictures`.
    is_default: fn(&Config) -> bool,
    /// The multiples of its size at which it is drawn.
    pub densities: fn(&Target) -> Vec<Density>,
}

pub type Draw = fn(&PackLevel, &Target, Density) -> Result<Bitmap>;

/// What has a picture of a kind.
pub enum Scope {
    /// Each level that passes this test.
    Level(fn(&PackLevel) -> bool, Draw),
    /// Each shape of board. Any level of that shape can draw it.
    Shape(Draw),
    /// The pack as a whole has the kit's pieces. They are never on an atlas page.
    Kit,
}

/// What most kinds have in common.
const CELLS: KindSpec = KindSpec {
    kind: PictureKind::Cells,
    name: "cells",
    scope: Scope::Level(|_| true, |level, target, _| Ok(cells(&level.thumbnail, target))),
    filter: |_| Filter::Nearest,
    is_default: |_| true,
    densities: |_| vec![Density::ONE],
};

/// In the order of the manifest.
pub static KINDS: [KindSpec; 10] = [
    CELLS,
    KindSpec {
        kind: PictureKind::Preview,
        name: "preview",
        scope: Scope::Level(|_| true, draw_preview),
        filter: |target| Filter::of_preview(&target.style, &target.preview),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Reveal,
        name: "reveal",
        scope: Scope::Level(|level| level.reveal.is_some(), |level, target, _| Ok(reveal(level, target))),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Progress,
        name: "progress",
        scope: Scope::Level(|level| level.progress.is_some(), draw_progress),
        filter: |target| Filter::of_preview(&target.style, &target.progress),
        is_default: |config| config.saves.is_some() || config.progress.is_some(),
        ..CELLS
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
        densities: |target| target.overlay.densities(),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Card,
        name: "card",
        scope: Scope::Shape(|level, target, _| draw_cover(level, Cover::Unsolved, target)),
        filter: |target| Filter::of_preview(&target.style, &target.preview),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Locked,
        name: "locked",
        scope: Scope::Shape(|level, target, _| draw_cover(level, Cover::Locked, target)),
        filter: |target| Filter::of_preview(&target.style, &target.preview),
        ..CELLS
    },
    KindSpec {
        kind: PictureKind::Kit,
        name: "kit",
        scope: Scope::Kit,
        filter: |target| if target.style.look().pixel_art { Filter::Nearest } else { Filter::Linear },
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
fn reveal(level: &PackLevel, target: &Target) -> Bitmap {
    match &level.reveal {
        Some(reveal) => Bitmap::from_pixels(reveal.pixels()),
        None => cells(&level.thumbnail, target),
    }
}

/// Refuses a level whose inks its pictures cannot show, and warns of a title that its board cannot.
pub fn check(level: &PackLevel, target: &Target) -> Result<Option<Diagnostic>> {
    let has = |kind| target.kinds.contains(&kind);
    if has(PictureKind::Preview) || has(PictureKind::Progress) || has(PictureKind::Board) {
        level.thumbnail.check_inks(&target.style)?;
    }
    Ok(target.board.check_own_title(&level.record.title, &target.style).filter(|_| has(PictureKind::Board)))
}

pub fn cells(view: &View, target: &Target) -> Bitmap {
    Bitmap::from_pixels(picture::thumbnail(view, &target.style))
}

fn draw_preview(level: &PackLevel, target: &Target, _: Density) -> Result<Bitmap> {
    let revealed = revealed(level, &level.thumbnail, &target.preview);
    preview::scene_with_digits(revealed.as_ref().unwrap_or(&level.thumbnail), &target.style, &target.preview)
        .map(rasterize)
}

fn revealed(level: &PackLevel, view: &View, options: &PreviewOptions) -> Option<View> {
    resolve::revealed(&level.body, view, || Some(level.reveal.as_ref().filter(|_| options.reveal)?.pixels()))
}

fn draw_progress(level: &PackLevel, target: &Target, _: Density) -> Result<Bitmap> {
    let view = level.progress.as_ref().unwrap_or(&level.thumbnail);
    let revealed = revealed(level, view, &target.progress);
    preview::scene(revealed.as_ref().unwrap_or(view), &target.style, &target.progress).map(rasterize)
}

fn draw_board(level: &PackLevel, target: &Target, _: Density) -> Result<Bitmap> {
    let view = match (target.board_state, &level.progress) {
        (BoardState::Progress, Some(progress)) => progress.clone(),
        (BoardState::Progress | BoardState::Start, _) => level::view(&level.body, State::Start, target)?,
        (BoardState::Solution, _) => level::view(&level.body, State::Solved, target)?,
    };
    board::scene(&level.body, &level.record.title, &view, &target.style, &target.board).map(rasterize)
}

fn draw_unsolved(level: &PackLevel, target: &Target, _: Density) -> Result<Bitmap> {
    let (width, height) = level.body.size();
    Ok(Bitmap::from_pixels(Grid::filled(width, height, target.style.theme.empty)))
}

fn draw_cover(level: &PackLevel, cover: Cover, target: &Target) -> Result<Bitmap> {
    cover::scene(&level.thumbnail, cover, &target.style, &target.preview).map(rasterize)
}

fn draw_overlay(level: &PackLevel, target: &Target, density: Density) -> Result<Bitmap> {
    let view = &level.thumbnail;
    overlay::scene(view.size(), view.houses(), &target.style, &target.overlay, density).map(rasterize)
}
