//! Rows sliding aside, and settling after the data has changed.

use egui::{Id, IdMap, Vec2, emath::easing};

#[derive(Clone, Copy)]
struct Slide {
    row: usize,
    /// Its place from the list's corner, without the slide.
    place: Vec2,
    from: Vec2,
    to: Vec2,
    since: f64,
}

/// Kept only for rows in sight, and only from the start of a drag until all is at rest.
#[derive(Default)]
pub struct Slides {
    now: IdMap<Slide>,
    before: IdMap<Slide>,
    time: f64,
    duration: f32,
    pub is_moving: bool,
    /// The app applies a move after the pass of the drop, so rows are watched a little longer.
    passes_to_watch: u8,
}

impl Slides {
    /// Returns whether rows need [`Self::offset`] in this pass.
    pub fn begin(&mut self, time: f64, duration: f32, has_drag: bool) -> bool {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        (self.time, self.duration) = (time, duration);
        let was_moving = std::mem::take(&mut self.is_moving);
        self.passes_to_watch = if has_drag { 3 } else { self.passes_to_watch.saturating_sub(1) };
        self.passes_to_watch > 0 || was_moving
    }

    fn current(&self, slide: &Slide) -> Vec2 {
        let t = (self.time - slide.since) as f32 / self.duration;
        if (0.0..1.0).contains(&t) {
            slide.from + (slide.to - slide.from) * easing::cubic_out(t)
        } else {
            slide.to
        }
    }

    /// How far from `place` to draw the row now, on its way to `goal`.
    pub fn offset(&mut self, id: Id, row: usize, place: Vec2, goal: Vec2) -> Vec2 {
        let mut slide = self.before.get(&id).copied().unwrap_or(Slide {
            row,
            place,
            from: goal,
            to: goal,
            since: f64::NEG_INFINITY,
        });
        // Far down a long list, places are only good to a point or two.
        if slide.row != row || (slide.to - goal).length_sq() > 0.25 {
            let jump = if slide.row == row { Vec2::ZERO } else { slide.place - place };
            (slide.from, slide.to, slide.since) = (self.current(&slide) + jump, goal, self.time);
        }
        (slide.row, slide.place) = (row, place);
        let offset = self.current(&slide);
        self.is_moving |= offset != slide.to;
        self.now.insert(id, slide);
        offset
    }
}
