//! Reading and writing network files at run time, as the trainer does.

use super::architecture::Shape;
use super::file::{
    HEADER_BYTES, MAGIC, ROW_BYTES, VERSION, has_magic, read_rows, shape_in, version_in,
};
use super::network::Network;
use crate::solver::network::input::{
    BoardFeatures, CellFeatures, ContextFeatures, RegionFeatures, ScaleFeatures,
};
use crate::solver::network::math::{Row, UNITS};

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
    #[error("the network file has {0} bytes, and its shape needs {1}")]
    Length(usize, usize),
    /// A weight is infinite, or not a number.
    #[error("the network file has a weight that is not a finite number")]
    NotFinite,
}

impl Network {
    /// A network of `shape` whose weights are all zero.
    pub(in crate::solver) fn zeroed(shape: Shape) -> Result<Self, NetworkFileError> {
        let is_width =
            |width: usize| width.is_multiple_of(UNITS) && (UNITS..=WIDEST).contains(&width);
        if !is_width(shape.policy_width)
            || !is_width(shape.value_width)
            || !is_width(shape.estimator_width)
            || shape.policy_passes.max(shape.message_passes) > MOST_PASSES
        {
            return Err(NetworkFileError::Shape);
        }
        let mut network = Self::without_weights(shape);
        network.weights = vec![Row::ZERO; network.rows()].into();
        Ok(network)
    }

    /// Reads a network file, of any shape.
    pub fn from_bytes(file: &[u8]) -> Result<Self, NetworkFileError> {
        if file.len() < HEADER_BYTES || !has_magic(file) {
            return Err(NetworkFileError::NotANetwork);
        }
        if version_in(file) != VERSION {
            return Err(NetworkFileError::Version(version_in(file)));
        }
        let mut network = Self::zeroed(shape_in(file))?;
        let (header, weights) = file.split_at(HEADER_BYTES);
        if header != network.header() {
            return Err(NetworkFileError::Architecture);
        }
        if file.len() != network.file_length() {
            return Err(NetworkFileError::Length(file.len(), network.file_length()));
        }
        read_rows(weights, network.weights.to_mut());
        if !network
            .weights
            .iter()
            .flat_map(|row| row.0)
            .all(f32::is_finite)
        {
            return Err(NetworkFileError::NotFinite);
        }
        Ok(network)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = self.header();
        file.extend(
            self.weights
                .iter()
                .flat_map(|row| row.0)
                .flat_map(f32::to_le_bytes),
        );
        file
    }

    fn file_length(&self) -> usize {
        HEADER_BYTES + self.rows() * ROW_BYTES
    }

    fn header(&self) -> Vec<u8> {
        let Shape {
            policy_width,
            policy_passes,
            value_width,
            message_passes,
            estimator_width,
        } = self.shape;
        let words = [
            VERSION,
            policy_width as u32,
            policy_passes as u32,
            value_width as u32,
            message_passes as u32,
            estimator_width as u32,
        ];
        let mut header = MAGIC.to_vec();
        header.extend(words.into_iter().flat_map(u32::to_le_bytes));
        header.extend(self.architecture_hash().to_le_bytes());
        header
    }

    fn architecture_hash(&self) -> u64 {
        const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let features = [
            BoardFeatures::NAMES,
            ScaleFeatures::NAMES,
            RegionFeatures::NAMES,
            CellFeatures::NAMES,
            ContextFeatures::NAMES,
        ];
        let description = format!("{features:?}{:?}", self.lists().map(|list| &list.ops));
        description.bytes().fold(FNV_OFFSET, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &[u8] = include_bytes!("../weights.bin");

    fn refusal(change: impl FnOnce(&mut Vec<u8>)) -> NetworkFileError {
        let mut file = BUILT_IN.to_vec();
        change(&mut file);
        Network::from_bytes(&file).unwrap_err()
    }

    #[test]
    fn the_built_in_file_was_fitted_to_these_features_and_layers() {
        assert!(Network::from_bytes(BUILT_IN).unwrap() == Network::built_in());
    }

    #[test]
    fn a_network_of_another_shape_reads_back_as_it_was_written() {
        let shape = Shape {
            policy_width: 64,
            policy_passes: 1,
            value_width: 96,
            message_passes: 3,
            estimator_width: 32,
        };
        let mut network = Network::zeroed(shape).unwrap();
        for (index, row) in network.weights.to_mut().iter_mut().enumerate() {
            row.0[index % UNITS] = index as f32;
        }
        assert!(Network::from_bytes(&network.to_bytes()).unwrap() == network);
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        use NetworkFileError::*;
        let length = BUILT_IN.len();
        assert_eq!(refusal(|file| file.truncate(10)), NotANetwork);
        assert_eq!(refusal(|file| file[0] ^= 1), NotANetwork);
        assert_eq!(refusal(|file| file[8] = 9), Version(9));
        assert_eq!(refusal(|file| file[15] = 0xff), Shape);
        assert_eq!(refusal(|file| file[24] += 1), Architecture);
        assert_eq!(refusal(|file| file[32] ^= 1), Architecture);
        assert_eq!(
            refusal(|file| file.truncate(length - 1)),
            Length(length - 1, length)
        );
        assert_eq!(refusal(|file| file[length - 4..].fill(0xff)), NotFinite);
    }
}
