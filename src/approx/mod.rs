//! Short solutions without a proof that they are shortest.

pub(crate) mod staged;
