//! The operations on 128 bits, for 64-bit Arm.
//!
//! NEON permutes bytes and not words. So a line is loaded as four *planes*, each with one byte of
//! all 16 words, and one look-up then moves that byte of every word.

use std::arch::aarch64::*;
use std::array;

use super::super::node::{CacheLine, LINE_WORDS};
use super::operations::{Followed, Lanes, Selection, operators};

#[derive(Clone, Copy)]
pub(in super::super) struct Neon(uint32x4_t);

operators!(Neon:
    Add add vaddq_u32,
    Mul mul vmulq_u32,
    BitAnd bitand vandq_u32,
    BitOr bitor vorrq_u32,
    BitXor bitxor veorq_u32,
    Shl shl shift_left,
    Shr shr shift_right
);

#[inline]
#[target_feature(enable = "neon")]
fn shift_left(words: uint32x4_t, counts: uint32x4_t) -> uint32x4_t {
    vshlq_u32(words, vreinterpretq_s32_u32(counts))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right(words: uint32x4_t, counts: uint32x4_t) -> uint32x4_t {
    vshlq_u32(words, vnegq_s32(vreinterpretq_s32_u32(counts)))
}

/// For each of 16 bytes, its bit in a mask's byte.
#[inline]
#[target_feature(enable = "neon")]
fn mask_bits() -> uint8x16_t {
    vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201))
}

/// Replaces each byte of `planes` whose place is below 16 by that byte of `from`.
#[inline]
#[target_feature(enable = "neon")]
fn take(planes: uint8x16x4_t, from: uint8x16x4_t, places: uint8x16_t) -> uint8x16x4_t {
    uint8x16x4_t(
        vqtbx1q_u8(planes.0, from.0, places),
        vqtbx1q_u8(planes.1, from.1, places),
        vqtbx1q_u8(planes.2, from.2, places),
        vqtbx1q_u8(planes.3, from.3, places),
    )
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of the trait")]
impl Lanes for Neon {
    const WIDTH: usize = 4;

    #[inline(never)]
    unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    unsafe fn splat(word: u32) -> Neon {
        Neon(vdupq_n_u32(word))
    }

    #[inline(always)]
    unsafe fn load(words: *const u32) -> Neon {
        Neon(vld1q_u32(words))
    }

    #[inline(always)]
    unsafe fn store(self, words: *mut u32) {
        vst1q_u32(words, self.0);
    }

    #[inline(always)]
    unsafe fn store_bytes(self, bytes: *mut u8) {
        let places = vreinterpretq_u8_u32(vdupq_n_u32(0x0c08_0400));
        let lowest = vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self.0), places));
        bytes.cast::<u32>().write_unaligned(vgetq_lane_u32::<0>(lowest));
    }

    #[inline(always)]
    unsafe fn advance<T>(self, pointers: *mut *const T) {
        let (low, high, size) = (pointers.cast(), pointers.add(2).cast(), size_of::<T>() as u32);
        vst1q_u64(low, vmlal_n_u32(vld1q_u64(low), vget_low_u32(self.0), size));
        vst1q_u64(high, vmlal_high_n_u32(vld1q_u64(high), self.0, size));
    }

    #[inline(always)]
    unsafe fn pick(self, table: &[u32; 8]) -> Self {
        let places = self * Neon::splat(0x0404_0404) + Neon::splat(0x0302_0100);
        let table = vld1q_u8_x2(table.as_ptr().cast());
        Neon(vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(places.0))))
    }

    #[inline(always)]
    unsafe fn pick_pointers<T>(self, table: &[*const T; 8], out: *mut *const T) {
        let low = self * Neon::splat(0x0808_0808) + Neon::splat(0x0302_0100);
        let places = vzipq_u32(low.0, (low + Neon::splat(0x0404_0404)).0);
        let table = vld1q_u8_x4(table.as_ptr().cast());
        vst1q_u8(out.cast(), vqtbl4q_u8(table, vreinterpretq_u8_u32(places.0)));
        vst1q_u8(out.add(2).cast(), vqtbl4q_u8(table, vreinterpretq_u8_u32(places.1)));
    }

    #[inline(always)]
    unsafe fn pack<const LINES: usize>(
        selection: &Selection,
        entries: *const CacheLine,
        list: *mut u32,
    ) {
        let (wanted, zero) = (vld1q_u8(selection.list.as_ptr()), vdupq_n_u8(0));
        let mut packed = uint8x16x4_t(zero, zero, zero, zero);
        for line in 0..LINES {
            let places = vsubq_u8(wanted, vdupq_n_u8((line * LINE_WORDS) as u8));
            packed = take(packed, vld4q_u8(entries.add(line).cast()), places);
        }
        vst4q_u8(list.cast(), packed);
    }

    #[inline(always)]
    unsafe fn merge<const LINES: usize>(
        selection: &Selection,
        parent: *const CacheLine,
        list: *const u32,
        child: *mut CacheLine,
    ) {
        let (new, mask) =
            (vld4q_u8(list.cast()), vreinterpretq_u8_u64(vdupq_n_u64(selection.mask)));
        for line in 0..LINES {
            let bytes = vcombine_u8(vdup_n_u8(2 * line as u8), vdup_n_u8(2 * line as u8 + 1));
            let is_selected = vtstq_u8(vqtbl1q_u8(mask, bytes), mask_bits());
            let ranks = vld1q_u8(selection.ranks[line * LINE_WORDS..].as_ptr());
            let old = vld4q_u8(parent.add(line).cast());
            vst4q_u8(child.add(line).cast(), take(old, new, vornq_u8(ranks, is_selected)));
        }
    }

    #[inline(always)]
    unsafe fn translate(words: &[u32; LINE_WORDS], bytes: &[u8; 8], out: *mut u32) {
        let bytes = vreinterpretq_u8_u64(vdupq_n_u64(u64::from_le_bytes(*bytes)));
        for first in (0..LINE_WORDS).step_by(Neon::WIDTH) {
            let words = Neon::load(words.as_ptr().add(first));
            let places = vreinterpretq_u8_u32((words | Neon::splat(!0xff)).0);
            let translated = vqtbx1q_u8(vreinterpretq_u8_u32(words.0), bytes, places);
            vst1q_u8(out.add(first).cast(), translated);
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
        let (risen, mut overdrawn) = (vld1q_u8(risen), vdupq_n_u8(0));
        let [first, second, third, fourth] = array::from_fn(|part| {
            let spent = vqtbl1q_u8(risen, vld1q_u8(followed.0.0.as_ptr().add(16 * part)));
            let slack = *slack.cast::<uint8x16_t>().add(part);
            *left.cast::<uint8x16_t>().add(part) = vqsubq_u8(slack, spent);
            overdrawn = vorrq_u8(overdrawn, vqsubq_u8(spent, slack));
            vandq_u8(vceqq_u8(slack, spent), mask_bits())
        });
        // Three rounds of adding neighbours gather each eight bits into a byte.
        let pairs = vpaddq_u8(vpaddq_u8(first, second), vpaddq_u8(third, fourth));
        let zeros = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(pairs, pairs)));
        (vmaxvq_u32(vreinterpretq_u32_u8(overdrawn)) != 0, zeros)
    }
}
