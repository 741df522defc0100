//! Features with names.

/// Declares a struct of features, each an `f32` that is scaled to lie near 0 to 1.
///
/// The names go into a network file's architecture hash, so rename a feature whose meaning changes.
macro_rules! features {
    ($(#[$about:meta])* pub struct $name:ident { $($(#[$doc:meta])* $feature:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name {
            $($(#[$doc])* pub $feature: f32,)*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($feature)),*];
            pub const LEN: usize = Self::NAMES.len();

            #[inline(always)]
            pub fn values(&self) -> [f32; Self::LEN] {
                [$(self.$feature),*]
            }
        }
    };
}

pub(super) use features;
