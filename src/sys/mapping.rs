//! Memory maps, on huge pages where the system grants them.

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapMut};

/// Zeroed memory for random access.
pub(crate) fn zeroed_pages(bytes: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(bytes)?;
    // The advice counts only before the first touch, and a refusal only costs speed.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// Maps a stored file for reading.
pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: stored files are replaced by renaming and never changed in place, so the mapped
    // bytes stay as they are.
    let pages = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
