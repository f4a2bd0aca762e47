//! The operations on 512 bits. They need no VBMI, which Xeons before Ice Lake lack.

use std::arch::x86_64::*;

use super::super::node::{CacheLine, LINE_WORDS};
use super::operations::{Followed, Lanes, Selection, operators};

#[derive(Clone, Copy)]
pub(in super::super) struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi32,
    Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32
);

impl Avx512 {
    /// The lanes at 64 bits each.
    #[inline(always)]
    fn widened(self) -> [__m512i; 2] {
        // SAFETY: holding a vector proves that the processor has its instructions.
        unsafe {
            let (low, high) =
                (_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0));
            [_mm512_cvtepu32_epi64(low), _mm512_cvtepu32_epi64(high)]
        }
    }
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of the trait")]
impl Lanes for Avx512 {
    const WIDTH: usize = 16;

    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    unsafe fn splat(word: u32) -> Avx512 {
        Avx512(_mm512_set1_epi32(word as i32))
    }

    #[inline(always)]
    unsafe fn load(words: *const u32) -> Avx512 {
        Avx512(_mm512_loadu_si512(words.cast()))
    }

    #[inline(always)]
    unsafe fn store(self, words: *mut u32) {
        _mm512_storeu_si512(words.cast(), self.0);
    }

    #[inline(always)]
    unsafe fn store_bytes(self, bytes: *mut u8) {
        _mm_storeu_si128(bytes.cast(), _mm512_cvtepi32_epi8(self.0));
    }

    #[inline(always)]
    unsafe fn advance<T>(self, pointers: *mut *const T) {
        let size = _mm512_set1_epi64(size_of::<T>().ilog2().into());
        for (half, counts) in self.widened().into_iter().enumerate() {
            let (pointers, bytes) =
                (pointers.add(8 * half).cast(), _mm512_sllv_epi64(counts, size));
            _mm512_storeu_si512(pointers, _mm512_add_epi64(_mm512_loadu_si512(pointers), bytes));
        }
    }

    #[inline(always)]
    unsafe fn pick(self, table: &[u32; 8]) -> Self {
        Avx512(_mm512_permutexvar_epi32(
            self.0,
            _mm512_zextsi256_si512(_mm256_loadu_si256(table.as_ptr().cast())),
        ))
    }

    #[inline(always)]
    unsafe fn pick_pointers<T>(self, table: &[*const T; 8], out: *mut *const T) {
        let table = _mm512_loadu_si512(table.as_ptr().cast());
        for (half, picks) in self.widened().into_iter().enumerate() {
            _mm512_storeu_si512(out.add(8 * half).cast(), _mm512_permutexvar_epi64(picks, table));
        }
    }

    #[inline(always)]
    unsafe fn pack<const LINES: usize>(
        selection: &Selection,
        entries: *const CacheLine,
        list: *mut u32,
    ) {
        let picks = _mm512_cvtepu8_epi32(_mm_loadu_si128(selection.list.as_ptr().cast()));
        let lines = entries.cast::<__m512i>();
        let mut packed = _mm512_permutex2var_epi32(*lines, picks, *lines.add(1.min(LINES - 1)));
        if LINES > 2 {
            let later = _mm512_permutex2var_epi32(*lines.add(2), picks, *lines.add(LINES - 1));
            packed = _mm512_mask_mov_epi32(
                packed,
                _mm512_test_epi32_mask(picks, _mm512_set1_epi32(32)),
                later,
            );
        }
        Avx512(packed).store(list);
    }

    #[inline(always)]
    unsafe fn merge<const LINES: usize>(
        selection: &Selection,
        parent: *const CacheLine,
        list: *const u32,
        child: *mut CacheLine,
    ) {
        let new = Avx512::load(list).0;
        for line in 0..LINES {
            let mask = *(&raw const selection.mask).cast::<u16>().add(line);
            let ranks = _mm512_cvtepu8_epi32(_mm_loadu_si128(
                selection.ranks.as_ptr().add(16 * line).cast(),
            ));
            *child.add(line).cast() =
                _mm512_mask_permutexvar_epi32(*parent.add(line).cast(), mask, ranks, new);
        }
    }

    #[inline(always)]
    unsafe fn translate(words: &[u32; LINE_WORDS], bytes: &[u8; 8], out: *mut u32) {
        const LOWEST_BYTES: u64 = 0x1111_1111_1111_1111;
        let (words, bytes) =
            (Avx512::load(words.as_ptr()).0, _mm512_set1_epi64(i64::from_le_bytes(*bytes)));
        Avx512(_mm512_mask_shuffle_epi8(words, LOWEST_BYTES, bytes, words)).store(out);
    }

    #[inline(always)]
    unsafe fn spend(
        slack: *const CacheLine,
        followed: &Followed,
        risen: *const u8,
        _: usize,
        left: *mut CacheLine,
    ) -> (bool, u64) {
        let risen = _mm512_broadcast_i32x4(_mm_loadu_si128(risen.cast()));
        let spent = _mm512_shuffle_epi8(risen, Avx512::load(followed.0.0.as_ptr().cast()).0);
        let slack = *slack.cast();
        *left.cast() = _mm512_subs_epu8(slack, spent);
        (_mm512_cmpgt_epu8_mask(spent, slack) != 0, _mm512_cmpeq_epu8_mask(spent, slack))
    }
}
