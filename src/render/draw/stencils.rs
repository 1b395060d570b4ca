//! Keeps the stencils that a thread has made. The pictures of a batch share nearly all their figures.

use std::cell::RefCell;

use foldhash::HashMap;

use super::figure::Stencil;
use super::{Figure, Font, Shadow};

const MOST_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Stencils {
    /// That of the digits among them.
    font: Option<Font>,
    known: HashMap<Key, Stencil>,
    bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Figure(Figure),
    Shadow(Shadow),
}

impl Stencils {
    pub fn with<T>(font: &Font, paint: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static OWN: RefCell<Stencils> = RefCell::default());
        OWN.with_borrow_mut(|own| {
            if own.bytes > MOST_BYTES || own.font.as_ref() != Some(font) {
                *own = Self { font: Some(font.clone()), ..Self::default() };
            }
            paint(own)
        })
    }

    pub fn of_figure(&mut self, figure: Figure, font: &Font) -> &Stencil {
        self.get(Key::Figure(figure), || figure.stencil(font))
    }

    pub fn of_shadow(&mut self, shadow: Shadow) -> &Stencil {
        self.get(Key::Shadow(shadow), || shadow.stencil())
    }

    fn get(&mut self, key: Key, make: impl FnOnce() -> Stencil) -> &Stencil {
        self.known.entry(key).or_insert_with(|| {
            let stencil = make();
            self.bytes += size_of::<(Key, Stencil)>() + stencil.values().len();
            stencil
        })
    }
}
