//! Writes results: to standard output, or to a file that is whole or not there at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;

/// Writes to standard output.
pub(super) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Failure::writing)
}

/// Writes text that holds colours to standard output. They are dropped for a pipe, and under `NO_COLOR`.
pub(super) fn print_styled(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::writing)
}

/// A remark on standard error.
pub(super) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// Writes to a file, or to standard output for none or `-`.
pub(super) fn deliver(path: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => replace_file(path, bytes).map_err(|error| Failure::io("write", path, &error)),
        None => print(bytes),
    }
}

/// Gives a file new contents in one step: whatever goes wrong, the old ones stay.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file_if(path, bytes, || true).map(drop)
}

/// `replace_file`, unless `wanted` says no at the last moment. It tells whether it wrote.
pub(crate) fn replace_file_if(path: &Path, bytes: &[u8], wanted: impl FnOnce() -> bool) -> io::Result<bool> {
    match fs::metadata(path) {
        // A device or a pipe has no contents to keep, and must not be replaced by a file.
        Ok(found) if !found.is_file() => return fs::write(path, bytes).map(|()| true),
        Ok(found) if found.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(through_links(path))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    if wanted() { file.commit().map(|()| true) } else { file.discard().map(|()| false) }
}

/// Where a chain of symbolic links ends, so that the file is replaced and the link stays.
fn through_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Refuses to write a result over the file that it was made from.
pub(super) fn refuse_to_overwrite(input: &Path, output: Option<&Path>) -> Result<(), Failure> {
    match (fs::canonicalize(input), output.map(fs::canonicalize)) {
        (Ok(input), Some(Ok(output))) if input == output && input.is_file() => {
            Err(Failure::usage("the output would replace the input file; choose another name"))
        }
        _ => Ok(()),
    }
}
