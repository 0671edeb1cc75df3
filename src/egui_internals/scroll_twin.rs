//! Makes the state of a scroll area that has a chosen offset.
//!
//! egui lets only an area's own builder set its offset. So a twin of the area is built in a spare
//! context, and the real area takes the twin's state.

use egui::{Context, Id, Rect, ScrollArea, Ui, UiBuilder, Vec2, Vec2b, scroll_area::State};

/// The spare context. It is costly to make, and so is kept for as long as each pass uses it.
#[derive(Default)]
pub(super) struct ScrollTwin {
    spare: Option<Context>,
    was_used: bool,
}

impl ScrollTwin {
    pub fn begin_pass(&mut self) {
        if !std::mem::take(&mut self.was_used) {
            self.spare = None;
        }
    }

    /// The state of an area that shows `view` of its layer, and can scroll as far as `max_offset`.
    pub fn state(&mut self, view: Rect, offset: Vec2, max_offset: Vec2) -> State {
        self.was_used = true;
        let spare = self.spare.get_or_insert_with(|| {
            let spare = Context::default();
            spare.all_styles_mut(|style| style.spacing.scroll.fade.strength = 0.0);
            spare
        });
        let builder = UiBuilder::new().max_rect(view).invisible();
        let twin = ScrollArea::new(Vec2b::new(max_offset.x > 0.0, max_offset.y > 0.0))
            .auto_shrink(false)
            .min_scrolled_width(0.0)
            .min_scrolled_height(0.0)
            .scroll_offset(offset)
            .show(&mut Ui::new(spare.clone(), Id::NULL, builder), |ui| {
                ui.set_min_size(view.size() + max_offset);
            });
        // The next twin must not spring back toward the bounds of this one.
        spare.data_mut(|data| data.remove::<State>(twin.id));
        twin.state
    }
}
