//! Values that people name with a word, such as rule sets and formats.

/// A word that names no rule set, preset, level, difficulty or format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {kind} are {}", .names.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    names: Vec<&'static str>,
}

/// The one of `all` whose name is `word`, in any letter case.
pub fn find_by_name<T: Copy>(
    word: &str,
    kind: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let all = || all.iter().copied();
    let found = all().find(|&one| name(one).eq_ignore_ascii_case(word));
    found.ok_or_else(|| UnknownName {
        kind,
        names: all().map(name).collect(),
    })
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`, from the `kind` of its values and their names.
#[macro_export]
macro_rules! names {
    ($type:ty, $kind:literal: $($value:ident => $name:literal),+ $(,)?) => {
        impl $type {
            #[doc = concat!("All the ", $kind, ":", $(" `", $name, "`",)+ ".")]
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The word that the command line, the protocol and JSON have for it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::find_by_name(word, $kind, Self::ALL, Self::name)
            }
        }
    };
}
