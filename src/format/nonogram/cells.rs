//! The cells of a picture as files spell them, and what each is painted with.

use std::collections::BTreeMap;

use super::draft::{self, Draft, DraftPicture, Paint};
use super::symbols::{self, GAP, TRIANGLES};
use crate::base::{Color, Diagnostic, Result, limits, plural};
use crate::format::keys::is_one_of;
use crate::format::{Source, Stroke, ask};

/// One line of this many cells is a whole picture, and not a single row.
pub const LEAST_FLAT: usize = 25;
/// The most cells and gaps that a picture within the limits has, if it is all on one line.
pub const MAX_TOKENS: usize = 3 * limits::MAX_CELLS * limits::MAX_CELLS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellToken {
    /// `null`, `false` or `""`.
    Nothing,
    True,
    /// What `symbols` declares to be a cross.
    Cross,
    Number(i32),
    Symbol(char),
    Color(Color),
}

pub type Row<'a> = draft::Row<'a, CellToken>;

/// What symbols stand for, as a user or the file itself declares it.
pub type Legend = BTreeMap<String, Stroke>;

/// What each number or symbol is painted with.
pub struct CellPalette(pub Vec<(CellToken, Paint)>);

impl CellToken {
    /// A cell that has a field of its own.
    pub fn of_word(word: &str, legend: &Legend) -> Option<Self> {
        if let Some(&stroke) = legend.get(word) {
            return Some(stroke.into());
        }
        let trimmed = word.trim();
        // Spreadsheets and NumPy write `1.0`, `1,0` and `1.0E+00`.
        let is_decimal = matches!(trimmed.as_bytes(), [b'0'..=b'9', b'.' | b',' | b'E' | b'e', b'0' | b'+', ..]);
        let decimal = is_decimal.then(|| trimmed.replace(',', ".").parse::<f32>().ok().filter(|it| it.fract() == 0.0));
        if let Some(number) = trimmed.parse().ok().or(decimal.flatten().map(|number| number as i32)) {
            return Some(Self::Number(number));
        }
        let is_any = |spellings: [&str; 2]| is_one_of(word, &spellings);
        let mut symbols = symbols::of(word);
        match (symbols.next(), symbols.next()) {
            (None, _) => Some(Self::Nothing),
            (Some(symbol), None) => Some(Self::Symbol(symbol)),
            _ if is_any(["true", "filled"]) => Some(Self::True),
            _ if is_any(["false", "empty"]) => Some(Self::Nothing),
            // `#000` is a colour here, but `0110` and `face` are rows.
            _ if word.bytes().all(|byte| byte.is_ascii_hexdigit()) => None,
            _ => word.parse().ok().map(Self::Color),
        }
    }

    /// The cells of a row that has a character for each.
    pub fn of_characters(text: &str, legend: &Legend, most: usize) -> Vec<Self> {
        if legend.is_empty() {
            return symbols::of(text).take(most).map(Self::Symbol).collect();
        }
        let declared = |symbol: char| legend.get(&*symbol.encode_utf8(&mut [0; 4])).copied();
        let has_empty = |symbol| declared(symbol).map_or(Self::Symbol(symbol).is_empty(), |it| it == Stroke::Empty);
        // Beside a symbol for empty cells, spaces and commas only set cells apart.
        let is_spaced = legend.values().any(|&stroke| stroke == Stroke::Empty)
            || symbols::of(text).any(|symbol| symbol != GAP && has_empty(symbol));
        let cells = symbols::of(text).filter(|&c| !(is_spaced && matches!(c, GAP | ',')) || declared(c).is_some());
        cells.take(most).map(|symbol| declared(symbol).map_or(Self::Symbol(symbol), Self::from)).collect()
    }

    /// Whether the token means something without a palette.
    pub fn is_drawn(self) -> bool {
        match self {
            Self::Nothing | Self::True | Self::Cross | Self::Number(-1..=1) => true,
            Self::Symbol(symbol) => self.is_gap() || symbols::meaning(symbol).is_some() || TRIANGLES.contains(&symbol),
            Self::Number(_) | Self::Color(_) => false,
        }
    }

    /// Whether the token may only set cells apart.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Symbol(GAP | ','))
    }

    /// Whether the token is an empty cell where no palette says otherwise.
    pub fn is_empty(self) -> bool {
        match self {
            Self::Symbol(symbol) => symbol == GAP || symbols::meaning(symbol) == Some(Stroke::Empty),
            _ => matches!(self, Self::Nothing | Self::Number(0 | -1)),
        }
    }

    /// The token as a key of `symbols` in a declaration.
    pub fn spelling(self) -> String {
        match self {
            Self::Nothing => "null".to_owned(),
            Self::True => "true".to_owned(),
            Self::Cross => "x".to_owned(),
            Self::Number(number) => number.to_string(),
            Self::Symbol(symbol) => symbol.to_string(),
            Self::Color(color) => color.to_string(),
        }
    }
}

impl From<Stroke> for CellToken {
    fn from(stroke: Stroke) -> Self {
        match stroke {
            Stroke::Empty => Self::Nothing,
            Stroke::Filled => Self::True,
            Stroke::Crossed => Self::Cross,
            Stroke::Colored(color) => Self::Color(color),
        }
    }
}

impl CellPalette {
    pub fn paint(&self, token: CellToken) -> Option<Paint> {
        let token = match token {
            CellToken::Symbol(symbol) => symbol.to_digit(10).map_or(token, |digit| CellToken::Number(digit as i32)),
            CellToken::True => return None,
            _ => token,
        };
        self.0.iter().find(|(key, _)| *key == token).map(|&(_, paint)| paint)
    }

    /// The error for a token that it has no colour for. The number just past its end shows that the file counts from 1.
    pub fn lacks(&self, token: CellToken) -> Diagnostic {
        let fault = format!("the palette has no colour for `{}`", token.spelling());
        let error = match token.spelling() == self.0.len().to_string() {
            true => ask(fault, ["palette-start = 1"]),
            false => Diagnostic::error(fault),
        };
        error.with_hint("with a palette, `null` is an empty cell and 0 is the first colour")
    }
}

/// The cells of a row. Beside a digit other than 1, spaces and commas only set cells apart.
pub fn without_separators(tokens: &[CellToken]) -> impl Iterator<Item = CellToken> {
    let is_spaced = tokens.iter().any(|token| matches!(token, CellToken::Symbol('0' | '2'..='9')));
    tokens.iter().copied().filter(move |token| !(is_spaced && token.is_gap()))
}

/// Cuts one flat row into rows of `width`.
pub fn fold<'a>(source: &Source, mut flat: Row<'a>, width: usize, height: Option<usize>) -> Result<Vec<Row<'a>>> {
    flat.tokens = without_separators(&flat.tokens).collect();
    limits::check_cells(width, height.unwrap_or(1))?;
    let count = flat.tokens.len();
    let height = height.unwrap_or(count.div_ceil(width));
    if count != width * height {
        let message =
            format!("the picture has {}, but {width}x{height} needs {}", plural(count, "cell"), width * height);
        return Err(source.error(flat.place, message));
    }
    Ok(flat.tokens.chunks(width).map(|tokens| Row { place: flat.place, tokens: tokens.to_vec() }).collect())
}

/// Gives the draft the picture of these rows. The palette's colours are in the draft already.
pub fn paint(source: &Source, rows: &[Row], palette: Option<&CellPalette>, draft: &mut Draft) -> Result<()> {
    let mut tokens = rows.iter().flat_map(|row| &row.tokens).copied();
    let has_colors = tokens.clone().any(|token| matches!(token, CellToken::Color(_) | CellToken::Cross));
    let is_indexed = palette.is_some_and(|palette| {
        tokens.clone().any(|token| palette.paint(token).is_some() || matches!(token, CellToken::Number(_)))
    });
    if !has_colors && !is_indexed {
        let drawn = symbols::draft(source, rows.iter().map(|row| to_symbols(source, row)).collect::<Result<_>>()?)?;
        draft.picture = drawn.picture;
        let is_plain = drawn.colors.is_empty() || drawn.colors == [Color::BLACK];
        if !is_plain || draft.colors.len() > 1 {
            draft.colors = drawn.colors;
        }
        return Ok(());
    }
    let is_declared = !source.file.declared.symbols.is_empty();
    let is_white_empty = !is_declared && palette.is_none() && !tokens.any(|token| token == CellToken::Nothing);
    let mut picture = DraftPicture::default();
    for row in rows {
        let paint = |&token: &CellToken| match (palette.and_then(|palette| palette.paint(token)), token) {
            (Some(paint), _) => Ok(paint),
            (_, CellToken::Cross) => Ok(Paint::Crossed),
            (_, CellToken::Color(color)) if color.alpha() == 0 || color == Color::WHITE && is_white_empty => {
                Ok(Paint::Empty)
            }
            (_, CellToken::Color(color)) => draft.pen_for(color).map(Paint::Filled),
            _ if token.is_empty() => Ok(Paint::Empty),
            _ if let Some(palette) = palette => Err(palette.lacks(token)),
            _ if token.is_drawn() && is_declared => draft.pen_for(Color::BLACK).map(Paint::Filled),
            _ => Err(symbols::colorless(token.spelling())),
        };
        picture.push_row(source, row.place, row.tokens.iter().map(paint))?;
    }
    draft.picture = Some(picture);
    Ok(())
}

fn to_symbols<'a>(source: &Source, row: &Row<'a>) -> Result<draft::Row<'a, char>> {
    let mut symbols = Vec::with_capacity(row.tokens.len());
    for &token in &row.tokens {
        match token {
            CellToken::Nothing | CellToken::Number(-1) => symbols.push('0'),
            CellToken::True => symbols.push('1'),
            CellToken::Number(digit @ 0..=9) => symbols.push(char::from(b'0' + digit as u8)),
            CellToken::Number(number) => {
                let place = row.place.matches(&number.to_string()).next().unwrap_or(row.place);
                return Err(source.blame(place, symbols::colorless(number)));
            }
            CellToken::Symbol(',') | CellToken::Color(_) | CellToken::Cross => {}
            CellToken::Symbol(symbol) => symbols.push(symbol),
        }
    }
    Ok(draft::Row { place: row.place, tokens: symbols })
}

/// The error for a picture that is one row of `count` cells, and states no size.
pub fn ask_width(count: usize) -> Diagnostic {
    let widths = (2..count.min(limits::MAX_CELLS)).filter(|&width| count.is_multiple_of(width));
    let squarest = widths.min_by_key(|&width| width.abs_diff(count / width)).unwrap_or(count);
    let square = (squarest * squarest == count).then(|| "square = true".to_owned());
    ask("the picture is one flat list, and has no width", square.into_iter().chain([format!("width = {squarest}")]))
        .with_hint("if a field has the width, declare it as `fields.width`")
}
