//! Puts levels in their chapters, and in order.

use super::Catalog;
use super::lookup::{Lookup, Matches};
use super::tables::{ChapterTable, Order};
use crate::base::{Diagnostic, id};
use crate::puzzle::Difficulty;

/// What checking has found out about a level.
#[derive(Clone, Copy)]
pub struct Graded<'a> {
    /// The author's word for its difficulty.
    pub label: Option<&'a str>,
    pub grade: Option<Difficulty>,
    /// 0 if it has no grade.
    pub effort: u32,
}

/// One level's place in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub level: usize,
    pub chapter: Option<usize>,
}

/// One item of a chapter's `levels`, by the index of the chapter and its own.
type Item = (usize, usize);

impl Catalog {
    /// Every level once, in the game's order. Those in no chapter come last.
    ///
    /// An id takes its level wherever it stands. A wildcard takes what no id and no earlier wildcard has.
    pub fn arrange(&self, lookup: &Lookup, grades: &[Graded], problems: &mut Vec<Diagnostic>) -> Vec<Placement> {
        let mut takers = vec![None; lookup.len()];
        let wildcards = self.take_by_id(lookup, &mut takers, problems);
        // A file that was moved to another chapter's folder was meant to go to that chapter.
        let by_name = wildcards.iter().map(|(item, matches)| (*item, &matches.by_name));
        let by_id = wildcards.iter().map(|(item, matches)| (*item, &matches.by_id_alone));
        for (item, levels) in by_name.chain(by_id) {
            for &level in levels {
                if self.chapters()[item.0].takes(grades[level]) {
                    takers[level].get_or_insert(item);
                }
            }
        }

        let mut order: Vec<_> = (0..lookup.len()).collect();
        order.sort_by_key(|&level| {
            let Some((chapter, item)) = takers[level] else { return (usize::MAX, 0, 0) };
            let effort = match (self.chapters()[chapter].order, grades[level].effort) {
                (Some(Order::Effort), 0) => u32::MAX,
                (Some(Order::Effort), effort) => effort,
                (Some(Order::Listed) | None, _) => 0,
            };
            (chapter, effort, item)
        });
        order.into_iter().map(|level| Placement { level, chapter: takers[level].map(|(chapter, _)| chapter) }).collect()
    }

    /// A warning for each chapter that asks for levels and has got none. `counts` has how many each has got.
    pub fn empty_chapters(&self, counts: &[u32]) -> Vec<Diagnostic> {
        let warning = |table: &ChapterTable| {
            let hint = "earlier chapters take what their wildcards match, and `grade` or `with-difficulty` limits it";
            let warning = Diagnostic::warning(format!("the chapter `{}` has no levels", table.id())).with_hint(hint);
            self.locate(warning, table.id.span())
        };
        let empty =
            self.chapters().iter().zip(counts).filter(|&(table, &count)| count == 0 && !table.levels.is_empty());
        empty.map(|(table, _)| warning(table)).collect()
    }

    /// Fills in `takers` for the items that are ids, and returns the others with what they match.
    fn take_by_id(
        &self,
        lookup: &Lookup,
        takers: &mut [Option<Item>],
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<(Item, Matches)> {
        let (mut wildcards, mut unknown) = (Vec::new(), Vec::new());
        for (chapter, table) in self.chapters().iter().enumerate() {
            for (index, written) in table.levels.iter().enumerate() {
                let Some(level) = lookup.find(written.get_ref()) else {
                    match lookup.expand(written.get_ref()) {
                        Ok(Some(matches)) if matches.by_name.len() + matches.by_id_alone.len() > 0 => {
                            wildcards.push(((chapter, index), matches));
                        }
                        Ok(_) => unknown.push(written),
                        Err(error) => problems.push(self.locate(error, written.span())),
                    }
                    continue;
                };
                let (first, _) = *takers[level].get_or_insert((chapter, index));
                if takers[level] != Some((chapter, index)) {
                    let (id, first) = (lookup.id(level), self.chapters()[first].id());
                    let error = Diagnostic::error(format!("the level `{id}` is in the chapter `{first}` already"));
                    problems.push(self.locate(error, written.span()));
                }
            }
        }
        problems.extend(self.unknown_ids(unknown, lookup));
        wildcards
    }
}

impl ChapterTable {
    fn takes(&self, level: Graded) -> bool {
        let has_label =
            |wanted: &String| level.label.is_some_and(|label| id::asset_key(label) == id::asset_key(wanted));
        self.grade.is_none_or(|grade| level.grade == Some(grade)) && self.with_difficulty.as_ref().is_none_or(has_label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::catalog::LevelName;

    /// Each chapter is the rest of its table. The levels get harder and quicker down the list.
    fn arranged(chapters: &[&str]) -> String {
        const LEVELS: [(&str, &str); 5] =
            [("a/1", "a/1"), ("a/2", "a/2"), ("a/3", "b/moved"), ("b/1", "b/1"), ("list_001", "list_001")];
        let tables = chapters.iter().zip('x'..).map(|(keys, id)| format!("[[chapter]]\nid = '{id}'\n{keys}\n"));
        let catalog = Catalog::parse("levels.toml".as_ref(), tables.collect()).unwrap();
        let lookup = Lookup::new(LEVELS.map(|(id, name)| LevelName { id, name }).into(), &[]);
        let grades = [0, 1, 2, 3, 4].map(|n| Graded {
            label: ["Tea", "Coffee"].get(n / 2).copied(),
            grade: Difficulty::ALL.get(n).copied(),
            effort: 4 - n as u32,
        });
        let mut problems = Vec::new();
        let placements = catalog.arrange(&lookup, &grades, &mut problems);
        if let Some(problem) = problems.first() {
            return problem.to_string();
        }
        let word =
            |it: &Placement| it.chapter.map_or("-", |it| catalog.chapters()[it].id()).to_owned() + LEVELS[it.level].0;
        placements.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_id_beats_a_wildcard_wherever_it_stands() {
        assert_eq!(arranged(&["levels = ['a/2', 'a/*']"]), "xa/2 xa/1 xa/3 -b/1 -list_001");
        assert_eq!(arranged(&["levels = ['**', 'a/1']", r"levels = ['a\2']"]), "xa/3 xb/1 xlist_001 xa/1 ya/2");
    }

    #[test]
    fn a_moved_file_goes_to_its_new_folders_chapter() {
        assert_eq!(arranged(&["levels = ['a/*']", "levels = ['b/*', '*']"]), "xa/1 xa/2 ya/3 yb/1 ylist_001");
    }

    #[test]
    fn a_chapter_picks_by_grade_and_sorts_by_effort() {
        let chapters = ["levels = ['**']\ngrade = 'Medium'", "levels = ['**']\norder = 'effort'"];
        assert_eq!(arranged(&chapters), "xa/2 yb/1 ya/3 ya/1 ylist_001");
    }

    #[test]
    fn a_chapter_picks_by_the_authors_label() {
        let chapters = ["levels = ['**']\nwith-difficulty = 'coffee'", "levels = ['**']\nwith-difficulty = 'Tea'"];
        assert_eq!(arranged(&chapters), "xa/3 xb/1 ya/1 ya/2 -list_001");
    }

    #[test]
    fn a_fault_has_its_place_and_a_way_out() {
        for (written, expected) in [
            ("'A/1'", "there is no level `A/1`; did you mean `a/1`?"),
            ("'a/1.non'", "there is no level `a/1.non`; did you mean `a/1`?"),
            ("'a'", "there is no level `a`; did you mean `a/*`?"),
            ("'list'", "there is no level `list`; did you mean `list_*`?"),
            ("'aa/*'", "no level matches `aa/*`; did you mean `a/*`?"),
            ("'a/[1'", "bad wildcard: unclosed character class; missing ']'"),
            ("'a/2'", "the level `a/2` is in the chapter `x` already"),
        ] {
            let found = arranged(&[&format!("levels = ['a/2', {written}]")]);
            assert_eq!(found, format!("levels.toml:3:18: error: {expected}"));
        }
    }
}
