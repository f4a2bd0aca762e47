//! The operations in plain code, for any processor.

use super::super::node::{CacheLine, LINE_WORDS};
use super::operations::{Followed, Lanes, Selection, operators};

#[derive(Clone, Copy)]
pub(in super::super) struct Portable(u32);

operators!(Portable:
    Add add u32::wrapping_add,
    Mul mul u32::wrapping_mul,
    BitAnd bitand std::ops::BitAnd::bitand,
    BitOr bitor std::ops::BitOr::bitor,
    BitXor bitxor std::ops::BitXor::bitxor,
    Shl shl u32::wrapping_shl,
    Shr shr u32::wrapping_shr
);

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of the trait")]
impl Lanes for Portable {
    const WIDTH: usize = 1;

    #[inline(never)]
    unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    unsafe fn splat(word: u32) -> Portable {
        Portable(word)
    }

    #[inline(always)]
    unsafe fn load(words: *const u32) -> Portable {
        Portable(*words)
    }

    #[inline(always)]
    unsafe fn store(self, words: *mut u32) {
        *words = self.0;
    }

    #[inline(always)]
    unsafe fn store_bytes(self, bytes: *mut u8) {
        *bytes = self.0 as u8;
    }

    #[inline(always)]
    unsafe fn advance<T>(self, pointers: *mut *const T) {
        *pointers = (*pointers).wrapping_add(self.0 as usize);
    }

    #[inline(always)]
    unsafe fn pick(self, table: &[u32; 8]) -> Self {
        Portable(table[self.0 as usize % 8])
    }

    #[inline(always)]
    unsafe fn pick_pointers<T>(self, table: &[*const T; 8], out: *mut *const T) {
        *out = table[self.0 as usize % 8];
    }

    #[inline(always)]
    unsafe fn pack<const LINES: usize>(
        selection: &Selection,
        entries: *const CacheLine,
        list: *mut u32,
    ) {
        for (place, &entry) in selection.list[..selection.count.into()].iter().enumerate() {
            *list.add(place) = *entries.cast::<u32>().add(entry.into());
        }
    }

    #[inline(always)]
    unsafe fn merge<const LINES: usize>(
        selection: &Selection,
        parent: *const CacheLine,
        list: *const u32,
        child: *mut CacheLine,
    ) {
        *child.cast() = *parent.cast::<[CacheLine; LINES]>();
        for (place, &entry) in selection.list[..selection.count.into()].iter().enumerate() {
            *child.cast::<u32>().add(entry.into()) = *list.add(place);
        }
    }

    #[inline(always)]
    unsafe fn translate(words: &[u32; LINE_WORDS], bytes: &[u8; 8], out: *mut u32) {
        for (place, &word) in words.iter().enumerate() {
            *out.add(place) = word & !0xff | u32::from(bytes[word as usize % 8]);
        }
    }

    #[inline(always)]
    unsafe fn spend(
        slack: *const CacheLine,
        followed: &Followed,
        risen: *const u8,
        count: usize,
        left: *mut CacheLine,
    ) -> (bool, u64) {
        *left = *slack;
        let (mut is_overdrawn, mut zeros) = (false, 0);
        for (partition, left) in (&mut (*left).0)[..count].iter_mut().enumerate() {
            let place = followed.0.0[partition];
            let spent = *risen.add(usize::from(place % 16)) & u8::from(place != Followed::NONE);
            is_overdrawn |= spent > *left;
            *left = left.saturating_sub(spent);
            zeros |= u64::from(*left == 0) << partition;
        }
        (is_overdrawn, zeros)
    }
}
