//! A long run that must not leak. It is a program of its own, since other tests would add to egui's
//! global record of ids.

use std::sync::atomic::{AtomicUsize, Ordering};

use egui::{Id, Rect, Sense, TouchPhase, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

static BUILT: AtomicUsize = AtomicUsize::new(0);
static DROPPED: AtomicUsize = AtomicUsize::new(0);

struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        DROPPED.fetch_add(1, Ordering::Relaxed);
    }
}

/// 20,000 frames, or as many as the variable `SOAK_FRAMES` says.
#[test]
fn memory_stays_flat_with_ever_new_ids_and_fingers() {
    const FRAMES_A_ROUND: u64 = 10;
    let rounds = std::env::var("SOAK_FRAMES").map_or(20_000, |frames| frames.parse().unwrap())
        / FRAMES_A_ROUND;
    let mut app = Driver::new(0_u64, |ui, round| {
        let canvas = ui.allocate_response(vec2(500.0, 500.0), Sense::hover());
        let square = |x| Rect::from_min_size(pos2(x, 0.0), vec2(100.0, 100.0));
        let payload = || (BUILT.fetch_add(1, Ordering::Relaxed), Counted).1;
        canvas
            .track(Target::new(("card", *round)).rect(square(0.0)).click().select().drag(payload))
            .visuals(ui);
        canvas
            .track_shapes()
            .add(Target::new(("zone", *round)).rect(square(200.0)))
            .accept::<Counted>()
            .visuals(ui);
    });
    let recorder = egui_pointer::Recorder::with_capacity(&app.ctx, 100);
    let mut play = |rounds: std::ops::Range<u64>| {
        for round in rounds {
            app.state = round;
            app.frames(1);
            let last = [TouchPhase::End, TouchPhase::Cancel][(round % 2) as usize];
            for (phase, x, frames) in [
                (TouchPhase::Start, 50.0, 1),
                (TouchPhase::Move, 150.0, round % 4),
                (last, 150.0 + 50.0 * (round % 3) as f32, 8 - round % 4),
            ] {
                app.queue(|app| app.touch(round, phase, pos2(x, 50.0)));
                app.frames(frames as usize);
            }
            app.take_events();
        }
        // In a debug build, egui keeps the source of each id until it has over 10,000. These make
        // it forget them.
        (0..12_000).for_each(|n| _ = Id::NULL.with(n));
        app.frames(100);
        app.take_events();
    };
    // This makes egui's table of those sources so large that it need not grow later.
    (0..60_000).for_each(|n| _ = Id::NULL.with(n));
    let warm_up = allocation_counter::measure(|| play(0..rounds / 2));
    let soak = allocation_counter::measure(|| play(rounds / 2..rounds));
    // Each round is one drag, so a leak of a hundred bytes a drag would be four times this.
    let slack = 25 * i64::try_from(rounds / 2).unwrap();
    assert!(
        soak.bytes_current.abs() < slack,
        "{} bytes after the first half, {} more after the second",
        warm_up.bytes_current,
        soak.bytes_current
    );
    app.wait(0.5);
    assert_eq!(recorder.recording().len(), 100);
    assert_eq!(
        (BUILT.load(Ordering::Relaxed), DROPPED.load(Ordering::Relaxed)),
        (rounds as usize, rounds as usize)
    );
}
