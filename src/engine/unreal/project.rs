//! Whether a `.uproject` turns a pack's plugin on.
//!
//! Unreal compiles a Blueprint-only game for packaging only if its plugins differ from the default ones. So a plugin
//! that is on by default is missing from that game, and one that the project names is there.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::base::Diagnostic;
use crate::engine::code_name;
use crate::engine::hook::{Edit, Step};
use crate::engine::manifest::Manifest;

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
pub struct UnrealProject {
    modules: Vec<IgnoredAny>,
    plugins: Vec<Plugin>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct Plugin {
    name: String,
    enabled: bool,
}

impl UnrealProject {
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(crate::format::text::without_mark(text)).ok()
    }

    pub fn enables(&self, pack: &Manifest) -> bool {
        self.find(&code_name(pack)).is_some_and(|plugin| plugin.enabled)
    }

    pub fn check(&self, pack: &Manifest) -> Option<Diagnostic> {
        let name = code_name(pack);
        if !pack.has_helper() {
            let warning = Diagnostic::warning(format!(
                "the .uproject names the plugin {name}, which a pack with no helper is not"
            ));
            return self.enables(pack).then(|| warning.with_hint("delete it from `Plugins` there"));
        }
        let message =
            format!("this game has no C++ and does not name the plugin {name}, so it would be packaged without it");
        let warning = Diagnostic::warning(message).with_hint("run `thumbgen init` to add the plugin to the .uproject");
        (self.modules.is_empty() && self.find(&name).is_none()).then_some(warning)
    }

    fn find(&self, name: &str) -> Option<&Plugin> {
        self.plugins.iter().find(|plugin| plugin.name.eq_ignore_ascii_case(name))
    }
}

/// Names the plugin of the pack with this namespace in the project's file.
pub fn enabling_step(file: &str, namespace: &str) -> Step {
    let name = code_name(&Manifest { namespace: namespace.into(), ..Manifest::default() });
    let entry = json!([{ "Name": name, "Enabled": true }]);
    let by_hand = format!("in {file}, make sure that `Plugins` includes {}", entry[0]);
    let edit = move |text: &str| match UnrealProject::parse(text) {
        Some(project) if project.find(&name).is_some() => Edit::AlreadyThere,
        _ => crate::engine::hook::insert_member(text, &["Plugins"], &entry),
    };
    Step::Insert { path: file.into(), edit: Box::new(edit), by_hand }
}
