//! The operations on 256 bits, half a line at a time.

use std::arch::x86_64::*;

use super::super::node::{CacheLine, LINE_WORDS};
use super::operations::{Followed, Lanes, Selection, operators};

#[derive(Clone, Copy)]
pub(in super::super) struct Avx2(__m256i);

operators!(Avx2:
    Add add _mm256_add_epi32,
    Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32
);

/// For each mask of eight words: the permutation that packs them, and the one that spreads them
/// out again, which is negative where a word is not selected.
static PERMUTATIONS: [[[i8; 8]; 2]; 256] = {
    let mut all = [[[-1; 8]; 2]; 256];
    let mut place = 0_usize;
    while place < 256 * 8 {
        let (mask, word) = (place / 8, place % 8);
        if mask >> word & 1 != 0 {
            let rank = (mask & ((1 << word) - 1)).count_ones() as usize;
            (all[mask][0][rank], all[mask][1][word]) = (word as i8, rank as i8);
        }
        place += 1;
    }
    all
};

impl Selection {
    /// The permutations of one group of eight, and how many entries are selected before it.
    #[inline(always)]
    fn group(&self, group: usize) -> (&'static [[i8; 8]; 2], usize) {
        let before = if group == 0 { 0 } else { self.ranks[8 * group].into() };
        (&PERMUTATIONS[usize::from(bytemuck::bytes_of(&self.mask)[group])], before)
    }
}

impl Avx2 {
    /// The lanes at 64 bits each.
    #[inline(always)]
    fn widened(self) -> [__m256i; 2] {
        // SAFETY: holding a vector proves that the processor has its instructions.
        unsafe {
            let (low, high) =
                (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            [_mm256_cvtepu32_epi64(low), _mm256_cvtepu32_epi64(high)]
        }
    }
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of the trait")]
impl Lanes for Avx2 {
    const WIDTH: usize = 8;

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    unsafe fn splat(word: u32) -> Avx2 {
        Avx2(_mm256_set1_epi32(word as i32))
    }

    #[inline(always)]
    unsafe fn load(words: *const u32) -> Avx2 {
        Avx2(_mm256_loadu_si256(words.cast()))
    }

    #[inline(always)]
    unsafe fn store(self, words: *mut u32) {
        _mm256_storeu_si256(words.cast(), self.0);
    }

    #[inline(always)]
    unsafe fn store_bytes(self, bytes: *mut u8) {
        let lowest = _mm256_shuffle_epi8(self.0, _mm256_set1_epi32(0x0c08_0400));
        let together = _mm256_permutevar8x32_epi32(lowest, _mm256_set1_epi64x(4 << 32));
        _mm_storel_epi64(bytes.cast(), _mm256_castsi256_si128(together));
    }

    #[inline(always)]
    unsafe fn advance<T>(self, pointers: *mut *const T) {
        let size = _mm256_set1_epi64x(size_of::<T>().ilog2().into());
        for (half, counts) in self.widened().into_iter().enumerate() {
            let (pointers, bytes) =
                (pointers.add(4 * half).cast(), _mm256_sllv_epi64(counts, size));
            _mm256_storeu_si256(pointers, _mm256_add_epi64(_mm256_loadu_si256(pointers), bytes));
        }
    }

    #[inline(always)]
    unsafe fn pick(self, table: &[u32; 8]) -> Self {
        Avx2(_mm256_permutevar8x32_epi32(Avx2::load(table.as_ptr()).0, self.0))
    }

    #[inline(always)]
    unsafe fn pick_pointers<T>(self, table: &[*const T; 8], out: *mut *const T) {
        let [first, last] = table.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
        for (half, picks) in self.widened().into_iter().enumerate() {
            // Pointer `n` is the words `2n` and `2n + 1`, and bit 2 of `n` says in which vector.
            let doubled =
                _mm256_or_si256(_mm256_slli_epi64::<1>(picks), _mm256_slli_epi64::<33>(picks));
            let words = _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32));
            let (first, last) = (
                _mm256_permutevar8x32_epi32(first, words),
                _mm256_permutevar8x32_epi32(last, words),
            );
            let is_last = _mm256_cmpgt_epi64(picks, _mm256_set1_epi64x(3));
            _mm256_storeu_si256(out.add(4 * half).cast(), _mm256_blendv_epi8(first, last, is_last));
        }
    }

    #[inline(always)]
    unsafe fn pack<const LINES: usize>(
        selection: &Selection,
        entries: *const CacheLine,
        list: *mut u32,
    ) {
        for group in 0..2 * LINES {
            let ([packing, _], before) = selection.group(group);
            let packing = _mm256_cvtepi8_epi32(_mm_loadl_epi64(packing.as_ptr().cast()));
            let all = *entries.cast::<__m256i>().add(group);
            Avx2(_mm256_permutevar8x32_epi32(all, packing)).store(list.add(before));
        }
    }

    #[inline(always)]
    unsafe fn merge<const LINES: usize>(
        selection: &Selection,
        parent: *const CacheLine,
        list: *const u32,
        child: *mut CacheLine,
    ) {
        for group in 0..2 * LINES {
            let ([_, spreading], before) = selection.group(group);
            let spreading = _mm256_cvtepi8_epi32(_mm_loadl_epi64(spreading.as_ptr().cast()));
            let new = _mm256_permutevar8x32_ps(_mm256_loadu_ps(list.add(before).cast()), spreading);
            let old = *parent.cast::<__m256>().add(group);
            *child.cast::<__m256>().add(group) =
                _mm256_blendv_ps(new, old, _mm256_castsi256_ps(spreading));
        }
    }

    #[inline(always)]
    unsafe fn translate(words: &[u32; LINE_WORDS], bytes: &[u8; 8], out: *mut u32) {
        let bytes = _mm256_set1_epi64x(i64::from_le_bytes(*bytes));
        for first in [0, 8] {
            let words = Avx2::load(words.as_ptr().add(first)).0;
            let picked = _mm256_shuffle_epi8(bytes, words);
            Avx2(_mm256_blendv_epi8(words, picked, _mm256_set1_epi32(0xff))).store(out.add(first));
        }
    }

    #[inline(always)]
    unsafe fn spend(
        slack: *const CacheLine,
        followed: &Followed,
        risen: *const u8,
        _: usize,
        left: *mut CacheLine,
    ) -> (bool, u64) {
        let risen = _mm256_broadcastsi128_si256(_mm_loadu_si128(risen.cast()));
        let places: [__m256i; 2] = bytemuck::must_cast(followed.0);
        let (mut overdrawn, mut zeros) = (_mm256_setzero_si256(), 0);
        for (part, places) in places.into_iter().enumerate() {
            let spent = _mm256_shuffle_epi8(risen, places);
            let slack = *slack.cast::<__m256i>().add(part);
            *left.cast::<__m256i>().add(part) = _mm256_subs_epu8(slack, spent);
            overdrawn = _mm256_or_si256(overdrawn, _mm256_subs_epu8(spent, slack));
            let is_zero = _mm256_movemask_epi8(_mm256_cmpeq_epi8(slack, spent));
            zeros |= u64::from(is_zero as u32) << (32 * part);
        }
        (_mm256_testz_si256(overdrawn, overdrawn) == 0, zeros)
    }
}
