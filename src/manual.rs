//! The manual, one page to a module. The tests compile its code.

#[doc = include_str!("../docs/targets.md")]
pub mod guide {}

#[doc = include_str!("../docs/events.md")]
pub mod events {}

#[doc = include_str!("../docs/collections.md")]
pub mod collections {}

#[doc = include_str!("../docs/canvas.md")]
pub mod canvas {}

#[doc = include_str!("../docs/input.md")]
pub mod input {}

#[cfg(all(feature = "inspector", feature = "profiler"))]
#[doc = include_str!("../docs/inspector.md")]
pub mod inspector {}

#[doc = include_str!("../docs/performance.md")]
pub mod performance {}

#[doc = include_str!("../docs/migrating.md")]
pub mod migrating {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
