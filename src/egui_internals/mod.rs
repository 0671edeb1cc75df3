//! Every use of egui's undocumented state, behind plain functions.

mod widgets;

pub(crate) use widgets::*;
