//! `pdbgen list`, `info`, `verify` and `clean`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::common::{Console, Exit, Failure, Global, LimitFlags, shown};
use crate::{ByteSize, Check, FileInfo, Removed, TableStore};

fn name(path: &Path) -> String {
    shown(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// A path as given, or else a name in the table folder.
fn locate(store: &TableStore, file: PathBuf) -> Result<PathBuf, Failure> {
    let missing = Failure::Usage(format!("there is no file {}", shown(&file.to_string_lossy())));
    [file.clone(), store.folder().join(file)].into_iter().find(|path| path.exists()).ok_or(missing)
}

pub fn list(global: &Global) -> Result<Exit, Failure> {
    let store = global.store(&LimitFlags::default());
    let (files, mut total, mut out) = (store.files()?, ByteSize(0), io::stdout());
    for path in &files {
        match FileInfo::read(path) {
            Ok(info) => {
                total = total + info.size();
                writeln!(out, "{:<32} {:>9}  {}", name(path), info.size(), info.summary())?;
            }
            Err(error) => writeln!(out, "{:<32} {:>9}  {error}", name(path), "?")?,
        }
    }
    writeln!(out, "Files: {} ({total}) in {}", files.len(), store.folder().display())?;
    Ok(Exit::Success)
}

pub fn info(global: &Global, file: PathBuf) -> Result<Exit, Failure> {
    let path = locate(&global.store(&LimitFlags::default()), file)?;
    let info = FileInfo::read(&path)?;
    let histogram = info.histogram()?;
    let mut out = io::stdout();
    writeln!(out, "File:     {}\nHolds:    {}", name(&path), info.summary())?;
    writeln!(out, "Size:     {}\nChecksum: {:016x}", info.size(), info.checksum())?;
    if let Some(counts) = histogram {
        let entries: f64 = counts.iter().map(|&count| count as f64).sum();
        let moves: f64 = counts
            .iter()
            .zip(0..)
            .map(|(&count, distance)| count as f64 * f64::from(distance))
            .sum();
        writeln!(out, "Entries:  {entries}\nMean:     {:.3}\nDistance  Entries", moves / entries)?;
        for (distance, count) in counts.iter().enumerate() {
            writeln!(out, "{distance:>8}  {count}")?;
        }
    }
    Ok(Exit::Success)
}

pub fn verify(global: &Global, deep: bool, files: Vec<PathBuf>) -> Result<Exit, Failure> {
    let solver = global.solver(&LimitFlags::default())?;
    let files = match files.is_empty() {
        true => solver.store().files()?,
        false => {
            files.into_iter().map(|file| locate(solver.store(), file)).collect::<Result<_, _>>()?
        }
    };
    let console = Console::new(global.quiet);
    let mut bad = 0;
    for path in &files {
        match solver.check_file(path, if deep { Check::Deep } else { Check::Checksum }) {
            Ok(()) if global.quiet => {}
            Ok(()) => writeln!(io::stdout(), "{:<32} ok", name(path))?,
            Err(error) => {
                console.say(format_args!("error: {error}"));
                bad += 1;
            }
        }
    }
    console.note(format_args!("Files checked: {}, of which {bad} failed", files.len()));
    Ok(if bad == 0 { Exit::Success } else { Exit::Failed })
}

pub fn clean(global: &Global) -> Result<Exit, Failure> {
    let store = global.store(&LimitFlags::default());
    let Removed { files, size, .. } = store.clean()?;
    if !global.quiet {
        writeln!(
            io::stdout(),
            "Files removed: {files} ({size}) from {}",
            store.folder().display()
        )?;
    }
    Ok(Exit::Success)
}
