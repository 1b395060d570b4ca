//! Tells Make and Ninja what a pack was made from.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Observer, Result};
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::paths::with_slashes;

/// The time to give the stamp of a run that reads its first input after this call.
///
/// An edit during the run may or may not be in the pack, so it must look newer than the stamp.
pub fn start_of_run() -> SystemTime {
    /// The times of files come from a clock that ticks at least this often, and lags behind by up to a tick.
    const FILE_CLOCK_TICK: Duration = Duration::from_millis(20);
    let start = SystemTime::now();
    std::thread::sleep(FILE_CLOCK_TICK);
    start
}

/// A stamp stands for the pack, whose unchanged files keep their times.
pub struct Stamp {
    pub path: PathBuf,
    pub depfile: Option<PathBuf>,
    pub time: SystemTime,
}

impl Stamp {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.depfile.iter().chain([&self.path])
    }

    /// Writes the depfile, then dates the stamp. Neither may take the place of a dependency or a manifest.
    pub fn write(&self, dependencies: &[PathBuf], manifests: &[PathBuf], observer: &dyn Observer) -> Result<()> {
        let guard = Guard::new(dependencies.iter().chain(manifests), observer);
        guard.check(&self.path)?;
        if !self.path.exists() {
            disk::write(&self.path, b"")?;
        }
        if let Some(depfile) = &self.depfile {
            let target = format!("{}:", escape(&self.path));
            let is_own = disk::read_if_present(depfile)?.is_some_and(|old| old.starts_with(target.as_bytes()));
            let dependencies = with_plain_names(dependencies, depfile);
            guard.forced(is_own).write(depfile, rules(&self.path, &dependencies).as_bytes())?;
        }
        disk::set_time(&self.path, self.time)
    }
}

/// No spelling of these suits both tools: Make expands them or reads them as syntax, or Ninja ends a name at them.
const UNSPEAKABLE: &[char] = &['[', '*', '?', '^', ';', '=', '%', '|', '<', '>', '`', '\n', '\r', '\t'];

/// Puts a link beside the depfile in the place of each path that cannot be spelled. Both tools look through links.
fn with_plain_names(dependencies: &[PathBuf], depfile: &Path) -> Vec<PathBuf> {
    let folder = depfile.with_file_name(".thumbgen-links");
    let link_to = |path: &Path| {
        let target = std::path::absolute(path).ok()?;
        let link = folder.join(format!("{:016x}", xxh3_64(target.as_os_str().as_encoded_bytes())));
        let is_there = link.is_symlink() || fs::create_dir_all(&folder).and_then(|()| symlink(&target, &link)).is_ok();
        is_there.then_some(link)
    };
    let needs_link = |path: &&PathBuf| path.to_string_lossy().contains(UNSPEAKABLE);
    let plain = |path| Some(path).filter(needs_link).and_then(|path| link_to(path)).unwrap_or_else(|| path.clone());
    dependencies.iter().map(plain).collect()
}

/// Windows lets few users make a link.
#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// Each dependency also gets an empty rule, or Make would stop once it is deleted.
fn rules(stamp: &Path, dependencies: &[PathBuf]) -> String {
    let names: Vec<_> = dependencies.iter().map(|path| escape(path)).collect();
    let listed: String = names.iter().map(|name| format!(" \\\n  {name}")).collect();
    let empty_rules: String = names.iter().map(|name| format!("\n{name}:\n")).collect();
    format!("{}:{listed}\n{empty_rules}", escape(stamp))
}

fn escape(path: &Path) -> String {
    let mut name = with_slashes(path);
    // Make takes a name that ends in a bracket for a member of an archive.
    if name.ends_with(')') && path.is_dir() {
        name += "/.";
    } else if name.ends_with(')') {
        name.pop();
        name.push('?');
    }
    let mut text = String::new();
    for (index, character) in name.chars().enumerate() {
        match character {
            // The colon of a drive is understood as it is.
            ':' if cfg!(windows) && index == 1 => text.push(character),
            ' ' | '#' | ':' => text.extend(['\\', character]),
            '$' => text.push_str("$$"),
            // As a wildcard it matches in Make, and makes Ninja run every time. Neither misses a change.
            _ if UNSPEAKABLE.contains(&character) => text.push('?'),
            _ => text.push(character),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_escaped_and_each_has_an_empty_rule() {
        let rules = rules(Path::new("out/pack.stamp"), &["my levels".into(), "my levels/#1 $5.rle".into()]);
        let (folder, file) = (r"my\ levels", r"my\ levels/\#1\ $$5.rle");
        assert_eq!(rules, format!("out/pack.stamp: \\\n  {folder} \\\n  {file}\n\n{folder}:\n\n{file}:\n"));
    }
}
