//! Writing files so that a crash or a full disk leaves the old contents whole.

use std::fs::{self, File, Metadata};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub(crate) fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}

fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made this way it gets the usual permissions, not those of a private temporary file.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    draft.with_context(cannot_write(path))
}

/// Finds out before long work that its result could not be written.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    // Windows replaces no file that is read-only, or that a spreadsheet holds.
    if cfg!(windows) && path.exists() {
        File::options().write(true).open(path).with_context(cannot_write(path))?;
    }
    draft_beside(&behind_links(path)).map(drop)
}

fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Writes a result that the user named. Returns where a different file that was there is kept.
pub(crate) fn write_keeping_earlier(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    let differs = path.is_file() && !fs::read(path).is_ok_and(|earlier| earlier == bytes);
    replace(path, differs, |file| file.write_all(bytes).with_context(cannot_write(path)))
}

pub(crate) fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let bytes = bytes.as_ref();
    replace(path, false, |file| file.write_all(bytes).with_context(cannot_write(path))).map(drop)
}

/// Writes a whole file beside its place and then moves it there. With `keep_earlier`, returns the
/// new name of the file that it replaces. A failure leaves the folder as it was.
pub(crate) fn replace(
    path: &Path,
    keep_earlier: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Option<PathBuf>> {
    // Moving a file over a device or a pipe would destroy it.
    if path.exists() && !path.is_file() {
        return write(&mut File::create(path).with_context(cannot_write(path))?).map(|()| None);
    }
    let target = behind_links(path);
    let mut draft = draft_beside(&target)?;
    if let Ok(replaced) = target.metadata() {
        give_access_of(&replaced, draft.as_file());
    }
    let mut writer = BufWriter::new(draft.as_file_mut());
    write(&mut writer)?;
    writer
        .into_inner()
        .map_err(|error| error.into_error())
        .and_then(|file| file.sync_data())
        .with_context(cannot_write(path))?;

    let copy = keep_earlier.then(|| free_name(path));
    let keep = |copy: &PathBuf| {
        // A link also keeps what another running game has yet to write.
        fs::hard_link(&target, copy).or_else(|_| fs::copy(&target, copy).map(drop))
    };
    // Unlike `persist`, this replaces a file on Windows while another run or a reader has it open.
    let moved = copy.iter().try_for_each(keep).and_then(|()| fs::rename(draft.path(), &target));
    if let (Err(_), Some(copy)) = (&moved, &copy) {
        let _ = fs::remove_file(copy);
    }
    moved.with_context(cannot_write(path))?;
    draft.disable_cleanup(true);
    Ok(copy)
}

/// Gives a file the group and the permissions of one that it replaces, as far as the system lets it.
pub(crate) fn give_access_of(replaced: &Metadata, file: &File) {
    #[cfg(unix)]
    let _ =
        std::os::unix::fs::fchown(file, None, Some(std::os::unix::fs::MetadataExt::gid(replaced)));
    let _ = file.set_permissions(replaced.permissions());
}

/// The first of `NAME-1.EXT`, `NAME-2.EXT`, … that nothing in the folder is called.
pub(crate) fn free_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path
        .extension()
        .map_or_else(String::new, |extension| format!(".{}", extension.to_string_lossy()));
    let mut names = (1..).map(|number| path.with_file_name(format!("{stem}-{number}{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_open_is_replaced_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Output.txt");
        write_atomically(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, "new").unwrap();
        assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
