//! What the networks compute: their layers, their weights, and the file that holds those.

mod architecture;
mod built_in;
#[cfg(any(test, feature = "training"))]
mod exchange;
mod file;
mod forward;
mod networks;
mod ops;
mod role;

#[cfg(feature = "training")]
pub use architecture::Shape;
pub use architecture::{BONUS_PER_SAFETY, value_of};
#[cfg(feature = "training")]
pub use exchange::NetworkFileError;
pub use forward::Activations;
pub use networks::{Network, Networks};
#[cfg(feature = "training")]
pub use ops::{Op, OpList};
pub use role::Role;
