//! Features with names.

/// Declares a struct of features, each an `f32`.
///
/// The factors, caps and half-way points in their formulas only bring the values of expert games near
/// the range from 0 to 1, where training works best. The weights are fitted to them.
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
