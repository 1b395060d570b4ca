//! A scene in the few steps that every vector format has: fill an outline, show an image, clip.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::base::{Color, Grid};
use crate::render::draw::{Figure, Lines, Rect, Ruling, Scene, Shape, Text, Tile};

/// Each is laid over those before it.
pub enum Step<'a> {
    /// Rectangles as `[x, y, width, height]`, filled as one shape.
    Rects(Vec<[f32; 4]>, Color),
    Figure {
        area: Rect,
        figure: Figure,
        color: Color,
    },
    Image {
        area: Rect,
        tile: &'a Tile,
        tint: Color,
    },
    Text {
        area: Rect,
        text: &'a Text,
        color: Color,
    },
    /// Until the matching [`EndHoles`](Self::EndHoles), nothing is drawn in these rectangles, which do not overlap.
    BeginHoles(Vec<[f32; 4]>),
    EndHoles,
}

pub fn steps(scene: &Scene) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    fill(&mut steps, vec![sides(scene.bounds)], scene.ground);
    let are_patches = |(_, a): &(_, Shape), (_, b): &(_, Shape)| matches!((a, b), (Shape::Patch(_), Shape::Patch(_)));
    for shapes in scene.shapes.chunk_by(are_patches) {
        // Neither format can replace what it has drawn, so that is kept from being drawn in the first place.
        let holes: Vec<_> = shapes.iter().filter(|(_, shape)| is_hole(shape)).map(|&(area, _)| sides(area)).collect();
        if !holes.is_empty() && !steps.is_empty() {
            steps.insert(0, Step::BeginHoles(holes));
            steps.push(Step::EndHoles);
        }
        for (area, shape) in shapes {
            add(&mut steps, *area, shape);
        }
    }
    if let Some(backdrop) = scene.backdrop {
        steps.insert(0, Step::Rects(vec![sides(scene.bounds)], backdrop));
    }
    steps
}

/// A tile's pixels for an area. Viewers would blur a tile that they enlarge, so that is done here, with some to spare.
pub fn image_pixels(tile: &Tile, area: Rect, tint: Color) -> Grid<Color> {
    const AMPLE_SIDE: usize = 1024;
    const MOST_TIMES: usize = 4;
    let ((own_width, own_height), (width, height)) = (tile.size(), (area.width() as usize, area.height() as usize));
    if own_width >= width && own_height >= height {
        return tile.pixels(tile.size(), tint);
    }
    let (shown, times) = (tile.pixels((width, height), tint), (AMPLE_SIDE / width.max(height)).clamp(1, MOST_TIMES));
    Grid::from_fn(width * times, height * times, |x, y| shown[(x / times, y / times)])
}

/// Whether a shape takes the place of what is under it, where that would show through.
fn is_hole(shape: &Shape) -> bool {
    let is_translucent = |color: &Color| color.alpha() < u8::MAX;
    match shape {
        Shape::Patch(color) => is_translucent(color),
        Shape::Cells { colors, .. } => colors.values().iter().any(is_translucent),
        _ => false,
    }
}

fn add<'a>(steps: &mut Vec<Step<'a>>, area: Rect, shape: &'a Shape) {
    match *shape {
        Shape::Fill(color) | Shape::Patch(color) => fill(steps, vec![sides(area)], color),
        Shape::Cells { pitch, ref colors } => add_cells(steps, area, pitch, colors),
        Shape::Figure(figure, color) => add_figure(steps, area, figure, color),
        Shape::Shadow(shadow, color) => {
            for (figure, strength) in shadow.rings() {
                add_figure(steps, area.centered(figure.size()), figure, color.faded(strength));
            }
        }
        Shape::Image(ref tile, tint) => steps.push(Step::Image { area, tile, tint }),
        Shape::Text(ref text, color) => steps.push(Step::Text { area, text, color }),
        Shape::Lines(ref lines) => add_lines(steps, lines),
    }
}

fn add_figure(steps: &mut Vec<Step>, area: Rect, figure: Figure, color: Color) {
    if color.alpha() > 0 {
        steps.push(Step::Figure { area, figure, color });
    }
}

fn fill(steps: &mut Vec<Step>, mut rects: Vec<[f32; 4]>, color: Color) {
    rects.retain(|&[_, _, width, height]| width > 0.0 && height > 0.0);
    match steps.last_mut() {
        _ if rects.is_empty() || color.alpha() == 0 => {}
        // Where translucent ones overlap they add up, which one shape would not do.
        Some(Step::Rects(earlier, same)) if *same == color && color.alpha() == u8::MAX => earlier.append(&mut rects),
        _ => steps.push(Step::Rects(rects, color)),
    }
}

/// One shape for each colour, so that no viewer shows a hairline between two cells of it.
fn add_cells(steps: &mut Vec<Step>, area: Rect, pitch: i32, colors: &Grid<Color>) {
    let mut by_color = BTreeMap::<Color, Vec<_>>::new();
    for (y, row) in (0..).zip(colors.rows()) {
        let mut left = area.left;
        for run in row.chunk_by(|a, b| a == b) {
            let width = run.len() as i32 * pitch;
            by_color.entry(run[0]).or_default().push(sides(Rect::new(left, area.top + y * pitch, width, pitch)));
            left += width;
        }
    }
    for (color, rects) in by_color {
        fill(steps, rects, color);
    }
}

fn add_lines(steps: &mut Vec<Step>, Lines { across, down, walls, thin_color, thick_color }: &Lines) {
    let rect =
        |x: &Range<f64>, y: &Range<f64>| [x.start, y.start, x.end - x.start, y.end - y.start].map(|it| it as f32);
    // A thick line hides the thin ones, so those must stop short of one that is translucent.
    let is_opaque = thick_color.alpha() == u8::MAX;
    let open =
        |span: &Range<f64>, ruling: &Ruling| without(within(span, ruling), if is_opaque { &[] } else { &ruling.thick });
    let hiding = if is_opaque { &[] } else { &walls[..] };
    let overlap = |a: &Range<f64>, b: &Range<f64>| a.start < b.end && b.start < a.end;
    let mut thin = Vec::new();
    let (columns, rows) = (open(&across.extent, across), open(&down.extent, down));
    for x in across.thin.iter().flat_map(|span| open(span, across)) {
        let cuts: Vec<_> = hiding.iter().filter(|wall| overlap(&wall.across, &x)).map(|it| it.down.clone()).collect();
        thin.extend(rows.iter().flat_map(|y| without(y.clone(), &cuts)).map(|y| rect(&x, &y)));
    }
    for y in down.thin.iter().flat_map(|span| open(span, down)) {
        let cuts: Vec<_> = hiding.iter().filter(|wall| overlap(&wall.down, &y)).map(|it| it.across.clone()).collect();
        thin.extend(columns.iter().flat_map(|x| without(x.clone(), &cuts)).map(|x| rect(&x, &y)));
    }
    fill(steps, thin, *thin_color);

    let upright = across.thick.iter().map(|x| rect(&within(x, across), &down.extent));
    let level = down.thick.iter().map(|y| rect(&across.extent, &within(y, down)));
    let partial = walls.iter().map(|wall| rect(&within(&wall.across, across), &within(&wall.down, down)));
    fill(steps, upright.chain(level).chain(partial).collect(), *thick_color);
}

fn within(span: &Range<f64>, ruling: &Ruling) -> Range<f64> {
    span.start.max(ruling.extent.start)..span.end.min(ruling.extent.end)
}

/// What `cuts` leave of a span.
fn without(span: Range<f64>, cuts: &[Range<f64>]) -> Vec<Range<f64>> {
    let mut cuts: Vec<_> = cuts.iter().filter(|cut| cut.start < span.end && span.start < cut.end).collect();
    cuts.sort_by(|a, b| a.start.total_cmp(&b.start));
    let (mut parts, mut start) = (Vec::new(), span.start);
    for cut in cuts {
        parts.push(start..cut.start);
        start = start.max(cut.end);
    }
    parts.push(start..span.end);
    parts
}

fn sides(area: Rect) -> [f32; 4] {
    [area.left, area.top, area.width(), area.height()].map(|length| length as f32)
}

/// To a thousandth of a pixel, which keeps files short.
pub fn rounded(length: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (length * 1000.0).round() / 1000.0 + 0.0
}
