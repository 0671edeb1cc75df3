//! The time and the counts of recent passes, for the profiler.

use std::collections::VecDeque;

use egui::ViewportId;
use puffin::NanoSecond;

/// More than any profiler falls behind by.
const KEPT: usize = 64;

/// One outermost pass, with the immediate viewports inside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassStats {
    pub start: NanoSecond,
    pub end: NanoSecond,
    pub viewport: ViewportId,
    /// The number of the main window's frame.
    pub frame: u64,
    pub targets: usize,
    pub hit_tests: u32,
    pub events: usize,
}

#[derive(Default)]
pub(crate) struct Stats {
    finished: VecDeque<PassStats>,
    current: PassStats,
    depth: u32,
}

impl Stats {
    pub fn begin_pass(&mut self, viewport: ViewportId) {
        if viewport == ViewportId::ROOT || self.depth == 0 {
            let start = if puffin::are_scopes_on() { puffin::now_ns() } else { 0 };
            (self.current, self.depth) = (PassStats { start, viewport, ..PassStats::default() }, 0);
        }
        self.depth += 1;
    }

    pub fn count(&mut self, frame: u64, targets: usize, hit_tests: u32, events: usize) {
        self.current.frame = frame;
        self.current.targets += targets;
        self.current.hit_tests += hit_tests;
        self.current.events += events;
    }

    /// Takes the passes that have finished since the last call.
    pub fn take(&mut self) -> Vec<PassStats> {
        self.finished.drain(..).collect()
    }

    pub fn end_pass(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth == 0 && self.current.start != 0 {
            if self.finished.len() == KEPT {
                self.finished.pop_front();
            }
            self.finished.push_back(PassStats {
                end: puffin::now_ns(),
                ..std::mem::take(&mut self.current)
            });
        }
    }
}
