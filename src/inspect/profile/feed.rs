//! Gets frames from puffin, and ends them if nobody else does.

use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use egui::{Context, Plugin, RawInput, ViewportId, mutex::Mutex};
use puffin::{FrameData, FrameSinkId, GlobalProfiler};

/// How many passes go by without a frame from the app before the frames are ended here.
const PATIENCE: u32 = 3;
/// How many passes go by without the profiler before puffin is left alone again.
const LEASE: u32 = 4;
/// The most frames that wait for the profiler.
const BACKLOG: usize = 64;

/// How many feeds keep puffin's scopes on that were off before. puffin is one for the whole process.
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
    age: u32,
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
        Self { sink, inbox, switched_on, age: 0, lease: LEASE }
    }
}

impl Drop for Connection {
    /// With scopes on and nobody to end frames, puffin's memory would grow without bound.
    fn drop(&mut self) {
        let mut puffin = GlobalProfiler::lock();
        puffin.remove_sink(self.sink);
        if self.switched_on && SWITCHED_ON_BY.fetch_sub(1, Ordering::Relaxed) == 1 {
            puffin::set_scopes_on(false);
        }
    }
}

#[derive(Default)]
struct Feed(Option<Connection>);

impl Plugin for Feed {
    fn debug_name(&self) -> &'static str {
        "egui_pointer profiler"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let Some(connection) = self.0.as_mut().filter(|_| input.viewport_id == ViewportId::ROOT)
        else {
            return;
        };
        connection.age = connection.age.saturating_add(1);
        connection.lease -= 1;
        if connection.age > PATIENCE && !connection.inbox.lock().app_ends_frames {
            IS_ENDING_FRAME.set(true);
            GlobalProfiler::lock().new_frame();
            IS_ENDING_FRAME.set(false);
        }
        self.0.take_if(|connection| connection.lease == 0);
    }
}

/// The frames since the last call. Calling it keeps them coming.
pub(super) fn take(ctx: &Context) -> VecDeque<Arc<FrameData>> {
    let feed = ctx.plugin_or_default::<Feed>();
    let mut feed = feed.lock();
    let connection = feed.0.get_or_insert_with(Connection::open);
    connection.lease = LEASE;
    let frames = std::mem::take(&mut connection.inbox.lock().frames);
    // Just enough frames to have something to show.
    let is_starting = connection.age < PATIENCE + 4;
    drop(feed);
    if is_starting {
        ctx.request_repaint();
    }
    frames
}
