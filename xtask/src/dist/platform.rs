//! The systems that a release is for, and how the command is built for each.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::portable::OLDEST_GLIBC;
use crate::shell;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    LinuxX64,
    WindowsX64,
    MacosArm64,
    MacosX64,
}

impl Platform {
    pub fn name(self) -> &'static str {
        match self {
            Self::LinuxX64 => "linux-x64",
            Self::WindowsX64 => "windows-x64",
            Self::MacosArm64 => "macos-arm64",
            Self::MacosX64 => "macos-x64",
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::LinuxX64 => "x86_64-unknown-linux-gnu",
            // MinGW links its own runtime into the program, so no redistributable is needed.
            Self::WindowsX64 => "x86_64-pc-windows-gnu",
            Self::MacosArm64 => "aarch64-apple-darwin",
            Self::MacosX64 => "x86_64-apple-darwin",
        }
    }

    pub fn file_name(self) -> &'static str {
        if self == Self::WindowsX64 { "thumbgen.exe" } else { "thumbgen" }
    }

    pub fn can_be_built_here(self) -> bool {
        match self {
            Self::LinuxX64 => cfg!(all(target_os = "linux", target_arch = "x86_64")),
            Self::WindowsX64 => cfg!(any(target_os = "linux", windows)),
            Self::MacosArm64 | Self::MacosX64 => cfg!(target_os = "macos"),
        }
    }

    /// Builds the command, and returns its path.
    pub fn build(self) -> Result<PathBuf> {
        ensure!(self.can_be_built_here(), "{} cannot be built on this system: give it as --prebuilt", self.name());
        let mut cargo = shell::cargo();
        cargo.args(["rustc", "--locked", "--profile", "shipped", "--bin", "thumbgen"]);
        let folder = if self == Self::LinuxX64 {
            // With no `--target`, this shares the build of the benchmarks.
            cargo.arg("--").args(old_glibc_flags()?);
            shell::target_dir()
        } else {
            cargo.args(["--target", self.triple()]);
            shell::target_dir().join(self.triple())
        };
        shell::output(&mut cargo)?;
        Ok(folder.join("shipped").join(self.file_name()))
    }
}

/// A program needs the glibc that it was linked against, or a later one. So this fetches an old one to link against.
fn old_glibc_flags() -> Result<[String; 4]> {
    let version = OLDEST_GLIBC.map(|number| number.to_string()).join(".");
    let prefix = shell::target_dir().join(format!("glibc-{version}"));
    let sysroot = prefix.join("x86_64-conda-linux-gnu/sysroot");
    if !sysroot.exists() {
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
        shell::output(micromamba.args([&format!("sysroot_linux-64={version}"), "libgcc"]))
            .context("cannot fetch the old glibc")?;
    }
    let (prefix, sysroot) = (prefix.display(), sysroot.display());
    Ok([
        format!("-Clink-arg=--sysroot={sysroot}"),
        // GCC looks beside itself before it looks in the sysroot, both for startup code and for libraries.
        format!("-Clink-arg=-B{sysroot}/usr/lib64"),
        format!("-L{sysroot}/usr/lib64"),
        format!("-L{prefix}/lib"),
    ])
}
