//! A checkpoint: what a run needs to go on. The replay buffer is not in it, and fills again.
//!
//! Its file has the rounds done and Adam's bias correction, and then Adam's four parts as network files.

use super::adam::Adam;
use crate::solver::network::Network;
use crate::solver::network::model::NetworkFileError;

const MAGIC: &[u8] = b"demineCP";

/// The state of a training run between two rounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub(super) rounds_done: u64,
    pub(super) adam: Adam,
}

/// Why a run cannot go on from some bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    /// The header is missing, or the parts do not belong together.
    #[error("this is not a whole checkpoint")]
    Damaged,
    /// One of its networks cannot be read.
    #[error(transparent)]
    Network(#[from] NetworkFileError),
}

impl Checkpoint {
    /// The start of a run that goes on from the weights of `network`.
    pub fn new(network: Network) -> Self {
        Self {
            rounds_done: 0,
            adam: Adam::new(network),
        }
    }

    /// How many rounds lie behind it.
    pub fn rounds_done(&self) -> u64 {
        self.rounds_done
    }

    /// The network as it now plays.
    pub fn network(&self) -> &Network {
        &self.adam.average
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Adam {
            current,
            average,
            first_moment,
            second_moment,
            bias_correction,
        } = &self.adam;
        let mut file = [
            MAGIC,
            &self.rounds_done.to_le_bytes(),
            &bias_correction.to_le_bytes(),
        ]
        .concat();
        for part in [current, average, first_moment, second_moment] {
            file.extend(part.to_bytes());
        }
        file
    }

    /// Reads its file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, CheckpointError> {
        use CheckpointError::Damaged;
        let rest = file.strip_prefix(MAGIC).ok_or(Damaged)?;
        let (&rounds_done, rest) = rest.split_first_chunk().ok_or(Damaged)?;
        let (&bias_correction, rest) = rest.split_first_chunk().ok_or(Damaged)?;
        let length = rest.len() / 4;
        let part = |index: usize| Network::from_bytes(&rest[index * length..][..length]);
        let adam = Adam {
            current: part(0)?,
            average: part(1)?,
            first_moment: part(2)?,
            second_moment: part(3)?,
            bias_correction: f32::from_le_bytes(bias_correction),
        };
        let others = [&adam.average, &adam.first_moment, &adam.second_moment];
        let is_whole = rest.len() == 4 * length
            && others.iter().all(|part| part.shape == adam.current.shape)
            && (0.0..=1.0).contains(&adam.bias_correction);
        let rounds_done = u64::from_le_bytes(rounds_done);
        is_whole
            .then_some(Self { rounds_done, adam })
            .ok_or(Damaged)
    }
}
