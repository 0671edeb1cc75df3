//! Access to egui's record of the widgets of a pass.

use egui::{Context, ViewportId, ViewportState, WidgetRects};

/// The widgets of the pass that built a hit list.
pub(crate) trait WidgetRecord {
    /// `reader` may run under egui's lock, so it must not run the app's code.
    fn read<R>(&self, reader: impl FnOnce(&WidgetRects) -> R) -> R;
}

/// The last finished pass of one window.
#[derive(Clone, Copy)]
pub(crate) struct LastPass<'a> {
    pub ctx: &'a Context,
    pub viewport: ViewportId,
}

impl WidgetRecord for LastPass<'_> {
    fn read<R>(&self, reader: impl FnOnce(&WidgetRects) -> R) -> R {
        self.ctx.viewport_for(self.viewport, |state| reader(WhichPass::Last.widgets(state)))
    }
}

/// One of the two passes that egui keeps the widgets of.
#[derive(Clone, Copy)]
pub(crate) enum WhichPass {
    Last,
    Running,
}

impl WhichPass {
    pub(super) fn widgets(self, state: &ViewportState) -> &WidgetRects {
        match self {
            Self::Last => &state.prev_pass.widgets,
            Self::Running => &state.this_pass.widgets,
        }
    }
}
