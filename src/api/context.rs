//! What the app can ask of the layer as a whole.

use std::sync::Arc;

use egui::{Context, Id, LayerId, Pos2, Rect};

use super::{
    TargetResponse,
    frame::TargetState,
    pass, plugin,
    store::{self, Request},
    window::LastPass,
};
use crate::{
    drag::announce::Announcement,
    event::{Drag, DragId, Event, Input, PointerAction, PointerId},
    hit::{Probe, ProbeCache},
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
        pass::frame(self).map(|frame| frame.log.events.clone()).unwrap_or_default()
    }

    fn drags(&self) -> Vec<Drag> {
        pass::frame(self).map(|frame| frame.drags.clone()).unwrap_or_default()
    }

    fn for_each_drag(&self, mut visit: impl FnMut(&Drag, egui::Modifiers)) {
        let Some(frame) = pass::frame(self) else { return };
        let modifiers = self.input(|input| input.modifiers);
        for drag in &frame.drags {
            visit(drag, modifiers);
        }
        let mut last = None;
        for event in &frame.log.events {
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
        pass::frame(self)?.selection
    }

    fn hits_at(&self, pos: Pos2) -> Vec<Hit> {
        self.hits_in(Rect::from_pos(pos))
    }

    fn hits_in(&self, rect: Rect) -> Vec<Hit> {
        let hits = with_probe(self, |probe| {
            let (list, layers) = (probe.list, probe.layers);
            let hit = |place| {
                let layer = list.anchor(place).layer;
                Hit {
                    id: list.entry(place).id,
                    layer,
                    rect: layers.to_screen(layer) * list.rect(place),
                }
            };
            probe.visible_in(rect).map(hit).collect()
        });
        hits.unwrap_or_default()
    }

    fn target_rect(&self, target: Id) -> Option<Rect> {
        with_probe(self, |probe| probe.find(target).map(|place| probe.node(place).screen_rect()))?
    }

    fn target_response(&self, target: Id) -> TargetResponse {
        let state = pass::frame(self).map(|frame| TargetState::of(&frame, target));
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
        request(self, Request::Slot(drag, slot));
    }

    fn focus_target(&self, target: Id) {
        request(self, Request::Focus(target));
    }

    fn focus_request(&self) -> Option<Id> {
        pass::frame(self)?.focus_request
    }

    fn scroll_around(&self, target: Id, delta: egui::Vec2) {
        request(self, Request::Scroll(target, delta));
    }

    fn feed_pointer(&self, number: u32, action: PointerAction) {
        request(self, Request::Input(Input::Pointer(PointerId::Custom(number), action)));
    }

    fn set_files_pos(&self, pos: Option<Pos2>) {
        request(self, Request::FilesAt(pos));
    }

    fn set_drag_words(&self, words: impl Fn(&Announcement) -> String + Send + Sync + 'static) {
        // The old words are dropped out here, with no lock held.
        drop(plugin::with_store(self, |store| store.words.replace(Arc::new(words))));
    }
}

fn request(ctx: &Context, request: Request) {
    let viewport = ctx.viewport_id();
    plugin::with_store(ctx, |store| store.requests.push((viewport, request)));
    ctx.request_repaint();
}

fn with_probe<R>(ctx: &Context, ask: impl FnOnce(&mut Probe<'_, LastPass<'_>>) -> R) -> Option<R> {
    let viewport = ctx.viewport_id();
    let shown = store::read(ctx, |store| store.shown.get(&viewport).cloned())??;
    let record = LastPass { ctx, viewport };
    Some(ask(&mut Probe {
        viewport,
        list: &shown.list,
        layers: &shown.layers,
        record,
        cache: &mut ProbeCache::default(),
    }))
}

/// What the inspector may see beyond the public API.
#[cfg(feature = "inspector")]
pub(crate) mod inspection {
    use std::sync::Arc;

    use egui::{Context, Id};

    pub(crate) use super::super::{frame::PassReport, window::LastPass};
    use crate::{hit::Probe, record::names::Name};

    pub(crate) fn frame(ctx: &Context) -> Option<Arc<PassReport>> {
        super::pass::frame(ctx)
    }

    pub(crate) fn with_probe<R>(
        ctx: &Context,
        ask: impl FnOnce(&mut Probe<'_, LastPass<'_>>) -> R,
    ) -> Option<R> {
        super::with_probe(ctx, ask)
    }

    pub(crate) fn name(ctx: &Context, id: Id) -> Arc<Name> {
        super::plugin::with_store(ctx, |store| store.recorders.names.get(id))
    }

    /// Has the zones of the next pass show themselves, by judging a payload that none accepts.
    pub(crate) fn survey_zones(ctx: &Context) {
        super::plugin::with_store(ctx, |store| store.recorders.surveys_zones = true);
    }
}
