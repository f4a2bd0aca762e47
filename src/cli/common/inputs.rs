//! The files that this run reads or keeps, so that no output destroys one.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

use super::failure::Failure;
use super::text::shown;
use crate::FileInfo;
use crate::sys::files;

static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The file need not exist yet. `-` is standard input.
pub fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
}

/// Fails if writing `path` would destroy an input, a table, a checkpoint or a part.
pub fn check_output(path: &Path) -> Result<(), Failure> {
    if files::is_windows_device(path) {
        return Ok(());
    }
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    let victim = match FileInfo::read(path) {
        _ if inputs.iter().any(|input| is_same_file(input, path)) => "an input or the checkpoint",
        Ok(_) => "one of Tilestar's stored files",
        Err(_) => return Ok(()),
    };
    let name = shown(&path.to_string_lossy());
    Err(Failure::Usage(format!("the output {name} names {victim}, which it would destroy")))
}

/// Only plain files are opened, since opening a pipe could block.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let open = |path: &Path| match path.as_os_str() == "-" {
        true => Handle::stdin().ok(),
        false => files::is_plain(path).then(|| Handle::from_path(path).ok())?,
    };
    match open(output) {
        Some(output) => open(input) == Some(output),
        None => {
            !output.exists() && future_name(input).is_some_and(|it| Some(it) == future_name(output))
        }
    }
}

/// The one name of the file that writing to `path` would make.
fn future_name(path: &Path) -> Option<PathBuf> {
    let last = files::behind_links(&std::path::absolute(path).ok()?);
    Some(last.parent()?.canonicalize().ok()?.join(last.file_name()?))
}
