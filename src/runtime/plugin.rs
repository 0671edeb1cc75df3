//! egui's hooks, the plugin's installation, and the ways in for the API.

use std::sync::Arc;

use egui::{Context, FullOutput, Plugin, RawInput, Ui};

use super::{
    engine::Engine,
    open_pass::{self, OpenPass, Stage},
    shared::{self, Published, Shared},
};
use crate::egui_internals::{
    WhichPass,
    hosts::{self, TickMark},
};

/// Like [`shared::with`], but installs the layer if it is not there yet.
pub(crate) fn with_shared<R>(ctx: &Context, act: impl FnOnce(&mut Shared) -> R) -> R {
    if ctx.plugin_opt::<Hooks>().is_none() {
        ctx.add_plugin(Shared::default());
        ctx.add_plugin(Hooks::default());
    }
    act(&mut ctx.plugin_or_default::<Shared>().lock())
}

/// Runs `act` on the context's open pass. `act` must not run the app's code.
#[inline(always)]
pub(crate) fn with_pass<R>(ctx: &Context, act: impl FnOnce(&mut OpenPass) -> R) -> Option<R> {
    open_pass::with_current(ctx, begin_late, act)
}

/// The current window's report and hit list: those of the running pass, or else of the last one.
pub(crate) fn published<R>(ctx: &Context, read: impl FnOnce(&Published) -> R) -> Option<R> {
    let (viewport, is_announced) = (ctx.viewport_id(), open_pass::is_announced(ctx));
    if is_announced == Some(true) {
        begin_late(ctx);
    }
    let tick = is_announced.is_none().then(|| TickMark::now(ctx, viewport));
    let mut old_report = None;
    shared::with(ctx, |shared| {
        let published = shared.published.get_mut(&viewport)?;
        // A hidden window runs its logic with no passes, and must not get the last one's events
        // again.
        if tick.is_some_and(|tick| tick != published.tick) && !published.report.events().is_empty()
        {
            let quiet = Arc::new(published.report.without_events());
            old_report = Some(std::mem::replace(&mut published.report, quiet));
        }
        Some(read(published))
    })?
}

/// What the machine has to say in the current window's pass.
pub(crate) fn report(ctx: &Context) -> Option<Arc<crate::machine::PassReport>> {
    published(ctx, |published| Arc::clone(&published.report))
}

/// Begins a pass that `on_begin_pass` has not: the one in which the layer is installed, one that
/// `Context::begin_pass` runs, which calls no such hook, or one that waits for the app's keys.
#[cold]
fn begin_late(ctx: &Context) {
    match open_pass::is_announced(ctx) {
        Some(true) => _ = ctx.with_plugin(|hooks: &mut Hooks| hooks.begin(ctx)),
        None if !with_shared(ctx, |shared| std::mem::replace(&mut shared.has_begun, true)) => {
            open_pass::announce(ctx, ctx.viewport_id());
            ctx.with_plugin(|hooks: &mut Hooks| {
                hooks.0.catch_up(ctx);
                hooks.begin(ctx);
            });
        }
        Some(false) | None => {}
    }
}

#[derive(Default)]
struct Hooks(Engine);

impl Hooks {
    fn begin(&mut self, ctx: &Context) {
        match open_pass::set_stage(ctx, Stage::Busy) {
            Some((viewport, Stage::Announced)) => {
                open_pass::set_stage(ctx, Stage::Open(self.0.begin_pass(ctx, viewport)))
            }
            Some((_, other)) => open_pass::set_stage(ctx, other),
            None => None,
        };
    }
}

impl Plugin for Hooks {
    fn debug_name(&self) -> &'static str {
        "egui_pointer"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        shared::with(ctx, |shared| {
            shared.has_begun = true;
            #[cfg(feature = "profiler")]
            shared.stats.begin_pass(input.viewport_id);
        });
        self.0.amend_input(ctx, input);
        open_pass::announce(ctx, input.viewport_id);
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if !self.0.waits_for_app(ui) {
            self.begin(ui);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        self.begin(ui);
        if let Some((viewport, Stage::Open(pass))) = open_pass::set_stage(ui, Stage::Busy) {
            self.0.keep_targets(ui, viewport, pass);
            self.0.end_pass(ui, viewport, WhichPass::Running);
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let closed = open_pass::close(ctx, None);
        let viewport = closed.as_ref().map(|(viewport, _)| *viewport);
        // Only a host that calls no `on_end_pass` leaves a pass open or unbegun.
        match closed {
            Some((viewport, Stage::Open(pass))) => {
                self.0.keep_targets(ctx, viewport, pass);
                if viewport == ctx.viewport_id() {
                    self.0.end_pass(ctx, viewport, WhichPass::Last);
                    hosts::add_late_paint(ctx, output);
                }
            }
            Some((viewport, Stage::Announced)) => self.0.skip_pass(ctx, viewport),
            Some((_, Stage::Busy)) | None => {}
        }
        self.0.note_output(viewport, output);
        #[cfg(feature = "profiler")]
        shared::with(ctx, |shared| shared.stats.end_pass());
    }
}
