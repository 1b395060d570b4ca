//! Godot's INI dialect, edited one line at a time so that every other byte stays.

use std::ops::Range;

pub struct ConfigFile {
    /// Each with its line end.
    lines: Vec<String>,
    newline: &'static str,
}

impl ConfigFile {
    pub fn new(text: &str) -> Self {
        let lines = text.split_inclusive('\n').map(str::to_owned).collect();
        Self { lines, newline: if text.contains("\r\n") { "\r\n" } else { "\n" } }
    }

    pub fn set(&mut self, heading: &str, key: &str, value: &str) {
        let line = format!("{key}={value}");
        if let Some((index, old)) = self.find(heading, key) {
            if old != value {
                self.lines[index] = line + self.newline;
            }
        } else if let Some(section) = self.section(heading) {
            let last_entry = section.clone().rfind(|&index| !self.lines[index].trim().is_empty());
            self.insert(last_entry.map_or(section.end, |index| index + 1), &[&line]);
        } else if self.lines.is_empty() {
            self.insert(0, &[heading, "", &line]);
        } else {
            self.insert(self.lines.len(), &["", heading, "", &line]);
        }
    }

    pub fn get(&self, heading: &str, key: &str) -> Option<&str> {
        self.find(heading, key).map(|(_, value)| value)
    }

    pub fn text(&self) -> String {
        self.lines.concat()
    }

    /// The line of a key, and its value. As in Godot, the last of several counts.
    fn find(&self, heading: &str, key: &str) -> Option<(usize, &str)> {
        self.section(heading)?.rev().find_map(|index| {
            let (name, value) = self.lines[index].split_once('=')?;
            (name.trim() == key).then(|| (index, value.trim()))
        })
    }

    /// The lines between a heading and the next.
    fn section(&self, heading: &str) -> Option<Range<usize>> {
        let start = 1 + self.lines.iter().position(|line| crate::format::text::without_mark(line).trim() == heading)?;
        let length = self.lines[start..].iter().take_while(|line| !line.starts_with('[')).count();
        Some(start..start + length)
    }

    fn insert(&mut self, index: usize, lines: &[&str]) {
        if let Some(unended) = self.lines[..index].last_mut().filter(|line| !line.ends_with('\n')) {
            unended.push_str(self.newline);
        }
        self.lines.splice(index..index, lines.iter().map(|line| format!("{line}{}", self.newline)));
    }
}
