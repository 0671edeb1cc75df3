//! Fingers, as winit and as a browser report them.

use egui::{
    Event, Modifiers, Pos2, ScrollArea, TouchDeviceId, TouchId,
    TouchPhase::{self, Cancel, End, Move, Start},
    pos2, vec2,
};
use egui_pointer::{CancelReason, prelude::*, testing::Driver};

use crate::{collections::long_list, common::*};

fn slide<S>(app: &mut Driver<'_, S>, finger: u64, from: Pos2, to: Pos2) {
    (1..=4).for_each(|step| app.touch(finger, Move, from.lerp(to, step as f32 / 4.0)));
}

#[test]
fn a_swipe_only_scrolls() {
    let mut app = long_list(50, |list| list);
    let from = app.find("Row 15").center();
    app.touch(1, Start, from);
    slide(&mut app, 1, from, from - vec2(0.0, 100.0));
    assert_near(app.find("Row 15").center(), from - vec2(0.0, 100.0), 26.0);
    app.touch(1, End, from - vec2(0.0, 100.0));
    let events = app.take_events();
    assert!(targets(&events, EventKind::Click).is_empty() && outcomes(&events).is_empty());
}

#[test]
fn a_hold_shows_a_cue_and_only_drags() {
    for seconds in [0.3, 2.0] {
        let mut app = long_list(50, |list| list);
        // Once egui knows of the touch screen, its scroll area wants every press.
        app.touch(9, Start, NOWHERE);
        app.touch(9, End, NOWHERE);
        let (from, to, first) =
            (app.find("Row 12").center(), above(app.find("Row 8")), app.find("Row 0"));
        app.touch(1, Start, from);
        let outlines = |app: &Driver<'_, _>| {
            app.output.shapes.iter().filter(|painted| matches!(&painted.shape, egui::Shape::Rect(shape) if shape.stroke.width == 2.0)).count()
        };
        assert_eq!(outlines(&app), 0);
        app.wait(seconds);
        assert_eq!(outlines(&app), 1);
        slide(&mut app, 1, from, to);
        app.touch(1, End, to);
        app.wait(0.5);
        assert_eq!((&app.state.0[7..10], app.find("Row 0")), (&[7, 12, 8][..], first));
    }
}

#[test]
fn a_handle_drags_at_once() {
    let mut app = Driver::new((0..50).collect(), |ui, rows: &mut Vec<u32>| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            sortable(ui, "rows", rows, |ui, n| {
                ui.horizontal(|ui| (drag_handle(ui), ui.label(n.to_string())))
            })
        });
    });
    let (from, to) = (pos2(6.0, app.find("10").center().y), pos2(6.0, app.find("7").top()));
    app.touch(1, Start, from);
    slide(&mut app, 1, from, to);
    app.touch(1, End, to);
    assert_eq!(app.state[6..9], [6, 10, 7]);
}

#[test]
fn a_long_touch_opens_a_menu_that_stays_open() {
    for ours in [true, false] {
        let mut app = Driver::new(vec!["A", "B"], move |ui, rows| {
            let group = Sortable::new(ui, "rows");
            group.list(ui, (), rows, |ui, row| {
                let label = ui.label(*row);
                let menu = |ui: &mut egui::Ui| _ = ui.button("Rename");
                _ = if ours {
                    ui.target_response(group.target_id(row)).context_menu(ui, menu)
                } else {
                    label.context_menu(menu)
                };
            });
            assert_eq!(group.finish(), []);
        });
        let pos = app.find("A").center();
        app.touch(1, Start, pos);
        app.wait(1.0);
        app.touch(1, End, pos);
        app.wait(0.3);
        assert!(app.shows("Rename"));
        assert_eq!(targets(&app.take_events(), EventKind::Click), []);
    }
}

#[test]
fn a_long_press_comes_once_in_place_of_the_click() {
    let mut app = Driver::new(0, |ui, presses| {
        *presses += u32::from(
            blank(ui, rect(0.0, 0.0, 100.0, 100.0))
                .track(Target::new("card").click().long_press())
                .long_pressed(),
        );
    });
    for (seconds, presses, clicks) in [(0.7, 0, 1), (2.0, 1, 0)] {
        app.touch(1, Start, CARD);
        assert!(!is_idle(&app), "a frame is asked for at the deadline");
        app.wait(seconds);
        app.touch(1, End, CARD);
        assert_eq!(
            (app.state, targets(&app.take_events(), EventKind::Click).len()),
            (presses, clicks)
        );
    }
}

#[test]
fn two_fingers_make_two_moves_whichever_lifts_first() {
    for (order, together) in [([0, 1], false), ([1, 0], false), ([0, 1], true), ([1, 0], true)] {
        let mut app = long_list(10, |list| list);
        let paths = [("Row 1", "Row 4"), ("Row 8", "Row 6")]
            .map(|(from, to)| (app.find(from).center(), above(app.find(to))));
        (0..2).for_each(|finger| app.touch(finger as u64, Start, paths[finger].0));
        app.wait(0.3);
        (0..2).for_each(|finger| slide(&mut app, finger as u64, paths[finger].0, paths[finger].1));
        for finger in order {
            app.queue(|app| app.touch(finger as u64, End, paths[finger].1));
            app.frames(if together { 0 } else { 30 });
        }
        app.frames(4);
        assert_eq!(app.state.0, [0, 2, 3, 1, 4, 5, 8, 6, 7, 9]);
    }
}

#[test]
fn drag_end_tells_the_speed_at_the_release() {
    for (rest, speed) in [(0.0, 1000.0), (0.3, 0.0)] {
        let mut app = card_and_zone();
        app.touch(1, Start, CARD);
        for step in 1..=20 {
            app.queue(|app| app.touch(1, Move, CARD + vec2(0.0, 10.0 * step as f32)));
            app.frames(1);
        }
        app.wait(rest);
        app.touch(1, End, CARD + vec2(0.0, 200.0));
        let end =
            app.take_events().into_iter().find(|event| event.kind == EventKind::DragEnd).unwrap();
        assert_near(end.drag.unwrap().velocity, [0.0, speed], 150.0);
    }
}

/// Sends touches as eframe does in a browser.
#[derive(Default)]
struct Browser {
    first_finger: Pos2,
}

impl Browser {
    fn touch<S>(&mut self, app: &mut Driver<'_, S>, finger: u64, phase: TouchPhase, pos: Pos2) {
        if finger == 1 {
            self.first_finger = pos;
        }
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        if matches!(phase, Start | End) {
            app.input.events.push(button(pos, phase == Start));
            app.frames(1);
        }
        app.input.events.extend(match phase {
            Start => vec![button(self.first_finger, true)],
            Move => vec![Event::PointerMoved(self.first_finger)],
            End => vec![button(self.first_finger, false), Event::PointerGone],
            Cancel => vec![],
        });
        app.send(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: Some(0.0),
        });
    }
}

#[test]
fn a_gesture_gives_the_same_events_in_a_browser_and_on_x11() {
    let tap = [(1, Start, CARD), (1, End, CARD)];
    let drag = [
        (1, Start, CARD),
        (1, Move, pos2(200.0, 50.0)),
        (2, Start, NOWHERE),
        (2, Move, ZONE),
        (2, End, ZONE),
        (1, Move, ZONE),
        (1, End, ZONE),
    ];
    let cancel = [(1, Start, CARD), (1, Move, ZONE), (1, Cancel, ZONE)];
    for (gesture, ends) in [
        (&tap[..], vec![]),
        (&drag, vec![Outcome::Dropped(Some(id("zone")))]),
        (&cancel, vec![Outcome::Cancelled(CancelReason::PointerLost)]),
    ] {
        let [mut native, mut x11, mut web] = [(); 3].map(|()| card_and_zone());
        let mut browser = Browser::default();
        for &(finger, phase, pos) in gesture {
            native.touch(finger, phase, pos);
            x11.input.events.extend(
                (finger == 1 && matches!(phase, Start | Move)).then_some(Event::PointerMoved(pos)),
            );
            x11.touch(finger, phase, pos);
            browser.touch(&mut web, finger, phase, pos);
        }
        let expected = native.take_events();
        assert_eq!(outcomes(&expected), ends);
        let brief = |events: &[egui_pointer::Event]| {
            events.iter().map(|event| (event.kind, event.target)).collect::<Vec<_>>()
        };
        for app in [&mut x11, &mut web] {
            assert_eq!(brief(&app.take_events()), brief(&expected));
        }
        for app in [&native, &x11, &web] {
            assert!(
                app.ctx.drags().is_empty()
                    && app.ctx.dragged_id().is_none()
                    && !app.ctx.input(|input| input.pointer.any_down())
            );
        }
    }
}

#[test]
fn a_cancelled_touch_clicks_no_button_and_moves_no_slider() {
    let mut app = Driver::new((0, 0.0, egui::Rect::NOTHING), |ui, (clicks, value, slider)| {
        card(ui);
        ui.add_space(200.0);
        *clicks += u32::from(ui.button("Button").clicked());
        *slider = ui.add(egui::Slider::new(value, 0.0..=1.0).show_value(false)).rect;
    });
    for pos in [app.find("Button").center(), app.state.2.center()] {
        app.touch(1, Start, pos);
        app.touch(1, Cancel, pos);
    }
    assert_eq!((app.state.0, app.state.1), (0, 0.5));
    assert!(!app.ctx.egui_is_using_pointer());
}

#[test]
fn rows_lifted_in_one_frame_each_get_a_full_preview() {
    let mut app = long_list(10, |list| list);
    let starts = ["Row 1", "Row 8"].map(|row| app.find(row).center());
    let color = |app: &Driver<'_, _>, row: &str| {
        app.output.shapes.iter().rev().find_map(|painted| match &painted.shape {
            egui::Shape::Text(text) if text.galley.text() == row => {
                Some((text.fallback_color, text.opacity_factor))
            }
            _ => None,
        })
    };
    let usual = color(&app, "Row 1");
    (0..).zip(starts).for_each(|(finger, start)| app.touch(finger, Start, start));
    app.wait(0.3);
    app.queue(|app| {
        for (finger, start) in (0..).zip(starts) {
            app.touch(finger, Move, start + vec2(200.0, 0.0));
        }
    });
    app.frames(8);
    for row in ["Row 1", "Row 8"] {
        assert!(app.find(row).left() > 150.0);
        assert_eq!(color(&app, row), usual);
    }
}

#[test]
fn a_drag_that_the_app_starts_goes_to_the_finger_on_its_source() {
    let mut app = Driver::new(false, |ui, starts| {
        _ = (card(ui), zone(ui));
        if std::mem::take(starts) {
            ui.start_drag(id("card"));
        }
    });
    app.touch(1, Start, ZONE);
    app.touch(2, Start, CARD);
    app.state = true;
    app.frames(4);
    assert_eq!(app.ctx.drags()[0].pointer.to_string(), "finger 2");
}

#[test]
fn a_long_press_is_timed_from_its_press_and_needs_a_pointer_at_rest() {
    let long_presses = |gesture: fn(&mut Driver<'_, ()>)| {
        let mut app = Driver::new((), |ui, ()| {
            Target::new("card").long_press().show(ui, |ui| {
                ui.add(egui::Slider::new(&mut 0.0, 0.0..=1.0));
                ui.allocate_space(vec2(200.0, 200.0));
            });
        });
        app.wait(2.0);
        gesture(&mut app);
        targets(&app.take_events(), EventKind::LongPress).len()
    };
    assert_eq!(long_presses(|app| (app.touch(1, Start, CARD), app.wait(0.6)).1), 0);
    assert_eq!(long_presses(|app| (app.touch(1, Start, CARD), app.wait(0.9)).1), 1);
    assert_eq!(long_presses(|app| (app.lift(CARD, CARD + vec2(50.0, 0.0)), app.wait(0.9)).1), 0);
    assert_eq!(
        long_presses(|app| (app.touch(1, Start, pos2(20.0, 9.0)), app.wait(0.9)).1),
        0,
        "on the slider"
    );
}

#[test]
fn a_wide_threshold_does_not_let_a_swipe_become_a_hold() {
    let mut app = Driver::new((), |ui, ()| {
        ScrollArea::vertical().show(ui, |ui| {
            let row = ui.allocate_response(vec2(500.0, 5000.0), egui::Sense::hover());
            row.track(Target::new("row").movable().threshold(50.0));
        });
    });
    app.touch(1, Start, pos2(50.0, 300.0));
    app.touch(1, Move, pos2(50.0, 280.0));
    app.wait(0.4);
    app.touch(1, Move, pos2(50.0, 100.0));
    assert_eq!(targets(&app.take_events(), EventKind::DragStart), []);
}

#[test]
fn a_resting_press_asks_for_a_pass_only_when_time_will_change_it() {
    let mut app = Driver::new((), |ui, ()| {
        let slow = Target::new("slow").rect(rect(0.0, 0.0, 100.0, 100.0)).long_press();
        let plain = Target::new("plain").rect(rect(300.0, 0.0, 400.0, 100.0)).click();
        let mut shapes = blank(ui, ui.max_rect()).track_shapes();
        _ = (shapes.add(slow), shapes.add(plain));
    });
    let mut next_pass = |actions: &[egui_pointer::PointerAction], seconds| {
        for action in actions {
            app.act(egui_pointer::PointerId::Custom(0), *action);
        }
        app.wait(seconds);
        let delay = app.output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        (!is_idle(&app)).then_some(delay.as_secs_f32())
    };
    let press = |pos| egui_pointer::PointerAction::Press(pos, Primary);
    assert_eq!(next_pass(&[press(ZONE)], 0.3), None);
    assert_eq!(next_pass(&[press(CARD), egui_pointer::PointerAction::Move(NOWHERE)], 0.3), None);
    let delay = next_pass(&[press(CARD)], 0.3).unwrap();
    assert!((0.3..0.55).contains(&delay), "{delay}");
    assert_eq!(next_pass(&[], 1.0), None);
}

#[test]
fn a_zone_that_takes_one_drop_a_pass_gets_those_of_three_fingers_while_it_has_room() {
    for (room, expected) in [(9, &[0, 1, 2][..]), (2, &[0, 1])] {
        let mut app = Driver::new(Vec::new(), |ui, taken| {
            for number in 0..3_u8 {
                let top = 100.0 * f32::from(number);
                blank(ui, rect(0.0, top, 90.0, top + 90.0))
                    .track(Target::new(number).drag(|| number));
            }
            let zone = zone(ui);
            let has_room = taken.len() < room;
            drop(zone.take_if(|_: &u8| has_room));
            taken.extend(zone.take_if(|_: &u8| has_room).map(|drop| *drop.payload));
        });
        for finger in 0..3_u8 {
            app.touch(
                finger.into(),
                egui::TouchPhase::Start,
                pos2(50.0, 50.0 + 100.0 * f32::from(finger)),
            );
            app.touch(finger.into(), egui::TouchPhase::Move, ZONE);
        }
        app.queue(|app| (0..3).for_each(|finger| app.touch(finger, egui::TouchPhase::End, ZONE)));
        app.wait(1.0);
        assert_eq!(app.state, expected);
    }
}
