//! Describing and checking one stored file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{is_ours, label_of};
use super::published::check_identity;
use crate::container::{Blob, Damage, Kind, Label, TableError};
use crate::pdb::index::Graph;
use crate::pdb::painted::PaintedTable;
use crate::pdb::quads::Quads;
use crate::pdb::table::{Table, TableId};
use crate::pdb::verify::has_right_distances;
use crate::sys::{ByteSize, Stop, files};

/// How closely to examine a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// The checksum, which for the shipped tables must also be the published one.
    Checksum,
    /// The same, and the contents against recomputed ones.
    Deep,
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
        let size = files::size(path).map_err(TableError::io(path))?;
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
        let Label { kind, shape, size, cells, blank, painting, metric } = self.label;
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
            Kind::Painted => {
                let letters: Vec<char> =
                    painting.letters(shape, blank).replace('_', ".").chars().collect();
                let rows: Vec<String> =
                    letters.chunks(shape.width()).map(String::from_iter).collect();
                format!("{shape} colour table in {metric}: {}", rows.join(" "))
            }
            Kind::Graph => format!("{shape} move graph for {size} tiles"),
            Kind::Automaton => format!("{shape} pruning automaton of depth {size}"),
            Kind::Checkpoint => "checkpoint".to_owned(),
            Kind::Quads => {
                format!(
                    "{shape} tables of {size} tiles: {} blocks and lines",
                    Quads::count(self.label)
                )
            }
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
        let graph = Graph::new(Graph::build(self.label.shape, self.label.size, &Stop::default())?);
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
        if let Err(damage) = check_identity(&blob, label_of(&self.path).unwrap_or(label)) {
            return Err(damaged(damage));
        }
        let as_recomputed = match label.kind {
            _ if check == Check::Checksum => true,
            Kind::Table => has_right_distances(TableId(label), &self.as_table(blob)?),
            Kind::Graph => {
                Graph::build(label.shape, label.size, &Stop::default())?.body() == blob.body()
            }
            Kind::Automaton => automaton(label)?.body() == blob.body(),
            Kind::Quads => Quads::new(blob).is_ok_and(|quads| quads.has_right_entries()),
            Kind::Painted => PaintedTable::new(blob).is_ok_and(|table| table.recount().is_some()),
            Kind::Checkpoint => true,
        };
        if as_recomputed { Ok(()) } else { Err(damaged(Damage::NotAsRecomputed)) }
    }
}
