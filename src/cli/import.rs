//! Says what `import` has done in each folder.

use super::report::Reporter;
use crate::base::{Result, plural, some_of};
use crate::command::{self, Import, ImportReport, LeftAlone, RepairKind};

pub fn run(options: &Import, reporter: &Reporter) -> Result<()> {
    let ImportReport { levels, left, galleries, .. } = command::import(options, reporter)?;
    reporter.finish()?;
    let mut folders: Vec<_> = levels.iter().map(|it| &it.folder).chain(left.iter().map(|it| &it.folder)).collect();
    folders.sort();
    folders.dedup();
    for folder in folders {
        let (written, current): (Vec<_>, Vec<_>) =
            levels.iter().filter(|level| level.folder == *folder).partition(|level| level.is_changed);
        let repairs: Vec<_> = written.iter().filter_map(|level| level.repair.as_ref()).collect();
        for repair in &repairs {
            reporter.note(format!("{}: {repair}", repair.id));
        }
        let mut summary = format!("imported {} into {}", plural(written.len(), "level"), folder.display());
        if !written.is_empty() {
            let changes = repairs.iter().filter(|repair| repair.kind == RepairKind::Changes);
            summary += &format!(", changing {}", plural(changes.map(|repair| repair.cells.len()).sum(), "cell"));
        }
        if !current.is_empty() {
            summary += &format!("; {} up to date", current.len());
        }
        reporter.note(summary);
        for (reason, words) in [
            (LeftAlone::Edited, "edited, and kept"),
            (LeftAlone::Deleted, "deleted, and left out until --restore"),
            (LeftAlone::Skipped, "skipped, but still in the folder"),
            (LeftAlone::WithoutArt, "kept, though no recipe has the art"),
        ] {
            let ids =
                Vec::from_iter(left.iter().filter(|it| it.folder == *folder && it.reason == reason).map(|it| &*it.id));
            if !ids.is_empty() {
                reporter.note(format!("{words}: {}", some_of("level", ids.into_iter())));
            }
        }
    }
    reporter.note_pictures(&galleries)
}
