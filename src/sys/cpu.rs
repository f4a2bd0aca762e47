//! Choosing the instruction set at run time.
//!
//! Hot code is written once, marked `#[inline(always)]`, and compiled again inside each wrapper
//! here. Holding an [`Isa`] proves that the processor has its features.

use strum::IntoEnumIterator;

/// An instruction set that this processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(Level);

/// The instruction sets, from the narrowest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(serde::Serialize, serde::Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Level {
    Portable,
    Neon,
    /// With BMI1, BMI2 and POPCNT.
    Avx2,
    /// The parts F, BW, DQ and VL.
    Avx512,
}

impl Isa {
    pub fn best() -> Isa {
        Isa::at_most(Level::Avx512)
    }

    /// The best set that the processor has, up to `most`.
    pub fn at_most(most: Level) -> Isa {
        Isa::all().rfind(|it| it.0 <= most).unwrap_or(Isa(Level::Portable))
    }

    /// Each set that the processor has.
    pub fn all() -> impl DoubleEndedIterator<Item = Isa> {
        Level::iter().filter(|&level| is_present(level)).map(Isa)
    }

    pub fn level(self) -> Level {
        self.0
    }

    /// Runs `work`, which must be an `#[inline(always)]` closure to gain anything.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: an `Isa` is made only of a level that has been detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: the same.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            _ => work(),
        }
    }
}

fn is_present(level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    use std::arch::is_x86_feature_detected as has;
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"),
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => {
            let has_parts = has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
            is_present(Level::Avx2) && has!("avx512f") && has_parts
        }
        // Every such processor has it.
        Level::Neon => cfg!(all(target_arch = "aarch64", target_endian = "little")),
        level => level == Level::Portable,
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to load `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults and changes no state.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
