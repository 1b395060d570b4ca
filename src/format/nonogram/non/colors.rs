//! The two colour dialects of `.non`: `color b #0000ff` with clues like `3b,1d`, and `color red ff0000 r` with clues
//! like `red 1 yellow 2 1`.

use super::{split_key, value_of};
use crate::base::{Color, Diagnostic, Result};
use crate::format::fields::{is_number, unquote};
use crate::format::keys::is_one_of;
use crate::format::nonogram::clue_lines::{self, tokens};
use crate::format::nonogram::draft::{Clue, Draft, Paint, Pen};
use crate::format::nonogram::symbols;
use crate::format::{Source, Stroke, ask, quoted};

pub struct NonColors<'a> {
    pub draft: Draft<'a>,
    /// By pen: the name in clues, and the symbol in the goal.
    names: Vec<(&'a str, Option<char>)>,
}

impl<'a> NonColors<'a> {
    pub fn declared_in(source: &Source<'a>, text: &'a str) -> Result<Self> {
        let lines = text.lines().map(|line| split_key(line.trim()));
        let declarations = lines.filter(|(key, _)| is_one_of(key, &["color", "colour"])).map(|(_, value)| value);
        let mut colors = Self { draft: Draft::default(), names: Vec::new() };
        colors.draft.is_numbered = value_of(text, "inks") == Some("numbered");
        if !colors.draft.is_numbered
            && !declarations.clone().any(|value| split_key(value).0.eq_ignore_ascii_case("black"))
        {
            colors.add("black", None, Color::BLACK)?;
        }
        let parse = |value: &str| value.parse().map_err(|error| source.blame(value, error));
        for declaration in declarations {
            let mut words = declaration.split_whitespace().map(unquote);
            let (Some(name), Some(value)) = (words.next(), words.next()) else {
                return Err(source.error(declaration, "a `color` needs a name and a value, as in `color r #ff0000`"));
            };
            let symbol = words.next().or(Some(name)).and_then(|symbol| symbol.parse().ok());
            // Without its `#`, a value such as `bad` would not be taken for a colour.
            let color = format!("#{value}").parse().or_else(|_| parse(value))?;
            colors.add(name, symbol, color).map_err(|error| source.blame(declaration, error))?;
        }
        for (name, stroke) in &source.file.declared.symbols {
            if let (Stroke::Colored(color), None) = (stroke, colors.named(name)) {
                colors.add(name, name.parse().ok(), *color)?;
            }
        }
        colors.draft.background = value_of(text, "background").map(parse).transpose()?;
        Ok(colors)
    }

    /// The pen of a number that has no colour.
    pub fn default_pen(&self) -> Pen {
        self.named("black").unwrap_or(0)
    }

    /// Whether a line that starts with a word is a clue, and not the next key.
    pub fn starts_clue(&self, line: &str) -> bool {
        let mut tokens = tokens(line);
        let is_color = |word: &str| self.named(word).is_some() || word.parse::<Color>().is_ok();
        tokens.next().is_some_and(is_color) && tokens.next().is_some_and(is_number)
    }

    pub fn clue(&self, source: &Source, line: &'a str) -> Result<Clue<'a>> {
        let mut current = self.default_pen();
        let blocks = clue_lines::blocks(line).filter_map(|token| match self.named(token) {
            Some(pen) if !token.starts_with(|c: char| c.is_ascii_digit()) => {
                current = pen;
                None
            }
            _ => Some(self.block(token, current).map_err(|error| source.blame(token, error))),
        });
        Clue::new(source, line, blocks)
    }

    /// `3b`, or `3` in the colour that the clue has named last.
    fn block(&self, token: &str, current: Pen) -> Result<(usize, Pen)> {
        match clue_lines::split_number(token) {
            ("", name) if name.parse::<Color>().is_ok() => Err(undeclared(name)),
            ("", _) | (_, "") => Ok((clue_lines::length(token)?, current)),
            (number, name) => Ok((clue_lines::length(number)?, self.named(name).ok_or_else(|| undeclared(name))?)),
        }
    }

    pub fn is_goal_symbol(&self, symbol: char) -> bool {
        matches!(symbol, '0' | '1') || self.with_symbol(symbol).is_some()
    }

    /// What a symbol of the goal stands for.
    pub fn paint(&self, source: &Source, symbol: char) -> Option<Paint> {
        if let Some(pen) = self.with_symbol(symbol).filter(|_| symbol != '0') {
            return Some(Paint::Filled(pen));
        }
        let declared = source.file.declared.symbols.get(&*symbol.encode_utf8(&mut [0; 4])).copied();
        match declared.or_else(|| symbols::meaning(symbol))? {
            Stroke::Empty | Stroke::Crossed => Some(Paint::Empty),
            Stroke::Filled | Stroke::Colored(_) => Some(Paint::Filled(self.default_pen())),
        }
    }

    fn add(&mut self, name: &'a str, symbol: Option<char>, color: Color) -> Result<Pen> {
        self.names.push((name, symbol));
        self.draft.add_color(color)
    }

    /// Case tells letters apart only where the file declares both.
    fn named(&self, name: &str) -> Option<Pen> {
        let exact = self.names.iter().position(|&(known, _)| known == name);
        let pen = exact.or_else(|| self.names.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)));
        pen.map(|pen| pen as Pen)
    }

    fn with_symbol(&self, symbol: char) -> Option<Pen> {
        self.names.iter().position(|&(_, known)| known == Some(symbol)).map(|pen| pen as Pen)
    }
}

fn undeclared(name: &str) -> Diagnostic {
    let color = if name.parse::<Color>().is_ok() { name } else { "red" };
    ask(format!("no `color` line declares the colour `{name}`"), [format!("symbols.{} = \"{color}\"", quoted(name))])
}
