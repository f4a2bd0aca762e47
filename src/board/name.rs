//! The one error of all choices that users make by name.

/// Text that names no choice of its kind, such as a metric. Its message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", .0.join(" or "))]
pub struct UnknownName(&'static [&'static str]);

impl UnknownName {
    /// For strum's `parse_err_fn`.
    pub(crate) fn of<T: strum::VariantNames>(_text: &str) -> UnknownName {
        UnknownName(T::VARIANTS)
    }
}
