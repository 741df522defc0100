//! From a scene to the characters and colours of a frame.

mod painter;
mod theme;
mod viewport;

pub use painter::Painter;
