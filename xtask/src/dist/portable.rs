//! Whether a program asks for no more than its users' systems have.

use anyhow::{Result, ensure};
use object::Endianness;
use object::read::Object;
use object::read::elf::ElfFile64;
use object::read::pe::PeFile64;

use super::platform::Platform;

/// That of CentOS 7, and the oldest that Rust supports.
pub const OLDEST_GLIBC: [u32; 2] = [2, 17];

pub fn check(platform: Platform, program: &[u8]) -> Result<()> {
    match platform {
        Platform::LinuxX64 => check_glibc(program),
        Platform::WindowsX64 => check_dlls(program),
        Platform::MacosArm64 | Platform::MacosX64 => Ok(()),
    }
}

fn check_glibc(program: &[u8]) -> Result<()> {
    let file = ElfFile64::<Endianness>::parse(program)?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let Some((mut libraries, names)) = sections.gnu_verneed(endian, program)? else { return Ok(()) };
    let names = sections.strings(endian, program, names)?;
    while let Some((_, mut versions)) = libraries.next()? {
        while let Some(version) = versions.next()? {
            let name = String::from_utf8_lossy(version.name(endian, names)?);
            ensure!(!is_newer_glibc(&name), "it needs {name}");
        }
    }
    Ok(())
}

/// A version without a number, such as `GLIBC_ABI_DT_RELR`, is a recent one.
fn is_newer_glibc(version: &str) -> bool {
    let Some(number) = version.strip_prefix("GLIBC_") else { return false };
    number.split('.').map(|part| part.parse().unwrap_or(u32::MAX)).gt(OLDEST_GLIBC)
}

fn check_dlls(program: &[u8]) -> Result<()> {
    for import in PeFile64::parse(program)?.imports()? {
        let dll = String::from_utf8_lossy(import?.library());
        ensure!(is_part_of_windows(&dll), "it needs {dll}");
    }
    Ok(())
}

fn is_part_of_windows(dll: &str) -> bool {
    const DLLS: [&str; 10] = [
        "advapi32",
        "bcryptprimitives",
        "combase",
        "kernel32",
        "msvcrt",
        "ntdll",
        "shell32",
        "user32",
        "userenv",
        "ws2_32",
    ];
    let dll = dll.to_ascii_lowercase();
    dll.starts_with("api-ms-win-") || DLLS.contains(&dll.trim_end_matches(".dll"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_and_builtin_libraries_pass() {
        assert!(["GLIBC_2.18", "GLIBC_2.34", "GLIBC_ABI_DT_RELR"].into_iter().all(is_newer_glibc));
        assert!(!["GLIBC_2.2.5", "GLIBC_2.17", "GCC_4.2.0"].into_iter().any(is_newer_glibc));
        assert!(["KERNEL32.dll", "api-ms-win-core-synch-l1-2-0.dll"].into_iter().all(is_part_of_windows));
        assert!(!["VCRUNTIME140.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"].into_iter().any(is_part_of_windows));
    }
}
