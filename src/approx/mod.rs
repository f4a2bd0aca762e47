//! Short solutions without a proof that they are shortest.

pub(crate) mod beam;
pub(crate) mod staged;
