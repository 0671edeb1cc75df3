//! egui's hooks, and the plugin's installation.

use egui::{Context, FullOutput, Plugin, RawInput, Ui};

use super::{
    engine::Engine,
    pass::{self, Stage},
    store::{self, Shared},
};

/// Like [`store::read`], but installs the layer if it is not there yet.
pub(super) fn with_store<R>(ctx: &Context, act: impl FnOnce(&mut Shared) -> R) -> R {
    if ctx.plugin_opt::<Engine>().is_none() {
        ctx.add_plugin(Shared::default());
        ctx.add_plugin(Engine::default());
    }
    act(&mut ctx.plugin_or_default::<Shared>().lock())
}

/// Begins the pass in which the layer is installed, whose hooks egui has already called.
pub(super) fn begin_first(ctx: &Context) {
    if !with_store(ctx, |store| std::mem::replace(&mut store.has_begun, true)) {
        pass::announce(ctx, ctx.viewport_id());
        ctx.with_plugin(|engine: &mut Engine| {
            engine.catch_up(ctx);
            begin(engine, ctx);
        });
    }
}

pub(super) fn begin_late(ctx: &Context) {
    store::read(ctx, |store| store.has_pass_hooks = false);
    ctx.with_plugin(|engine: &mut Engine| begin(engine, ctx));
}

fn begin(engine: &mut Engine, ctx: &Context) {
    match pass::set_stage(ctx, Stage::Busy) {
        Some((viewport, Stage::Announced)) => {
            pass::set_stage(ctx, Stage::Open(engine.begin(ctx, viewport)))
        }
        Some((_, other)) => pass::set_stage(ctx, other),
        None => None,
    };
}

impl Plugin for Engine {
    fn debug_name(&self) -> &'static str {
        "egui_pointer"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        store::read(ctx, |store| {
            store.has_begun = true;
            #[cfg(feature = "profiler")]
            store.stats.begin_pass(input.viewport_id == egui::ViewportId::ROOT);
        });
        self.take_input(ctx, input);
        pass::announce(ctx, input.viewport_id);
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        store::read(ui, |store| store.has_pass_hooks = true);
        begin(self, ui);
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if let Some((viewport, Stage::Open(work))) = pass::set_stage(ui, Stage::Busy) {
            self.keep(ui, viewport, work);
            self.end(ui, viewport);
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        if let Some((viewport, Stage::Open(work))) = pass::close(ctx, None) {
            self.keep(ctx, viewport, work);
        }
        self.note_closed(output);
        #[cfg(feature = "profiler")]
        store::read(ctx, |store| store.stats.end_pass());
    }
}
