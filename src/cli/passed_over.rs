//! Words for what a walk has passed over.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::PassReason;
use crate::base::plural;

/// One line that counts them by reason. With `is_listed`, a line for each comes first.
pub fn lines(passed: &BTreeMap<PathBuf, PassReason>, is_listed: bool) -> Vec<String> {
    let (mut lines, mut counts) = (Vec::new(), BTreeMap::new());
    for (path, &reason) in passed {
        *counts.entry(reason).or_default() += 1;
        if is_listed {
            let (noun, detail) = words(reason);
            lines.push(format!("{}: passed over: {noun}{detail}", path.display()));
        }
    }
    let count = |(reason, count)| plural(count, words(reason).0) + words(reason).1;
    let counts: Vec<_> = counts.into_iter().map(count).collect();
    if !counts.is_empty() {
        lines.push(format!("passed over {}{}", counts.join(", "), if is_listed { "" } else { "; -v lists them" }));
    }
    lines
}

/// A noun, and what follows it.
fn words(reason: PassReason) -> (&'static str, &'static str) {
    match reason {
        PassReason::NoPuzzle => ("file", " with no puzzle"),
        PassReason::Binary => ("binary file", ""),
        PassReason::Sidecar => ("engine sidecar", ""),
        PassReason::Backup => ("backup", ""),
        PassReason::MachineMade => ("folder", " of dependencies or builds"),
        PassReason::Rendering => ("picture", " drawn from a puzzle beside it"),
        PassReason::Exported => ("Aseprite file", " beside its export"),
        PassReason::Hidden => ("hidden file", ""),
        PassReason::HiddenFolder => ("hidden folder", ""),
        PassReason::Excluded => ("excluded file", ""),
        PassReason::ExcludedFolder => ("excluded folder", ""),
    }
}
