//! What every board has: a field on a ground or a card, a title, and the marks that point at cells.

use super::options::Spot;
use super::plan::{BoardPlan, Brief};
use crate::base::{Result, limits};
use crate::render::draw::{Rect, Scene};
use crate::render::picture::card::Card;
use crate::render::picture::field::Field;

/// A board in the making.
pub struct Frame<'a> {
    pub scene: Scene,
    pub field: Field,
    /// The field, and the clues to its left and above it.
    pub content: Rect,
    brief: Brief<'a>,
}

impl<'a> Frame<'a> {
    pub fn new(plan: BoardPlan, brief: Brief<'a>) -> Result<Self> {
        let Brief { view, style, options, .. } = brief;
        let (own_width, own_height) = limits::check_pixels(plan.width, plan.height)?;
        let (width, height) = options.size.map_or((own_width, own_height), |size| (size.width, size.height));
        let mut scene =
            Card::canvas(plan.card, width.into(), height.into(), style.theme.empty, options.background, style)?;
        let mut area = scene.bounds.centered((own_width as i32, own_height as i32));
        if let Some(card) = plan.card {
            area = card.draw(&mut scene, area);
        }
        let mut content = area.inset(plan.margin as i32);
        if let Some(title) = plan.title {
            scene.text(content.left, content.top, title, style.theme.clue);
            content.top += plan.title_room as i32;
        }
        let measures = plan.metrics.measures;
        let [left, top] = plan.gutters.map(|gutter| gutter as i32 + measures.border() / 2);
        let field = Field::new(view, content.left + left, content.top + top, measures);
        Ok(Self { scene, field, content, brief })
    }

    pub fn rule(&mut self) {
        let bounds = self.scene.bounds;
        self.field.rule(&mut self.scene, bounds, self.brief.view.houses(), false, self.brief.style);
    }

    /// Tints the hovered row and column, clues included, and the selection. Digits drawn afterwards stay clear.
    pub fn tint(&mut self) {
        let (field, corner) = (self.field, self.field.measures.corner);
        let tinted = |area: Rect| if field.measures.is_shaped { field.faces(area) } else { area };
        if let Some(Spot { x, y }) = self.brief.options.highlight {
            let (cell, color) = (tinted(field.cell_area(x, y)), self.brief.style.hover_tint());
            let mut whole = self.content;
            if field.measures.is_shaped {
                let faces = field.faces(field.whole_area());
                let has_clues = field.left - whole.left > field.measures.border();
                whole = if has_clues { Rect { right: faces.right, bottom: faces.bottom, ..whole } } else { faces };
            }
            self.scene.rounded(Rect { top: cell.top, bottom: cell.bottom, ..whole }, corner, color);
            self.scene.rounded(Rect { left: cell.left, right: cell.right, ..whole }, corner, color);
        }
        if let Some(selection) = self.brief.options.select {
            let area = tinted(field.area(selection.columns(), selection.rows()));
            self.scene.rounded(area, corner, self.brief.style.selection_tint());
        }
    }
}
