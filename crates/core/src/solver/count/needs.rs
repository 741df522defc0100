//! The state of the dynamic programming, packed so that one subtraction updates every constraint.

/// The mines that each half-done constraint still needs: four bits each, below a guard bit that
/// catches a borrow.
pub type Needs = u128;
pub const SLOT_BITS: u32 = 5;
/// The most constraints that can be half done at once.
pub const SLOTS: u32 = Needs::BITS / SLOT_BITS;
