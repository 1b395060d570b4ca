//! Names that stand for literals, as `heart` does in `const levels = [{ grid: heart }]`.

use std::collections::{HashMap, HashSet};

use crate::base::Result;
use crate::format::syntax::tree::{Builder, Content, Tree};

#[derive(Default)]
pub struct Bindings<'a> {
    /// The last literal assigned to each name, in whichever function.
    values: HashMap<String, Tree<'a>>,
    /// The places of those that were used.
    used: HashSet<*const str>,
}

impl<'a> Bindings<'a> {
    pub fn assign(&mut self, name: &str, value: &Tree<'a>) {
        if let Content::Code | Content::Scope(_) = value.content {
            self.values.remove(name);
        } else {
            self.values.insert(name.to_owned(), value.clone());
        }
    }

    /// What `name`, a slice of the source within `depth` containers, stands for.
    pub fn resolve(&mut self, name: &'a str, depth: usize, builder: &mut Builder<'_, 'a>) -> Result<Tree<'a>> {
        let Some(value) = self.values.get(name) else { return Ok(Tree::new(name, Content::Code)) };
        if let Content::Null | Content::Flag(_) | Content::Number(_) = value.content
            && value.place.len() <= 8
        {
            return Ok(Tree::new(name, value.content.clone()));
        }
        self.used.insert(value.place);
        builder.alias(value, depth, name)
    }

    /// The program without the variables whose values stand inside other literals, where they would be found twice.
    pub fn without_used(&self, root: Tree<'a>) -> Tree<'a> {
        if self.used.is_empty() {
            return root;
        }
        let mut moved = HashSet::new();
        self.find_moved(&root, &mut moved);
        prune(root, &moved)
    }

    fn find_moved(&self, tree: &Tree, moved: &mut HashSet<*const str>) {
        for child in tree.children() {
            if !matches!(tree.content, Content::Scope(_)) && self.used.contains(&std::ptr::from_ref(child.place)) {
                moved.insert(child.place);
            }
            self.find_moved(child, moved);
        }
    }
}

fn prune<'a>(tree: Tree<'a>, moved: &HashSet<*const str>) -> Tree<'a> {
    let Content::Scope(members) = &tree.content else { return tree };
    let kept = members.iter().filter(|(_, value)| !moved.contains(&std::ptr::from_ref(value.place)));
    Tree::new(tree.place, Content::Scope(kept.map(|(key, value)| (key.clone(), prune(value.clone(), moved))).collect()))
}
