//! What the engine keeps for each window, and the machine's view of all windows.

use std::sync::Arc;

use egui::{Context, Event, Pos2, ViewportId, ViewportIdMap};

use super::{
    open_pass::OpenPass,
    shared::{self, Published},
};
use crate::{
    egui_internals::{LastPass, ScrollAreas, WhichPass, hosts::TickMark},
    features::{
        LastProbe,
        consumed_input::ConsumedWheel,
        desktop::Desktop,
        feedback::Feedback,
        files::FileWatch,
        focus::Focus,
        press_arbitration::PressArbitration,
        screen_reader::{Narrator, Nodes},
    },
    hit::{Node, PressShare, WindowHits},
    input::{Amendments, ModifiedInput, Platform, Translator},
    machine::{Hits, Machine, PassReport},
    options::PointerOptions,
};

/// Only the engine sees all of this. It lends each feature the parts that the feature needs.
#[derive(Default)]
pub(super) struct WindowState {
    pub translator: Translator,
    pub amendments: Amendments,
    /// The inputs for the pass that is about to begin.
    pub inputs: Vec<ModifiedInput>,
    pub hits: WindowHits,
    pub scroll_areas: ScrollAreas,
    pub report: Arc<PassReport>,
    /// The buffers of the last pass. They are absent while a pass has them.
    pub spare_pass: Option<Box<OpenPass>>,
    pub has_closed: bool,

    pub files: FileWatch,
    pub focus: Focus,
    pub wheel: ConsumedWheel,
    pub presses: PressArbitration,
    pub nodes: Nodes,
    pub narrator: Narrator,
    pub feedback: Feedback,
}

impl WindowState {
    pub fn forget_last_pass(&mut self, ctx: &Context, viewport: ViewportId) {
        unpublish(ctx, viewport);
        let late_drops = std::mem::take(&mut *self.report.put_off_drops.lock());
        reclaim(&mut self.report).clear(late_drops);
        Arc::make_mut(&mut self.hits.layers).survey(ctx, WhichPass::Last);
        self.hits.cache.clear();
        self.scroll_areas.forget();
    }

    /// Reads egui's input only now, when all other plugins have had their say.
    pub fn translate_input(&mut self, ctx: &Context, viewport: ViewportId) {
        let platform = platform(ctx, viewport);
        ctx.input_for(viewport, |input| {
            self.translator.translate(
                &self.amendments.undo(&input.raw.events),
                platform,
                &mut self.inputs,
            );
        });
        self.presses.restore_click(ctx, viewport, &self.amendments);
    }

    /// Makes an input of the position that egui knows for the mouse.
    pub fn find_mouse(&mut self, ctx: &Context) {
        let mouse = ctx.input(|input| input.pointer.latest_pos().filter(|_| !input.any_touches()));
        let platform = platform(ctx, ctx.viewport_id());
        self.translator.translate(
            mouse.map(Event::PointerMoved).as_slice(),
            platform,
            &mut self.inputs,
        );
    }

    pub fn add_files_and_keys(
        &mut self,
        ctx: &Context,
        machine: &Machine,
        options: &PointerOptions,
    ) {
        ctx.input(|input| {
            self.files.translate(&input.raw, |sent| self.inputs.push((sent, input.modifiers)));
        });
        self.focus.begin(ctx, &self.hits.list, machine, options, &mut self.inputs);
    }

    /// Lets the app read the window's report and hit list.
    pub fn publish(&self, ctx: &Context, viewport: ViewportId) {
        let published = Published {
            report: Arc::clone(&self.report),
            list: Arc::clone(&self.hits.list),
            layers: Arc::clone(&self.hits.layers),
            tick: TickMark::now(ctx, viewport),
        };
        drop(shared::with(ctx, |shared| shared.published.insert(viewport, published)));
    }
}

fn platform(ctx: &Context, viewport: ViewportId) -> Platform {
    Platform {
        is_web: cfg!(target_arch = "wasm32"),
        options: ctx.options(|options| options.input_options),
        page_height: ctx.input_for(viewport, |input| input.viewport_rect().height()),
    }
}

/// Takes a window's report and hit list back from the app, so that their buffers can be used again.
pub(super) fn unpublish(ctx: &Context, viewport: ViewportId) {
    drop(shared::with(ctx, |shared| shared.published.remove(&viewport)));
}

/// The value in `shared`, or a new one if somebody still holds the old.
pub(super) fn reclaim<T: Default>(shared: &mut Arc<T>) -> &mut T {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::default();
    }
    Arc::get_mut(shared).expect("a new Arc has one owner")
}

pub(super) struct Windows<'a> {
    pub ctx: &'a Context,
    pub desktop: &'a Desktop,
    pub all: &'a mut ViewportIdMap<WindowState>,
}

impl Hits for Windows<'_> {
    type Record<'a>
        = LastPass<'a>
    where
        Self: 'a;

    fn probe(&mut self, viewport: ViewportId) -> Option<LastProbe<'_>> {
        let window = self.all.get_mut(&viewport).filter(|window| !window.has_closed)?;
        Some(window.hits.last_probe(self.ctx, viewport))
    }

    fn press_share(&mut self, viewport: ViewportId, pos: Pos2, path: &[Node]) -> PressShare {
        let Some(window) = self.all.get_mut(&viewport) else { return PressShare::ALL };
        window.presses.share(&mut window.hits.last_probe(self.ctx, viewport), pos, path)
    }

    fn swipe_scrolls(&mut self, hit: &Node) -> bool {
        let Some(window) = self.all.get_mut(&hit.viewport) else { return false };
        window.presses.swipe_scrolls(self.ctx, hit, &window.hits.list, &mut window.scroll_areas)
    }

    fn scene_at(&mut self, viewport: ViewportId, pos: Pos2) -> Option<egui::LayerId> {
        crate::egui_internals::scene_at(self.ctx, &self.all.get(&viewport)?.hits.layers, pos)
    }

    fn window_at(
        &mut self,
        viewport: ViewportId,
        pos: Pos2,
        exit: Option<Pos2>,
    ) -> (ViewportId, Pos2) {
        if self.all.len() < 2 {
            return (viewport, pos);
        }
        self.desktop.window_at(self.ctx, viewport, pos, exit, |id| self.all.contains_key(&id))
    }
}
