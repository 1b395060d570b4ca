//! What a level list shows of a level that it must not give away: its empty grid, a mark and its size.

use super::View;
use super::field::Field;
use super::preview::{Easel, PreviewOptions, SMALLEST_LINED_CELL};
use super::tile::TilePainter;
use crate::base::Result;
use crate::render::draw::{Corner, Face, Figure, Mark, Rect, Scene, Style};

/// The card of a level whose picture is kept secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cover {
    /// With a question mark.
    Unsolved,
    /// With a padlock.
    Locked,
}

/// The least sides of a picture that shows a mark on its grid, and of one that also shows the size.
const LEAST_MARKED_SIDE: i32 = 24;
const LEAST_LABELLED_SIDE: i32 = 48;

/// The cover has the size of the view's preview, and depends only on the view's shape.
pub fn scene(view: &View, cover: Cover, style: &Style, options: &PreviewOptions) -> Result<Scene> {
    let Easel { mut scene, area, scale } = Easel::new(view, style.theme.empty, style, options)?;
    let has_lines = scale >= SMALLEST_LINED_CELL && (options.grid || style.measures(scale, true).gap == 0);
    let field = Field::new(view, area.left, area.top, style.measures(scale, has_lines));
    if scale > 0 {
        TilePainter { field, style }.ground(&mut scene);
        let (thin, thick) = style.cover_lines();
        field.diagonals(&mut scene, view, style);
        field.rule_in(&mut scene, area, view.houses(), thin, thick);
    }
    let side = scene.bounds.width().min(scene.bounds.height()) - 2 * options.padding() as i32;
    if side >= LEAST_MARKED_SIDE {
        let emblem = Emblem::new(side, view.size(), style);
        if scale > 0 {
            clear_cells(&mut scene, field, emblem.size(), style);
        }
        emblem.draw(&mut scene, area, cover, style);
    }
    Ok(scene)
}

/// Takes out the cells in the middle that an emblem of this size would touch. Whole cells go, so none is cut in half.
fn clear_cells(scene: &mut Scene, field: Field, (width, height): (i32, i32), style: &Style) {
    let middle = |cells: usize, length: i32| {
        let kept = (cells as i32 * field.measures.cell - length).max(0) / 2 / field.measures.cell;
        kept as usize..cells - kept as usize
    };
    let (columns, rows) = (middle(field.columns, width), middle(field.rows, height));
    // A board of a few large cells would lose them all.
    if columns.start > 0 || rows.start > 0 {
        scene.patch(field.faces(field.area(columns, rows)), style.ground());
    }
}

/// A badge with the mark, and the size under it. Its lengths are shares of the picture's side.
struct Emblem {
    badge_side: i32,
    margin: i32,
    label: Option<SizeLabel>,
    /// In pixel art, the side of one of its pixels.
    dot: i32,
}

impl Emblem {
    fn new(side: i32, size: (usize, usize), style: &Style) -> Self {
        let dot = if style.look().pixel_art { (side / 64).max(1) } else { 0 };
        // Even lengths share a centre.
        let percent = |share: i32| (side * share / 100 / 2).max(1) * 2;
        let label = (side >= LEAST_LABELLED_SIDE).then(|| SizeLabel::new(size, percent(10), dot, style));
        Self { badge_side: percent(if label.is_some() { 29 } else { 50 }), margin: percent(4), label, dot }
    }

    /// With the margin that it needs on each side.
    fn size(&self) -> (i32, i32) {
        let (width, height) = self.label.as_ref().map_or((0, 0), |label| (label.width(), label.height + self.margin));
        (self.badge_side.max(width) + 2 * self.margin, self.badge_side + height + 2 * self.margin)
    }

    fn draw(&self, scene: &mut Scene, area: Rect, cover: Cover, style: &Style) {
        let (side, dot, whole) = (self.badge_side, self.dot, area.centered(self.size()).inset(self.margin));
        let badge = Rect { bottom: whole.top + side, ..whole }.centered((side, side));
        let (mark, color, text) = match cover {
            Cover::Unsolved => (Mark::Question, style.theme.filled, style.theme.clue),
            Cover::Locked => (Mark::Padlock, style.muted(), style.muted()),
        };
        let mark = Figure::Mark { mark, height: side * 56 / 100 / 2 * 2, dot };
        let corner = Corner { radius: if dot > 0 { 2 * dot } else { side / 2 }, step: dot };
        if style.ground().alpha() == 0 {
            // On no ground, a mark cannot be cut out of its badge.
            scene.outline(badge, (side / 12).max(1), corner, color);
            scene.figure(badge, mark, color);
        } else {
            let ground = style.ground().with_alpha(u8::MAX);
            scene.rounded(badge, corner, color);
            scene.figure(badge, mark, ground.legible_on(color.over(ground)));
        }
        let Some(label) = &self.label else { return };
        let mut left = whole.centered((label.width(), 0)).left;
        for part in label.parts {
            scene.figure(Rect::new(left, badge.bottom + self.margin, part.size().0, label.height), part, text);
            left += part.size().0 + label.gap;
        }
    }
}

/// As in `15×10`. The sign is drawn, since a game's font may have only digits.
struct SizeLabel {
    parts: [Figure; 3],
    height: i32,
    gap: i32,
}

impl SizeLabel {
    fn new((columns, rows): (usize, usize), height: i32, dot: i32, style: &Style) -> Self {
        let face = Face::of_height(height, height * 5 / 4, style.font());
        let (height, gap) = (face.height(), face.gap(style.font()));
        let times = if dot > 0 || face == Face::Bitmap {
            Figure::Cross { side: 3 * gap, tenths: 10 * gap, dot: gap }
        } else {
            Figure::Cross { side: height - 2 * (height / 5), tenths: (height * 15 / 10).max(10), dot: 0 }
        };
        let number = |value| Figure::Number(face.number(value, style.font()));
        Self { parts: [number(columns), times, number(rows)], height, gap: gap.max(height / 6) }
    }

    fn width(&self) -> i32 {
        self.parts.iter().map(|part| part.size().0).sum::<i32>() + 2 * self.gap
    }
}
