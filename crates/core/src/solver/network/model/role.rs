//! The networks, by what each is for.

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Ranks the steps of a position.
    Policy,
    /// Compares positions.
    Value,
    /// A larger value network, which only the trainer runs. It learns from the games themselves, and the
    /// two before it learn from its search.
    Teacher,
    /// Gives the chance of winning a position on any board.
    Estimator,
}

impl Role {
    /// Every role, in the order of a network file.
    pub const ALL: [Self; 4] = [Self::Policy, Self::Value, Self::Teacher, Self::Estimator];

    /// Its place in [`Role::ALL`].
    pub(in crate::solver) const fn index(self) -> usize {
        self as usize
    }

    /// What the trainer calls it.
    #[cfg(feature = "training")]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Policy => "policy",
            Self::Value => "value",
            Self::Teacher => "teacher",
            Self::Estimator => "estimator",
        }
    }
}
