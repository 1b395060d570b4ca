//! The soft shadow of a card.

use super::stencil::Stencil;
use super::{Corner, Figure, Rounded};
use crate::base::Grid;

/// A rectangle that fades in from its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shadow {
    shape: Rounded,
    /// The pixels from nothing to full strength.
    fade: i32,
}

impl Shadow {
    pub fn new(size: (i32, i32), corner: Corner, fade: i32) -> Self {
        let shape = Rounded::new(size, corner);
        Self { shape, fade: fade.clamp(1, (shape.width.min(shape.height) / 2).max(1)) }
    }

    /// As [`Figure::border`].
    pub(super) fn border(self) -> i32 {
        self.shape.corner.radius.max(self.fade)
    }

    pub(super) fn stencil(self) -> Stencil {
        let Rounded { width, height, corner } = self.shape.shortened(self.border());
        let strength = |x: usize, y: usize| {
            // How far the pixel's middle lies beyond the centre of the nearest corner's circle.
            let beyond =
                |at: usize, length: i32| (corner.radius - (at as i32).min(length - 1 - at as i32)) as f32 - 0.5;
            let (across, down) = (beyond(x, width), beyond(y, height));
            let distance =
                if across > 0.0 && down > 0.0 { (across * across + down * down).sqrt() } else { across.max(down) };
            self.strength_at(corner.radius as f32 - distance)
        };
        Grid::from_fn(width as usize, height as usize, strength)
    }

    /// The shadow as frames within frames, each with its strength, for formats that cannot blur. All share a centre.
    pub fn rings(self) -> Vec<(Figure, u8)> {
        const MOST_RINGS: i32 = 32;
        let Rounded { width, height, corner } = self.shape;
        let at_depth = |depth: i32| Rounded::new((width - 2 * depth, height - 2 * depth), corner.inset(depth));
        let (mut rings, mut depth, step) = (Vec::new(), 0, (self.fade - 1) / MOST_RINGS + 1);
        while depth < self.fade {
            rings.push((Figure::Frame(at_depth(depth), step), self.strength_at(depth as f32 + step as f32 / 2.0)));
            depth += step;
        }
        rings.push((Figure::Rounded(at_depth(depth)), u8::MAX));
        rings
    }

    /// A smooth step, which is close to the edge that a Gaussian blur leaves.
    fn strength_at(self, depth: f32) -> u8 {
        let share = (depth / self.fade as f32).clamp(0.0, 1.0);
        (255.0 * share * share * (3.0 - 2.0 * share)).round() as u8
    }
}
