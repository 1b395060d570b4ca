//! The files of a release: an archive for each platform, an npm package, and their checksums.

mod archive;
mod notices;
mod npm;
mod platform;
mod portable;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use sha2::{Digest, Sha256};

use self::archive::Entry;
use self::platform::Platform;
use crate::shell::{self, Profile};

#[derive(clap::Args)]
pub struct Args {
    /// What to build [default: all that this system can, unless it is prebuilt]
    platforms: Vec<Platform>,
    /// A folder with programs that were built elsewhere, laid out as target/dist/bin is
    #[arg(long, value_name = "DIR")]
    prebuilt: Option<PathBuf>,
}

/// The command, built for one platform.
struct Program {
    platform: Platform,
    bytes: Vec<u8>,
}

impl Program {
    /// Where it lies, both in target/dist and in the npm package.
    fn path(&self) -> String {
        format!("bin/{}/{}", self.platform.name(), self.platform.file_name())
    }
}

pub fn run(args: &Args) -> Result<()> {
    let programs = programs(args)?;
    let thumbgen = shell::build_thumbgen(Profile::Debug)?;
    let name_and_version = shell::output(Command::new(&thumbgen).arg("--version"))?;
    let version = name_and_version.split_whitespace().nth(1).context("thumbgen gave no version")?;
    let (licences, shell_files) = (notices::licences()?, shell_files(&thumbgen)?);

    let mut files = vec![(format!("thumbgen-{version}.tgz"), npm::package(version, &programs, &licences)?)];
    for Program { platform, bytes } in &programs {
        let folder = format!("thumbgen-{version}-{}", platform.name());
        let entries = [&[Entry::program(platform.file_name(), bytes)], &licences[..], &shell_files].concat();
        files.push(match platform {
            Platform::WindowsX64 => (format!("{folder}.zip"), archive::zip(&folder, &entries)?),
            _ => (format!("{folder}.tar.gz"), archive::tar_gz(&folder, &entries)?),
        });
    }
    files.push(("SHA256SUMS".to_owned(), checksums(&files).into_bytes()));
    files.extend(programs.into_iter().map(|program| (program.path(), program.bytes)));

    let out = shell::fresh_dir("dist")?;
    for (name, bytes) in files {
        let path = out.join(&name);
        fs::create_dir_all(path.parent().expect("it is in a folder"))?;
        fs::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{:>10} bytes  {name}", bytes.len());
    }
    Ok(())
}

fn programs(args: &Args) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for &platform in Platform::value_variants() {
        let prebuilt = args.prebuilt.as_ref().map(|folder| folder.join(platform.name()).join(platform.file_name()));
        let path = match prebuilt.filter(|path| path.exists()) {
            _ if args.platforms.contains(&platform) => platform.build()?,
            Some(path) => path,
            None if args.platforms.is_empty() && platform.can_be_built_here() => platform.build()?,
            None => continue,
        };
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        portable::check(platform, &bytes).with_context(|| format!("{} would not run everywhere", path.display()))?;
        programs.push(Program { platform, bytes });
    }
    Ok(programs)
}

/// The completions and the man pages.
fn shell_files(thumbgen: &Path) -> Result<Vec<Entry>> {
    const COMPLETIONS: [(&str, &str); 5] = [
        ("bash", "thumbgen.bash"),
        ("elvish", "thumbgen.elv"),
        ("fish", "thumbgen.fish"),
        ("powershell", "_thumbgen.ps1"),
        ("zsh", "_thumbgen"),
    ];
    let mut entries = Vec::new();
    for (shell, name) in COMPLETIONS {
        let script = shell::output(Command::new(thumbgen).args(["completions", shell]))?;
        entries.push(Entry::document(format!("completions/{name}"), script));
    }
    let pages = tempfile::tempdir()?;
    shell::output(Command::new(thumbgen).args(["man", "--output"]).arg(pages.path()))?;
    for page in walkdir::WalkDir::new(pages.path()).min_depth(1).sort_by_file_name() {
        let page = page?;
        entries.push(Entry::document(format!("man/{}", page.file_name().display()), fs::read(page.path())?));
    }
    Ok(entries)
}

/// In the form that `sha256sum --check` reads.
fn checksums(files: &[(String, Vec<u8>)]) -> String {
    let hex = |bytes: &[u8]| -> String { Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect() };
    files.iter().map(|(name, bytes)| format!("{}  {name}\n", hex(bytes))).collect()
}
