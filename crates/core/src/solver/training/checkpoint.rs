//! A checkpoint: what a run needs to go on. The samples are not in it, and are played anew.
//!
//! Its file has the rounds done, a network file after its length, and then for each network the
//! optimiser's steps and its parts, as floats.

use super::learn::Optimiser;
use crate::solver::network::model::NetworkFileError;
use crate::solver::network::{Networks, Role};

const MAGIC: &[u8] = b"demineCP";

/// The state of a training run between two rounds.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(super) rounds_done: u64,
    pub(super) networks: Networks,
    /// In the order of [`Role::ALL`].
    pub(super) optimisers: [Optimiser; Role::ALL.len()],
}

/// Why a run cannot go on from some bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    /// The header is missing, or the length is wrong.
    #[error("this is not a whole checkpoint")]
    Damaged,
    /// Its networks cannot be read.
    #[error(transparent)]
    Network(#[from] NetworkFileError),
}

impl Checkpoint {
    /// The start of a run that goes on from the weights of `networks`.
    pub fn new(networks: Networks) -> Self {
        Self {
            rounds_done: 0,
            optimisers: Role::ALL.map(|role| Optimiser::new(networks.get(role))),
            networks,
        }
    }

    /// How many rounds lie behind it.
    pub fn rounds_done(&self) -> u64 {
        self.rounds_done
    }

    /// The networks as they now play.
    pub fn networks(&self) -> &Networks {
        &self.networks
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let networks = self.networks.to_bytes();
        let header = [self.rounds_done, networks.len() as u64].map(u64::to_le_bytes);
        let mut file = [MAGIC, header.as_flattened(), &networks].concat();
        for optimiser in &self.optimisers {
            file.extend(optimiser.steps.to_le_bytes());
            for row in optimiser.parts().into_iter().flatten() {
                file.extend(row.0.map(f32::to_le_bytes).as_flattened());
            }
        }
        file
    }

    /// Reads its file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, CheckpointError> {
        use CheckpointError::Damaged;
        let rest = &mut file.strip_prefix(MAGIC).ok_or(Damaged)?;
        let rounds_done = u64::from_le_bytes(take(rest)?);
        let length = usize::try_from(u64::from_le_bytes(take(rest)?)).map_err(|_| Damaged)?;
        let mut checkpoint = Self {
            rounds_done,
            ..Self::new(Networks::from_bytes(
                rest.split_off(..length).ok_or(Damaged)?,
            )?)
        };
        for optimiser in &mut checkpoint.optimisers {
            optimiser.steps = u64::from_le_bytes(take(rest)?);
            let rows = optimiser.parts_mut().into_iter().flatten();
            for number in rows.flat_map(|row| &mut row.0) {
                *number = f32::from_le_bytes(take(rest)?);
            }
        }
        rest.is_empty().then_some(checkpoint).ok_or(Damaged)
    }
}

fn take<const N: usize>(file: &mut &[u8]) -> Result<[u8; N], CheckpointError> {
    let (&first, rest) = file.split_first_chunk().ok_or(CheckpointError::Damaged)?;
    *file = rest;
    Ok(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::network::math::Row;

    #[test]
    fn a_checkpoint_reads_back_whole_or_not_at_all() {
        let mut checkpoint = Checkpoint::new(Networks::built_in());
        checkpoint.rounds_done = 7;
        for (role, optimiser) in Role::ALL.into_iter().zip(&mut checkpoint.optimisers) {
            let list = checkpoint.networks.get(role).list;
            optimiser.step(list, &vec![Row([1.0; _]); list.rows], 0.1);
        }
        let file = checkpoint.to_bytes();
        let read = Checkpoint::from_bytes(&file).unwrap();
        assert!(read.rounds_done == 7 && read.optimisers == checkpoint.optimisers);
        let longer = [&file[..], &[0]].concat();
        for damaged in [
            &file[..file.len() - 1],
            &file[..30],
            &longer,
            &read.networks.to_bytes(),
        ] {
            assert_eq!(
                Checkpoint::from_bytes(damaged).err(),
                Some(CheckpointError::Damaged)
            );
        }
    }
}
