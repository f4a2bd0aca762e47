//! Amounts of memory and disk.

use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

/// A number of bytes. It parses from `500M`, `8G` or `1.5GB`, in powers of 1000, and from `8GiB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(derive_more::Display)]
#[display("{}", bytesize::ByteSize(self.0).display().si().to_string())]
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

/// Text that is not a [`ByteSize`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size such as 500M or 8G")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for ByteSize {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<ByteSize, ParseSizeError> {
        let size: bytesize::ByteSize = text.trim().parse().map_err(|_| ParseSizeError)?;
        Ok(ByteSize(size.0))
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
        assert_eq!(format!("{:>9}", ByteSize(211_040_000)), " 211.0 MB");
        for text in ["", "G", "-1G", "8X", "nan"] {
            assert_eq!(text.parse::<ByteSize>(), Err(ParseSizeError));
        }
    }
}
