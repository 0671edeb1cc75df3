//! The hit list of one pass, and the questions that can be asked of it.
//!
//! Registering a target only pushes an entry. Its place in the paint order and its parent are
//! looked up afterwards in egui's own record of the pass, and only for the few targets under a
//! pointer.

mod acceptance;
mod ancestry;
mod filter;
mod id_index;
mod list;
mod lookup;
mod node;
mod place;
mod press_share;
mod probe;
mod region;
mod shape;

pub(crate) use acceptance::{AcceptTable, Acceptance};
pub(crate) use filter::IdFilter;
pub(crate) use list::{Anchor, Details, Entry, Flags, HitList, Limit, Membership, Sheet, TabStop};
pub(crate) use lookup::ZoneSearch;
pub(crate) use node::Node;
pub(crate) use place::Place;
pub(crate) use press_share::PressShare;
pub(crate) use probe::{Probe, WindowHits};
pub(crate) use region::{Region, touched_on};
pub(crate) use shape::{Form, Outline, ShapeTest};
