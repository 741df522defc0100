//! Reading and writing network files at run time, as the trainer does.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::architecture::{Shape, layers};
use super::file::{HEADER_BYTES, MAGIC, VERSION, entry_in, has_magic, version_in};
use super::networks::{Networks, Stored};
use super::role::Role;
use crate::solver::network::input::{
    BoardFeatures, CellFeatures, ContextFeatures, RegionFeatures, ScaleFeatures,
};
use crate::solver::network::math::{UNITS, WeightRow};

/// Far past what is fast enough to play with, and small enough that a damaged header does no harm.
const WIDEST: usize = 512;
const MOST_PASSES: usize = 16;

/// Why some bytes are not a network that this build can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkFileError {
    /// The header is missing.
    #[error("this is not a network file")]
    NotANetwork,
    /// The file is laid out in another way.
    #[error("the network file has version {0}, and this build reads version {VERSION}")]
    Version(u32),
    /// No network has these sizes.
    #[error(
        "a width must be a multiple of {UNITS} up to {WIDEST}, with up to {MOST_PASSES} message passes"
    )]
    Shape,
    /// The architecture hash differs.
    #[error("the network was fitted to other features or layers than this build has")]
    Architecture,
    /// The file was cut off, or has been added to.
    #[error("the network file has {0} bytes, and its shapes need {1}")]
    Length(usize, usize),
}

impl Networks {
    /// Puts a network of `shape`, whose weights are all zero, in the place of that for `role`.
    pub(in crate::solver) fn reshape(
        &mut self,
        role: Role,
        shape: Shape,
    ) -> Result<(), NetworkFileError> {
        let is_width = shape.width.is_multiple_of(UNITS) && (UNITS..=WIDEST).contains(&shape.width);
        if !is_width || shape.passes > MOST_PASSES {
            return Err(NetworkFileError::Shape);
        }
        let weights = vec![WeightRow::default(); layers(role, shape).rows];
        self.0[role.index()] = Stored::new(shape, weights.into());
        Ok(())
    }

    /// The shape of one of them.
    pub fn shape(&self, role: Role) -> Shape {
        self.0[role.index()].shape
    }

    pub(in crate::solver) fn weights_mut(&mut self, role: Role) -> &mut [WeightRow] {
        self.0[role.index()].weights.to_mut()
    }

    /// Reads a network file, of any shapes.
    pub fn from_bytes(file: &[u8]) -> Result<Self, NetworkFileError> {
        if file.len() < HEADER_BYTES || !has_magic(file) {
            return Err(NetworkFileError::NotANetwork);
        }
        if version_in(file) != VERSION {
            return Err(NetworkFileError::Version(version_in(file)));
        }
        let mut networks = Self::built_in();
        for role in Role::ALL {
            networks.reshape(role, entry_in(file, role).0)?;
        }
        let (header, weights) = file.split_at(HEADER_BYTES);
        if header != networks.header() {
            return Err(NetworkFileError::Architecture);
        }
        let length = HEADER_BYTES + networks.rows().count() * size_of::<WeightRow>();
        if file.len() != length {
            return Err(NetworkFileError::Length(file.len(), length));
        }
        let mut rest = bytemuck::cast_slice(weights);
        for role in Role::ALL {
            let weights = networks.weights_mut(role);
            let own;
            (own, rest) = rest.split_at(weights.len());
            weights.copy_from_slice(own);
        }
        Ok(networks)
    }

    /// The contents of their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = self.header();
        file.extend(self.rows().flat_map(bytemuck::bytes_of));
        file
    }

    fn rows(&self) -> impl Iterator<Item = &WeightRow> {
        self.0.iter().flat_map(|stored| stored.weights.iter())
    }

    fn header(&self) -> Vec<u8> {
        let entry = |role| {
            let Shape { width, passes } = self.shape(role);
            [width, passes, self.get(role).list.rows].map(|number| number as u32)
        };
        let words = [VERSION]
            .into_iter()
            .chain(Role::ALL.into_iter().flat_map(entry));
        let mut header = MAGIC.to_vec();
        header.extend(words.flat_map(u32::to_le_bytes));
        header.extend(self.architecture_hash().to_le_bytes());
        header
    }

    fn architecture_hash(&self) -> u64 {
        let features = [
            BoardFeatures::NAMES,
            ScaleFeatures::NAMES,
            RegionFeatures::NAMES,
            CellFeatures::NAMES,
            ContextFeatures::NAMES,
        ];
        let description = format!(
            "{features:?}{:?}",
            Role::ALL.map(|role| &self.get(role).list.ops)
        );
        let mut hash = FnvHasher::default();
        hash.write(description.as_bytes());
        hash.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &[u8] = include_bytes!("../weights.bin");

    fn refusal(change: impl FnOnce(&mut Vec<u8>)) -> NetworkFileError {
        let mut file = BUILT_IN.to_vec();
        change(&mut file);
        Networks::from_bytes(&file).unwrap_err()
    }

    #[test]
    fn the_built_in_file_was_fitted_to_these_features_and_layers() {
        let (read, built_in) = (
            Networks::from_bytes(BUILT_IN).unwrap(),
            Networks::built_in(),
        );
        assert!(read.to_bytes() == BUILT_IN);
        for role in [Role::Policy, Role::Value, Role::Estimator] {
            assert!(built_in.get(role).weights == read.get(role).weights);
        }
    }

    #[test]
    fn networks_of_other_shapes_read_back_as_they_were_written() {
        let mut networks = Networks::built_in();
        for (passes, role) in Role::ALL.into_iter().enumerate() {
            networks.reshape(role, Shape { width: 96, passes }).unwrap();
            for (index, row) in networks.weights_mut(role).iter_mut().enumerate() {
                bytemuck::bytes_of_mut(row)[index % UNITS] = (passes + index) as u8;
            }
        }
        let read = Networks::from_bytes(&networks.to_bytes()).unwrap();
        for role in Role::ALL {
            assert_eq!(read.shape(role), networks.shape(role));
            assert!(read.get(role).weights == networks.get(role).weights);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        use NetworkFileError::*;
        let length = BUILT_IN.len();
        assert_eq!(refusal(|file| file.truncate(10)), NotANetwork);
        assert_eq!(refusal(|file| file[0] ^= 1), NotANetwork);
        assert_eq!(refusal(|file| file[8] = 9), Version(9));
        assert_eq!(refusal(|file| file[15] = 0xff), Shape);
        assert_eq!(refusal(|file| file[16] += 1), Architecture);
        assert_eq!(refusal(|file| file[HEADER_BYTES - 1] ^= 1), Architecture);
        assert_eq!(
            refusal(|file| file.truncate(length - 1)),
            Length(length - 1, length)
        );
    }
}
