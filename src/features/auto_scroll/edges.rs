//! Decides how fast a drag near an edge scrolls what. It knows nothing of egui's areas.

use egui::{Id, Pos2, Rect, Vec2, Vec2b};
use smallvec::SmallVec;

use crate::sort::sort_by;

/// A band is at most this share of its area.
const WIDEST_SHARE: f32 = 0.2;
/// Past the edge, the speed grows on to this many times that at the edge.
const MOST_PUSH: f32 = 3.0;
/// The seconds from rest to full speed.
const RAMP: f32 = 0.4;
/// After this many seconds, the speed in a very long area begins to double every [`DOUBLING`]
/// seconds.
const PATIENCE: f32 = 1.5;
const DOUBLING: f32 = 0.5;
/// The doubling ends at the speed at which the whole area passes in this many seconds.
const FASTEST_TRIP: f32 = 5.0;
/// How far the pointer must have moved toward an edge before that edge scrolls, in points.
const INTENT: f32 = 6.0;

/// A scroll area or a canvas, as it shows in the window.
#[derive(Clone, Copy)]
pub(super) struct Scrollable {
    pub id: Id,
    pub rect: Rect,
    /// Whether a layer on top hides it at the pointer.
    pub is_covered: bool,
    /// How far it can go back, and forward. It is `None` for a canvas, which has no end.
    pub room: Option<[Vec2; 2]>,
    /// Whether it goes on scrolling when the pointer overshoots its edge.
    pub follows_past_edge: bool,
    pub band: f32,
    pub speed: f32,
}

/// Where a drag is.
#[derive(Clone, Copy)]
pub(super) struct DragAt {
    pub pos: Pos2,
    /// The axes along which the source may move.
    pub axes: Vec2b,
    /// How far the pointer has gone on beyond the bounds of the source.
    pub past_bounds: Vec2,
    pub has_drop_target: bool,
}

/// One axis that is scrolling.
#[derive(Clone, Copy)]
struct Motion {
    id: Id,
    is_forward: bool,
    seconds: f32,
}

/// The state of one drag.
pub(super) struct EdgeScroll {
    /// The box around all positions so far.
    travelled: Rect,
    /// Whether the pointer has moved toward an edge, by side and axis.
    armed: [[bool; 2]; 2],
    /// What the pointer was last inside.
    last_inside: SmallVec<[Id; 4]>,
    motions: [Option<Motion>; 2],
    time: f64,
}

impl EdgeScroll {
    pub fn new(origin: Pos2, time: f64) -> Self {
        Self {
            travelled: Rect::from_pos(origin),
            armed: [[false; 2]; 2],
            last_inside: SmallVec::new(),
            motions: [None; 2],
            time,
        }
    }

    /// For each axis: what is to scroll in this pass, and by how many window points.
    pub fn step(
        &mut self,
        now: f64,
        at: DragAt,
        all: impl Iterator<Item = Scrollable>,
    ) -> [Option<(Id, f32)>; 2] {
        let dt = ((now - std::mem::replace(&mut self.time, now)) as f32).clamp(0.0, 0.1);
        self.travelled.extend_with(at.pos);
        let candidates = self.candidates(at, all);
        [0, 1].map(|axis| {
            self.armed[0][axis] |= self.travelled.max[axis] - at.pos[axis] > INTENT;
            self.armed[1][axis] |= at.pos[axis] - self.travelled.min[axis] > INTENT;
            let before = self.motions[axis].take();
            let (scrollable, push) = candidates
                .iter()
                .find_map(|scrollable| Some((scrollable, self.push(scrollable, at, axis)?)))?;
            let (id, is_forward) = (scrollable.id, push > 0.0);
            let going_on = before.filter(|motion| {
                (motion.id, motion.is_forward) == (id, is_forward) && dt.is_finite()
            });
            let (seconds, dt) = going_on.map_or((0.0, 0.0), |motion| (motion.seconds, dt));
            self.motions[axis] = Some(Motion { id, is_forward, seconds: seconds + dt });
            let length = scrollable.room.map_or(0.0, |[back, forward]| back[axis] + forward[axis]);
            Some((id, push * speed(scrollable.speed, seconds + dt / 2.0, length) * dt))
        })
    }

    /// What the drag may scroll, inner first.
    fn candidates(
        &mut self,
        at: DragAt,
        all: impl Iterator<Item = Scrollable>,
    ) -> SmallVec<[Scrollable; 8]> {
        let is_inside = |scrollable: &Scrollable| scrollable.rect.contains(at.pos);
        let was_inside = |scrollable: &Scrollable| self.last_inside.contains(&scrollable.id);
        let is_near = |scrollable: &Scrollable| {
            if is_inside(scrollable) {
                !scrollable.is_covered
            } else {
                scrollable.follows_past_edge && was_inside(scrollable)
            }
        };
        let mut near: SmallVec<[Scrollable; 8]> = all.filter(is_near).collect();
        if near.iter().any(|scrollable| !was_inside(scrollable)) {
            near.retain(|scrollable| is_inside(scrollable));
        }
        // A canvas that fills a scroll area is the inner one, however its rect was rounded.
        let size = |scrollable: &Scrollable| {
            scrollable.rect.expand(if scrollable.room.is_some() { 4.0 } else { 0.0 }).area()
        };
        sort_by(&mut near, |a, b| size(a).total_cmp(&size(b)));
        self.last_inside = near.iter().map(|scrollable| scrollable.id).collect();
        near.retain(|scrollable| is_inside(scrollable) || !at.has_drop_target);
        // A canvas never comes to its end, so the page around it stays still.
        if let Some(canvas) = near.iter().position(|scrollable| scrollable.room.is_none()) {
            near.truncate(canvas + 1);
        }
        near
    }

    /// How deep in an edge's band the pointer is, if that should scroll. It is 1 at the edge, and
    /// negative for going back.
    fn push(&self, scrollable: &Scrollable, at: DragAt, axis: usize) -> Option<f32> {
        let (Rect { min, max }, pos) = (scrollable.rect, at.pos);
        let band = ((max[axis] - min[axis]) * WIDEST_SHARE).min(scrollable.band);
        let is_in_line = (min[1 - axis]..=max[1 - axis]).contains(&pos[1 - axis]);
        if !(at.axes[axis] && is_in_line && band > 0.0 && scrollable.speed > 0.0) {
            return None;
        }
        let sides = [(0, pos[axis] - min[axis], -1.0), (1, max[axis] - pos[axis], 1.0)];
        sides.into_iter().find_map(|(side, distance, sign)| {
            let has_room = scrollable.room.is_none_or(|room| room[side][axis] >= 0.5);
            // A source that has reached its bounds would be scrolled out of sight.
            let can_follow = at.past_bounds[axis] * sign <= 0.0;
            (distance < band && self.armed[side][axis] && has_room && can_follow)
                .then(|| sign * (1.0 - distance / band).min(MOST_PUSH))
        })
    }
}

/// The speed at the very edge after `seconds`, in an area that scrolls `length` points in all.
fn speed(top_speed: f32, seconds: f32, length: f32) -> f32 {
    let haste =
        ((seconds - PATIENCE) / DOUBLING).exp2().min(length / FASTEST_TRIP / top_speed).max(1.0);
    top_speed * (seconds / RAMP).min(1.0) * haste
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    /// How far an area of this height scrolls in its second second, with the pointer held `inside`
    /// its lower edge.
    fn distance(height: f32, inside: f32) -> f32 {
        let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(height));
        let area = Scrollable {
            id: Id::NULL,
            rect,
            is_covered: false,
            room: Some([Vec2::splat(2000.0); 2]),
            follows_past_edge: true,
            band: 48.0,
            speed: 100.0,
        };
        let at = |y| DragAt {
            pos: pos2(height / 2.0, y),
            axes: Vec2b::TRUE,
            past_bounds: Vec2::ZERO,
            has_drop_target: false,
        };
        let mut edges = EdgeScroll::new(rect.center(), 0.0);
        edges.step(0.0, at(height / 2.0), [area].into_iter());
        let steps = (1..=150).map(|frame| {
            edges.step(f64::from(frame) / 100.0, at(height - inside), [area].into_iter())[1]
        });
        steps.skip(50).flatten().map(|(_, points)| points).sum::<f32>().round()
    }

    #[test]
    fn the_speed_grows_through_the_band_and_past_the_edge() {
        let inside = [100.0, 48.0, 24.0, 0.0, -48.0, -500.0];
        assert_eq!(
            inside.map(|inside| distance(1000.0, inside)),
            [0.0, 0.0, 50.0, 100.0, 200.0, 300.0]
        );
    }

    #[test]
    fn a_band_is_at_most_a_fifth_of_its_area() {
        assert_eq!([21.0, 10.0].map(|inside| distance(100.0, inside)), [0.0, 50.0]);
    }
}
