//! The hit list of one pass, and the questions that can be asked of it.
//!
//! Registering a target only pushes an entry. Its place in the paint order and its parent are
//! looked up afterwards in egui's own record of the pass, and only for the few targets under a
//! pointer.

mod claim;
mod filter;
mod layers;
mod list;
mod lookup;
mod node;
mod probe;
mod shape;
mod tree;

pub(crate) use claim::{PressShare, scroll_area_ids};
pub(crate) use filter::IdFilter;
pub(crate) use layers::{Layer, Layers};
pub(crate) use list::{
    AcceptTable, Acceptance, Anchor, Details, Entry, Flags, HitList, Place, Sheet,
};
pub(crate) use node::Node;
pub(crate) use probe::{PassRecord, Probe, ProbeCache};
pub(crate) use shape::{Form, ShapeTest};
pub(crate) use tree::{ancestors, infer_clip, span};
