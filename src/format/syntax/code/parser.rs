//! From tokens to groups of entries, and from each group to a list, a map or a scope.

use std::collections::HashMap;

use super::entry::{CodeEntry, Term};
use super::lexer::{Dialect, Lexer, Token, TokenKind};
use super::names::Bindings;
use crate::base::Result;
use crate::format::Source;
use crate::format::syntax::tree::{Builder, Content, Member, Tree};

/// The root is a scope of the literals, each under the name that it is assigned to.
pub fn parse<'a>(source: &Source<'a>, dialect: Dialect) -> Result<Tree<'a>> {
    let mut parser = CodeParser::new(source, dialect);
    let program = parser.group(None, 0)?;
    let root = parser.scope(program);
    Ok(parser.bindings.without_used(root))
}

/// The values at the top of a text that has no statements.
pub fn parse_items<'a>(source: &Source<'a>, dialect: Dialect) -> Result<Vec<Tree<'a>>> {
    let mut parser = CodeParser::new(source, dialect);
    parser.is_data = true;
    let entries = parser.group(None, 0)?.entries.into_iter();
    let value = |entry: CodeEntry<'a>| match entry.key.is_empty() {
        true => entry.value,
        false => Tree::new(entry.value.place, Content::Code),
    };
    Ok(entries.map(value).collect())
}

struct CodeParser<'s, 'a> {
    lexer: Lexer<'a>,
    dialect: Dialect,
    /// Whether the text is meant to hold nothing but literals.
    is_data: bool,
    builder: Builder<'s, 'a>,
    bindings: Bindings<'a>,
}

/// What stands between two brackets, or in the whole text.
struct CodeGroup<'a> {
    place: &'a str,
    entries: Vec<CodeEntry<'a>>,
    /// Whether anything but commas divides the entries.
    has_statements: bool,
}

impl<'s, 'a> CodeParser<'s, 'a> {
    fn new(source: &'s Source<'a>, dialect: Dialect) -> Self {
        let (lexer, builder) = (Lexer::new(source.text, dialect), Builder::new(source, "code"));
        Self { lexer, dialect, is_data: false, builder, bindings: Bindings::default() }
    }

    /// Reads up to the bracket that closes `open`.
    fn group(&mut self, open: Option<&'a str>, depth: usize) -> Result<CodeGroup<'a>> {
        let source = self.builder.source;
        let mut group = CodeGroup { place: source.text, entries: Vec::new(), has_statements: false };
        let mut terms = Vec::new();
        while let Some(token) = self.lexer.next() {
            if token.kind == TokenKind::Semicolon || self.starts_statement(&token, &terms, open) {
                group.has_statements = true;
                self.end_entry(&mut terms, &mut group, open);
            }
            match (&token.kind, open) {
                (TokenKind::Semicolon, _) => continue,
                (TokenKind::Comma, _) => {
                    self.end_entry(&mut terms, &mut group, open);
                    continue;
                }
                (TokenKind::Close, Some(open))
                    if matches!((open, token.place), ("(", ")") | ("[", "]") | ("{", "}")) =>
                {
                    self.end_entry(&mut terms, &mut group, Some(open));
                    return Ok(CodeGroup { place: source.span(open, token.place), ..group });
                }
                (TokenKind::Close, _) => {
                    return Err(source.error(token.place, format!("this `{}` closes no bracket", token.place)));
                }
                _ => self.builder.count(token.place)?,
            }
            let term = match token.kind {
                TokenKind::Open => self.bracket(token.place, terms.last(), depth)?,
                _ => Term::Token(token),
            };
            terms.push(term);
        }
        if let Some(open) = open {
            return Err(source.error(open, format!("the code is cut short: this `{open}` is never closed")));
        }
        self.end_entry(&mut terms, &mut group, open);
        Ok(group)
    }

    /// Whether a statement that has no `;` ends before this token.
    fn starts_statement(&self, token: &Token, terms: &[Term], open: Option<&str>) -> bool {
        let Some(last) = terms.last().filter(|_| matches!(open, None | Some("{"))) else { return false };
        if !last.is_operand() {
            return token.starts_line && open.is_none() && last.is(&TokenKind::Colon);
        }
        match token.kind {
            TokenKind::Name if matches!(token.place, "as" | "satisfies") => false,
            TokenKind::Name => token.starts_line || last.name().is_none() && !matches!(last, Term::Index(_)),
            TokenKind::Number(_) | TokenKind::Text(_) => token.starts_line,
            TokenKind::Open => token.starts_line && open.is_none() && (self.is_data || self.dialect == Dialect::Godot),
            _ => false,
        }
    }

    fn end_entry(&mut self, terms: &mut Vec<Term<'a>>, group: &mut CodeGroup<'a>, open: Option<&str>) {
        if terms.is_empty() {
            return;
        }
        let mut entry = CodeEntry::new(self.builder.source, terms);
        let is_literal = matches!(terms[..], [_] | [_, _, Term::Group(_)]) || !entry.value.node().is_container();
        if self.is_data && !is_literal {
            entry.value.content = Content::Code;
        }
        self.builder.release(terms.len() - 1);
        terms.clear();
        // Inside a Lua table or a call, `=` names a field and no variable.
        let is_variable = open.is_none() || open == Some("{") && self.dialect != Dialect::Lua;
        if entry.is_assigned && is_variable && !entry.is_appended && self.dialect != Dialect::Godot {
            self.bindings.assign(&entry.key, &entry.value);
        }
        group.entries.push(entry);
    }

    fn bracket(&mut self, open: &'a str, before: Option<&Term<'a>>, depth: usize) -> Result<Term<'a>> {
        self.builder.check_depth(depth, open)?;
        let mut group = self.group(Some(open), depth + 1)?;
        if self.dialect == Dialect::Godot && depth == 0 && before.is_none() {
            // The header of a section.
            return Ok(Term::Group(Tree::new(group.place, Content::List([].into()))));
        }
        let is_applied = before.is_some_and(Term::is_operand);
        // A constructor's arguments are data. Those of a function are only passed to it.
        let is_constructor = before.and_then(Term::name).is_some_and(|name| name.starts_with(char::is_uppercase));
        if let (Some(name), [x, y]) = (before.and_then(Term::name), &mut group.entries[..])
            && (name.starts_with("Vector2") || name == "Point")
            && x.key.is_empty()
        {
            (x.key, y.key) = ("x".into(), "y".into());
        }
        let tree = match open {
            "[" if is_applied => return Ok(Term::Index(self.literal(group, None)?)),
            "(" if is_applied && group.entries.is_empty() => Tree::new(group.place, Content::Code),
            "(" if group.entries.len() == 1 && group.entries[0].key.is_empty() && !is_tuple(&group, is_applied) => {
                group.entries.remove(0).value
            }
            "(" if is_applied && !is_constructor => self.literal(group, None)?,
            "{" if self.is_block(&group) => self.scope(group),
            _ => self.literal(group, Some(depth + 1))?,
        };
        Ok(Term::Group(tree))
    }

    fn is_block(&self, group: &CodeGroup) -> bool {
        let is_statement =
            |entry: &CodeEntry| entry.is_returned || entry.is_assigned && self.dialect == Dialect::JavaScript;
        self.dialect != Dialect::Lua && (group.has_statements || group.entries.iter().any(is_statement))
    }

    /// A list, or a map if it has keys. Names in it are resolved if it has a `depth`.
    fn literal(&mut self, group: CodeGroup<'a>, depth: Option<usize>) -> Result<Tree<'a>> {
        let is_object = self.dialect == Dialect::JavaScript && group.place.starts_with('{');
        let (mut items, mut members) = (Vec::new(), Vec::new());
        for CodeEntry { mut key, mut value, name, .. } in group.entries {
            if let (Some(name), Some(depth), Content::Code) = (name, depth, &value.content) {
                value = self.bindings.resolve(name, depth, &mut self.builder)?;
                if is_object && key.is_empty() {
                    key = name.into();
                }
            }
            if key.is_empty() { items.push(value) } else { members.push((key, value)) }
        }
        let mut values = items.iter().chain(members.iter().map(|(_, value)| value)).peekable();
        if values.peek().is_some() && values.all(|value| matches!(value.content, Content::Code)) {
            self.builder.release(items.len() + members.len());
            return Ok(Tree::new(group.place, Content::Code));
        } else if members.is_empty() {
            return Ok(self.builder.list(group.place, items));
        }
        // Lua's tables and Python's calls have both named and counted values.
        if items.len() > 1 && group.place.starts_with('{') {
            members.push(("".into(), Tree::new(items[0].place, Content::List(items.into()))));
        } else {
            members.extend(items.into_iter().map(|item| ("".into(), item)));
        }
        Ok(self.builder.map(group.place, members))
    }

    /// The literals of a block. What is appended to a variable joins the list that it has.
    fn scope(&mut self, group: CodeGroup<'a>) -> Tree<'a> {
        let mut members: Vec<Member> = Vec::new();
        let (mut latest, mut appended) = (HashMap::new(), HashMap::<usize, Vec<Tree>>::new());
        for CodeEntry { key, is_appended, value, .. } in group.entries {
            if let Content::Code = value.content {
                self.builder.release(1);
                continue;
            }
            if !is_appended || !latest.contains_key(&key) {
                latest.insert(key.clone(), members.len());
                let first = if is_appended { Tree::new(value.place, Content::List([].into())) } else { value.clone() };
                members.push((key.clone(), first));
            }
            if is_appended {
                appended.entry(latest[&key]).or_default().push(value);
            }
        }
        for (index, more) in appended {
            let list = &mut members[index].1;
            let is_unset = !list.node().is_container() || list.node().is_empty();
            let mut items = if list.node().is_list() || is_unset { list.to_items() } else { vec![list.clone()] };
            items.extend(more);
            *list = Tree::new(list.place, Content::List(items.into()));
        }
        let is_bare = members.is_empty() && group.place.len() < self.builder.source.text.len();
        Tree::new(group.place, if is_bare { Content::Code } else { Content::Scope(members.into()) })
    }
}

/// Whether parentheses with one entry make a list, as `(3,)` and `intArrayOf(3)` do.
fn is_tuple(group: &CodeGroup, is_call: bool) -> bool {
    let is_number = matches!(group.entries[0].value.content, Content::Number(_));
    is_call && is_number || !is_call && group.place.trim_end_matches(')').trim_end().ends_with(',')
}
