//! Texts in which Git has left the markers of a merge conflict.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Both,
    Ours,
    /// The common ancestor, which the `diff3` styles show.
    Base,
    Theirs,
}

/// The text with every conflict resolved as ours, and as theirs. `None` if it has none, or one that does not end.
pub fn sides(text: &str) -> Option<[String; 2]> {
    const LEAST_MARKER: usize = 7;
    if !text.contains("<<<<<<<") {
        return None;
    }
    let (mut ours, mut theirs) = (String::new(), String::new());
    let (mut section, mut marker_length) = (Section::Both, 0);
    for line in text.split_inclusive('\n') {
        let word = line.split_whitespace().next().unwrap_or_default();
        let is_run_of = |mark: char| line.starts_with(mark) && word.chars().all(|other| other == mark);
        // The markers of a conflict within a conflict have another length.
        let is_marker = |mark: char| is_run_of(mark) && word.len() == marker_length;
        match section {
            Section::Both if is_run_of('<') && word.len() >= LEAST_MARKER => {
                (section, marker_length) = (Section::Ours, word.len());
            }
            Section::Ours if is_marker('|') => section = Section::Base,
            Section::Ours | Section::Base if is_marker('=') => section = Section::Theirs,
            Section::Theirs if is_marker('>') => section = Section::Both,
            Section::Both => {
                ours += line;
                theirs += line;
            }
            Section::Ours => ours += line,
            Section::Base => {}
            Section::Theirs => theirs += line,
        }
    }
    (section == Section::Both && marker_length > 0).then_some([ours, theirs])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_of_marker_gives_the_same_sides() {
        for base in ["", "||||||| base\nold\n", "||||||| merged\n<<<<<<<<< a\n1\n=========\n2\n>>>>>>>>> b\n"] {
            for end in ["\n", "\r\n"] {
                let text = format!("a\n<<<<<<< HEAD\nours\n{base}=======\ntheirs\n>>>>>>> other\nz\n");
                let expected = ["a\nours\nz\n", "a\ntheirs\nz\n"].map(|side| side.replace('\n', end));
                assert_eq!(sides(&text.replace('\n', end)), Some(expected));
            }
        }
    }

    #[test]
    fn what_only_looks_like_a_conflict_is_none() {
        for text in ["", "a\n=======\nb\n", "title: <<<<<<< x\n", "<<<<<<< HEAD\na\n=======\n"] {
            assert_eq!(sides(text), None, "{text}");
        }
    }
}
