//! What the engine and the app hand each other.

use std::sync::Arc;

use egui::{Context, Id, Plugin, Pos2, ViewportId, ViewportIdMap};

use super::{context::DropSlot, frame::PassReport, recorder::Recorders};
use crate::{
    drag::announce::Words,
    event::{DragId, Input},
    hit::{HitList, Layers},
};

/// The last pass of one window.
#[derive(Clone)]
pub(super) struct Shown {
    pub frame: Arc<PassReport>,
    pub list: Arc<HitList>,
    pub layers: Arc<Layers>,
}

/// Something that the app asked for.
pub(super) enum Request {
    Input(Input),
    Focus(Id),
    Scroll(Id, egui::Vec2),
    FilesAt(Option<Pos2>),
    Count(DragId, usize),
    Slot(DragId, DropSlot),
}

/// A plugin with no hooks, so that its lock is free while the engine's hooks run.
#[derive(Default)]
pub(super) struct Shared {
    pub shown: ViewportIdMap<Shown>,
    pub requests: Vec<(ViewportId, Request)>,
    pub words: Option<Words>,
    pub recorders: Recorders,
    #[cfg(feature = "profiler")]
    pub stats: super::stats::Stats,
    /// Whether the engine has seen any pass.
    pub has_begun: bool,
    /// Whether egui calls `on_begin_pass`.
    pub has_pass_hooks: bool,
}

impl Plugin for Shared {
    fn debug_name(&self) -> &'static str {
        "egui_pointer store"
    }
}

/// `act` must neither call the context nor run or drop anything of the app's.
pub(super) fn read<R>(ctx: &Context, act: impl FnOnce(&mut Shared) -> R) -> Option<R> {
    ctx.with_plugin(act)
}
