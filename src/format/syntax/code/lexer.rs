//! Tokens, which are much the same in every language. Comments and strings are what differs.

use std::borrow::Cow;

use super::strings;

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

pub struct Token<'a> {
    pub place: &'a str,
    pub kind: TokenKind<'a>,
    pub starts_line: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum TokenKind<'a> {
    Open,
    Close,
    Comma,
    Semicolon,
    Colon,
    Assign,
    Name,
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// An operator, or anything else.
    Other,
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
            (Dialect::Lua, [b'-', b'-', ..]) => match strings::long_bracket(&rest[2..]) {
                Some((_, length)) => Some(length + 2),
                None => line(),
            },
            (Dialect::JavaScript | Dialect::CFamily, [b'/', b'/', ..])
            | (Dialect::Python | Dialect::CFamily, [b'#', ..])
            | (Dialect::Godot, [b';', ..]) => line(),
            _ => None,
        }
    }

    /// The token at the start of the rest, and its length.
    fn first_token(&self) -> (TokenKind<'a>, usize) {
        let rest = self.rest;
        if let Some((text, length)) = strings::scan(rest, self.dialect) {
            return (text.map_or(TokenKind::Other, TokenKind::Text), length);
        }
        match rest.as_bytes() {
            [b'(' | b'[' | b'{', ..] => (TokenKind::Open, 1),
            [b')' | b']' | b'}', ..] => (TokenKind::Close, 1),
            [b',', ..] => (TokenKind::Comma, 1),
            [b';', ..] => (TokenKind::Semicolon, 1),
            [b':', b'=', ..] => (TokenKind::Assign, 2),
            [b'=', b'=', b'=', ..] | [b'!', b'=', b'=', ..] | [b'.', b'.', b'.', ..] => (TokenKind::Other, 3),
            [b'=', b'=' | b'>', ..] | [b':', b':', ..] | [b'.', b'.', ..] => (TokenKind::Other, 2),
            [b'!' | b'<' | b'>' | b'~' | b'+' | b'-' | b'*' | b'|' | b'&', b'=', ..] => (TokenKind::Other, 2),
            [b':', ..] => (TokenKind::Colon, 1),
            [b'=', ..] => (TokenKind::Assign, 1),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest),
            [b'/', next, ..] if self.dialect == Dialect::JavaScript && !self.follows_value && *next != b'>' => {
                (TokenKind::Other, regex_length(rest))
            }
            [b'<', b'/', ..] => (TokenKind::Other, 2),
            _ => match rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(rest.len()) {
                0 => (TokenKind::Other, rest.ceil_char_boundary(1)),
                length => (TokenKind::Name, length),
            },
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let starts_line = self.skip_spaces_and_comments();
        if self.rest.is_empty() {
            return None;
        }
        let (kind, length) = self.first_token();
        let place;
        (place, self.rest) = self.rest.split_at(length);
        if kind == TokenKind::Name {
            self.rest = &self.rest[type_arguments_length(self.rest)..];
        }
        self.follows_value = match kind {
            TokenKind::Name => place != "return",
            TokenKind::Close | TokenKind::Number(_) | TokenKind::Text(_) => true,
            _ => false,
        };
        Some(Token { place, kind, starts_line })
    }
}

fn number(text: &str) -> (TokenKind<'_>, usize) {
    let bytes = text.as_bytes();
    let mut length = 1;
    while let Some(&byte) = bytes.get(length) {
        let is_point = byte == b'.' && bytes.get(length + 1).is_some_and(u8::is_ascii_digit);
        if !(byte.is_ascii_alphanumeric() || byte == b'_' || is_point) {
            break;
        }
        length += 1;
    }
    let kind = match &bytes[..length] {
        // With its leading zeros it draws a row.
        [b'0', b'b', _, _, ..] => TokenKind::Text(text[2..length].replace('_', "").into()),
        [b'0', b'x' | b'X', ..] => TokenKind::Number(text[..length].into()),
        _ => TokenKind::Number(text[..length].trim_end_matches(['f', 'F', 'L', 'u', 'U', 'n']).into()),
    };
    (kind, length)
}

/// A regular expression may hold any bracket or quote. One that is not closed nearby was none.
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
