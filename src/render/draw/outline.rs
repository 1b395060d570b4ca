//! Building the outlines of figures. Lengths are in pixels, and the y axis points down.

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Point, Stroke};

/// How the corners of a rectangle are cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Corner {
    pub radius: i32,
    /// In pixel art, the side of each stair that stands for the curve. Otherwise 0.
    pub step: i32,
}

impl Corner {
    /// The corner of a rectangle that lies `margin` inside this one, or outside if that is negative.
    pub fn inset(self, margin: i32) -> Self {
        // Stairs run parallel to each other if they stay as they are.
        if self.step > 0 || self.radius == 0 { self } else { Self { radius: (self.radius - margin).max(0), ..self } }
    }

    /// No larger than a rectangle of this size has room for, and in whole stairs.
    pub(super) fn within(self, width: i32, height: i32) -> Self {
        let radius = self.radius.min(width.min(height) / 2).max(0);
        Self { radius: if self.step > 0 { radius - radius % self.step } else { radius }, ..self }
    }

    /// Draws a line to `from`, and then the corner around `apex` to `to`.
    pub(super) fn turn(self, path: &mut PathBuilder, [from, apex, to]: [(f32, f32); 3]) {
        /// How far along each tangent a cubic's handles lie, for a quarter of a circle.
        const HANDLE: f32 = 0.552_284_8;
        let [from, apex, to] = [from, apex, to].map(|(x, y)| Point::from_xy(x, y));
        let times = |vector: Point, factor: f32| Point::from_xy(vector.x * factor, vector.y * factor);
        if path.is_empty() {
            path.move_to(from.x, from.y);
        } else {
            path.line_to(from.x, from.y);
        }
        if self.radius == 0 {
            return;
        } else if self.step == 0 {
            let [first, second] = [from, to].map(|end| end + times(apex - end, HANDLE));
            return path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        }
        let share = self.step as f32 / self.radius as f32;
        let mut at = from;
        for _ in 0..self.radius / self.step {
            for stride in [to - apex, apex - from] {
                at += times(stride, share);
                path.line_to(at.x.round(), at.y.round());
            }
        }
    }
}

/// A rectangle `[left, top, right, bottom]`. One that runs anticlockwise is a hole in one that does not.
pub fn rounded([left, top, right, bottom]: [f32; 4], corner: Corner, is_clockwise: bool) -> Path {
    let radius = corner.radius as f32;
    let mut corners = [
        [(left, top + radius), (left, top), (left + radius, top)],
        [(right - radius, top), (right, top), (right, top + radius)],
        [(right, bottom - radius), (right, bottom), (right - radius, bottom)],
        [(left + radius, bottom), (left, bottom), (left, bottom - radius)],
    ];
    if !is_clockwise {
        corners.as_flattened_mut().reverse();
    }
    let mut path = PathBuilder::new();
    for points in corners {
        corner.turn(&mut path, points);
    }
    path.close();
    path.finish().expect("the outline has sides")
}

/// The outline of a line with round ends, drawn along `path`.
pub fn stroked(path: PathBuilder, width: f32) -> Path {
    let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    path.finish().and_then(|path| path.stroke(&stroke, 4.0)).expect("the strokes have length")
}

/// Pixel art as text, with a square of `dot` pixels for each `#`.
pub fn of_art(rows: &[impl AsRef<str>], dot: i32) -> Path {
    let mut path = PathBuilder::new();
    for (y, row) in rows.iter().enumerate() {
        let mut x = 0;
        for run in row.as_ref().as_bytes().chunk_by(|a, b| a == b) {
            if run[0] == b'#' {
                let [left, top, width, height] = [x, y, run.len(), 1].map(|dots| (dots as i32 * dot) as f32);
                path.push_rect(tiny_skia::Rect::from_xywh(left, top, width, height).expect("a run has a length"));
            }
            x += run.len();
        }
    }
    path.finish().expect("the art has a dot")
}

/// Several outlines as one.
pub fn joined(parts: impl IntoIterator<Item = Path>) -> Path {
    let mut path = PathBuilder::new();
    for part in parts {
        path.push_path(&part);
    }
    path.finish().expect("there is a part")
}

/// An outline as SVG spells it.
pub fn path_data(path: &Path, rounded: fn(f32) -> f32) -> String {
    let xy = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", xy(to)),
        PathSegment::LineTo(to) => format!("L{}", xy(to)),
        PathSegment::QuadTo(handle, to) => format!("Q{} {}", xy(handle), xy(to)),
        PathSegment::CubicTo(first, second, to) => format!("C{} {} {}", xy(first), xy(second), xy(to)),
        PathSegment::Close => "z".to_owned(),
    };
    path.segments().map(command).collect()
}
