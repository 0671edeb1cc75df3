//! Recent frames, and the scopes in one of them.

use std::{collections::VecDeque, sync::Arc};

use ahash::HashMap;
use egui::Context;
use puffin::{
    FrameData, GlobalProfiler, NanoSecond, Reader, ScopeId, ScopeType, Stream, UnpackedFrameData,
};

use super::feed;
use crate::runtime::{plugin, stats::PassStats};

const KEPT_FRAMES: usize = 600;
const KEPT_PASSES: usize = 128;
/// Scopes in which eframe waits for the display, and uses no CPU.
const WAITS: [&str; 4] = ["swap_buffers", "present", "get_current_texture", "minimized_sleep"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TimeOwner {
    Layer,
    Wait,
    Other,
}

#[derive(Clone)]
pub(super) struct ScopeName {
    pub text: Arc<str>,
    pub owner: TimeOwner,
}

/// Times are in seconds.
#[derive(Clone)]
pub(super) struct Frame {
    /// egui's number for it.
    pub number: u64,
    pub cpu: f64,
    pub layer: f64,
    pub targets: usize,
    pub hit_tests: u32,
    pub events: usize,
    /// Of its passes.
    start: NanoSecond,
    end: NanoSecond,
    data: Arc<UnpackedFrameData>,
}

/// Times are in seconds from the start of the frame.
pub(super) struct Scope {
    pub name: ScopeName,
    pub start: f64,
    pub duration: f64,
    /// The part of the duration outside its children.
    pub own: f64,
    pub depth: usize,
    /// Whether a scope around it has the same owner.
    is_inner: bool,
}

#[derive(Default)]
pub(super) struct History {
    pub frames: VecDeque<Frame>,
    passes: VecDeque<PassStats>,
    names: HashMap<ScopeId, ScopeName>,
}

fn seconds(time: NanoSecond) -> f64 {
    time as f64 * 1e-9
}

impl History {
    pub fn update(&mut self, ctx: &Context, is_paused: bool) {
        // The frames of a window that the profiler has to itself are not the app's.
        let own = Some(ctx.viewport_id()).filter(|viewport| *viewport != egui::ViewportId::ROOT);
        let passes = plugin::with_shared(ctx, |shared| shared.stats.take());
        self.passes.extend(passes.into_iter().filter(|pass| Some(pass.viewport) != own));
        self.passes.drain(..self.passes.len().saturating_sub(KEPT_PASSES));
        for data in feed::take(ctx) {
            self.learn_names(&data);
            if !is_paused && let Some(frame) = self.summarize(&data) {
                self.frames.drain(..(self.frames.len() + 1).saturating_sub(KEPT_FRAMES));
                self.frames.push_back(frame);
            }
        }
    }

    fn learn_names(&mut self, data: &FrameData) {
        // A scope's id is told only through a collection.
        let mut told = puffin::ScopeCollection::default();
        data.scope_delta.iter().for_each(|details| _ = told.insert(Arc::clone(details)));
        self.names.extend(told.scopes_by_id().iter().map(|(id, details)| {
            let text: Arc<str> = Arc::from(details.name().as_ref());
            let owner = match details.scope_type() {
                ScopeType::Named if text.starts_with("egui_pointer::") => TimeOwner::Layer,
                ScopeType::Named if WAITS.contains(&&*text) => TimeOwner::Wait,
                _ => TimeOwner::Other,
            };
            (*id, ScopeName { text, owner })
        }));
    }

    /// `None` if no pass of this context ran in it.
    fn summarize(&self, data: &FrameData) -> Option<Frame> {
        let (from, to) = data.range_ns();
        let passes = || self.passes.iter().filter(|pass| pass.start <= to && from <= pass.end);
        let last = passes().next_back()?;
        // One of puffin's frames can hold several of egui's.
        let passes = || passes().filter(|pass| pass.frame == last.frame);
        let mut frame = Frame {
            number: last.frame,
            cpu: 0.0,
            layer: 0.0,
            targets: last.targets,
            hit_tests: passes().map(|pass| pass.hit_tests).sum(),
            events: passes().map(|pass| pass.events).sum(),
            start: passes().next()?.start,
            end: last.end,
            data: data.unpacked().ok()?,
        };
        let scopes = self.scopes(&frame);
        let total = |keep: &dyn Fn(&Scope) -> bool| {
            scopes.iter().filter(|scope| keep(scope)).map(|scope| scope.duration).sum::<f64>()
        };
        let of = |owner| total(&|scope| scope.name.owner == owner && !scope.is_inner);
        frame.cpu = total(&|scope| scope.depth == 0) - of(TimeOwner::Wait);
        frame.layer = of(TimeOwner::Layer);
        Some(frame)
    }

    /// This thread's scopes from the frame's first pass on, each before its children.
    ///
    /// Those before are a back end's handling of single inputs, with idle time between them.
    pub fn scopes(&self, frame: &Frame) -> Vec<Scope> {
        let thread = std::thread::current();
        let streams = frame
            .data
            .thread_streams
            .iter()
            .filter(|(info, _)| info.name == thread.name().unwrap_or_default());
        let mut scopes = Vec::new();
        for (_, info) in streams {
            self.read(&info.stream, frame.start, &mut scopes);
        }
        let length = seconds(frame.end - frame.start);
        // The layer sees the next pass's input just before the frame is ended.
        let is_next = |scope: &Scope| {
            scope.depth == 0 && scope.name.owner == TimeOwner::Layer && scope.start > length
        };
        scopes.truncate(scopes.iter().position(is_next).unwrap_or(scopes.len()));
        if !scopes.iter().any(|scope| scope.start <= 0.0 && scope.start + scope.duration >= length)
        {
            // Without egui's own scopes, nothing would stand for the pass as a whole.
            let mut own = length;
            for scope in scopes.iter_mut().filter(|scope| scope.start < length) {
                own -= if scope.depth == 0 { scope.duration } else { 0.0 };
                scope.depth += 1;
            }
            let name = ScopeName { text: Arc::from("egui pass"), owner: TimeOwner::Other };
            scopes.insert(
                0,
                Scope {
                    name,
                    start: 0.0,
                    duration: length,
                    own: own.max(0.0),
                    depth: 0,
                    is_inner: false,
                },
            );
        }
        let zero = scopes.first().map_or(0.0, |scope| scope.start);
        for scope in &mut scopes {
            scope.start -= zero;
        }
        scopes
    }

    fn read(&self, stream: &Stream, since: NanoSecond, scopes: &mut Vec<Scope>) {
        let mut readers = vec![(Reader::from_start(stream), None::<usize>)];
        let mut lacks_names = false;
        while let Some((reader, parent)) = readers.last_mut() {
            let parent = *parent;
            let Some(Ok(scope)) = reader.next() else {
                readers.pop();
                continue;
            };
            if parent.is_none() && scope.record.stop_ns() < since {
                continue;
            }
            let name = self.names.get(&scope.id).cloned().unwrap_or_else(|| {
                lacks_names = true;
                ScopeName { text: Arc::from("?"), owner: TimeOwner::Other }
            });
            let duration = seconds(scope.record.duration_ns);
            let is_inner = parent.is_some_and(|parent| scopes[parent].name.owner == name.owner);
            if let Some(parent) = parent {
                scopes[parent].own -= duration;
            }
            scopes.push(Scope {
                name,
                start: seconds(scope.record.start_ns - since),
                duration,
                own: duration,
                depth: readers.len() - 1,
                is_inner,
            });
            readers.extend(
                Reader::with_offset(stream, scope.child_begin_position)
                    .ok()
                    .map(|reader| (reader, Some(scopes.len() - 1))),
            );
        }
        if lacks_names {
            // They were told before this profiler listened.
            GlobalProfiler::lock().emit_scope_snapshot();
        }
    }

    /// The median and the 99th percentile of the CPU times.
    pub fn percentiles(&self) -> (f64, f64) {
        let mut times: Vec<f64> = self.frames.iter().map(|frame| frame.cpu).collect();
        times.sort_unstable_by(f64::total_cmp);
        let at = |percent: usize| times.get(times.len() * percent / 100).copied().unwrap_or(0.0);
        (at(50), at(99))
    }
}
