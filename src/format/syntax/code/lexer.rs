//! Tokens, which are much the same in every language. Comments and strings are what differs.

use std::borrow::Cow;

use crate::format::syntax::tree::{Content, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// TypeScript too.
    JavaScript,
    Lua,
    /// GDScript too.
    Python,
    CFamily,
    /// The values of a scene or a resource.
    Godot,
}

/// A part of an expression. The parser makes one of each pair of brackets, and the lexer makes the others.
pub enum Term<'a> {
    Name(&'a str),
    /// A bracket, punctuation, an operator, or anything else.
    Symbol(&'a str),
    /// A number or a string.
    Scalar(Tree<'a>),
    /// A literal in brackets, or the arguments of a call.
    Group(Tree<'a>),
    /// The `[0]` of `levels[0]`.
    Index(Tree<'a>),
}

impl<'a> Term<'a> {
    pub fn place(&self) -> &'a str {
        match self {
            Self::Name(place) | Self::Symbol(place) => place,
            Self::Scalar(tree) | Self::Group(tree) | Self::Index(tree) => tree.place,
        }
    }

    pub fn name(&self) -> Option<&'a str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

pub struct Lexer<'a> {
    rest: &'a str,
    dialect: Dialect,
    /// Whether a `/` here would divide, and so not start a regular expression.
    follows_value: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { rest: text, dialect, follows_value: false }
    }

    /// Returns whether a line has ended.
    fn skip_spaces_and_comments(&mut self) -> bool {
        let mut starts_line = false;
        loop {
            let spaces = self.rest.len() - self.rest.trim_start().len();
            starts_line |= self.rest[..spaces].contains('\n');
            self.rest = &self.rest[spaces..];
            if self.rest.starts_with("\\\n") {
                self.rest = self.rest[2..].trim_start();
                continue;
            }
            match self.comment_length() {
                Some(length) => self.rest = &self.rest[length..],
                None => return starts_line,
            }
        }
    }

    fn comment_length(&self) -> Option<usize> {
        let rest = self.rest;
        let line = || Some(rest.find('\n').unwrap_or(rest.len()));
        match (self.dialect, rest.as_bytes()) {
            (Dialect::JavaScript | Dialect::CFamily, [b'/', b'*', ..]) => {
                Some(rest[2..].find("*/").map_or(rest.len(), |length| length + 4))
            }
            (Dialect::Lua, [b'-', b'-', ..]) => match long_bracket(&rest[2..]) {
                Some((_, length)) => Some(length + 2),
                None => line(),
            },
            (Dialect::JavaScript | Dialect::CFamily, [b'/', b'/', ..])
            | (Dialect::Python | Dialect::CFamily, [b'#', ..])
            | (Dialect::Godot, [b';', ..]) => line(),
            _ => None,
        }
    }

    fn first_term(&self) -> Term<'a> {
        let rest = self.rest;
        if let Some(string) = string(rest, self.dialect) {
            return string;
        }
        let length = match rest.as_bytes() {
            [b'(' | b'[' | b'{' | b')' | b']' | b'}' | b',' | b';', ..] => 1,
            [b'=' | b'!', b'=', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
            [b'=', b'=' | b'>', ..] | [b':', b':', ..] | [b'.', b'.', ..] | [b'<', b'/', ..] => 2,
            [b':' | b'!' | b'<' | b'>' | b'~' | b'+' | b'-' | b'*' | b'|' | b'&', b'=', ..] => 2,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return Term::Scalar(number(rest)),
            [b'/', next, ..] if self.dialect == Dialect::JavaScript && !self.follows_value && *next != b'>' => {
                regex_length(rest)
            }
            _ => match rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(rest.len()) {
                0 => rest.ceil_char_boundary(1),
                length => return Term::Name(&rest[..length]),
            },
        };
        Term::Symbol(&rest[..length])
    }

    /// The next term, and whether it is the first of its line.
    pub fn next(&mut self) -> Option<(Term<'a>, bool)> {
        let starts_line = self.skip_spaces_and_comments();
        if self.rest.is_empty() {
            return None;
        }
        let term = self.first_term();
        self.rest = &self.rest[term.place().len()..];
        if let Term::Name(_) = term {
            self.rest = &self.rest[type_arguments_length(self.rest)..];
        }
        self.follows_value = match term {
            Term::Symbol(symbol) => matches!(symbol, ")" | "]" | "}"),
            _ => term.place() != "return",
        };
        Some((term, starts_line))
    }
}

fn number(text: &str) -> Tree<'_> {
    let bytes = text.as_bytes();
    let mut length = 1;
    while let Some(&byte) = bytes.get(length) {
        let is_point = byte == b'.' && bytes.get(length + 1).is_some_and(u8::is_ascii_digit);
        if !(byte.is_ascii_alphanumeric() || byte == b'_' || is_point) {
            break;
        }
        length += 1;
    }
    let content = match &bytes[..length] {
        // A binary literal draws a row of cells, so it is kept as text with its leading zeros.
        [b'0', b'b', _, _, ..] => Content::Text(text[2..length].replace('_', "").into()),
        [b'0', b'x' | b'X', ..] => Content::Number(text[..length].into()),
        _ => Content::Number(text[..length].trim_end_matches(['f', 'F', 'L', 'u', 'U', 'n']).into()),
    };
    Tree::new(&text[..length], content)
}

/// A regular expression may hold any bracket or quote. A `/` that is not closed nearby is only an operator.
fn regex_length(text: &str) -> usize {
    const LONGEST: usize = 512;
    let (mut is_escaped, mut is_in_class) = (false, false);
    for (index, byte) in text.bytes().enumerate().take(LONGEST).skip(1) {
        match byte {
            b'\n' => break,
            _ if is_escaped => {}
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return index + 1,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    1
}

/// The `<string, Level>` after the name of a type, whose comma divides nothing.
fn type_arguments_length(text: &str) -> usize {
    const LONGEST: usize = 128;
    let (mut angles, mut squares) = (0, 0);
    for (index, byte) in text.bytes().enumerate().take(LONGEST) {
        match byte {
            b'<' => angles += 1,
            _ if index == 0 => break,
            b'>' if angles == 1 => return if squares == 0 { index + 1 } else { 0 },
            b'>' => angles -= 1,
            b'[' => squares += 1,
            b']' => squares -= 1,
            b' ' | b',' | b'.' | b'_' | b'|' | b'?' | b':' => {}
            _ if byte.is_ascii_alphanumeric() => {}
            _ => break,
        }
    }
    0
}

/// The string that `text` starts with. One that is left open or has code in it has no value, and is only a symbol.
fn string(text: &str, dialect: Dialect) -> Option<Term<'_>> {
    let scalar = |value, length| Term::Scalar(Tree::new(&text[..length], Content::Text(value)));
    let (quote, spans_lines) = match (text.as_bytes(), dialect) {
        ([b'[', b'[' | b'=', ..], Dialect::Lua) => {
            return long_bracket(text).map(|(inner, length)| scalar(inner.into(), length));
        }
        ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..], Dialect::Python | Dialect::CFamily) => (&text[..3], true),
        ([b'`', ..], Dialect::JavaScript | Dialect::CFamily) | ([b'"', ..], Dialect::Godot) => (&text[..1], true),
        ([b'"' | b'\'', ..], _) => (&text[..1], false),
        _ => return None,
    };
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() && (spans_lines || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote.as_bytes()) {
            let (inner, length) = (&text[quote.len()..at], at + quote.len());
            let has_code = quote == "`" && inner.contains("${");
            return Some(if has_code { Term::Symbol(&text[..length]) } else { scalar(unescape(inner), length) });
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(Term::Symbol(&text[..at.min(bytes.len())]))
}

/// The inside of Lua's `[[...]]` or `[==[...]==]`, and its whole length.
fn long_bracket(text: &str) -> Option<(&str, usize)> {
    let after = text.strip_prefix('[')?;
    let inner = after.trim_start_matches('=').strip_prefix('[')?;
    let close = format!("]{}]", &after[..after.len() - inner.len() - 1]);
    Some(match inner.find(&close) {
        Some(length) => (&inner[..length], length + 2 * close.len()),
        None => (inner, text.len()),
    })
}

fn unescape(text: &str) -> Cow<'_, str> {
    let Some((start, mut rest)) = text.split_once('\\') else { return Cow::Borrowed(text) };
    // JSON's escapes include the surrogate pairs in which scripts spell emoji.
    if let Ok(plain) = serde_json::from_str::<String>(&format!("\"{text}\"")) {
        return Cow::Owned(plain);
    }
    let mut plain = start.to_owned();
    while let Some(escaped) = rest.chars().next() {
        rest = &rest[escaped.len_utf8()..];
        let code = rest.get(..4).and_then(|hex| u32::from_str_radix(hex, 16).ok()).and_then(char::from_u32);
        match (escaped, code) {
            ('u', Some(character)) => {
                plain.push(character);
                rest = &rest[4..];
            }
            ('n', _) => plain.push('\n'),
            ('t', _) => plain.push('\t'),
            ('r' | '\n', _) => {}
            _ => plain.push(escaped),
        }
        let (literal, after) = rest.split_once('\\').unwrap_or((rest, ""));
        plain += literal;
        rest = after;
    }
    Cow::Owned(plain)
}
