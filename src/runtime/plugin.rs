//! egui's hooks, the plugin's installation, and the ways in for the API.

use std::sync::Arc;

use egui::{Context, FullOutput, Plugin, RawInput, Ui};

use super::{
    engine::Engine,
    open_pass::{self, OpenPass, Stage},
    shared::{self, Published, Shared},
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
    if open_pass::is_announced(ctx) == Some(true) {
        begin_late(ctx);
    }
    let viewport = ctx.viewport_id();
    shared::with(ctx, |shared| shared.published.get(&viewport).map(read))?
}

/// What the machine has to say in the current window's pass.
pub(crate) fn report(ctx: &Context) -> Option<Arc<crate::machine::PassReport>> {
    published(ctx, |published| Arc::clone(&published.report))
}

/// Begins a pass that `on_begin_pass` has not: the one in which the layer is installed, or one that
/// `Context::begin_pass` runs, which calls no such hook.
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
            shared.stats.begin_pass(input.viewport_id == egui::ViewportId::ROOT);
        });
        self.0.take_input(ctx, input);
        open_pass::announce(ctx, input.viewport_id);
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        self.begin(ui);
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if let Some((viewport, Stage::Open(pass))) = open_pass::set_stage(ui, Stage::Busy) {
            self.0.keep_targets(ui, viewport, pass);
            self.0.end_pass(ui, viewport);
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        if let Some((viewport, Stage::Open(pass))) = open_pass::close(ctx, None) {
            self.0.keep_targets(ctx, viewport, pass);
        }
        self.0.note_output(output);
        #[cfg(feature = "profiler")]
        shared::with(ctx, |shared| shared.stats.end_pass());
    }
}
