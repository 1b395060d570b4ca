//! The thumbnail enlarged or fitted to a canvas, in the theme's look: a level list's picture.

use super::card::Card;
use super::cells::{CellPainter, clear_thumbnail};
use super::field::Field;
use super::tile::{self, SUDOKU_DIGIT_PERCENT};
use super::{View, thumbnail};
use crate::base::{Color, Density, Diagnostic, Grid, Result, Size, limits};
use crate::render::draw::{Rect, Scene, Style, reduce, reduced_size};

/// One canvas serves boards of all sizes. A board whose cells come out smaller than this gets no lines.
pub(super) const SMALLEST_LINED_CELL: i32 = 4;
/// The smallest face of a cell that holds a sudoku's digit.
const SMALLEST_WRITTEN_FACE: i32 = 5;
/// In smaller cells a wide line would touch the digits, so boxes stand out by their lines' strength alone.
const SMALLEST_BOXED_CELL: i32 = 16;

/// How a thumbnail is enlarged. The default leaves it at one pixel a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Preview"))]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// Pixels a cell: an exact enlargement
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..)))]
    pub scale: Option<u32>,
    /// Exactly this canvas, with the picture centred at the largest whole scale that fits
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", conflicts_with = "scale"))]
    pub size: Option<Size>,
    /// Pixels kept free on each side of the picture [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub padding: Option<u32>,
    /// The colour around and behind the picture, or `transparent` [default: that of empty cells; none around a card]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub background: Option<Color>,
    /// Draw grid lines, crosses as crosses, and a sudoku's digits and pencil marks
    #[cfg_attr(feature = "cli", arg(long))]
    pub grid: bool,
    /// Draw a solved nonogram as its colour reveal, where it has one
    #[cfg_attr(feature = "cli", arg(long))]
    pub reveal: bool,
    /// In a pack, draw at each of these multiples of the size, such as [1, 2, 3] [default: 1]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) density: Vec<Density>,
}

impl PreviewOptions {
    /// These options, with `others` for each that they leave out. A scale and a size are two ways to say one thing.
    pub(crate) fn or(&self, others: &Self) -> Self {
        let sized = if self.scale.is_some() || self.size.is_some() { self } else { others };
        Self {
            scale: sized.scale,
            size: sized.size,
            padding: self.padding.or(others.padding),
            background: self.background.or(others.background),
            grid: self.grid || others.grid,
            reveal: self.reveal || others.reveal,
            density: others.density.clone(),
        }
    }

    /// With every length multiplied.
    pub(crate) fn at(&self, density: Density) -> Self {
        let times = |length: u32| (f64::from(length) * density.factor()).round() as u32;
        let size = self.size.map(|size| Size { width: times(size.width), height: times(size.height) });
        let scale = self.scale.or((size.is_none() && density != Density::ONE).then_some(1)).map(times);
        Self { scale, size, padding: self.padding.map(times), density: Vec::new(), ..self.clone() }
    }

    pub(crate) fn is_enlarged(&self) -> bool {
        self.size.is_some() || self.scale.is_some_and(|scale| scale > 1)
    }

    pub(super) fn padding(&self) -> u32 {
        self.padding.unwrap_or(0)
    }

    /// Refuses options that suit no puzzle, so that a batch says so once.
    pub(crate) fn check(&self) -> Result<()> {
        let problem = match (self.scale, self.size) {
            (Some(_), Some(_)) => "give a scale or a size, not both".to_owned(),
            (Some(0), None) => "the scale must be at least 1".to_owned(),
            (None, None) if self.grid => "grid lines need a scale or a size".to_owned(),
            (None, Some(canvas)) if canvas.width.min(canvas.height) == 0 => format!("the size {canvas} has no pixels"),
            (None, Some(canvas)) if canvas.width.min(canvas.height) <= self.padding().saturating_mul(2) => {
                format!("a padding of {} leaves no room in {canvas}", self.padding())
            }
            (None, Some(canvas)) => return limits::check_pixels(canvas.width.into(), canvas.height.into()).map(drop),
            (_, None) => return Ok(()),
        };
        Err(Diagnostic::usage(problem))
    }
}

pub fn scene(view: &View, style: &Style, options: &PreviewOptions) -> Result<Scene> {
    compose(view, style, options, options.grid || options.size.is_some() || !style.look().is_plain())
}

/// As [`scene`], but a sudoku shows its digits and its boxes even at a plain `scale`.
pub fn scene_with_digits(view: &View, style: &Style, options: &PreviewOptions) -> Result<Scene> {
    compose(view, style, options, true)
}

/// A picture of the size of the view's preview, with a reveal in place of its cells.
pub fn scene_of_reveal(view: &View, pixels: &Grid<Color>, style: &Style, options: &PreviewOptions) -> Result<Scene> {
    let Easel { mut scene, area, .. } = Easel::new(view, style.theme.empty, style, options)?;
    super::reveal::draw(&mut scene, area, pixels, style);
    Ok(scene)
}

/// The pixels that the cells take in a view's preview.
pub fn cell_area(view: &View, style: &Style, options: &PreviewOptions) -> Result<Rect> {
    let Easel { area, scale, .. } = Easel::new(view, view.empty_color(style), style, options)?;
    if scale > 0 {
        return Ok(area);
    }
    let (width, height) = reduced_size(view.size(), Size { width: area.width() as u32, height: area.height() as u32 });
    Ok(area.centered((width as i32, height as i32)))
}

fn compose(view: &View, style: &Style, options: &PreviewOptions, wants_digits: bool) -> Result<Scene> {
    let Easel { mut scene, area, scale } = Easel::new(view, view.empty_color(style), style, options)?;
    if scale == 0 {
        let colors =
            reduce(&clear_thumbnail(view, style), Size { width: area.width() as u32, height: area.height() as u32 });
        let area = area.centered((colors.width() as i32, colors.height() as i32));
        let colors = match style.look().card {
            Some(card) => colors.map(|color| color.over(card)),
            None => colors,
        };
        scene.cells(area.left, area.top, 1, colors);
        return Ok(scene);
    }

    let mut measures = style.measures(scale, true);
    let has_digits = wants_digits && matches!(view, View::Sudoku { .. }) && measures.face() >= SMALLEST_WRITTEN_FACE;
    let has_lines = has_digits || options.grid && (options.size.is_none() || scale >= SMALLEST_LINED_CELL);
    if !options.is_enlarged() || style.look().is_plain() && !has_lines {
        let colors = if options.size.is_some() { clear_thumbnail(view, style) } else { thumbnail(view, style) };
        scene.cells(area.left, area.top, scale, colors);
        return Ok(scene);
    } else if !has_lines {
        measures = style.measures(scale, false);
    } else if has_digits && scale < SMALLEST_BOXED_CELL && style.look().thick_width.is_none() {
        measures.thick = measures.thick.min(1);
    }

    let mut field = Field::new(view, area.left, area.top, measures);
    field.is_shaded = matches!(view, View::Sudoku { .. });
    let painter = CellPainter::new(view, field, style);
    if has_digits {
        // These digits are read at a glance and from afar, so they are larger than a board's, and lines are lighter.
        const LEAST_HEIGHT: i32 = 9;
        let least = (scale * 2 / 3).min(LEAST_HEIGHT);
        painter.blanks(&mut scene);
        painter.digits(&mut scene, tile::digit_face(measures, SUDOKU_DIGIT_PERCENT + 6, least, style), false, None);
        field.rule(&mut scene, area, view.houses(), true, style);
    } else {
        painter.ground(&mut scene);
        painter.fills(&mut scene);
        painter.crosses(&mut scene);
        field.rule(&mut scene, area, view.houses().filter(|_| has_lines), false, style);
    }
    Ok(scene)
}

/// A preview's canvas with its card, ready for the cells.
pub(super) struct Easel {
    pub scene: Scene,
    /// The area of the cells, or all the room that there is if the scale is 0.
    pub area: Rect,
    /// 0 if there are more cells than pixels.
    pub scale: i32,
}

impl Easel {
    /// `margin` is the colour around the cells, unless there is a background or a card.
    pub fn new(view: &View, margin: Color, style: &Style, options: &PreviewOptions) -> Result<Self> {
        options.check()?;
        if options.grid && options.scale == Some(1) {
            return Err(Diagnostic::error("a scale of 1 leaves no room for grid lines")
                .with_hint("give --scale 8 or more for a clear grid"));
        }
        let (columns, rows) = view.size();
        let cells_at = |scale: u32| (columns as u64 * u64::from(scale), rows as u64 * u64::from(scale));
        let padding = 2 * u64::from(options.padding());
        let (card, width, height) = match (options.size, options.scale.unwrap_or(1)) {
            (Some(Size { width, height }), _) => {
                (Card::of_preview(width.min(height) - padding as u32, style), width.into(), height.into())
            }
            (None, scale) => {
                let (width, height) = cells_at(scale);
                let (width, height) = limits::check_pixels(width, height)?;
                let card = Card::of_preview(width.max(height), style).filter(|_| scale > 1);
                let around = padding + card.map_or(0, |card| card.spread() + 2 * card.padding()) as u64;
                (card, u64::from(width) + around, u64::from(height) + around)
            }
        };
        let mut scene = Card::canvas(card, width, height, margin, options.background, style)?;
        let mut room = scene.bounds.inset(options.padding() as i32);
        if let Some(card) = card {
            room = card.draw(&mut scene, room).inset(card.padding());
        }
        let scale = (room.width() / columns as i32).min(room.height() / rows as i32);
        let area = if scale == 0 { room } else { room.centered((columns as i32 * scale, rows as i32 * scale)) };
        Ok(Self { scene, area, scale })
    }
}
