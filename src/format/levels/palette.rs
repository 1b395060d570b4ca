//! A palette in a tree: a list of colours that cells index, or a map with a colour for each symbol.

use crate::base::{Color, Diagnostic, Result};
use crate::format::nonogram::cells::{CellPalette, CellToken, Legend};
use crate::format::nonogram::draft::{Draft, Paint};
use crate::format::{Node, NodeKind, Source, Stroke};

const MOST_COLORS: usize = 1024;

/// How the numbers in cells count through a list of colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    FromZero,
    FromOne,
    /// The first colour is the background.
    ZeroIsEmpty,
}

impl Numbering {
    pub fn declared(source: &Source) -> Option<Self> {
        match (source.file.declared.palette_start, source.file.declared.symbols.get("0")) {
            (Some(1), _) => Some(Self::FromOne),
            (_, Some(Stroke::Empty)) => Some(Self::ZeroIsEmpty),
            _ => None,
        }
    }
}

/// Adds the colours to the draft.
pub fn read(source: &Source, node: Node, numbering: Numbering, draft: &mut Draft) -> Result<CellPalette> {
    let keyed = node.members().map(|(key, color)| {
        let token = key.parse().map(CellToken::Number).or_else(|_| key.parse().map(CellToken::Symbol));
        (token.unwrap_or(CellToken::True), color)
    });
    let first = i32::from(numbering == Numbering::FromOne);
    let counted = (first..).map(CellToken::Number).zip(node.items());
    let mut entries = Vec::new();
    if numbering != Numbering::FromZero {
        entries.push((CellToken::Number(0), Paint::Empty));
    }
    for (key, value) in keyed.chain(counted).take(MOST_COLORS) {
        let color = parse_color(value).map_err(|error| source.blame(value.place, error))?;
        let paint = if color.alpha() == 0 {
            Paint::Empty
        } else if key == CellToken::Number(0) && numbering != Numbering::FromZero {
            draft.background = Some(color);
            Paint::Empty
        } else {
            Paint::Filled(draft.add_color(color)?)
        };
        entries.push((key, paint));
    }
    draft.is_numbered = true;
    Ok(CellPalette(entries))
}

/// The legend for cells that are the ids of a palette's colours, as `"sky"` is for `{"id": "sky", "color": "#8cf"}`.
/// `None` unless the picture uses them.
pub fn ids(source: &Source, palette: Node, picture: Node) -> Option<Legend> {
    let mut legend = Legend::from([("0".to_owned(), Stroke::Empty)]);
    for color in palette.items().take(MOST_COLORS) {
        // A number in a cell is a position in the palette.
        let id = color.get(&["id", "key", "symbol", "code"])?.string().filter(|id| id.parse::<i64>().is_err())?;
        legend.insert(id.into_owned(), Stroke::Colored(parse_color(color).ok()?));
    }
    let mut texts = picture.items().flat_map(Node::items).filter_map(Node::string);
    let is_used = texts.any(|text| text != "0" && legend.contains_key(&*text));
    legend.extend(source.file.declared.symbols.clone());
    is_used.then_some(legend)
}

/// Whether a value is a palette, and not a theme with roles for keys or a second picture in colour.
pub fn is_palette(node: Node) -> bool {
    if node.is_map() {
        return node.members().any(|(key, _)| key.chars().count() == 1);
    }
    node.items().next().is_some_and(|first| !first.is_list() || has_channels(first))
}

fn has_channels(list: Node) -> bool {
    let is_number = |item: Node| item.text().is_some_and(|text| text.parse::<f64>().is_ok());
    matches!(list.items().take(5).count(), 3 | 4) && list.items().all(is_number)
}

/// A CSS colour, `[r, g, b]` in bytes, or an engine's `{"r", "g", "b", "a"}` in fractions.
pub fn parse_color(node: Node) -> Result<Color> {
    if node.kind() == NodeKind::Null {
        return Ok(Color::TRANSPARENT);
    } else if let Some(text) = node.string() {
        return text.parse();
    } else if let Some(inner) = node.get(&["color", "colour", "hex", "value", "rgb"]) {
        return parse_color(inner);
    }
    let channels = ["r", "g", "b", "a"].into_iter().map_while(|key| node.get(&[key])).chain(node.items()).take(5);
    let channels = channels.map(|channel| channel.text()?.parse().ok());
    let channels: Vec<f64> = channels.collect::<Option<_>>().unwrap_or_default();
    let is_opaque_fraction = channels.get(3) == Some(&1.0);
    let is_fraction = channels.iter().all(|&channel| channel <= 1.0)
        && (node.is_map() || node.place.contains('.') || is_opaque_fraction);
    // As in CSS, alpha may be a fraction beside bytes.
    let byte = |(index, &channel): (usize, &f64)| {
        let value = if is_fraction || index == 3 && channel <= 1.0 { (255.0 * channel).round() } else { channel };
        (value.fract() == 0.0 && (0.0..=255.0).contains(&value)).then_some(value as u8)
    };
    match channels.iter().enumerate().map(byte).collect::<Option<Vec<_>>>().unwrap_or_default()[..] {
        [red, green, blue] => Ok(Color::rgb(red, green, blue)),
        [red, green, blue, alpha] => Ok(Color::rgba(red, green, blue, alpha)),
        _ => Err(Diagnostic::error("expected a colour, such as \"#ff8800\"")),
    }
}
