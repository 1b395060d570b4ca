//! What stands between two commas or statement ends: perhaps a key, and a value.

use std::borrow::Cow;

use super::lexer::Term::{self, Group, Index, Name, Scalar, Symbol};
use crate::format::Source;
use crate::format::syntax::tree::{Content, Tree};
use crate::format::syntax::{Node, NodeKind};

/// Words before which a bracket starts a literal, and no call or index.
const KEYWORDS: &[&str] = &["return", "default", "in", "of", "yield", "const", "let", "var", "else", "and", "or"];
/// Calls that add their argument to a list.
const APPENDERS: &[&str] = &["push", "append", "add", "Add", "push_back"];
/// Constants for a line break, each with its owner.
const LINE_BREAKS: &[(&str, &str)] =
    &[("Environment", "NewLine"), ("System", "lineSeparator"), ("os", "linesep"), ("os", "EOL")];

pub struct CodeEntry<'a> {
    /// Empty if it has none.
    pub key: Cow<'a, str>,
    /// Whether it adds to the list under its key, as `levels.push(...)` and `levels[2] = ...` do.
    pub is_appended: bool,
    /// The number in `levels[2] = ...`.
    pub index: Option<i64>,
    pub is_assigned: bool,
    pub is_returned: bool,
    pub value: Tree<'a>,
    /// The value if that is a bare name, which may stand for a literal.
    pub name: Option<&'a str>,
    /// The two names, if the value is such as `Ids.CAT`.
    pub member: Option<(&'a str, &'a str)>,
}

impl<'a> CodeEntry<'a> {
    /// `terms` is not empty.
    pub fn new(source: &Source<'a>, terms: &[Term<'a>]) -> Self {
        let assign =
            terms.iter().rposition(|term| matches!(term, Symbol("=" | ":="))).or_else(|| property_arrow(terms));
        let (key, is_appended, value) = match (assign, terms) {
            (Some(at), _) => {
                let (key, is_appended) = assigned_name(&terms[..at]);
                // A literal left of the `=` is from a statement whose end was not seen, and must not be lost.
                let is_literal = |term: &Term| matches!(term, Group(_)) && data(term).is_some();
                let has_more = at > 1 && terms[..at].iter().any(is_literal);
                (key, is_appended, if has_more { terms } else { &terms[at + 1..] })
            }
            (None, [key, Symbol(":"), value @ ..]) => (key_of(key), false, value),
            (None, [.., list, _, Name(call), Group(_)]) if APPENDERS.contains(call) => {
                (key_of(list), true, &terms[terms.len() - 1..])
            }
            _ => ("".into(), false, terms),
        };
        let is_returned = matches!(value, [Name("return"), ..]);
        let value = &value[usize::from(is_returned)..];
        let name = if let [only] = value { only.name() } else { None };
        let member = if let &[Name(owner), Symbol("."), Name(member)] = value { Some((owner, member)) } else { None };
        let index = match assign.filter(|_| is_appended).map(|at| &terms[..at]) {
            Some([.., Index(index)]) => index.node().items().next().and_then(Node::integer),
            _ => None,
        };
        let value = match value {
            [first, .., last] => value_of(source.span(first.place(), last.place()), value),
            [only] => value_of(only.place(), value),
            [] => Tree::new(terms[0].place(), Content::Code),
        };
        Self { key, is_appended, index, is_assigned: assign.is_some(), is_returned, value, name, member }
    }
}

/// Whether an expression can end with this term.
pub fn is_operand(term: &Term) -> bool {
    match term {
        Name(name) => !KEYWORDS.contains(name) && *name != "new",
        _ => !matches!(term, Symbol(_)),
    }
}

/// Where the `=>` of `string Heart => ...` is. That of a lambda has no type and name before it.
fn property_arrow(terms: &[Term]) -> Option<usize> {
    let at = terms.iter().position(|term| !matches!(term, Name(_) | Index(_)))?;
    let is_declared = at >= 2 && terms[at - 1].name().is_some() && !KEYWORDS.contains(&terms[0].place());
    (is_declared && terms[at].place() == "=>").then_some(at)
}

/// The name on the left of `=`, and whether the value is one item of it.
fn assigned_name<'a>(mut left: &[Term<'a>]) -> (Cow<'a, str>, bool) {
    if let Some(colon) = left.iter().position(|term| matches!(term, Symbol(":")))
        && left[..colon].iter().all(|term| matches!(term, Name(_) | Symbol(".")))
    {
        // What follows is the type.
        left = &left[..colon];
    }
    let name = left.iter().rev().find_map(Term::name).filter(|&name| name != "exports").unwrap_or_default();
    let is_declaration = matches!(left, [.., Name(_), _, _]);
    match left {
        [Group(key)] => (first_text(key), false),
        [.., Name(_), Index(index)] if !is_declaration => {
            let is_named = index.node().items().next().is_some_and(|key| key.kind() == NodeKind::Text);
            if is_named { (first_text(index), false) } else { (name.into(), true) }
        }
        _ => (name.into(), false),
    }
}

/// The key in brackets, as in `["boat"] = ...`.
fn first_text(list: &Tree) -> Cow<'static, str> {
    list.node().items().next().and_then(Node::text).unwrap_or_default().into_owned().into()
}

fn key_of<'a>(term: &Term<'a>) -> Cow<'a, str> {
    match term {
        Scalar(Tree { content: Content::Text(text), .. }) => text.clone(),
        // As in `[Difficulty.Easy]: ...`.
        Group(key) | Index(key) => key.place.trim_matches(['[', ']']).rsplit('.').next().unwrap_or("").into(),
        _ => term.place().into(),
    }
}

fn value_of<'a>(place: &'a str, terms: &[Term<'a>]) -> Tree<'a> {
    if let Some(content) = scalar(terms) {
        return Tree::new(place, content);
    }
    let mut found: Vec<_> = terms.iter().filter_map(data).cloned().collect();
    // Neither `[0] * 9` nor `[0, 1][i]` is the list that is written.
    let is_computed =
        terms.iter().any(|term| matches!(term.place(), "*" | "+" | "...")) || matches!(terms, [.., Group(_), Index(_)]);
    match found.len() {
        0 => Tree::new(place, Content::Code),
        1 if !is_computed => found.remove(0),
        _ => Tree::new(place, Content::Scope(found.into_iter().map(|value| ("".into(), value)).collect())),
    }
}

/// The value of a term, if that could be or hold a level.
fn data<'t, 'a>(term: &'t Term<'a>) -> Option<&'t Tree<'a>> {
    const SHORTEST_ROW: usize = 3;
    let (Scalar(tree) | Group(tree)) = term else { return None };
    let is_row = tree.node().string().is_some_and(|text| text.len() >= SHORTEST_ROW);
    (is_row || tree.node().is_container()).then_some(tree)
}

fn scalar<'a>(terms: &[Term<'a>]) -> Option<Content<'a>> {
    Some(match terms {
        [Scalar(tree)] => tree.content.clone(),
        [Symbol("-"), Scalar(Tree { content: Content::Number(number), .. })] => {
            Content::Number(format!("-{number}").into())
        }
        [Name("true" | "True")] => Content::Flag(true),
        [Name("false" | "False")] => Content::Flag(false),
        [Name("null" | "None" | "nil" | "undefined")] => Content::Null,
        // A member of an enum, such as `Difficulty.Easy`.
        &[Name(owner), Symbol("." | "::"), Name(member)]
            if owner.starts_with(char::is_uppercase) && member.len() > 1 =>
        {
            Content::Text(member.into())
        }
        _ => Content::Text(joined_text(terms)?.into()),
    })
}

/// Strings side by side, or with `+` or `..` between them, and the names that languages have for a line break.
fn joined_text(mut terms: &[Term]) -> Option<String> {
    let mut parts = Vec::new();
    while !terms.is_empty() {
        let (part, rest) = match terms {
            [Scalar(Tree { content: Content::Text(text), .. }), rest @ ..] => (Some(&**text), rest),
            [Name("System"), Symbol("."), Name("lineSeparator"), Group(Tree { place: "()", .. }), rest @ ..] => {
                (Some("\n"), rest)
            }
            [Name(owner), Symbol("."), Name(member), rest @ ..] if LINE_BREAKS.contains(&(owner, member)) => {
                (Some("\n"), rest)
            }
            // Operators, and the prefixes of a raw string and of Godot's `StringName`.
            [Symbol("+" | ".." | "@" | "&") | Name("r"), rest @ ..] => (None, rest),
            _ => return None,
        };
        parts.extend(part);
        terms = rest;
    }
    (!parts.is_empty()).then(|| parts.concat())
}
