//! `serde` for the public types. The crate page lists their forms, which the protocol's JSON shares.

mod analysis;
mod review;
mod values;

#[cfg(feature = "cli")]
pub use review::AppraisalJson;
