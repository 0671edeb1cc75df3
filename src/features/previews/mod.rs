//! What travels with each drag outside the machine: its preview, scrolling and announcements.

use std::sync::Arc;

use egui::{
    Context, Id, Modifiers, Pos2, Rect, Vec2, ViewportId, emath::GuiRounding as _, emath::easing,
    scroll_area,
};
use smallvec::SmallVec;

use super::{
    access,
    frame::StateFlags,
    narration::{Narration, Progress},
    stage,
    store::Request,
    window::{WindowState, reclaim},
};
use crate::{
    drag::{
        auto_scroll::{AutoScroll, DragAt},
        preview::Picture,
    },
    event::{DragId, EventKind, Input, Outcome, PointerAction, PointerId},
    hit::Flags,
    machine::{LiveDrag, Machine, Pointer},
};

struct Carried {
    drag: DragId,
    source: Option<Id>,
    /// The window of the source.
    home: ViewportId,
    look: Option<Picture>,
    count: usize,
    /// How far from its left edge the preview is held.
    grabbed: f32,
    /// The window in which the preview was last shown, and its corner there.
    shown_at: Option<(ViewportId, Pos2)>,
    /// How the drag ended, and when. The preview then glides to rest.
    ended: Option<(Outcome, f64)>,
    auto_scroll: AutoScroll,
    /// The scroll areas around the source, with their offsets at the start.
    start_offsets: SmallVec<[(Id, Vec2); 4]>,
    narration: Narration,
}

#[derive(Default)]
pub(super) struct DragEffects {
    all: Vec<Carried>,
}

fn live(machine: &Machine, drag: DragId) -> Option<(&Pointer, &LiveDrag)> {
    machine.drags().find(|(_, live)| live.state.id == drag)
}

impl DragEffects {
    pub fn has_drag_from(&self, viewport: ViewportId) -> bool {
        self.all.iter().any(|carried| carried.home == viewport)
    }

    fn get(&mut self, drag: DragId) -> Option<&mut Carried> {
        self.all.iter_mut().find(|carried| carried.drag == drag)
    }

    pub fn obey(
        &mut self,
        ctx: &Context,
        request: Request,
        window: &mut WindowState,
        machine: &Machine,
    ) {
        match request {
            Request::Input(input) => window.inputs.push((input, Modifiers::NONE)),
            Request::Focus(target) => window.focus.wanted = Some(target),
            Request::Scroll(target, delta) => {
                let widget =
                    window.list.position(target).map(|place| window.list.anchor(place).widget);
                if let Some(inner) = widget
                    .and_then(|widget| window.scroll_areas.around(ctx, widget).first().copied())
                {
                    window.scroll_areas.all(ctx)[inner].scroll_by(ctx, delta);
                }
            }
            Request::FilesAt(pos) => window.files.pos = pos.filter(|pos| pos.is_finite()),
            Request::Count(drag, count) => {
                self.get(drag).into_iter().for_each(|carried| carried.count = count);
            }
            Request::Slot(drag, slot) => {
                let (Some(carried), Some((pointer, drag))) = (self.get(drag), live(machine, drag))
                else {
                    return;
                };
                carried.narration.position = Some((drag.state.over, slot.position));
                if pointer.id == PointerId::Keyboard && drag.state.over.is_some() {
                    window.steer = Some(slot.corner);
                }
            }
        }
    }

    /// Before the machine runs: scrolls for the drags at an edge, and tells it how far sources drifted.
    pub fn scroll(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        window: &mut WindowState,
        machine: &mut Machine,
    ) {
        for pointer in machine.pointers_mut() {
            let Some((carried, drag)) =
                pointer.drag.as_mut().and_then(|drag| Some((self.get(drag.state.id)?, drag)))
            else {
                continue;
            };
            stage!("auto_scroll");
            let mut pos = drag
                .state
                .pos
                .filter(|_| drag.state.viewport == viewport && pointer.id != PointerId::Keyboard);
            for (input, _) in window.inputs.iter().filter(|_| pointer.viewport == viewport) {
                match input {
                    Input::Pointer(id, PointerAction::Move(to)) if *id == pointer.id => {
                        pos = pos.map(|_| *to).filter(|pos| pos.is_finite());
                    }
                    // What is dropped must land in what was shown.
                    Input::Pointer(id, PointerAction::Release(..)) if *id == pointer.id => {
                        pos = None;
                    }
                    _ => {}
                }
            }
            if let Some(pos) = pos {
                let is_egui_pointer =
                    (pointer.viewport, pointer.id) == (viewport, window.translator.egui_pointer());
                let axes = drag
                    .source
                    .first()
                    .map_or(egui::Vec2b::TRUE, |source| source.details.constraint.axes);
                let hold =
                    DragAt { pos, axes, has_drop_target: drag.zone.is_some(), is_egui_pointer };
                carried.auto_scroll.step(
                    ctx,
                    hold,
                    &mut window.scroll_areas,
                    Arc::make_mut(&mut window.layers),
                );
            }
            if carried.home != viewport {
                continue;
            }
            drag.seen_drift = drag.drift;
            let scrolled = |(id, start): &(Id, Vec2)| {
                // egui puts an area's content on whole pixels.
                let drawn = |offset: Vec2| offset.round_to_pixels(ctx.pixels_per_point());
                Some(drawn(scroll_area::State::load(ctx, *id)?.unclamped_offset()) - drawn(*start))
            };
            drag.drift = carried
                .start_offsets
                .iter()
                .filter_map(scrolled)
                .fold(Vec2::ZERO, |drift, scrolled| drift - scrolled);
        }
    }

    /// After the machine has run: takes on the new drags, and lets the ended ones land.
    pub fn follow(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        window: &mut WindowState,
        machine: &Machine,
    ) {
        let now = ctx.time();
        for (pointer, drag) in machine.drags().filter(|(pointer, _)| pointer.viewport == viewport) {
            if self.get(drag.state.id).is_none() {
                self.all.retain(|landing| {
                    landing.source.is_none()
                        || landing.source != drag.state.source
                        || live(machine, landing.drag).is_some()
                });
                self.all.push(Carried::new(ctx, viewport, window, drag));
            }
            if pointer.id == PointerId::Keyboard
                && window.frame.log.events.iter().any(|event| event.kind == EventKind::Drag)
            {
                reveal_drag(ctx, window, drag);
            }
        }
        if let Some(place) = window
            .focus
            .to_reveal
            .take()
            .and_then(|target| window.probe(ctx, viewport).find(target))
        {
            let anchor = window.list.anchor(place);
            window.scroll_areas.reveal(ctx, anchor.widget, anchor.layer, window.list.rect(place));
        }

        let glide_time = f64::from(ctx.global_style().animation_time);
        let frame = reclaim(&mut window.frame);
        self.all.retain_mut(|carried| {
            let drag = live(machine, carried.drag).map(|(_, drag)| drag);
            if drag.is_none() && carried.ended.is_none() {
                let mut ends = frame
                    .log
                    .events
                    .iter()
                    .filter_map(|event| event.drag.as_ref())
                    .filter(|drag| drag.id == carried.drag);
                carried.ended =
                    Some((ends.find_map(|drag| drag.outcome).unwrap_or(Outcome::Missed), now));
            } else if carried.ended.is_some_and(|(_, time)| {
                carried.look.is_none() || !(0.0..glide_time).contains(&(now - time))
            }) {
                return false;
            }
            let Some(source) = carried.source else { return true };
            let shows_itself = |node: &crate::hit::Node| {
                node.flags & (Flags::PAYLOAD | Flags::NO_PREVIEW) == Flags::PAYLOAD
                    && !node.place.is_shape()
            };
            if carried.look.is_some() {
                frame.mark(source, StateFlags::LIFTED);
            } else if drag.and_then(|drag| drag.source.first()).is_some_and(shows_itself) {
                frame.mark(source, StateFlags::CAPTURE_PREVIEW);
            }
            true
        });
    }

    pub fn take_looks(&mut self, looks: &mut Vec<(Id, Picture)>) {
        for (source, look) in looks.drain(..) {
            if let Some(carried) = self
                .all
                .iter_mut()
                .find(|carried| carried.source == Some(source) && carried.ended.is_none())
            {
                carried.look = Some(look);
            }
        }
    }

    /// At the end of a pass: paints the previews, and speaks.
    pub fn show(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        window: &mut WindowState,
        machine: &Machine,
    ) {
        for carried in &mut self.all {
            stage!("preview");
            let drag = live(machine, carried.drag);
            match (drag, carried.ended) {
                (Some((pointer, drag)), _) => {
                    carried.paint_flying(ctx, viewport, machine, pointer, drag);
                }
                (None, Some((outcome, time))) => {
                    carried.paint_landing(ctx, viewport, window, outcome, time);
                }
                (None, None) => {}
            }
            if carried.home == viewport && access::is_on(ctx) {
                let progress = Progress {
                    source: carried.source,
                    over: drag.and_then(|(_, drag)| drag.state.over),
                    outcome: carried.ended.map(|(outcome, _)| outcome),
                    is_waiting: machine.is_waiting(viewport),
                };
                carried.narration.announce(ctx, window, progress);
            }
        }
        window.live_region.show(ctx);
    }
}

/// Scrolls to where the keyboard has taken a drag.
fn reveal_drag(ctx: &Context, window: &mut WindowState, drag: &LiveDrag) {
    let holder =
        drag.drop_target().or(drag.source.first()).filter(|node| window.list.has(node.place));
    if let (Some(node), Some(rect)) = (holder, drag.screen_rect()) {
        let anchor = window.list.anchor(node.place);
        window.scroll_areas.reveal(
            ctx,
            anchor.widget,
            anchor.layer,
            node.to_screen.inverse() * rect,
        );
    }
}

impl Carried {
    fn new(ctx: &Context, viewport: ViewportId, window: &mut WindowState, drag: &LiveDrag) -> Self {
        let mut start_offsets = SmallVec::new();
        if let Some(place) =
            drag.source.first().and_then(|source| window.probe(ctx, viewport).find_node(source))
        {
            let anchor = window.list.anchor(place);
            let around = window.scroll_areas.around(ctx, anchor.widget);
            let scroll_areas = window.scroll_areas.all(ctx);
            let in_its_layer = around
                .iter()
                .map(|index| &scroll_areas[*index])
                .filter(|area| area.layer == anchor.layer);
            start_offsets.extend(in_its_layer.map(|area| (area.id, area.offset)));
        }
        Self {
            drag: drag.state.id,
            source: drag.state.source,
            home: viewport,
            look: None,
            count: 1,
            grabbed: 0.0,
            shown_at: None,
            ended: None,
            auto_scroll: AutoScroll::new(drag.state.origin, ctx.time()),
            start_offsets,
            narration: Narration::default(),
        }
    }

    fn paint_flying(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &Machine,
        pointer: &Pointer,
        drag: &LiveDrag,
    ) {
        let (Some(look), Some(rect), Some(pos)) = (&self.look, drag.screen_rect(), drag.state.pos)
        else {
            return;
        };
        if drag.state.viewport != viewport {
            return;
        }
        // The pointer may be further on than the machine, while that waits for verdicts.
        let ahead = machine
            .held_actions(pointer.viewport, pointer.id)
            .filter_map(PointerAction::pos)
            .last()
            .map_or(Vec2::ZERO, |held| held - pointer.pos);
        let mut corner = rect.min + (pos - pointer.pos) + ahead;
        if look.is_custom {
            // It may be smaller than the source, and must not trail behind the pointer.
            corner = corner.max(pos + ahead - look.size);
        }
        if pointer.pin.is_none()
            && drag.source.first().is_some_and(|source| source.flags.contains(Flags::PREVIEW_BELOW))
        {
            corner.y = pos.y + ahead.y + 16.0;
        }
        self.shown_at = Some((viewport, corner));
        self.grabbed = pos.x + ahead.x - corner.x;
        look.paint(ctx, corner, self.grabbed, self.count, 1.0, 1.0);
    }

    /// Glides to wherever the source is now, unless the payload went somewhere else: then it fades.
    fn paint_landing(
        &self,
        ctx: &Context,
        viewport: ViewportId,
        window: &WindowState,
        outcome: Outcome,
        since: f64,
    ) {
        let (Some(look), Some((_, from))) =
            (&self.look, self.shown_at.filter(|(shown_in, _)| *shown_in == viewport))
        else {
            return;
        };
        let rect_of = |target: Id| -> Option<Rect> {
            let place = window.list.position(target)?;
            Some(window.layers.to_screen(window.list.anchor(place).layer) * window.list.rect(place))
        };
        let rest = self.source.and_then(rect_of).filter(|rest| match outcome {
            Outcome::Dropped(zone) => {
                zone.and_then(rect_of).is_some_and(|zone| zone.contains(rest.center()))
            }
            Outcome::Missed | Outcome::Cancelled(_) => true,
        });
        let t = easing::cubic_out(
            ((ctx.time() - since) as f32 / ctx.global_style().animation_time).clamp(0.0, 1.0),
        );
        let t = if t.is_nan() { 1.0 } else { t };
        match rest {
            Some(rest) => {
                look.paint(ctx, from.lerp(rest.min, t), self.grabbed, self.count, 1.0 - t, 1.0);
            }
            None => look.paint(ctx, from, self.grabbed, self.count, 1.0, 1.0 - t),
        }
        ctx.request_repaint();
    }
}
