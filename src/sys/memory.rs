//! Amounts of memory and disk.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

/// A number of bytes. It parses from `500M`, `8G` or `1.5GB`, in powers of 1000, and from `8GiB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(pub u64);

impl Add for ByteSize {
    type Output = ByteSize;

    fn add(self, other: ByteSize) -> ByteSize {
        ByteSize(self.0.saturating_add(other.0))
    }
}

impl Sum for ByteSize {
    fn sum<I: Iterator<Item = ByteSize>>(sizes: I) -> ByteSize {
        sizes.fold(ByteSize(0), Add::add)
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
        let bytes = self.0 as f64;
        match units.iter().find(|(scale, _)| bytes >= *scale) {
            Some((scale, unit)) => f.pad(&format!("{:.1} {unit}", bytes / scale)),
            None => f.pad(&format!("{} B", self.0)),
        }
    }
}

/// Text that is not a [`ByteSize`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size such as 500M or 8G")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for ByteSize {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<ByteSize, ParseSizeError> {
        let text = text.trim().to_ascii_lowercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let number: f64 = number.trim().parse().map_err(|_| ParseSizeError)?;
        let unit = unit.strip_suffix('b').unwrap_or(unit);
        let (prefix, base) =
            unit.strip_suffix('i').map_or((unit, 1000_f64), |prefix| (prefix, 1024.0));
        let power = (0..).zip(["", "k", "m", "g", "t"]).find(|(_, name)| *name == prefix);
        match power {
            Some((power, _)) if number >= 0.0 => Ok(ByteSize((number * base.powi(power)) as u64)),
            _ => Err(ParseSizeError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_with_and_without_units() {
        for (text, bytes) in
            [("8G", 8_000_000_000), ("1.5 mb", 1_500_000), ("2KiB", 2048), ("17", 17)]
        {
            assert_eq!(text.parse(), Ok(ByteSize(bytes)));
        }
        for text in ["", "G", "-1G", "8X", "nan"] {
            assert_eq!(text.parse::<ByteSize>(), Err(ParseSizeError));
        }
    }
}
