//! Allocations and memory, counted by a global allocator, which needs a program of its own.

use std::{
    hint::black_box,
    sync::{Mutex, MutexGuard, PoisonError},
};

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Sense, Ui, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

/// Makes the tests take turns.
///
/// A debug build of egui keeps the sources of all ids in one map for the whole process, and a pass
/// of any context evicts those that have not been used for two. A test that waits for the CPU would
/// so lose its ids to another test's passes, and allocate to put them back.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    let _turn = take_turn();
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
    let _turn = take_turn();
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
    let _turn = take_turn();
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
fn lists_that_come_and_go_under_new_names_leave_nothing_behind() {
    let _turn = take_turn();
    let kept = |has_lists: bool| {
        let mut items = vec![0_u8; 1000];
        let mut app = Driver::new(0, |ui, name| {
            let group = Sortable::new(ui, ("group", if has_lists { *name } else { 0 }));
            let list =
                List::unkeyed(if has_lists { *name } else { 0 }, &mut items).row_height(100.0);
            egui::ScrollArea::vertical()
                .show(ui, |ui| list.show(&group, ui, |ui, _| ui.label("Row")));
        });
        let mut show = |names: std::ops::Range<u32>| {
            for name in names.chain([0; 3]) {
                app.state = name;
                app.frames(3);
            }
        };
        show(1..21);
        allocation_counter::measure(|| show(21..221)).bytes_current
    };
    // egui keeps the source of each of a list's 25 ids in a debug build.
    let most = if cfg!(debug_assertions) { 200 * 8000 } else { 200 * 10 };
    let [with, without] = [true, false].map(kept);
    assert!(with - without < most, "{with} bytes stay, and {without} with one list");
}

#[test]
fn the_buffers_of_groups_that_are_gone_are_freed() {
    let _turn = take_turn();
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
