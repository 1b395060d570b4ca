//! `thumbgen pack`, `thumbgen lock` and `thumbgen schema`

use crate::base::{Diagnostic, Observer, Result};
use crate::pack::{Job, Locked, PackOptions, Packed};
use crate::project::config::Config;
use crate::project::files::discover::Input;

/// Writes asset folders. Unlike [`pack`](crate::pack()) it reports as it goes, and tells of each folder by itself.
///
/// # Errors
/// If the settings are wrong, or a folder cannot be written.
pub fn pack(options: &PackOptions, observer: &dyn Observer) -> Result<Packed> {
    let job = Job::new(options.clone(), &Input::of_paths(&options.inputs)?)?;
    crate::pack::run(&job, observer)
}

/// Marks the levels that [`pack()`] would pack with these options as shipped, so that it stops if one is edited or gone.
///
/// There is one result for each lock file, and none if the observer has heard of an error.
///
/// # Errors
/// If the settings are wrong, or a lock cannot be written.
pub fn lock(options: &PackOptions, observer: &dyn Observer) -> Result<Vec<Locked>> {
    if !options.ids.is_empty() {
        return Err(Diagnostic::usage("`lock` takes no --id: to mark only some levels, name their files"));
    }
    crate::pack::lock_all(&Job::new(options.clone(), &Input::of_paths(&options.inputs)?)?, observer)
}

/// Packs, and packs again whenever an input changes. It needs the `watch` feature.
///
/// `options` is called before each run, so that it can load a theme anew. `each` gets the outcome of every run.
///
/// # Errors
/// It returns only with an error: from options that make no sense at the start, from the system's watcher, or from
/// `each`.
#[cfg(feature = "watch")]
pub fn watch(
    options: impl Fn() -> Result<PackOptions>,
    observer: &dyn Observer,
    mut each: impl FnMut(Result<Packed>) -> Result<()>,
) -> Result<std::convert::Infallible> {
    /// Settings that cannot be loaded do not say which files they need, so they are tried again and again.
    const RETRY: std::time::Duration = std::time::Duration::from_millis(250);
    let mut watch = crate::project::files::watch::Watch::new();
    let (mut inputs, mut last_error, mut is_first) = (Vec::new(), None, true);
    loop {
        let job = options().and_then(|options| {
            // Standard input can be read only once.
            if inputs.is_empty() {
                inputs = Input::of_paths(&options.inputs)?;
            }
            Job::new(options, &inputs)
        });
        match job {
            Ok(job) => {
                // Watching starts first, so that a change during the run is not missed.
                job.watch(&mut watch)?;
                each(crate::pack::run(&job, observer))?;
                observer.event(crate::Event::Watching);
                watch.wait();
                last_error = None;
            }
            Err(error) if is_first && error.is_usage() => return Err(error),
            Err(error) if last_error.as_ref() == Some(&error) => std::thread::sleep(RETRY),
            Err(error) => {
                last_error = Some(error.clone());
                each(Err(error))?;
                observer.event(crate::Event::Watching);
            }
        }
        is_first = false;
    }
}

/// The JSON Schema of `thumbgen.toml`, for editors.
pub fn schema() -> String {
    Config::schema()
}

/// The JSON Schema of a catalogue, for editors.
pub fn catalog_schema() -> String {
    crate::project::catalog::schema()
}
