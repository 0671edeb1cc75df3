//! Fades between the looks of a target.

use egui::{Id, IdMap};

/// How far each look is blended in: hovered, pressed, selected, invited, refused and disabled.
pub(crate) type Blend = [f32; 6];

/// The blends of the targets that asked in this pass, and in the last.
#[derive(Default)]
pub(crate) struct Fades {
    now: IdMap<Blend>,
    before: IdMap<Blend>,
    time: f64,
    seconds_passed: f32,
    is_moving: bool,
}

impl Fades {
    pub fn begin_pass(&mut self, time: f64) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        let passed = (time - std::mem::replace(&mut self.time, time)) as f32;
        // After a rest, the time since the last pass says nothing about the fade.
        self.seconds_passed =
            passed.max(0.0).min(if std::mem::take(&mut self.is_moving) { 1.0 } else { 1.0 / 60.0 });
    }

    /// Moves a target's blend toward `goal`, which a whole fade reaches in `duration` seconds.
    pub fn step(&mut self, target: Id, goal: Blend, duration: f32) -> Blend {
        let step = if duration > 0.0 { self.seconds_passed / duration } else { 1.0 };
        let mut blend = self.before.get(&target).copied().unwrap_or(goal);
        for (amount, goal) in blend.iter_mut().zip(goal) {
            *amount = goal.min(*amount + step).max(*amount - step);
        }
        self.is_moving |= blend != goal;
        self.now.insert(target, blend);
        blend
    }
}
