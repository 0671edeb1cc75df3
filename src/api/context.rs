//! What the app can ask of the layer as a whole.

use std::sync::Arc;

use egui::{Context, Id, LayerId, Pos2, Rect};

use super::{TargetResponse, target_state::TargetState};
use crate::{
    event::{Drag, DragId, Event, Input, PointerAction, PointerId},
    features::{LastProbe, screen_reader::Announcement},
    hit::WindowHits,
    options::{AutoScroll, PointerOptions},
    runtime::{
        plugin,
        shared::{Published, Request},
    },
};

/// A target that was found at a position or in a rect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The target.
    pub id: Id,
    /// The layer that it is in.
    pub layer: LayerId,
    /// Its rect in the window.
    pub rect: Rect,
}

/// Where in its drop target a dragged item would land. See [`ContextExt::set_drop_slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropSlot {
    /// The top left corner that the item would have, in the window.
    pub corner: Pos2,
    /// Its position, from 1, and how many items there would be, for screen readers.
    pub position: (usize, usize),
}

/// The layer as a whole, from an [`egui::Context`] or a [`egui::Ui`].
///
/// Questions are about the current window. Orders take effect in its next pass, which they ask for.
pub trait ContextExt {
    /// All of this pass's events in order, those of targets that have gone included.
    fn pointer_events(&self) -> Vec<Event>;

    /// The drags that are going on in any window, oldest pointer first.
    fn drags(&self) -> Vec<Drag>;

    /// Like [`Self::drags`] without the allocation, and then the drags that ended in this pass.
    ///
    /// An ended drag has an [`outcome`](Drag::outcome). It is seen in the window of its source and
    /// in that of its drop target.
    fn for_each_drag(&self, visit: impl FnMut(&Drag, egui::Modifiers));

    /// The one selected target. See [`Target::select`](crate::Target::select).
    fn selected_target(&self) -> Option<Id>;

    /// The targets that showed at this window position in the last pass, top-most first.
    fn hits_at(&self, pos: Pos2) -> Vec<Hit>;

    /// The targets whose shapes touched this window rect in the last pass, top-most first.
    fn hits_in(&self, rect: Rect) -> Vec<Hit>;

    /// Where a target was in the window in the last pass, if it was drawn.
    fn target_rect(&self, target: Id) -> Option<Rect>;

    /// What the pointers did to a target in this pass, for use before it is registered or far from
    /// where. It has no rect, and cannot accept payloads.
    fn target_response(&self, target: Id) -> TargetResponse;

    /// Starts a drag from a draggable target, with the pointer that presses it, or else the mouse.
    ///
    /// If no button is held, the next click drops it.
    fn start_drag(&self, source: Id);

    /// Cancels a drag.
    fn cancel_drag(&self, drag: DragId);

    /// Shows a drag's preview as a stack of this many items.
    fn set_drag_count(&self, drag: DragId, count: usize);

    /// For a drop target with places of its own, such as a list: says which one a drag is at.
    ///
    /// The position is announced, and a keyboard drag moves there. Consume the arrow keys that step
    /// between the places; the others take the drag on to the next drop target.
    fn set_drop_slot(&self, drag: DragId, slot: DropSlot);

    /// Gives the keyboard's focus to a target, and scrolls to it.
    fn focus_target(&self, target: Id);

    /// The target that [`Self::focus_target`] gives the focus to in this pass.
    ///
    /// A widget that draws only what is in sight must draw this target too, wherever it lies.
    fn focus_request(&self) -> Option<Id>;

    /// Scrolls the nearest `ScrollArea` around a target by `delta` points, with no animation.
    ///
    /// Positive values go toward the end of the content.
    fn scroll_around(&self, target: Id, delta: egui::Vec2);

    /// Sets how drags scroll one area in the next pass. Call it in every pass in which the area is shown.
    ///
    /// `area` is the `id` in the output of a `ScrollArea`, or that of the response of a canvas.
    fn set_auto_scroll(&self, area: Id, setting: AutoScroll);

    /// The context's settings.
    fn pointer_options(&self) -> Arc<PointerOptions>;

    /// Changes the context's settings, from the next pass on.
    fn pointer_options_mut(&self, change: impl FnOnce(&mut PointerOptions));

    /// Drives the pointer [`PointerId::Custom(number)`](PointerId::Custom), such as a gamepad's cursor.
    ///
    /// egui's own widgets do not see it.
    fn feed_pointer(&self, number: u32, action: PointerAction);

    /// Says where [`Files`](crate::Files) from the desktop are, which no egui back end does.
    ///
    /// The position is forgotten when they are dropped or leave.
    fn set_files_pos(&self, pos: Option<Pos2>);

    /// Replaces the words in which drags are announced to screen readers.
    fn set_drag_words(&self, words: impl Fn(&Announcement) -> String + Send + Sync + 'static);
}

impl ContextExt for Context {
    fn pointer_events(&self) -> Vec<Event> {
        plugin::report(self).map(|report| report.log.events.clone()).unwrap_or_default()
    }

    fn drags(&self) -> Vec<Drag> {
        plugin::report(self).map(|report| report.drags.clone()).unwrap_or_default()
    }

    fn for_each_drag(&self, mut visit: impl FnMut(&Drag, egui::Modifiers)) {
        let Some(report) = plugin::report(self) else { return };
        let modifiers = self.input(|input| input.modifiers);
        for drag in &report.drags {
            visit(drag, modifiers);
        }
        let mut last = None;
        for event in &report.log.events {
            // Its `DragEnd` and its last `DragLeave` follow each other.
            if let Some(drag) = event
                .drag
                .as_ref()
                .filter(|drag| drag.outcome.is_some() && last.replace(drag.id) != Some(drag.id))
            {
                visit(drag, event.modifiers);
            }
        }
    }

    fn selected_target(&self) -> Option<Id> {
        plugin::report(self)?.selection
    }

    fn hits_at(&self, pos: Pos2) -> Vec<Hit> {
        self.hits_in(Rect::from_pos(pos))
    }

    fn hits_in(&self, rect: Rect) -> Vec<Hit> {
        let hits = with_probe(self, |probe| {
            let (list, layers) = (probe.list, probe.layers);
            let hit = |place| {
                let layer = list.anchor(place).layer;
                Hit { id: list.entry(place).id, layer, rect: list.screen_rect(place, layers) }
            };
            probe.visible_in(rect).map(hit).collect()
        });
        hits.unwrap_or_default()
    }

    fn target_rect(&self, target: Id) -> Option<Rect> {
        let (list, layers) =
            plugin::published(self, |last| (Arc::clone(&last.list), Arc::clone(&last.layers)))?;
        list.find(target).map(|place| list.screen_rect(place, &layers))
    }

    fn target_response(&self, target: Id) -> TargetResponse {
        let state = plugin::report(self).map(|report| TargetState::of(&report, target));
        TargetResponse::unlisted(target, Rect::NOTHING, state.unwrap_or_default())
    }

    fn start_drag(&self, source: Id) {
        request(self, Request::Input(Input::StartDrag(source)));
    }

    fn cancel_drag(&self, drag: DragId) {
        request(self, Request::Input(Input::CancelDrag(drag)));
    }

    fn set_drag_count(&self, drag: DragId, count: usize) {
        request(self, Request::Count(drag, count));
    }

    fn set_drop_slot(&self, drag: DragId, slot: DropSlot) {
        request(self, Request::Slot { drag, corner: slot.corner, position: slot.position });
    }

    fn focus_target(&self, target: Id) {
        request(self, Request::Focus(target));
    }

    fn focus_request(&self) -> Option<Id> {
        plugin::report(self)?.focus_request
    }

    fn scroll_around(&self, target: Id, delta: egui::Vec2) {
        request(self, Request::Scroll(target, delta));
    }

    fn set_auto_scroll(&self, area: Id, setting: AutoScroll) {
        plugin::with_pass(self, |pass| pass.list.auto_scrolls.push((area, setting)));
    }

    fn pointer_options(&self) -> Arc<PointerOptions> {
        plugin::with_shared(self, |shared| Arc::clone(&shared.options))
    }

    fn pointer_options_mut(&self, change: impl FnOnce(&mut PointerOptions)) {
        // `change` runs on a copy, so that it may use the context.
        let mut options = self.pointer_options();
        change(Arc::make_mut(&mut options));
        plugin::with_shared(self, |shared| shared.options = options);
    }

    fn feed_pointer(&self, number: u32, action: PointerAction) {
        request(self, Request::Input(Input::Pointer(PointerId::Custom(number), action)));
    }

    fn set_files_pos(&self, pos: Option<Pos2>) {
        request(self, Request::FilesAt(pos));
    }

    fn set_drag_words(&self, words: impl Fn(&Announcement) -> String + Send + Sync + 'static) {
        // The old words are dropped out here, with no lock held.
        drop(plugin::with_shared(self, |shared| shared.words.replace(Arc::new(words))));
    }
}

fn request(ctx: &Context, request: Request) {
    let viewport = ctx.viewport_id();
    plugin::with_shared(ctx, |shared| shared.requests.push((viewport, request)));
    ctx.request_repaint();
}

pub(crate) fn with_probe<R>(ctx: &Context, ask: impl FnOnce(&mut LastProbe<'_>) -> R) -> Option<R> {
    let Published { list, layers, .. } = plugin::published(ctx, Published::clone)?;
    Some(ask(&mut WindowHits { list, layers, ..WindowHits::default() }
        .last_probe(ctx, ctx.viewport_id())))
}
