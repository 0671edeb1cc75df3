//! `edit` in loops and branches, and beside other code that writes the same state.

use egui::{Key, Modifiers, Rect, Ui, Vec2, pos2, vec2};
use egui_pointer::{Recorder, Resize, Snap, TargetResponse, prelude::*, testing::Driver};

use crate::common::*;

const A: Rect = Rect { min: pos2(100.0, 100.0), max: pos2(200.0, 200.0) };
const B: Rect = Rect { min: pos2(100.0, 400.0), max: pos2(150.0, 450.0) };

fn shape(ui: &Ui, key: usize, rect: Rect) -> TargetResponse {
    ui.interact(ui.max_rect(), ui.unique_id().with(key), egui::Sense::hover())
        .track_shapes()
        .add(Target::new(key).rect(rect).movable())
}

fn follow(ui: &Ui, body: &TargetResponse, rect: &mut Rect) -> Option<Rect> {
    body.edit(ui, rect, |rect, gesture| *rect = rect.translate(gesture.offset()))
}

fn right(rect: Rect, by: f32) -> Rect {
    rect.translate(vec2(by, 0.0))
}

#[test]
fn shapes_in_a_loop_move_together_though_their_order_changes() {
    for is_raised_first in [true, false] {
        let mut app = Driver::new(vec![(0, A), (1, B)], move |ui, shapes| {
            let body = shape(ui, 0, shapes.iter().find(|shape| shape.0 == 0).unwrap().1);
            for is_raising in [is_raised_first, !is_raised_first] {
                if !is_raising {
                    for (_, rect) in shapes.iter_mut() {
                        _ = follow(ui, &body, rect);
                    }
                } else if body.drag_started() {
                    shapes.reverse();
                }
            }
        });
        app.lift(A.center(), right(A, 100.0).center());
        assert_eq!(app.state, [(1, right(B, 100.0)), (0, right(A, 100.0))]);
        app.key(Key::Escape);
        assert_eq!(app.state, [(1, B), (0, A)]);
    }
}

#[test]
fn a_shape_that_joins_the_loop_late_gets_the_whole_gesture() {
    let mut app = Driver::new(([B, A], 1), |ui, (rects, first)| {
        let body = shape(ui, 0, rects[1]);
        rects[*first..].iter_mut().for_each(|rect| _ = follow(ui, &body, rect));
    });
    app.lift(A.center(), right(A, 100.0).center());
    app.state.1 = 0;
    app.frames(2);
    assert_eq!(app.state.0, [right(B, 100.0), right(A, 100.0)]);
}

#[test]
fn two_branches_continue_one_edit() {
    let mut app = Driver::new((A, Vec::new()), |ui, (rect, undo)| {
        let body = shape(ui, 0, *rect);
        undo.extend(if ui.input(|input| input.modifiers.shift) {
            body.edit(ui, rect, |rect, gesture| *rect = right(*rect, gesture.offset().x))
        } else {
            follow(ui, &body, rect)
        });
    });
    app.lift(A.center(), A.center() + vec2(100.0, 30.0));
    app.hold(Modifiers::SHIFT);
    app.frames(3);
    app.release(Primary);
    assert_eq!(app.state, (right(A, 100.0), vec![A]));
}

#[test]
fn two_calls_on_one_state_both_count() {
    let mut app = Driver::new(A, |ui, rect| {
        let body = shape(ui, 0, *rect);
        body.edit(ui, rect, |rect, gesture| *rect = rect.translate(gesture.offset() * Vec2::X));
        body.edit(ui, rect, |rect, gesture| *rect = rect.translate(gesture.offset() * Vec2::Y));
    });
    app.drag(A.center(), A.center() + vec2(100.0, 30.0));
    assert_eq!(app.state, A.translate(vec2(100.0, 30.0)));
}

/// Shapes that are known by their indices. Each edits the whole `Vec`, or only its own rect.
fn indexed(edits_all: bool) -> Driver<'static, (Vec<Rect>, Vec<Vec<Rect>>)> {
    Driver::new((vec![A, B], Vec::new()), move |ui, (rects, undo)| {
        for index in 0..rects.len() {
            let body = shape(ui, index, rects[index]);
            if edits_all {
                undo.extend(body.edit(ui, rects, |rects, gesture| {
                    rects[index] = rects[index].translate(gesture.offset());
                }));
            } else {
                follow(ui, &body, &mut rects[index]);
            }
        }
    })
}

#[test]
fn what_the_app_adds_in_mid_drag_stays_through_the_release_the_undo_and_a_cancel() {
    let new = right(B, 400.0);
    for is_cancelled in [false, true] {
        let mut app = indexed(true);
        app.lift(A.center(), right(A, 50.0).center());
        app.state.0.push(new);
        app.move_to(right(A, 100.0).center());
        let at_write = vec![right(A, 50.0), B, new];
        if is_cancelled {
            app.key(Key::Escape);
            assert_eq!(app.state, (at_write, vec![]));
        } else {
            app.release(Primary);
            assert_eq!(app.state, (vec![right(A, 100.0), B, new], vec![at_write]));
        }
    }
}

#[test]
fn a_writer_in_every_frame_does_not_hold_the_drag_up() {
    let mut app = Driver::new((A, 0), |ui, state| {
        state.1 += 1;
        shape(ui, 0, state.0).edit(ui, state, |state, gesture| {
            state.0 = state.0.translate(gesture.offset());
        });
    });
    app.drag(A.center(), right(A, 100.0).center());
    assert_eq!(app.state, (right(A, 100.0), app.ctx.cumulative_pass_nr()));
}

#[test]
fn the_item_that_takes_the_index_of_a_deleted_one_is_left_alone() {
    for (edits_all, moves_on) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut app = indexed(edits_all);
        let recorder = Recorder::start(&app.ctx);
        app.lift(A.center(), right(A, 50.0).center());
        app.state.0.remove(0);
        if moves_on {
            app.move_to(right(A, 100.0).center());
            assert!(recorder.recording().to_string().contains("other code changed"));
        }
        app.release(Primary);
        assert_eq!(app.state, (vec![B], vec![]));
    }
}

#[test]
fn an_undo_in_mid_drag_loses_no_step() {
    for grab in [Rect::center, Rect::right_bottom] {
        let mut app = Driver::new((A, Vec::new()), |ui, (rect, undo)| {
            let body = shape(ui, 0, *rect);
            undo.extend(body.edit(ui, rect, |rect, gesture| {
                *rect = Snap::new(ui).to_rects([B]).moved(*rect, gesture).rect;
            }));
            undo.extend(Resize::new(&body).show(ui).edit(ui, rect, |rect, new| *rect = new));
        });
        app.drag(A.center(), right(A, 300.0).center());
        let from = grab(&app.state.0);
        app.lift(from, from + vec2(80.0, 40.0));
        app.state.0 = app.state.1.pop().unwrap();
        app.move_to(from + vec2(90.0, 40.0));
        app.release(Primary);
        assert_eq!(app.state, (A, vec![]));
    }
}

/// A handle whose drag adds to each number that `is_edited`, up to 100. It has been dragged by 40.
fn numbers(numbers: &[f32]) -> Driver<'static, Vec<(f32, bool)>> {
    let state = numbers.iter().map(|number| (*number, true)).collect();
    let mut app = Driver::new(state, |ui, numbers: &mut Vec<(f32, bool)>| {
        let body = shape(ui, 0, A);
        for (number, _) in numbers.iter_mut().filter(|(_, is_edited)| *is_edited) {
            body.edit(ui, number, |number, gesture| {
                *number = (*number + gesture.offset().x).min(100.0);
            });
        }
    });
    app.lift(A.center(), right(A, 40.0).center());
    app
}

#[test]
fn a_state_never_gets_the_start_of_an_equal_one_that_comes_or_goes() {
    let mut app = numbers(&[10.0]);
    app.state.insert(0, (50.0, true));
    app.frames(2);
    app.key(Key::Escape);
    assert_eq!(app.state, [(50.0, true); 2]);

    let mut app = numbers(&[70.0, 90.0]);
    app.state.remove(0);
    app.frames(2);
    app.key(Key::Escape);
    assert_eq!(app.state, [(100.0, true)]);

    let mut app = numbers(&[70.0, 90.0]);
    app.key(Key::Escape);
    assert_eq!(app.state, [(70.0, true), (90.0, true)], "in a quiet app, their order tells");
}

#[test]
fn another_branch_with_an_equal_value_is_another_state() {
    let mut app = Driver::new((10.0_f32, 50.0_f32, false), |ui, (a, b, is_second)| {
        let body = shape(ui, 0, A);
        if *is_second {
            body.edit(ui, b, |b, gesture| *b += gesture.offset().x);
        } else {
            body.edit(ui, a, |a, gesture| *a += gesture.offset().x);
        }
    });
    app.lift(A.center(), right(A, 40.0).center());
    app.state.2 = true;
    app.frames(2);
    app.key(Key::Escape);
    assert_eq!(app.state.1, 50.0);
}

#[test]
fn a_state_that_is_left_out_for_a_while_is_still_restored() {
    let mut app = numbers(&[10.0]);
    app.state = vec![(50.0, true), (0.0, false)];
    for _ in 0..2 {
        app.frames(3);
        app.state.iter_mut().for_each(|(_, is_edited)| *is_edited = !*is_edited);
    }
    app.frames(3);
    app.key(Key::Escape);
    assert_eq!(app.state, [(10.0, true), (0.0, false)]);
}
