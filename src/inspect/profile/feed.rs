//! Gets frames from puffin, and ends them if nobody else does.

use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use egui::{Context, FullOutput, Plugin, RawInput, ViewportId, mutex::Mutex};
use puffin::{FrameData, FrameSinkId, GlobalProfiler};

/// How many passes go by without a frame from the app before the frames are ended here.
const PATIENCE: u32 = 3;
/// How many passes go by without the profiler before puffin is left alone again.
const LEASE: u32 = 4;
/// The most frames that wait for the profiler.
const BACKLOG: usize = 64;

/// How many feeds keep puffin's scopes on that were off before. puffin is one for the whole
/// process.
static SWITCHED_ON_BY: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_ENDING_FRAME: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Inbox {
    frames: VecDeque<Arc<FrameData>>,
    app_ends_frames: bool,
}

struct Connection {
    sink: FrameSinkId,
    inbox: Arc<Mutex<Inbox>>,
    switched_on: bool,
    /// Whether a frame has been ended here, for want of anybody else who does it.
    has_ended_frames: bool,
    /// The window that shows the profiler, and whether that runs its passes outside those of its
    /// parent.
    viewer: (ViewportId, bool),
    /// How many passes of the main window it has seen.
    age: u32,
    /// How many passes it has seen that lie in no other.
    passes: u32,
    lease: u32,
}

impl Connection {
    fn open() -> Self {
        let inbox = Arc::<Mutex<Inbox>>::default();
        let for_sink = Arc::clone(&inbox);
        let mut puffin = GlobalProfiler::lock();
        let sink = puffin.add_sink(Box::new(move |frame| {
            let mut inbox = for_sink.lock();
            inbox.app_ends_frames |= !IS_ENDING_FRAME.get();
            if inbox.frames.len() == BACKLOG {
                inbox.frames.pop_front();
            }
            inbox.frames.push_back(frame);
        }));
        let switched_on = !puffin::are_scopes_on() || SWITCHED_ON_BY.load(Ordering::Relaxed) > 0;
        SWITCHED_ON_BY.fetch_add(usize::from(switched_on), Ordering::Relaxed);
        puffin::set_scopes_on(true);
        Self {
            sink,
            inbox,
            switched_on,
            has_ended_frames: false,
            viewer: (ViewportId::ROOT, false),
            age: 0,
            passes: 0,
            lease: LEASE,
        }
    }
}

impl Drop for Connection {
    /// With scopes on and nobody to end frames, puffin's memory would grow without bound.
    fn drop(&mut self) {
        let mut puffin = GlobalProfiler::lock();
        puffin.remove_sink(self.sink);
        // Switching on what is on leaves no trace, but an app that has begun to end frames is using
        // puffin.
        let is_taken_over = self.has_ended_frames && self.inbox.lock().app_ends_frames;
        if self.switched_on && SWITCHED_ON_BY.fetch_sub(1, Ordering::Relaxed) == 1 && !is_taken_over
        {
            puffin::set_scopes_on(false);
        }
    }
}

#[derive(Default)]
struct Feed {
    connection: Option<Connection>,
    /// The windows whose passes are running, from the outermost.
    running: Vec<ViewportId>,
}

impl Plugin for Feed {
    fn debug_name(&self) -> &'static str {
        "egui_pointer profiler"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let viewport = input.viewport_id;
        if viewport == ViewportId::ROOT {
            self.running.clear();
        }
        self.running.push(viewport);
        let Some(connection) = &mut self.connection else { return };
        connection.age = connection.age.saturating_add(u32::from(viewport == ViewportId::ROOT));
        connection.passes = connection.passes.saturating_add(u32::from(self.running.len() == 1));
        connection.lease -= u32::from(viewport == connection.viewer.0);
        if self.running.len() == 1
            && connection.passes > PATIENCE
            && !connection.inbox.lock().app_ends_frames
        {
            IS_ENDING_FRAME.set(true);
            GlobalProfiler::lock().new_frame();
            IS_ENDING_FRAME.set(false);
            connection.has_ended_frames = true;
        }
        self.connection.take_if(|connection| connection.lease == 0);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let ended = self.running.pop();
        self.connection
            .take_if(|connection| !output.viewport_output.contains_key(&connection.viewer.0));
        if let Some(Connection { viewer: (viewer, true), .. }) = self.connection
            && ended == Some(ViewportId::ROOT)
        {
            ctx.request_repaint_of(viewer);
        }
    }
}

/// The frames since the last call. Calling it keeps them coming.
pub(super) fn take(ctx: &Context) -> VecDeque<Arc<FrameData>> {
    let (feed, viewport) = (ctx.plugin_or_default::<Feed>(), ctx.viewport_id());
    let mut feed = feed.lock();
    let is_deferred = viewport != ViewportId::ROOT && feed.running == [viewport];
    let connection = feed.connection.get_or_insert_with(Connection::open);
    (connection.viewer, connection.lease) = ((viewport, is_deferred), LEASE);
    let frames = std::mem::take(&mut connection.inbox.lock().frames);
    // Just enough frames to have something to show.
    let is_starting = connection.age < PATIENCE + 4;
    drop(feed);
    if is_starting {
        ctx.request_repaint_of(ViewportId::ROOT);
    }
    frames
}
