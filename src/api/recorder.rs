//! The app's handle on a recording that is being made.

use std::sync::Arc;

use egui::{Context, mutex::Mutex};

use crate::{features::recording::Tape, record::Recording, runtime::plugin};

/// A recorder collects a context's pointer inputs and events for as long as it, or a clone of it,
/// lives.
///
/// Typed text, the clipboard and payloads are never recorded.
///
/// ```
/// # use egui_pointer::Recorder;
/// # let ctx = egui::Context::default();
/// let recorder = Recorder::start(&ctx);
/// // Frames go by.
/// print!("{}", recorder.recording());
/// ```
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Tape>>);

impl Recorder {
    /// Starts recording, and keeps the last [`Recording::DEFAULT_CAPACITY`] events.
    pub fn start(ctx: &Context) -> Self {
        Self::with_capacity(ctx, Recording::DEFAULT_CAPACITY)
    }

    /// Starts recording, and keeps the last `events` events.
    pub fn with_capacity(ctx: &Context, events: usize) -> Self {
        let recorder = Self::detached(Recording::new(events));
        plugin::with_shared(ctx, |shared| shared.tapes.add(&recorder.0));
        recorder
    }

    /// Returns a copy of what has been recorded so far.
    pub fn recording(&self) -> Recording {
        self.0.lock().recording.clone()
    }

    /// Forgets all that has been recorded, and goes on recording.
    pub fn clear(&self) {
        self.0.lock().clear();
    }

    /// One that no context feeds.
    pub(crate) fn detached(recording: Recording) -> Self {
        Self(Arc::new(Mutex::new(Tape::new(recording))))
    }

    #[cfg(feature = "inspector")]
    pub(crate) fn tape(&self) -> egui::mutex::MutexGuard<'_, Tape> {
        self.0.lock()
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
