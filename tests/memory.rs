//! Allocations and memory, counted by a global allocator, which needs a program of its own.

use std::{
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering},
};

use egui::{
    Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Sense, TouchPhase, Ui, pos2,
    vec2,
};
use egui_pointer::{prelude::*, testing::Driver};

/// Allocations in a steady frame, with the mouse resting on a row and then dragging it.
fn allocations(rows: impl FnMut(&mut Ui)) -> [u64; 2] {
    allocations_dragging_to(500.0, rows)
}

fn allocations_dragging_to(y: f32, mut rows: impl FnMut(&mut Ui)) -> [u64; 2] {
    let ctx = Context::default();
    ctx.all_styles_mut(|style| style.interaction.selectable_labels = false);
    let mut time = 0.0;
    let mut frames = |count, event: &dyn Fn(usize) -> Option<Event>| {
        let counts = (0..count).map(|frame| {
            time += 0.02;
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 1000.0)));
            let input = RawInput {
                events: event(frame).into_iter().collect(),
                time: Some(time),
                screen_rect,
                ..RawInput::default()
            };
            allocation_counter::measure(|| {
                ctx.run_ui(input, |ui| _ = egui::ScrollArea::vertical().show(ui, &mut rows))
                    .drop_without_applying_deltas();
            })
            .count_total
        });
        counts.skip(count / 2).max().unwrap()
    };
    let idle = frames(60, &|frame| (frame == 0).then_some(Event::PointerMoved(pos2(10.0, 5.0))));
    frames(1, &|_| {
        Some(Event::PointerButton {
            pos: pos2(10.0, 5.0),
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        })
    });
    [idle, frames(60, &|frame| Some(Event::PointerMoved(pos2(10.0 + (frame % 2) as f32, y))))]
}

#[test]
fn a_steady_frame_allocates_nothing_beyond_egui_s_own() {
    let plain = allocations(|ui| {
        // egui boxes a scope's closure, unless the optimizer happens to see through that.
        for n in 0..200 {
            ui.scope_dyn(egui::UiBuilder::new(), black_box(Box::new(|ui| (ui.label("Row"), n))));
        }
        ui.allocate_response(vec2(100.0, 100.0), Sense::hover());
    });
    let mut was_over_a_zone = false;
    let tracked = allocations(|ui| {
        for n in 0..200 {
            let row = Target::new(("row", n))
                .click()
                .drag(|| n)
                .show(ui, |ui| ui.label("Row").track(Target::new(("label", n)).threshold(2.0)));
            let row = row.accept_if(|other: &i32| *other != n);
            was_over_a_zone |= row.is_drop_target();
            row.visuals(ui);
        }
        let mut shapes = ui.allocate_response(vec2(100.0, 100.0), Sense::hover()).track_shapes();
        (0..300)
            .for_each(|n| _ = shapes.add(Target::new(n).polygon(&[Pos2::ZERO; 3])).accept::<i32>());
    });
    assert!(was_over_a_zone);
    assert!(
        tracked[0] <= plain[0] && tracked[1] <= plain[1],
        "{tracked:?} with the layer, {plain:?} without"
    );
}

#[test]
fn a_sortable_list_allocates_nothing_beyond_a_ui_for_each_row() {
    let mut rows: Vec<u32> = (0..200).collect();
    let plain = allocations(|ui| {
        _ = ui.scope(|ui| rows.iter().for_each(|_| _ = ui.scope(|ui| ui.label("Row"))));
    });
    let sorted = allocations(|ui| _ = sortable(ui, "rows", &mut rows, |ui, _| ui.label("Row")));
    assert!(
        sorted[0] <= plain[0] && sorted[1] <= plain[1],
        "{sorted:?} with the list, {plain:?} without"
    );
}

#[test]
fn auto_scrolling_allocates_only_what_egui_needs_to_set_an_offset() {
    let [still, scrolling] = [500.0, 995.0].map(|y| {
        let mut top = 0.0;
        let [_, count] = allocations_dragging_to(y, |ui| {
            top = ui.label("Row").track(Target::new("row").drag(|| ()).no_preview()).rect.top();
            ui.add_space(100_000.0);
        });
        assert_eq!(top < -100.0, y > 990.0);
        count
    });
    assert!(scrolling <= still + 12, "{scrolling} while it scrolls, {still} while it does not");
}

#[test]
fn the_buffers_of_groups_that_are_gone_are_freed() {
    let keys: Vec<u32> = (0..100_000).collect();
    let mut app = Driver::new(None, |ui, shown| {
        if let Some(n) = *shown {
            let group = Sortable::new(ui, ("tree", n)).selectable();
            let tree = List::tree((), &keys, |_| None::<&[u32]>).row_height(20.0).revision(0);
            egui::ScrollArea::vertical()
                .show(ui, |ui| tree.show(&group, ui, |ui, _| ui.label("Row")));
        }
    });
    let mut show = |trees: std::ops::Range<u32>| {
        for shown in trees.map(Some).chain([None]) {
            app.state = shown;
            app.frames(5);
        }
    };
    show(0..1);
    let kept = allocation_counter::measure(|| show(1..51)).bytes_current;
    // One tree's buffers take two million bytes, and egui keeps the sources of ids in a debug
    // build.
    assert!(kept < if cfg!(debug_assertions) { 1_900_000 } else { 100_000 }, "{kept} bytes stay");
}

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
    };
    let warm_up = allocation_counter::measure(|| play(0..rounds / 2));
    let soak = allocation_counter::measure(|| play(rounds / 2..rounds));
    // In a debug build, egui keeps the sources of the last 10,000 ids.
    let slack = if cfg!(debug_assertions) { 2_000_000 } else { 150_000 };
    assert!(
        soak.bytes_current < slack,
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
