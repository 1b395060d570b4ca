//! A nonogram's `start`: the cells that the player is given, as a progress string.

use super::progress;
use crate::base::Result;
use crate::puzzle::{Body, progress_string};

/// The body with the start that its record has, if any. Games use the word for dates and places too, and such a
/// value is not meant for thumbgen.
pub fn add(body: Body, start: Option<&str>) -> Result<Body> {
    match (body, start) {
        (Body::Nonogram(puzzle), Some(text)) if progress::resembles(text) => {
            let start = progress_string::decode(text).map_err(|fault| fault.error.about("the start"))?;
            puzzle.with_start(start).map(Body::Nonogram)
        }
        (body, _) => Ok(body),
    }
}
