//! From tokens to groups of entries, and from each group to a list, a map or a scope.

use std::collections::{HashMap, HashSet};

use super::entry::{CodeEntry, is_operand};
use super::lexer::{Dialect, Lexer, Term};
use crate::base::Result;
use crate::format::syntax::Node;
use crate::format::syntax::tree::{Builder, Content, Member, Tree};
use crate::format::{Role, Source, keys};

/// The root is a scope of the literals, each under the name that it is assigned to.
pub fn parse<'a>(source: &Source<'a>, dialect: Dialect) -> Result<Tree<'a>> {
    let mut parser = CodeParser::new(source, dialect);
    let program = parser.group(None, 0)?;
    let root = parser.scope(program);
    // A variable whose value also stands inside another literal is left out, or its level would be found twice.
    let mut moved = HashSet::new();
    if !parser.used.is_empty() {
        parser.find_moved(&root, &mut moved);
    }
    Ok(if moved.is_empty() { root } else { prune(root, &moved) })
}

/// A text that is nothing but literals. Several are a list.
pub fn parse_literals<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut parser = CodeParser { is_data: true, ..CodeParser::new(source, Dialect::JavaScript) };
    let mut values = Vec::new();
    for CodeEntry { key, value, .. } in parser.group(None, 0)?.entries {
        if let Some(code) = if key.is_empty() { find_code(&value) } else { Some(value.place) } {
            return Err(source.error(code, "expected a literal value"));
        }
        values.push(value);
    }
    Ok(Tree::root(source, values))
}

/// The place of the first value that is no literal.
fn find_code<'a>(tree: &Tree<'a>) -> Option<&'a str> {
    match tree.content {
        Content::Code | Content::Scope(_) => Some(tree.place),
        _ => tree.children().find_map(find_code),
    }
}

struct CodeParser<'s, 'a> {
    lexer: Lexer<'a>,
    dialect: Dialect,
    /// Whether the text is meant to hold nothing but literals.
    is_data: bool,
    builder: Builder<'s, 'a>,
    /// The last literal assigned to each name, in whichever function.
    variables: HashMap<String, Tree<'a>>,
    /// The members of the variables that ids have been taken from, so that a long one is not searched for each level.
    constants: HashMap<&'a str, HashMap<String, Option<Content<'a>>>>,
    /// The places of the literals that a name has stood for, as `heart` does in `const levels = [{ grid: heart }]`.
    used: HashSet<*const str>,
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
        let (variables, constants, used) = Default::default();
        Self { lexer, dialect, is_data: false, builder, variables, constants, used }
    }

    /// Reads up to the bracket that closes `open`.
    fn group(&mut self, open: Option<&'a str>, depth: usize) -> Result<CodeGroup<'a>> {
        let source = self.builder.source;
        let mut group = CodeGroup { place: source.text, entries: Vec::new(), has_statements: false };
        let mut terms = Vec::new();
        while let Some((term, starts_line)) = self.lexer.next() {
            let ends_statement = |last| self.starts_statement(last, &term, starts_line, open);
            if matches!(term, Term::Symbol(";")) || terms.last().is_some_and(ends_statement) {
                group.has_statements = true;
                self.end_entry(&mut terms, &mut group, open);
            }
            match term {
                // A hole, as in `[1, , 1]`, is an item too.
                Term::Symbol(comma @ ",") if terms.is_empty() && open == Some("[") => {
                    self.builder.count(comma)?;
                    group.entries.push(CodeEntry::new(source, &[Term::Scalar(Tree::new(comma, Content::Null))]));
                }
                Term::Symbol("," | ";") => self.end_entry(&mut terms, &mut group, open),
                Term::Symbol(inner @ ("(" | "[" | "{")) => terms.push(self.bracket(inner, terms.last(), depth)?),
                Term::Symbol(close @ (")" | "]" | "}")) => {
                    let Some(first) =
                        open.filter(|&open| matches!((open, close), ("(", ")") | ("[", "]") | ("{", "}")))
                    else {
                        return Err(source.error(close, format!("this `{close}` closes no bracket")));
                    };
                    self.end_entry(&mut terms, &mut group, open);
                    return Ok(CodeGroup { place: source.span(first, close), ..group });
                }
                _ => {
                    self.builder.count(term.place())?;
                    terms.push(term);
                }
            }
        }
        if let Some(open) = open {
            return Err(source.error(open, format!("the code is cut short: this `{open}` is never closed")));
        }
        self.end_entry(&mut terms, &mut group, open);
        Ok(group)
    }

    /// Whether a statement that has no `;` ends between two terms.
    fn starts_statement(&self, last: &Term, next: &Term, starts_line: bool, open: Option<&str>) -> bool {
        let starts_top_line = starts_line && open.is_none();
        match next {
            _ if !matches!(open, None | Some("{")) => false,
            _ if !is_operand(last) => starts_top_line && matches!(last, Term::Symbol(":")),
            Term::Name("as" | "satisfies") => false,
            Term::Name(_) => starts_line || !matches!(last, Term::Name(_) | Term::Index(_)),
            // In Dart and C, strings side by side are one, even on lines of their own.
            Term::Scalar(_) if self.dialect == Dialect::CFamily && matches!(last, Term::Scalar(_)) => false,
            Term::Scalar(_) => starts_line,
            Term::Symbol("(" | "[" | "{") => starts_top_line && (self.is_data || self.dialect == Dialect::Godot),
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
        if let ([.., Term::Name("enum"), Term::Name(name), Term::Group(members)], Dialect::JavaScript) =
            (&terms[..], self.dialect)
        {
            self.constants.remove(name);
            self.variables.insert((*name).to_owned(), members.clone());
        }
        self.builder.release(terms.len() - 1);
        terms.clear();
        // Inside a Lua table or a call, `=` names a field and no variable.
        let is_variable = open.is_none() || open == Some("{") && self.dialect != Dialect::Lua;
        if entry.is_assigned && is_variable && !entry.is_appended && self.dialect != Dialect::Godot {
            self.constants.remove(&*entry.key);
            match entry.value.content {
                Content::Code | Content::Scope(_) => self.variables.remove(&*entry.key),
                _ => self.variables.insert(entry.key.to_string(), entry.value.clone()),
            };
        }
        group.entries.push(entry);
    }

    fn bracket(&mut self, open: &'a str, before: Option<&Term<'a>>, depth: usize) -> Result<Term<'a>> {
        self.builder.count(open)?;
        self.builder.check_depth(depth, open)?;
        let mut group = self.group(Some(open), depth + 1)?;
        if self.dialect == Dialect::Godot && depth == 0 && before.is_none() {
            // The header of a section.
            return Ok(Term::Group(Tree::list(group.place, Vec::new())));
        }
        let is_applied = before.is_some_and(is_operand);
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
        for CodeEntry { mut key, mut value, name, member, .. } in group.entries {
            if let Some(constant) =
                member.filter(|_| keys::is_named(&key, Role::Id.keys())).and_then(|it| self.constant(it))
            {
                value.content = constant;
            }
            if let (Some(name), Some(depth), Content::Code) = (name, depth, &value.content) {
                value = self.resolve(name, depth)?;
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
            return Ok(self.builder.compact(Tree::list(group.place, items)));
        }
        // Lua's tables and Python's calls have both named and counted values.
        if items.len() > 1 && group.place.starts_with('{') {
            members.push(("".into(), Tree::list(items[0].place, items)));
        } else {
            members.extend(items.into_iter().map(|item| ("".into(), item)));
        }
        Ok(self.builder.compact(Tree::map(group.place, members)))
    }

    /// The literals of a block. What is appended to a variable joins the list that it has.
    fn scope(&mut self, group: CodeGroup<'a>) -> Tree<'a> {
        let mut members: Vec<Member> = Vec::new();
        let (mut latest, mut appended) = (HashMap::new(), HashMap::<usize, Vec<_>>::new());
        for CodeEntry { key, is_appended, index, value, .. } in group.entries {
            if let Content::Code = value.content {
                self.builder.release(1);
                continue;
            }
            if !is_appended || !latest.contains_key(&key) {
                latest.insert(key.clone(), members.len());
                let first = if is_appended { Tree::list(value.place, Vec::new()) } else { value.clone() };
                members.push((key.clone(), first));
            }
            if is_appended {
                appended.entry(latest[&key]).or_default().push((index, value));
            }
        }
        let is_numbered = |more: &[_]| has_own_numbers(more, i64::from(self.dialect == Dialect::Lua));
        let are_several = appended.values().filter(|more| is_numbered(more)).count() > 1;
        for (index, more) in appended {
            let (name, list) = &mut members[index];
            let is_unset = !list.node().is_container() || list.node().is_empty();
            if is_unset && is_numbered(&more) {
                let key = |number: i64| if are_several { format!("{name}_{number}") } else { number.to_string() };
                let members = more.into_iter().filter_map(|(number, value)| Some((key(number?).into(), value)));
                *list = Tree::map(list.place, members.collect());
                continue;
            }
            let mut items = if list.node().is_list() || is_unset { list.to_items() } else { vec![list.clone()] };
            items.extend(more.into_iter().map(|(_, value)| value));
            *list = Tree::list(list.place, items);
        }
        let is_bare = members.is_empty() && group.place.len() < self.builder.source.text.len();
        Tree::new(group.place, if is_bare { Content::Code } else { Content::Scope(members.into()) })
    }

    /// The text or the number that `Ids.CAT` stands for, as a member of an object or of TypeScript's enum.
    fn constant(&mut self, (owner, member): (&'a str, &str)) -> Option<Content<'a>> {
        const LONGEST_ID: usize = 256;
        let object = self.variables.get(owner)?.node();
        let constants = self.constants.entry(owner).or_insert_with(|| {
            let mut constants = HashMap::new();
            for (key, value) in object.members() {
                let is_id = value.text().is_some_and(|text| text.len() <= LONGEST_ID);
                constants.entry(key.into_owned()).or_insert(is_id.then(|| value.copied_to(owner).content));
            }
            constants
        });
        constants.get(member)?.clone()
    }

    /// What `name`, a slice of the source within `depth` containers, stands for.
    fn resolve(&mut self, name: &'a str, depth: usize) -> Result<Tree<'a>> {
        let Some(value) = self.variables.get(name) else { return Ok(Tree::new(name, Content::Code)) };
        if let Content::Null | Content::Flag(_) | Content::Number(_) = value.content
            && value.place.len() <= 8
        {
            return Ok(Tree::new(name, value.content.clone()));
        }
        self.used.insert(value.place);
        self.builder.count_alias(value, depth, name)?;
        Ok(value.clone())
    }

    /// Collects the places of the used literals that are inside a list or a map.
    fn find_moved(&self, tree: &Tree, moved: &mut HashSet<*const str>) {
        for child in tree.children() {
            if !matches!(tree.content, Content::Scope(_)) && self.used.contains(&std::ptr::from_ref(child.place)) {
                moved.insert(child.place);
            }
            self.find_moved(child, moved);
        }
    }
}

/// Whether levels are assigned to other numbers than their positions from `first`, as in `levels[10] = ...`.
fn has_own_numbers(items: &[(Option<i64>, Tree)], first: i64) -> bool {
    const LONGEST_ROW: usize = 64;
    // The rows of one picture are assigned in the same way.
    let is_level = |value: Node| {
        value.is_map()
            || value.items().any(|row| row.is_container() || row.string().is_some_and(|text| text.len() > 1))
            || value.string().is_some_and(|text| text.len() > LONGEST_ROW || text.contains(['|', '/', '\n']))
    };
    items.iter().all(|(number, value)| number.is_some() && is_level(value.node()))
        && items.iter().zip(first..).any(|((number, _), position)| *number != Some(position))
}

/// The scopes without the variables whose values are at these places.
fn prune<'a>(tree: Tree<'a>, moved: &HashSet<*const str>) -> Tree<'a> {
    let Content::Scope(members) = &tree.content else { return tree };
    let kept = members.iter().filter(|(_, value)| !moved.contains(&std::ptr::from_ref(value.place)));
    Tree::new(tree.place, Content::Scope(kept.map(|(key, value)| (key.clone(), prune(value.clone(), moved))).collect()))
}

/// Whether parentheses with one entry make a list, as `(3,)` and `intArrayOf(3)` do.
fn is_tuple(group: &CodeGroup, is_call: bool) -> bool {
    let is_number = matches!(group.entries[0].value.content, Content::Number(_));
    is_call && is_number || !is_call && group.place.trim_end_matches(')').trim_end().ends_with(',')
}
