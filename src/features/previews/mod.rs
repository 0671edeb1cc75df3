//! Shows a picture of each drag's source under the pointer, and lets it glide to rest afterwards.

mod picture;

use egui::{Context, Id, Pos2, Vec2, ViewportId, emath::easing};

use crate::{
    event::{DragId, Outcome, PointerAction},
    hit::{Flags, Node, WindowHits},
    machine::{LiveDrag, Machine, PassReport, Pointer, StateFlags},
    options::PointerOptions,
};
use picture::Pose;
pub(crate) use picture::{Picture, shape_count};

/// The preview of one drag.
struct Preview {
    drag: DragId,
    source: Option<Id>,
    /// The window of the source.
    home: ViewportId,
    picture: Option<Picture>,
    count: usize,
    /// How far from its left edge the preview is held.
    grabbed: f32,
    /// The window in which the preview was last shown, and its corner there.
    shown_at: Option<(ViewportId, Pos2)>,
    /// How the drag ended, and when. The preview then glides to rest.
    ended: Option<(Outcome, f64)>,
}

#[derive(Default)]
pub(crate) struct Previews(Vec<Preview>);

impl Previews {
    /// Whether a drag from this window is going on, or gliding to rest.
    pub fn has_drag_from(&self, viewport: ViewportId) -> bool {
        self.0.iter().any(|preview| preview.home == viewport)
    }

    pub fn set_count(&mut self, drag: DragId, count: usize) {
        if let Some(preview) = self.0.iter_mut().find(|preview| preview.drag == drag) {
            preview.count = count;
        }
    }

    /// Takes on the new drags after the machine has run, and marks the sources in `report`.
    pub fn follow(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &Machine,
        report: &mut PassReport,
    ) {
        for (_, drag) in machine.drags().filter(|(pointer, _)| pointer.viewport == viewport) {
            let (drag, source) = (drag.state.id, drag.state.source);
            if self.0.iter().all(|preview| preview.drag != drag) {
                // A source that is lifted again has no use for the preview that still glides back
                // to it.
                self.0.retain(|old| {
                    old.source.is_none() || old.source != source || machine.drag(old.drag).is_some()
                });
                self.0.push(Preview {
                    drag,
                    source,
                    home: viewport,
                    picture: None,
                    count: 1,
                    grabbed: 0.0,
                    shown_at: None,
                    ended: None,
                });
            }
        }
        let (now, glide_time) = (ctx.time(), f64::from(ctx.global_style().animation_time));
        self.0.retain_mut(|preview| {
            let drag = machine.drag(preview.drag).map(|(_, drag)| drag);
            if drag.is_none() && preview.ended.is_none() {
                preview.ended = Some((report.outcome_of(preview.drag), now));
            } else if preview.ended.is_some_and(|(_, time)| {
                preview.picture.is_none() || !(0.0..glide_time).contains(&(now - time))
            }) {
                return false;
            }
            if preview.ended.is_some()
                && preview.shown_at.is_some_and(|(shown_in, _)| shown_in == viewport)
            {
                ctx.request_repaint();
            }
            let Some(source) = preview.source else { return true };
            if preview.picture.is_some() {
                report.mark(source, StateFlags::LIFTED);
            } else if drag.and_then(|drag| drag.source.first()).is_some_and(shows_itself) {
                report.mark(source, StateFlags::CAPTURE_PREVIEW);
            }
            true
        });
    }

    /// Takes the pictures that the pass has made, each with its source.
    pub fn take_pictures(&mut self, ctx: &Context, pictures: &mut Vec<(Id, Picture)>) {
        for (source, picture) in pictures.drain(..) {
            if let Some(preview) = self
                .0
                .iter_mut()
                .find(|preview| preview.source == Some(source) && preview.ended.is_none())
            {
                preview.picture = Some(picture.completed(ctx));
            }
        }
    }

    /// Takes the widgets of custom previews out of the AccessKit tree, since they are only
    /// pictures.
    pub fn remove_nodes(&self, output: &mut egui::FullOutput) {
        if let Some(tree) =
            output.platform_output.accesskit_update.as_mut().filter(|_| !self.0.is_empty())
        {
            let roots = self
                .0
                .iter()
                .filter_map(|preview| preview.source)
                .map(|source| picture::scratch_id(source).accesskit_id());
            let mut doomed: Vec<_> = roots.collect();
            for (_, node) in &mut tree.nodes {
                if node.children().iter().any(|child| doomed.contains(child)) {
                    node.set_children(
                        node.children()
                            .iter()
                            .copied()
                            .filter(|child| !doomed.contains(child))
                            .collect::<Vec<_>>(),
                    );
                }
            }
            while !doomed.is_empty() {
                let removed = tree.nodes.extract_if(.., |(id, _)| doomed.contains(id));
                doomed = removed.flat_map(|(_, node)| node.children().to_vec()).collect();
            }
            if tree.nodes.iter().all(|(id, _)| *id != tree.focus) {
                tree.focus = egui::accesskit_root_id().accesskit_id();
            }
        }
    }

    pub fn paint(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &Machine,
        hits: &WindowHits,
        options: &PointerOptions,
    ) {
        for preview in &mut self.0 {
            match (machine.drag(preview.drag), preview.ended) {
                (Some((pointer, drag)), _) if drag.state.viewport == viewport => {
                    preview.paint_dragged(ctx, machine, pointer, drag, options);
                }
                (None, Some((outcome, time))) => {
                    preview.paint_gliding(ctx, viewport, hits, (outcome, time), options);
                }
                _ => {}
            }
        }
    }
}

/// Whether a source's preview is a copy of what it paints.
fn shows_itself(source: &Node) -> bool {
    source.flags & (Flags::PAYLOAD | Flags::NO_PREVIEW) == Flags::PAYLOAD
        && !source.place.is_shape()
}

impl Preview {
    fn pose(&self, corner: Pos2) -> Pose {
        Pose { corner, grabbed: self.grabbed, count: self.count, lift: 1.0, opacity: 1.0 }
    }

    fn paint_dragged(
        &mut self,
        ctx: &Context,
        machine: &Machine,
        pointer: &Pointer,
        drag: &LiveDrag,
        options: &PointerOptions,
    ) {
        let (Some(picture), Some(rect), Some(pos)) =
            (&self.picture, drag.screen_rect(), drag.state.pos)
        else {
            return;
        };
        // The pointer may be further on than the machine, while that waits for the zones' answers.
        let ahead = machine
            .held_actions(pointer.viewport, pointer.id)
            .filter_map(PointerAction::pos)
            .last()
            .map_or(Vec2::ZERO, |held| held - pointer.pos);
        let mut corner = rect.min + (pos - pointer.pos) + ahead;
        if picture.is_custom {
            // A custom picture may be smaller than the source, and must not trail behind the
            // pointer.
            corner = corner.max(pos + ahead - picture.size);
        }
        if pointer.pin.is_none()
            && drag.source.first().is_some_and(|source| source.flags.contains(Flags::PREVIEW_BELOW))
        {
            corner.y = pos.y + ahead.y + 16.0;
        }
        self.shown_at = Some((drag.state.viewport, corner));
        self.grabbed = pos.x + ahead.x - corner.x;
        picture.paint(ctx, self.pose(corner), options);
    }

    /// Glides to wherever the source is now. If the payload went somewhere else, the preview fades.
    fn paint_gliding(
        &self,
        ctx: &Context,
        viewport: ViewportId,
        hits: &WindowHits,
        (outcome, since): (Outcome, f64),
        options: &PointerOptions,
    ) {
        let (Some(picture), Some((_, from))) =
            (&self.picture, self.shown_at.filter(|(shown_in, _)| *shown_in == viewport))
        else {
            return;
        };
        let rect_of =
            |target: Id| Some(hits.list.screen_rect(hits.list.position(target)?, &hits.layers));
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
            Some(rest) => picture.paint(
                ctx,
                Pose { lift: 1.0 - t, ..self.pose(from.lerp(rest.min, t)) },
                options,
            ),
            None => picture.paint(ctx, Pose { opacity: 1.0 - t, ..self.pose(from) }, options),
        }
    }
}
