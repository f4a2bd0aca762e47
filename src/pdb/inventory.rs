//! Listing, describing, checking and removing the files of a folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::graph::Graph;
use super::verify::has_right_distances;
use super::{Blob, Damage, Job, Kind, Label, Table, TableError, TableId, TableStore};
use crate::sys::{ByteSize, PARTIAL_SUFFIX};

const PUBLISHED_CHECKSUMS: &str = include_str!("../../pdb/checksums.txt");

/// How closely to examine a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// The checksum, which for the shipped tables must also be the published one.
    Checksum,
    /// The same, and the contents against recomputed ones.
    Deep,
}

/// What [`TableStore::clean`] removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed {
    /// How many files.
    pub files: usize,
    /// Their size.
    pub size: ByteSize,
}

/// What a stored file's header says.
#[derive(Clone, Debug)]
pub struct FileInfo {
    path: PathBuf,
    label: Label,
    size: ByteSize,
    checksum: u64,
}

impl FileInfo {
    /// Reads the header, and not the body.
    pub fn read(path: &Path) -> Result<FileInfo, TableError> {
        let size = ByteSize(path.metadata().map_err(TableError::io(path))?.len());
        if !is_ours(path) && !Blob::has_magic(path) {
            return Err(TableError::Foreign { path: path.to_owned() });
        }
        let (label, checksum) = Blob::peek(path)?;
        Ok(FileInfo { path: path.to_owned(), label, size, checksum })
    }

    /// The file's size.
    pub fn size(&self) -> ByteSize {
        self.size
    }

    /// The checksum of the body.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// What the file holds, in one line.
    pub fn summary(&self) -> String {
        let Label { kind, shape, size, cells, blank } = self.label;
        match kind {
            Kind::Table => {
                let symbol = |cell| match cell {
                    _ if cells.contains(cell) => 'A',
                    _ if cell == blank => '.',
                    _ => '-',
                };
                let symbols: Vec<char> = shape.cells().map(symbol).collect();
                let rows: Vec<String> =
                    symbols.chunks(shape.width()).map(String::from_iter).collect();
                format!("{shape} table of {size} tiles: {}", rows.join(" "))
            }
            Kind::Graph => format!("{shape} move graph for {size} tiles"),
            Kind::Automaton => format!("{shape} pruning automaton of depth {size}"),
            Kind::Checkpoint => "checkpoint".to_owned(),
        }
    }

    /// Checks the body's checksum, and for a table returns how many entries have each distance.
    pub fn histogram(&self) -> Result<Option<Vec<u64>>, TableError> {
        let blob = Blob::open(&self.path)?;
        let table = (self.label.kind == Kind::Table).then(|| self.as_table(blob)).transpose()?;
        Ok(table.map(|table| table.histogram().to_vec()))
    }

    /// Pairs the table with a fresh graph, so that it can be judged on its own.
    fn as_table(&self, blob: Blob) -> Result<Table, TableError> {
        let graph = Graph::new(Graph::build(self.label.shape, self.label.size)?);
        graph
            .and_then(|graph| Table::new(blob, Arc::new(graph)))
            .map_err(TableError::damaged(&self.path))
    }

    /// `automaton` builds the automaton of a label, which this layer knows nothing about.
    pub(crate) fn check_with(
        &self,
        check: Check,
        automaton: impl FnOnce(Label) -> Result<Blob, TableError>,
    ) -> Result<(), TableError> {
        let blob = Blob::open(&self.path)?;
        let label = self.label;
        let damaged = TableError::damaged(&self.path);
        if let Err(damage) = blob.check_identity(label_of(&self.path).unwrap_or(label)) {
            return Err(damaged(damage));
        }
        let as_recomputed = match label.kind {
            _ if check == Check::Checksum => true,
            Kind::Table => has_right_distances(TableId(label), &self.as_table(blob)?),
            Kind::Graph => Graph::build(label.shape, label.size)?.body() == blob.body(),
            Kind::Automaton => automaton(label)?.body() == blob.body(),
            Kind::Checkpoint => true,
        };
        if as_recomputed { Ok(()) } else { Err(damaged(Damage::NotAsRecomputed)) }
    }
}

impl Blob {
    /// Whether it is the file that `label` names. Its own checksum shows only that it is whole.
    pub(super) fn check_identity(&self, label: Label) -> Result<(), Damage> {
        match published_checksum(&label) {
            _ if self.label != label => Err(Damage::Mislabelled),
            Some(published) if published != self.checksum => Err(Damage::NotAsPublished),
            _ => Ok(()),
        }
    }
}

fn published_checksum(label: &Label) -> Option<u64> {
    let name = label.file_name();
    let listed = PUBLISHED_CHECKSUMS
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(file, _)| *file == name);
    u64::from_str_radix(listed.filter(|_| cfg!(target_endian = "little"))?.1, 16).ok()
}

fn label_of(path: &Path) -> Option<Label> {
    Label::from_file_name(path.file_name()?.to_str()?)
}

fn is_ours(path: &Path) -> bool {
    label_of(path).is_some() && path.is_file()
}

impl TableStore {
    /// The files in the folder that have Tilestar's names, sorted.
    pub fn files(&self) -> Result<Vec<PathBuf>, TableError> {
        let mut files = self.entries()?;
        files.retain(|path| is_ours(path));
        files.sort();
        Ok(files)
    }

    /// Removes Tilestar's files. Other files stay, and so do those of a newer format.
    /// Running solves keep the tables that they have mapped.
    pub fn clean(&self) -> Result<Removed, TableError> {
        let mut removed = Removed::default();
        if !self.folder().exists() {
            return Ok(removed);
        }
        let _lock = self.lock(&Job::silent())?;
        for path in self.files()? {
            if Blob::has_magic(&path)
                && !matches!(Blob::peek(&path), Err(TableError::NewerVersion { .. }))
            {
                let size = size_of_file(&path);
                fs::remove_file(&path).map_err(TableError::io(&path))?;
                removed = Removed { files: removed.files + 1, size: removed.size + size };
            }
        }
        Ok(removed)
    }

    pub(crate) fn disk_in_use(&self) -> ByteSize {
        self.files().unwrap_or_default().iter().map(|path| size_of_file(path)).sum()
    }

    pub(super) fn remove_partial_files(&self) {
        for path in self.entries().unwrap_or_default() {
            let whole_name =
                path.file_name().and_then(|name| name.to_str()?.strip_suffix(PARTIAL_SUFFIX));
            if whole_name.and_then(Label::from_file_name).is_some() {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn entries(&self) -> Result<Vec<PathBuf>, TableError> {
        match fs::read_dir(self.folder()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            listing => listing
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                .map_err(TableError::io(self.folder())),
        }
    }
}

fn size_of_file(path: &Path) -> ByteSize {
    ByteSize(path.metadata().map_or(0, |metadata| metadata.len()))
}
