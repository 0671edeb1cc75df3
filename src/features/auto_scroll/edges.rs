//! Scrolls areas, and pans scenes, while a drag is held near their edges.

use egui::{Context, Id, LayerId, Pos2, Rect, Vec2, Vec2b};
use smallvec::SmallVec;

use crate::egui_internals::{Layers, ScrollAreas, scene_rect};

/// The band at each edge is a quarter of the area, up to this many points.
const WIDEST_BAND: f32 = 180.0;
/// In points a second, at the very edge.
const TOP_SPEED: f32 = 900.0;
/// Seconds from rest to full speed.
const RAMP: f32 = 0.4;
/// After this many seconds, speed in a very long area doubles every [`DOUBLING`] seconds…
const PATIENCE: f32 = 1.5;
const DOUBLING: f32 = 0.5;
/// …until the whole area would pass in this many.
const FASTEST_TRIP: f32 = 5.0;
/// How far the pointer must have moved toward an edge before that edge scrolls, in points.
const INTENT: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
enum ScrollableId {
    Area(Id),
    Scene(LayerId),
}

/// Something that can scroll, as it shows in the window.
#[derive(Clone, Copy)]
struct Scrollable {
    kind: ScrollableId,
    rect: Rect,
    scale: f32,
    /// How far it can go back, and forward.
    room: [Vec2; 2],
}

/// One axis that is scrolling.
#[derive(Clone, Copy)]
struct Motion {
    kind: ScrollableId,
    forward: bool,
    seconds: f32,
    /// What was too little to change a large offset.
    carry: f32,
}

/// The state of one drag.
pub(crate) struct EdgeScroll {
    /// The box around all positions so far.
    travelled: Rect,
    /// By direction and axis.
    armed: [[bool; 2]; 2],
    /// What the pointer was last inside. It keeps scrolling when the pointer overshoots.
    last_inside: SmallVec<[ScrollableId; 4]>,
    motions: [Option<Motion>; 2],
    time: f64,
    /// The zoom of the scene that was last told to pan.
    panned_at: Option<f32>,
    /// That scene took the order to zoom, as it does the wheel.
    scenes_zoom: bool,
}

/// Where a drag is.
#[derive(Clone, Copy)]
pub(crate) struct DragAt {
    pub pos: Pos2,
    /// Those along which its source may move.
    pub axes: Vec2b,
    pub has_drop_target: bool,
    /// A scene pans only for the pointer that egui follows.
    pub is_egui_pointer: bool,
}

impl EdgeScroll {
    pub fn new(origin: Pos2, time: f64) -> Self {
        Self {
            travelled: Rect::from_pos(origin),
            armed: [[false; 2]; 2],
            last_inside: SmallVec::new(),
            motions: [None; 2],
            time,
            panned_at: None,
            scenes_zoom: false,
        }
    }

    /// Call before the pass. A panned scene's transform in `layers` moves to where it will be.
    pub fn step(
        &mut self,
        ctx: &Context,
        hold: DragAt,
        scroll_areas: &mut ScrollAreas,
        layers: &mut Layers,
    ) {
        let now = ctx.time();
        let dt = ((now - std::mem::replace(&mut self.time, now)) as f32).clamp(0.0, 0.1);
        self.travelled.extend_with(hold.pos);
        let candidates = self.candidates(ctx, hold, scroll_areas, layers);
        for axis in (0..2).filter(|axis| hold.axes[*axis]) {
            self.armed[0][axis] |= self.travelled.max[axis] - hold.pos[axis] > INTENT;
            self.armed[1][axis] |= hold.pos[axis] - self.travelled.min[axis] > INTENT;
            let before = self.motions[axis].take();
            let Some((candidate, push)) = candidates
                .iter()
                .find_map(|candidate| Some((candidate, self.push(candidate, hold.pos, axis)?)))
            else {
                continue;
            };
            ctx.request_repaint();
            let fresh =
                Motion { kind: candidate.kind, forward: push > 0.0, seconds: 0.0, carry: 0.0 };
            let Some(mut motion) = before.filter(|motion| {
                (motion.kind, motion.forward) == (fresh.kind, fresh.forward) && dt.is_finite()
            }) else {
                self.motions[axis] = Some(fresh);
                continue;
            };
            let length = candidate.room[0][axis] + candidate.room[1][axis];
            let mut wish = Vec2::ZERO;
            wish[axis] = push * speed(motion.seconds + dt / 2.0, length) * dt;
            motion.seconds += dt;
            match candidate.kind {
                ScrollableId::Area(id) => {
                    wish[axis] = wish[axis] / candidate.scale + motion.carry;
                    let area = scroll_areas.all(ctx).iter_mut().find(|area| area.id == id);
                    motion.carry =
                        area.map_or(0.0, |area| (wish - area.scroll_by(ctx, wish))[axis]);
                }
                ScrollableId::Scene(id) => {
                    ctx.input_mut(|input| input.smooth_scroll_delta -= wish);
                    self.panned_at = Some(candidate.scale);
                    if let Some(layer) = layers.0.iter_mut().find(|layer| layer.id == id) {
                        layer.to_screen.translation -= wish;
                    }
                }
            }
            self.motions[axis] = Some(motion);
        }
    }

    /// What the drag may scroll, inner first.
    fn candidates(
        &mut self,
        ctx: &Context,
        hold: DragAt,
        scroll_areas: &mut ScrollAreas,
        layers: &Layers,
    ) -> SmallVec<[Scrollable; 8]> {
        let floor = layers.floor(hold.pos, None);
        let mut all: SmallVec<[Scrollable; 8]> = SmallVec::new();
        let mut offer = |layer: LayerId, candidate: Scrollable| {
            let is_inside = candidate.rect.contains(hold.pos)
                && layers.rank(layer).is_some_and(|rank| rank >= floor);
            if is_inside
                || self.last_inside.contains(&candidate.kind) && !candidate.rect.contains(hold.pos)
            {
                all.push(candidate);
            }
        };
        for area in scroll_areas.all(ctx) {
            let to_screen = layers.to_screen(area.layer);
            let room = [area.offset, area.max_offset - area.offset];
            offer(
                area.layer,
                Scrollable {
                    kind: ScrollableId::Area(area.id),
                    rect: to_screen * area.visible,
                    scale: to_screen.scaling,
                    room,
                },
            );
        }
        let panned_at = self.panned_at.take();
        for layer in layers.0.iter().filter(|_| hold.is_egui_pointer) {
            let Some(rect) = scene_rect(ctx, layer.id)
                .map(|rect| layer.to_screen * rect)
                .filter(|rect| rect.contains(hold.pos))
            else {
                continue;
            };
            let scale = layer.to_screen.scaling;
            self.scenes_zoom |= panned_at.is_some_and(|before| (before / scale - 1.0).abs() > 1e-4);
            if !self.scenes_zoom {
                // Endless, yet not long enough to speed up.
                offer(
                    layer.id,
                    Scrollable {
                        kind: ScrollableId::Scene(layer.id),
                        rect,
                        scale,
                        room: [Vec2::splat(TOP_SPEED); 2],
                    },
                );
            }
        }
        let is_inside = |candidate: &Scrollable| candidate.rect.contains(hold.pos);
        if all
            .iter()
            .any(|candidate| is_inside(candidate) && !self.last_inside.contains(&candidate.kind))
        {
            all.retain(|candidate| is_inside(candidate));
        }
        all.sort_unstable_by(|a, b| a.rect.area().total_cmp(&b.rect.area()));
        self.last_inside = all.iter().map(|candidate| candidate.kind).collect();
        all.retain(|candidate| is_inside(candidate) || !hold.has_drop_target);
        all
    }

    /// How deep in an edge's band the pointer is, from -1 to 1, if that should scroll.
    fn push(&self, candidate: &Scrollable, pos: Pos2, axis: usize) -> Option<f32> {
        let Rect { min, max } = candidate.rect;
        let band = ((max[axis] - min[axis]) / 4.0).min(WIDEST_BAND);
        let in_line = (min[1 - axis]..=max[1 - axis]).contains(&pos[1 - axis]);
        [(0, pos[axis] - min[axis], -1.0), (1, max[axis] - pos[axis], 1.0)].into_iter().find_map(
            |(side, distance, sign)| {
                let scrolls = in_line
                    && distance < band
                    && self.armed[side][axis]
                    && candidate.room[side][axis] >= 0.5;
                scrolls.then(|| sign * (1.0 - distance / band).min(1.0))
            },
        )
    }
}

/// The speed at the very edge after `seconds`, in an area that scrolls `length` points in all.
fn speed(seconds: f32, length: f32) -> f32 {
    let haste =
        ((seconds - PATIENCE) / DOUBLING).exp2().min(length / FASTEST_TRIP / TOP_SPEED).max(1.0);
    TOP_SPEED * (seconds / RAMP).min(1.0) * haste
}
