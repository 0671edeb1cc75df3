//! Paints the inspector's outlines over the app's other windows, when it has a window of its own.

use egui::{Context, FullOutput, Plugin, Ui, ViewportId};

use super::overlay;
use crate::{inspect::repaint_all_windows, record::LogEntry};

/// What an inspector paints over the app.
#[derive(Clone, Default)]
pub(super) struct Marks {
    pub chosen: Option<LogEntry>,
    pub shows_hit_list: bool,
}

impl Marks {
    fn paint(&self, ctx: &Context) {
        if let Some(entry) = &self.chosen {
            overlay::outline(ctx, entry);
        }
        if self.shows_hit_list {
            overlay::hit_list(ctx);
        }
    }

    fn summary(&self) -> impl PartialEq + use<> {
        (
            self.chosen.as_ref().map(|entry| (entry.target.id, entry.frame, entry.kind)),
            self.shows_hit_list,
        )
    }

    /// Paints the marks in this window now, and in each other window when its pass ends.
    pub fn show(self, ctx: &Context) {
        self.paint(ctx);
        let (viewer, windows) = (ctx.viewport_id(), ctx.plugin_or_default::<OtherWindows>());
        let new = self.summary();
        let old = std::mem::replace(
            &mut *windows.lock(),
            OtherWindows { marks: self, viewer, is_renewed: true },
        );
        if old.marks.summary() != new {
            repaint_all_windows(ctx);
        }
    }
}

#[derive(Default)]
struct OtherWindows {
    marks: Marks,
    /// The window that shows the inspector.
    viewer: ViewportId,
    /// Whether the inspector was shown in the running pass of its window.
    is_renewed: bool,
}

impl OtherWindows {
    fn clear(&mut self, ctx: &Context) {
        if std::mem::take(&mut self.marks).summary() != self.marks.summary() {
            repaint_all_windows(ctx);
        }
    }
}

impl Plugin for OtherWindows {
    fn debug_name(&self) -> &'static str {
        "egui_pointer inspector"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if ui.viewport_id() != self.viewer {
            self.marks.paint(ui);
        } else if !std::mem::take(&mut self.is_renewed) {
            self.clear(ui);
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        if !output.viewport_output.contains_key(&self.viewer) {
            self.clear(ctx);
        }
    }
}
