//! The checksums that the files of the shipped catalogues must have.

use crate::container::{Blob, Damage, Label};

const PUBLISHED_CHECKSUMS: &str = include_str!("../../../pdb/checksums.txt");

/// Whether a blob is the file that `label` names. Its own checksum shows only that it is whole.
pub(crate) fn check_identity(blob: &Blob, label: Label) -> Result<(), Damage> {
    match published_checksum(&label) {
        _ if blob.label != label => Err(Damage::Mislabelled),
        Some(published) if published != blob.checksum => Err(Damage::NotAsPublished),
        _ => Ok(()),
    }
}

fn published_checksum(label: &Label) -> Option<u64> {
    let name = label.file_name();
    let listed = PUBLISHED_CHECKSUMS
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(file, _)| *file == name);
    u64::from_str_radix(listed.filter(|_| cfg!(target_endian = "little"))?.1, 16).ok()
}
