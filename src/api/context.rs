//! What the app can ask of the layer as a whole.

use std::sync::Arc;

use egui::{Context, Id, LayerId, Pos2, Rect};

use super::{TargetResponse, target_state::TargetState};
use crate::{
    event::{Drag, DragId, Event, EventKind, Input, PointerAction, PointerId},
    features::{LastProbe, screen_reader::Announcement},
    hit::WindowHits,
    machine::{Note, Reason},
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
    /// The id of the target.
    pub id: Id,
    /// The egui layer that the target is in.
    pub layer: LayerId,
    /// The target's rect, in the coordinates of the window.
    pub rect: Rect,
}

/// The place in a drop target at which a dragged item would land. See
/// [`ContextExt::set_drop_slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropSlot {
    /// The top left corner that the item would have, in the coordinates of the window.
    pub corner: Pos2,
    /// The position that the item would have, counted from 1, and how many items there would be.
    /// Screen readers announce both.
    pub position: (usize, usize),
}

/// The calls that concern all targets and drags. They work on an [`egui::Context`], and so on any
/// [`egui::Ui`].
///
/// A question is answered for the current window. A command, such as
/// [`cancel_drag`](Self::cancel_drag), asks egui for another pass and takes effect in that pass.
pub trait ContextExt {
    /// Returns all events of this pass in order, including those of targets that are no longer
    /// drawn.
    fn pointer_events(&self) -> Vec<Event>;

    /// Returns the drags that are going on in any window, with that of the oldest pointer first.
    fn drags(&self) -> Vec<Drag>;

    /// Calls `visit` with each drag that is going on, and then with each that ended in this pass.
    /// Unlike [`Self::drags`], it does not allocate.
    ///
    /// A drag that has ended has an [`outcome`](Drag::outcome), and comes with the modifier keys
    /// that were held at its end. It is visited in the window of its source and in that of its drop
    /// target.
    fn for_each_drag(&self, visit: impl FnMut(&Drag, egui::Modifiers));

    /// Returns the one target that is selected, if any. See
    /// [`Target::select`](crate::Target::select).
    fn selected_target(&self) -> Option<Id>;

    /// Returns the targets that showed at this window position in the last pass, with the top-most
    /// first.
    fn hits_at(&self, pos: Pos2) -> Vec<Hit>;

    /// Returns the targets whose shapes touched this window rect in the last pass, with the
    /// top-most first.
    fn hits_in(&self, rect: Rect) -> Vec<Hit>;

    /// Returns the window rect that a target had in the last pass, or `None` if it was not drawn.
    fn target_rect(&self, target: Id) -> Option<Rect>;

    /// Returns what the pointers did to a target in this pass, given only its id.
    ///
    /// Use it before the target is shown, or in another part of the app. This response has no rect,
    /// and cannot make the target a drop zone.
    fn target_response(&self, target: Id) -> TargetResponse;

    /// Starts a drag from a draggable target. The pointer that is pressing the target does the
    /// dragging, or else the mouse does.
    ///
    /// If no button is held, the drag follows the mouse until the next click.
    fn start_drag(&self, source: Id);

    /// Cancels a drag. Its source hears [`CancelReason::App`](crate::CancelReason::App).
    fn cancel_drag(&self, drag: DragId);

    /// Shows a drag's preview as a stack of this many items.
    fn set_drag_count(&self, drag: DragId, count: usize);

    /// Says at which place in its drop target a drag would land. Collections call this themselves;
    /// you need it only to build a drop target with places of its own.
    ///
    /// A screen reader announces the position, and a drag by the keyboard moves there. Consume the
    /// arrow keys that step between your places. An arrow key that you leave takes the drag to the
    /// next drop target.
    fn set_drop_slot(&self, drag: DragId, slot: DropSlot);

    /// Gives the keyboard's focus to a target, and scrolls to it.
    fn focus_target(&self, target: Id);

    /// Returns the target that gets the focus in this pass because of [`Self::focus_target`].
    ///
    /// A widget of yours that draws only its targets in sight must draw this one too, wherever it
    /// lies.
    fn focus_request(&self) -> Option<Id>;

    /// Scrolls the nearest `ScrollArea` around a target by `delta` points, with no animation.
    ///
    /// A positive `delta` goes toward the end of the content.
    fn scroll_around(&self, target: Id, delta: egui::Vec2);

    /// Sets how drags scroll one area in the next pass. Call it in every pass in which the area is
    /// shown.
    ///
    /// `area` is the `id` in the output of a `ScrollArea`, or that of the response of a canvas.
    fn set_auto_scroll(&self, area: Id, setting: AutoScroll);

    /// Returns the context's settings.
    fn pointer_options(&self) -> Arc<PointerOptions>;

    /// Changes the context's settings, from the next pass on.
    fn pointer_options_mut(&self, change: impl FnOnce(&mut PointerOptions));

    /// Makes a pointer of your own, such as a gamepad's cursor, do something. Its events come from
    /// [`PointerId::Custom`] with this `number`.
    ///
    /// Only targets see this pointer. egui's own widgets do not.
    fn feed_pointer(&self, number: u32, action: PointerAction);

    /// Says where in the window the [`Files`](crate::Files) from the desktop are. No egui back end
    /// reports that by itself.
    ///
    /// The position is forgotten when the files are dropped or leave the window.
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

/// Tells a recorder why `target` went without an event. `drag` is the drag that this concerns.
pub(crate) fn explain(
    ctx: &Context,
    target: Id,
    drag: Option<&Drag>,
    missing: EventKind,
    reason: Reason,
) {
    let rect = ctx.target_rect(target).unwrap_or(Rect::ZERO);
    let note = Note {
        missing: Some(missing),
        reason,
        target,
        rect,
        pointer: drag.map_or(PointerId::Mouse, |drag| drag.pointer),
        pos: drag.and_then(|drag| drag.pos).unwrap_or(rect.center()),
        time: ctx.time(),
        after: 0,
    };
    request(ctx, Request::Note(note));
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
