//! What is kept for each pointer.

use std::{mem::Discriminant, sync::Arc};

use egui::{Id, PointerButton, Pos2, Rect, Vec2, ViewportId};
use smallvec::SmallVec;

use super::{Conditions, Reason};
use crate::{
    event::{Drag, DragId, Drift, PointerId},
    hit::Node,
};

/// How far back the speed of a pointer is measured, in seconds.
const VELOCITY_WINDOW: f64 = 0.1;

#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub(crate) struct Pointer {
    pub id: PointerId,
    pub viewport: ViewportId,
    /// The last known position.
    pub pos: Pos2,
    pub in_window: bool,
    /// A cancelled mouse, which remembers its position and nothing else until its next input.
    pub(super) dormant: bool,
    /// It is to be removed from the machine.
    pub(super) has_ended: bool,
    /// The first position after the window said that the pointer had left.
    pub(super) exit: Option<Pos2>,
    /// For the keyboard: the target that it is on, and where in that target.
    pub pin: Option<(Id, Vec2)>,
    /// The hit and its ancestors.
    pub path: Vec<Node>,
    /// Over a target that shows no events, such as the inspector.
    pub on_silent: bool,
    /// In press order.
    pub presses: Vec<Press>,
    pub drag: Option<LiveDrag>,
    pub pinch: Option<PinchPair>,
    /// The positions passed in the latest move. Its buffer is free again when the events are gone.
    pub(super) trail: Arc<Vec<Pos2>>,
    pub(super) samples: SmallVec<[(f64, Pos2); 16]>,
}

impl Pointer {
    pub(super) fn new(id: PointerId, viewport: ViewportId) -> Self {
        Self { id, viewport, ..Self::default() }
    }

    pub(super) fn is_at(&self, pos: Pos2) -> bool {
        self.in_window && !self.dormant && self.pos == pos
    }

    pub(super) fn go_to(&mut self, pos: Pos2, time: f64) {
        if !self.in_window {
            self.exit = Some(pos);
        }
        self.pos = pos;
        self.in_window = true;
        self.samples.retain(|(at, _)| (0.0..=VELOCITY_WINDOW).contains(&(time - *at)));
        if self.samples.len() == self.samples.inline_size() {
            self.samples.remove(0);
        }
        self.samples.push((time, pos));
    }

    pub(super) fn start_trail(&mut self, pos: Pos2) -> &mut Vec<Pos2> {
        if Arc::get_mut(&mut self.trail).is_none() {
            self.trail = Arc::default();
        }
        let trail = Arc::make_mut(&mut self.trail);
        trail.clear();
        trail.push(pos);
        trail
    }

    pub(super) fn velocity(&self, now: f64) -> Vec2 {
        let oldest = self.samples.iter().find(|(at, _)| now - *at <= VELOCITY_WINDOW);
        let velocity =
            oldest.map_or(Vec2::ZERO, |(at, from)| (self.pos - *from) / (now - *at) as f32);
        if velocity.is_finite() { velocity } else { Vec2::ZERO }
    }

    /// Notes how far the surroundings of the source have moved, if the pointer has the drag `id`.
    pub(super) fn drift(&mut self, id: DragId, drift: Drift) {
        let Some(drag) = self.drag.as_mut().filter(|drag| drag.state.id == id) else { return };
        drag.seen_drift = std::mem::replace(&mut drag.drift, drift).content;
        // The keyboard holds a movable source at a place in the content, and not in the window.
        if let Some(source) =
            drag.source.first().filter(|_| self.pin.is_some() && drag.state.payload.is_none())
        {
            self.pos += (drift.content - drag.seen_drift + drift.layer) * source.to_screen.scaling;
        }
    }

    /// Where the pointer is, unless that is outside the window or over one of the tools.
    pub fn pos_in_app(&self) -> Option<Pos2> {
        (self.in_window && !self.on_silent).then_some(self.pos)
    }

    /// Whether the pointer drags one of the layer's targets, and not a payload from outside.
    pub fn drags_a_target(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.state.source.is_some())
    }

    /// Whether the pointer is a finger that has joined a pinch of a target.
    pub fn pinches_a_target(&self) -> bool {
        self.pinch.as_ref().is_some_and(|pair| !pair.owner.is_empty())
    }

    /// Whether the pointer drags a target, or holds a press whose drag owner is one and which does
    /// not scroll.
    pub fn belongs_to_a_source(&self) -> bool {
        self.drags_a_target()
            || self.presses.iter().any(|press| {
                matches!(press.drag_owner, Owner::Is(_)) && press.spent != Some(Reason::Scrolled)
            })
    }

    /// Keeps the presses that have not moved from giving a click or a drag.
    pub(super) fn spend_still_presses(&mut self, reason: Reason) {
        for press in self.presses.iter_mut().filter(|press| press.is_still) {
            press.spent.get_or_insert(reason);
        }
    }
}

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub(crate) struct Press {
    pub button: PointerButton,
    pub pos: Pos2,
    pub time: f64,
    /// The press owner and its ancestors, or nothing.
    pub owner: Vec<Node>,
    pub(super) click_owner: Owner,
    pub drag_owner: Owner,
    pub(super) long_press_owner: Option<Node>,
    pub spent: Option<Reason>,
    /// Whether the press has stayed within the threshold.
    pub is_still: bool,
    /// The way that the press had come when it passed the threshold.
    pub first_move: Vec2,
    /// Whether egui drags something else with the press if no target takes it.
    pub(super) egui_drags: bool,
    /// Whether the press is a finger in a scroll area that has not rested long enough to drag.
    pub awaits_hold: bool,
    /// Whether the finger has rested long enough to start a drag instead of a scroll.
    pub is_held: bool,
    /// Whether the press has been still for as long as a long press takes.
    pub is_long: bool,
    /// `is_long` became true in the machine's latest run.
    pub became_long: bool,
    /// When time alone will next change the press.
    pub deadline: Option<f64>,
    pub(super) clicks_before: u64,
}

impl Press {
    /// A press that nobody owns.
    pub(super) fn new(button: PointerButton, pos: Pos2, time: f64) -> Self {
        Self {
            button,
            pos,
            time,
            owner: Vec::new(),
            click_owner: Owner::Nobody,
            drag_owner: Owner::Nobody,
            long_press_owner: None,
            spent: None,
            is_still: true,
            first_move: Vec2::ZERO,
            egui_drags: false,
            awaits_hold: false,
            is_held: false,
            is_long: false,
            became_long: false,
            deadline: None,
            clicks_before: 0,
        }
    }

    pub(super) fn next_deadline(&self, pointer: PointerId, conditions: &Conditions) -> Option<f64> {
        let is_waiting = self.is_still && self.spent.is_none() && !self.owner.is_empty();
        let hold = self.can_be_held().then_some(conditions.hold_time);
        let long = (!self.is_long && (pointer.is_touch() || self.long_press_owner.is_some()))
            .then_some(conditions.options.max_click_duration);
        hold.into_iter()
            .chain(long)
            .reduce(f64::min)
            .filter(|_| is_waiting)
            .map(|delay| self.time + delay)
    }

    /// Whether resting lets the press drag. A finger that has nothing to drag may scroll however
    /// long it has rested.
    pub(super) fn can_be_held(&self) -> bool {
        self.awaits_hold && matches!(self.drag_owner, Owner::Is(_))
    }

    /// The target that this press will drag if it moves now.
    pub fn will_drag(&self) -> Option<&Node> {
        match &self.drag_owner {
            Owner::Is(node) if self.spent.is_none() && !self.awaits_hold => Some(node),
            _ => None,
        }
    }
}

/// What a finger keeps of the pinch that it has joined. The pinch is over when either finger has
/// lifted.
#[derive(Clone)]
pub(crate) struct PinchPair {
    pub(super) partner: PointerId,
    /// The pinch owner and its ancestors. It is empty if only a `Scene` zooms.
    pub owner: Vec<Node>,
    /// Where the finger was when the pinch began.
    pub start: Pos2,
}

/// Who owns one sense of a press.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Nobody,
    Is(Node),
    /// Nobody, though the user may well have meant this target.
    Denied(Node, Reason),
}

#[derive(Clone)]
pub(crate) struct LiveDrag {
    /// As the app sees it.
    pub state: Drag,
    /// The button whose release ends it.
    pub button: PointerButton,
    /// The source and its ancestors as last seen, or nothing.
    pub source: Vec<Node>,
    /// The path on which the drop target was looked for. Those before `zone` refused.
    pub zone_path: Vec<Node>,
    /// When the drag came over each target of `zone_path`.
    pub entered_at: Vec<(Id, f64)>,
    /// The index of the drop target in `zone_path`.
    pub zone: Option<usize>,
    /// There is no drop target, though a zone is under the pointer.
    pub is_refused: bool,
    pub drift: Drift,
    /// The drift of the content as of the pass in which `source` was seen.
    pub seen_drift: Vec2,
    /// How far the pointer has gone on beyond the bounds of the source.
    pub past_bounds: Vec2,
    /// Whether the zones have answered for the payload, so that there can be a drop target.
    pub(super) has_answers: bool,
    /// Whether egui's drop zones have had their chance.
    pub(super) was_offered: bool,
    /// The press position in the source's layer.
    pub(super) local_origin: Pos2,
    /// `total` at the last `Drag` event, and at the end of the machine's last run.
    pub(super) total_at_event: Vec2,
    pub(super) total_at_run: Vec2,
    /// How much `total` changed in the latest run for the source's window.
    pub delta_in_run: Vec2,
}

impl LiveDrag {
    pub fn drop_target(&self) -> Option<&Node> {
        self.zone_path.get(self.zone?)
    }

    /// Where the source would be on screen if it followed the drag.
    pub fn screen_rect(&self) -> Option<Rect> {
        Some(
            self.source.first()?.to_screen
                * self
                    .state
                    .source_rect
                    .translate(self.state.total + self.drift.content + self.drift.layer),
        )
    }

    /// Brings up to date what follows from `zone_path`. `pos` is the pointer's position in the
    /// source's window.
    pub(super) fn note_zone(&mut self, pos: Pos2, time: f64) {
        self.state.over = self.drop_target().map(|zone| zone.id);
        if let Some(zone) = self.drop_target() {
            let here = self.state.pos.unwrap_or(pos);
            let rect =
                self.screen_rect().map_or(Rect::from_pos(here), |rect| rect.translate(here - pos));
            self.state.in_zone =
                (self.state.pos.map(|pos| zone.local_pos(pos)), zone.to_screen.inverse() * rect);
        }
        // Both run from the outermost target inward.
        let kept = self
            .entered_at
            .iter()
            .zip(self.zone_path.iter().rev())
            .take_while(|(old, new)| old.0 == new.id)
            .count();
        self.entered_at.truncate(kept);
        self.entered_at.extend(self.zone_path.iter().rev().skip(kept).map(|node| (node.id, time)));
    }

    /// The change of `total` since this was last called.
    pub(super) fn take_delta(&mut self) -> Vec2 {
        self.state.total - std::mem::replace(&mut self.total_at_run, self.state.total)
    }
}

#[derive(Clone, Copy)]
pub(super) struct LastClick {
    pub kind: Discriminant<PointerId>,
    pub target: Id,
    pub button: PointerButton,
    pub pos: Pos2,
    pub time: f64,
    pub count: u32,
    /// How many clicks there had been in all, this one included.
    pub number: u64,
}
