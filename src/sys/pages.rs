//! Large runs of bytes: on the heap, on huge pages where the system grants them, or in a file.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use memmap2::{Mmap, MmapMut};

const HUGE_PAGE: usize = 2 << 20;
const HAS_MAPS: bool = cfg!(any(unix, windows));

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Aligned([u8; 64]);

/// Memory of this process alone, for random access. It starts on a cache line.
#[derive(Debug)]
pub(crate) struct Pages {
    backing: Backing,
    len: usize,
}

#[derive(Debug)]
enum Backing {
    Heap(Vec<Aligned>),
    Anonymous(MmapMut),
}

impl Pages {
    /// `None` if the system refuses so much.
    pub fn zeroed(len: usize) -> Option<Pages> {
        let backing = if HAS_MAPS && len >= HUGE_PAGE {
            let map = MmapMut::map_anon(len.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
            // The advice counts only before the first touch, and a refusal only costs speed.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Backing::Anonymous(map)
        } else {
            let (mut lines, count) = (Vec::new(), len.div_ceil(size_of::<Aligned>()));
            lines.try_reserve_exact(count).ok()?;
            lines.resize(count, Aligned::zeroed());
            Backing::Heap(lines)
        };
        Some(Pages { backing, len })
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.backing {
            Backing::Heap(lines) => &cast_slice(lines)[..self.len],
            Backing::Anonymous(map) => &map[..self.len],
        }
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.backing {
            Backing::Heap(lines) => &mut cast_slice_mut(lines)[..self.len],
            Backing::Anonymous(map) => &mut map[..self.len],
        }
    }
}

/// Whether the system would grant this much more memory now.
pub(crate) fn has_room(bytes: usize) -> bool {
    if HAS_MAPS {
        return MmapMut::map_anon(bytes).is_ok();
    }
    // The compiler may drop an allocation that nothing sees.
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// A stored file's bytes, shared with every process that maps it.
#[derive(Debug, derive_more::Deref)]
#[deref(forward)]
pub(crate) struct MappedFile(Mmap);

impl MappedFile {
    pub fn open(path: &Path) -> io::Result<MappedFile> {
        // SAFETY: stored files are replaced by renaming and never changed in place. Should someone
        // change one all the same, no index is read from a map without a bounds check.
        let map = unsafe { Mmap::map(&File::open(path)?) }?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(MappedFile(map))
    }
}
