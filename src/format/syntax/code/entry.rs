//! What stands between two commas or statement ends: perhaps a key, and a value.

use std::borrow::Cow;

use super::lexer::{Token, TokenKind};
use crate::format::Source;
use crate::format::syntax::NodeKind;
use crate::format::syntax::tree::{Content, Tree};

/// Words before which a bracket starts a literal, and no call or index.
pub const KEYWORDS: &[&str] = &["return", "default", "in", "of", "yield", "const", "let", "var", "else", "and", "or"];
/// Calls that add their argument to a list.
const APPENDERS: &[&str] = &["push", "append", "add", "Add", "push_back"];
/// Constants for a line break, each with its owner.
const LINE_BREAKS: &[(&str, &str)] =
    &[("Environment", "NewLine"), ("System", "lineSeparator"), ("os", "linesep"), ("os", "EOL")];

pub enum Term<'a> {
    Token(Token<'a>),
    /// A literal in brackets, or the arguments of a call.
    Group(Tree<'a>),
    /// The `[0]` of `levels[0]`.
    Index(Tree<'a>),
}

pub struct CodeEntry<'a> {
    /// Empty if it has none.
    pub key: Cow<'a, str>,
    /// Whether it adds to the list under its key, as `levels.push(...)` and `levels[2] = ...` do.
    pub is_appended: bool,
    pub is_assigned: bool,
    pub is_returned: bool,
    pub value: Tree<'a>,
    /// The value if that is a bare name, which may stand for a literal.
    pub name: Option<&'a str>,
}

impl<'a> Term<'a> {
    pub fn place(&self) -> &'a str {
        match self {
            Self::Token(token) => token.place,
            Self::Group(tree) | Self::Index(tree) => tree.place,
        }
    }

    pub fn is(&self, kind: &TokenKind) -> bool {
        matches!(self, Self::Token(token) if token.kind == *kind)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.is(&TokenKind::Name).then(|| self.place())
    }

    /// Whether an expression can end with it.
    pub fn is_operand(&self) -> bool {
        match self {
            Self::Token(Token { kind: TokenKind::Name, place, .. }) => !KEYWORDS.contains(place) && *place != "new",
            Self::Token(token) => matches!(token.kind, TokenKind::Number(_) | TokenKind::Text(_)),
            Self::Group(_) | Self::Index(_) => true,
        }
    }

    /// Its value, if that could be or hold a level.
    fn data(&self) -> Option<Tree<'a>> {
        const SHORTEST_ROW: usize = 3;
        let tree = match self {
            Self::Token(Token { kind: TokenKind::Text(text), place, .. }) => {
                Tree::new(place, Content::Text(text.clone()))
            }
            Self::Group(tree) => tree.clone(),
            Self::Token(_) | Self::Index(_) => return None,
        };
        let is_data = match tree.node().kind() {
            NodeKind::Text => tree.node().string().is_some_and(|text| text.len() >= SHORTEST_ROW),
            _ => tree.node().is_container(),
        };
        is_data.then_some(tree)
    }
}

impl<'a> CodeEntry<'a> {
    /// `terms` is not empty.
    pub fn new(source: &Source<'a>, terms: &[Term<'a>]) -> Self {
        let assign = terms.iter().rposition(|term| term.is(&TokenKind::Assign)).or_else(|| property_arrow(terms));
        let (key, is_appended, value) = match (assign, terms) {
            (Some(at), _) => {
                let (key, is_appended) = assigned_name(&terms[..at]);
                // Where no statement end was seen, an earlier literal would be lost on the left.
                let is_literal = |term: &Term| matches!(term, Term::Group(_)) && term.data().is_some();
                let has_more = at > 1 && terms[..at].iter().any(is_literal);
                (key, is_appended, if has_more { terms } else { &terms[at + 1..] })
            }
            (None, [key, colon, value @ ..]) if colon.is(&TokenKind::Colon) => (key_of(key), false, value),
            (None, [.., list, _, call, Term::Group(_)]) if call.name().is_some_and(|it| APPENDERS.contains(&it)) => {
                (key_of(list), true, &terms[terms.len() - 1..])
            }
            _ => ("".into(), false, terms),
        };
        let is_returned = value.first().and_then(Term::name) == Some("return");
        let value = &value[usize::from(is_returned)..];
        let name = if let [only] = value { only.name() } else { None };
        let value = match value {
            [first, .., last] => value_of(source.span(first.place(), last.place()), value),
            [only] => value_of(only.place(), value),
            [] => Tree::new(terms[0].place(), Content::Code),
        };
        Self { key, is_appended, is_assigned: assign.is_some(), is_returned, value, name }
    }
}

/// Where the `=>` of `string Heart => ...` is. That of a lambda has no type and name before it.
fn property_arrow(terms: &[Term]) -> Option<usize> {
    let at = terms.iter().position(|term| term.name().is_none() && !matches!(term, Term::Index(_)))?;
    let is_declared = at >= 2 && terms[at - 1].name().is_some() && !KEYWORDS.contains(&terms[0].place());
    (is_declared && terms[at].place() == "=>").then_some(at)
}

/// The name on the left of `=`, and whether the value is one item of it.
fn assigned_name<'a>(mut left: &[Term<'a>]) -> (Cow<'a, str>, bool) {
    if let Some(colon) = left.iter().position(|term| term.is(&TokenKind::Colon))
        && left[..colon].iter().all(|term| term.name().is_some() || term.place() == ".")
    {
        // What follows is the type.
        left = &left[..colon];
    }
    let name = left.iter().rev().find_map(Term::name).filter(|&name| name != "exports").unwrap_or_default();
    let is_declaration = left.len() > 2 && left[left.len() - 3].name().is_some();
    match left {
        [Term::Group(key)] => {
            (key.node().items().next().and_then(|key| owned_text(key.text())).unwrap_or_default(), false)
        }
        [.., before, Term::Index(index)] if before.name().is_some() && !is_declaration => {
            match index.node().items().next() {
                Some(key) if key.kind() == NodeKind::Text => (owned_text(key.string()).unwrap_or_default(), false),
                _ => (name.into(), true),
            }
        }
        _ => (name.into(), false),
    }
}

fn owned_text<'a>(text: Option<Cow<str>>) -> Option<Cow<'a, str>> {
    text.map(|text| Cow::Owned(text.into_owned()))
}

fn key_of<'a>(term: &Term<'a>) -> Cow<'a, str> {
    match term {
        Term::Token(Token { kind: TokenKind::Text(text), .. }) => text.clone(),
        Term::Token(token) => token.place.into(),
        // As in `[Difficulty.Easy]: ...`.
        Term::Group(key) | Term::Index(key) => {
            key.place.trim_matches(['[', ']']).rsplit('.').next().unwrap_or("").into()
        }
    }
}

fn value_of<'a>(place: &'a str, terms: &[Term<'a>]) -> Tree<'a> {
    if let Some(content) = scalar(terms) {
        return Tree::new(place, content);
    }
    let mut data: Vec<_> = terms.iter().filter_map(Term::data).collect();
    // Neither `[0] * 9` nor `[0, 1][i]` is the list that is written.
    let is_computed = terms.iter().any(|term| matches!(term.place(), "*" | "+" | "..."))
        || matches!(terms, [.., Term::Group(_), Term::Index(_)]);
    match data.len() {
        0 => Tree::new(place, Content::Code),
        1 if !is_computed => data.remove(0),
        _ => Tree::new(place, Content::Scope(data.into_iter().map(|value| ("".into(), value)).collect())),
    }
}

fn scalar<'a>(terms: &[Term<'a>]) -> Option<Content<'a>> {
    let mut tokens = Vec::new();
    for term in terms {
        match term {
            Term::Token(token) => tokens.push(token),
            _ if term.place() == "()" && tokens.last().is_some_and(|last| last.place == "lineSeparator") => {}
            _ => return None,
        }
    }
    match tokens[..] {
        [Token { kind: TokenKind::Number(number), .. }] => Some(Content::Number(number.clone())),
        [Token { place: "-", .. }, Token { kind: TokenKind::Number(number), .. }] => {
            Some(Content::Number(format!("-{number}").into()))
        }
        [Token { kind: TokenKind::Text(text), .. }] => Some(Content::Text(text.clone())),
        [Token { place: "true" | "True", .. }] => Some(Content::Flag(true)),
        [Token { place: "false" | "False", .. }] => Some(Content::Flag(false)),
        [Token { place: "null" | "None" | "nil" | "undefined", .. }] => Some(Content::Null),
        // A member of an enum, such as `Difficulty.Easy`.
        [owner, Token { place: "." | "::", .. }, Token { kind: TokenKind::Name, place, .. }]
            if owner.place.starts_with(char::is_uppercase) && place.len() > 1 =>
        {
            Some(Content::Text((*place).into()))
        }
        _ => joined_text(&tokens).map(|text| Content::Text(text.into())),
    }
}

/// Strings side by side, or with `+` or `..` between them, and the names that languages have for a line break.
fn joined_text(tokens: &[&Token]) -> Option<String> {
    let mut joined = None::<String>;
    let mut rest = tokens;
    while let Some((token, after)) = rest.split_first() {
        if let [Token { place: ".", .. }, member, after @ ..] = after
            && LINE_BREAKS.contains(&(token.place, member.place))
        {
            joined.get_or_insert_default().push('\n');
            rest = after;
            continue;
        }
        rest = after;
        match &token.kind {
            TokenKind::Text(text) => *joined.get_or_insert_default() += text,
            // The prefixes of a raw string and of Godot's `StringName`.
            _ if matches!(token.place, "+" | ".." | "r" | "@" | "&") => {}
            _ => return None,
        }
    }
    joined
}
