//! Rectangles of whole pixels.

/// Pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn size(self) -> (i32, i32) {
        (self.width(), self.height())
    }

    pub fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.left + right, self.top + down, self.width(), self.height())
    }

    /// Smaller by `margin` on every side, or larger if that is negative.
    pub fn inset(self, margin: i32) -> Self {
        Self::new(self.left + margin, self.top + margin, self.width() - 2 * margin, self.height() - 2 * margin)
    }

    /// The smallest rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// Mirrored in the diagonal, so that what is worked out for rows serves for columns.
    pub fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }

    /// A rectangle of this size in the middle of this one.
    pub fn centered(self, (width, height): (i32, i32)) -> Self {
        let (spare_x, spare_y) = (self.width() - width, self.height() - height);
        Self::new(self.left + spare_x.div_euclid(2), self.top + spare_y.div_euclid(2), width, height)
    }
}
