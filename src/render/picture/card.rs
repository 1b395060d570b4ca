//! The card that a board or a preview lies on, with its border and its shadow.

use crate::base::{Color, Result};
use crate::render::draw::{Corner, Fraction, Rect, Scene, Shadow, Shape, Style};

const USUAL_RADIUS: Fraction = Fraction(600);
const USUAL_SHADOW: Fraction = Fraction(280);

#[derive(Clone, Copy)]
pub struct Card {
    color: Color,
    pub corner: Corner,
    pub border: Option<(i32, Color)>,
    shadow: Color,
    /// How far a soft shadow reaches to each side. A hard one has none.
    pub blur: i32,
    /// How far the shadow lies below the card.
    pub drop: i32,
}

impl Card {
    /// The theme's card, if it has one, for cells of this size.
    pub fn new(cell: i32, style: &Style) -> Option<Self> {
        style.look().card.map(|color| Self::in_color(color, cell, style))
    }

    pub fn in_color(color: Color, cell: i32, style: &Style) -> Self {
        let (look, unit) = (style.look(), style.dot(cell).max(1));
        let shadow = look.shadow.unwrap_or(Color::TRANSPARENT);
        let size =
            if shadow.alpha() > 0 { look.shadow_size.unwrap_or(USUAL_SHADOW).at_least_one(unit, cell) } else { 0 };
        let (blur, drop) = if look.pixel_art { (0, size) } else { (size, size / 2) };
        let border = look.card_border.map(|color| (if look.pixel_art { unit } else { (cell / 32).max(1) }, color));
        Self { color, corner: style.corner(look.card_radius.unwrap_or(USUAL_RADIUS), cell), border, shadow, blur, drop }
    }

    /// All the cards of a level list are alike, so a preview's follows the picture's side and not its cells.
    pub fn of_preview(side: u32, style: &Style) -> Option<Self> {
        const LEAST_SIDE: u32 = 24;
        const CELLS_A_SIDE: u32 = 8;
        if side < LEAST_SIDE { None } else { Self::new((side / CELLS_A_SIDE) as i32, style) }
    }

    /// An empty picture. `paper` fills it, unless there is a card or a background.
    pub fn canvas(
        card: Option<Self>,
        width: u64,
        height: u64,
        paper: Color,
        background: Option<Color>,
        style: &Style,
    ) -> Result<Scene> {
        // A background shows through the margins as it does through translucent cells.
        let ground = match (background, card) {
            (Some(background), _) => background.with_alpha(0),
            (None, Some(card)) if card.shadow.alpha() > 0 => card.shadow.with_alpha(0),
            (None, Some(card)) => card.color.with_alpha(0),
            (None, None) => paper,
        };
        let mut scene = Scene::new(width, height, ground, style)?;
        scene.backdrop = background.filter(|color| color.alpha() > 0);
        Ok(scene)
    }

    /// What the shadow adds to the card's width, and to its height.
    pub fn spread(self) -> i32 {
        (2 * self.blur).max(self.drop)
    }

    /// The least room between the card's edge and the cells on it, which keeps them clear of its corners.
    pub fn padding(self) -> i32 {
        let curve = if self.corner.step > 0 { self.corner.radius * 3 / 4 } else { self.corner.radius * 2 / 5 };
        (curve + self.border.map_or(0, |(width, _)| width)).max(1)
    }

    /// The usual room around a board with cells of this size.
    pub fn margin(card: Option<Self>, cell: i32) -> i32 {
        card.map_or(cell / 3, |card| card.padding().max(cell / 2))
    }

    /// As a nine-slice: how far in from each side it goes on changing, and the room that it leaves for its shadow.
    pub fn slices(self) -> (i32, i32) {
        let outset = self.blur + self.drop;
        (outset + self.drop + self.corner.radius.max(self.blur) + self.border.map_or(1, |(width, _)| width), outset)
    }

    /// The area that holds this [`body`](Self::body) and its shadow.
    pub fn around(self, body: Rect) -> Rect {
        let (left, top) = (body.left - self.blur, body.top - (self.blur - self.drop).max(0));
        Rect::new(left, top, body.width() + self.spread(), body.height() + self.spread())
    }

    /// The card itself, within an `area` that holds its shadow too.
    pub fn body(self, area: Rect) -> Rect {
        let (left, top) = (area.left + self.blur, area.top + (self.blur - self.drop).max(0));
        Rect::new(left, top, area.width() - self.spread(), area.height() - self.spread())
    }

    /// Fills `area`, and returns the [`body`](Self::body).
    pub fn draw(self, scene: &mut Scene, area: Rect) -> Rect {
        let body = self.body(area);
        if self.blur > 0 {
            let shadow = Shadow::new(area.size(), self.corner.inset(-self.blur), 2 * self.blur);
            scene.shapes.push((area, Shape::Shadow(shadow, self.shadow)));
        } else if self.drop > 0 {
            scene.rounded(body.moved(self.drop, self.drop), self.corner, self.shadow);
        }
        scene.rounded(body, self.corner, self.color);
        if let Some((width, color)) = self.border {
            scene.outline(body, width, self.corner, color);
        }
        body
    }
}
