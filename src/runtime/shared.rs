//! What the engine and the app hand each other.

use std::sync::Arc;

use egui::{Context, Id, Plugin, Pos2, Vec2, ViewportId, ViewportIdMap};

use crate::{
    egui_internals::{Layers, hosts::TickMark},
    event::{DragId, Input},
    features::{recording::Tapes, screen_reader::Words},
    hit::HitList,
    machine::{Note, PassReport},
    options::PointerOptions,
};

/// What the app can ask about one window.
#[derive(Clone)]
pub(crate) struct Published {
    pub report: Arc<PassReport>,
    pub list: Arc<HitList>,
    pub layers: Arc<Layers>,
    /// The mark as of the pass that the report is about.
    pub tick: TickMark,
}

/// Something that the app asked for.
pub(crate) enum Request {
    Input(Input),
    Focus(Id),
    Scroll(Id, Vec2),
    FilesAt(Option<Pos2>),
    Count(DragId, usize),
    Note(Note),
    Slot { drag: DragId, corner: Pos2, position: (usize, usize) },
}

/// A plugin with no hooks, so that its lock is free while the engine's hooks run.
#[derive(Default)]
pub(crate) struct Shared {
    pub published: ViewportIdMap<Published>,
    pub requests: Vec<(ViewportId, Request)>,
    pub options: Arc<PointerOptions>,
    pub words: Option<Words>,
    pub tapes: Tapes,
    /// Whether the inspector wants the zones of the next pass to show themselves.
    pub surveys_zones: egui::ViewportIdSet,
    #[cfg(feature = "profiler")]
    pub stats: super::stats::Stats,
    /// Whether the engine has seen any pass.
    pub has_begun: bool,
}

impl Plugin for Shared {
    fn debug_name(&self) -> &'static str {
        "egui_pointer shared state"
    }
}

/// Runs `act` if the layer is installed. `act` must neither call the context nor run or drop
/// anything of the app's.
pub(crate) fn with<R>(ctx: &Context, act: impl FnOnce(&mut Shared) -> R) -> Option<R> {
    ctx.with_plugin(act)
}
