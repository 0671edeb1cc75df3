//! Presses, keys and the wheel that one of egui's widgets, or the app, wants too.

use egui::{Key, Modifiers, Rect, Scene, ScrollArea, Sense, TouchPhase, Ui, Vec2, pos2, vec2};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::{collections::long_list, common::*};

#[test]
fn a_pan_or_a_moved_window_is_no_click() {
    let hosts: [fn(&mut Ui, &mut Rect, &dyn Fn(&mut Ui)); 3] = [
        |ui, view, content| _ = Scene::new().show(ui, view, content),
        |ui, _, content| _ = egui::Area::new(egui::Id::unique("area")).show(ui, content),
        |ui, view, _| {
            _ = Scene::new().show(ui, view, |_| {}).response.track(Target::new("wire").click());
        },
    ];
    for host in hosts {
        let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), move |ui, view| {
            host(ui, view, &|ui| {
                _ = ui
                    .allocate_response(vec2(200.0, 200.0), Sense::hover())
                    .track(Target::new("wire").click());
            });
        });
        app.wait(0.2);
        app.drag(pos2(100.0, 100.0), pos2(200.0, 100.0));
        assert_eq!(targets(&app.take_events(), EventKind::Click), []);
        app.click(pos2(200.0, 100.0));
        assert_eq!(targets(&app.take_events(), EventKind::Click), [id("wire")]);
    }
}

#[cfg(feature = "table")]
#[test]
fn a_column_resizes_wherever_egui_shows_the_cursor_for_it() {
    let mut count = 0;
    for x in (90..120).map(|x| x as f32) {
        let mut app = Driver::new((vec![0_u32, 1, 2, 3], 0.0), |ui, (rows, width)| {
            let group = Sortable::new(ui, "table");
            let table = egui_extras::TableBuilder::new(ui)
                .columns(egui_extras::Column::initial(100.0).resizable(true), 2);
            table.body(|body| {
                *width = body.widths()[0];
                List::new((), rows).show_table(&group, body, |row, n| {
                    row.col(|ui| _ = ui.label(format!("Row {n}")));
                    row.col(|_| {});
                });
            });
            group.finish().iter().for_each(|moved| _ = moved.apply(rows));
        });
        let from = pos2(x, app.find("Row 0").center().y);
        app.move_to(from);
        let resizes = app.output.platform_output.cursor_icon == egui::CursorIcon::ResizeColumn;
        app.drag(from, from + vec2(40.0, 45.0));
        assert_eq!((app.state.1 > 110.0, app.state.0[0] == 0), (resizes, resizes), "at {x}");
        count += usize::from(resizes);
    }
    assert!((10..20).contains(&count), "{count}");
}

#[test]
fn a_thin_handle_wins_over_a_source_that_is_drawn_after_it() {
    let mut app = Driver::new(0.0, |ui, moved| {
        *moved += ui
            .interact(
                rect(96.0, -50.0, 104.0, 300.0),
                ui.unique_id().with("splitter"),
                Sense::drag(),
            )
            .drag_delta()
            .x;
        card(ui);
    });
    app.drag(pos2(98.0, 50.0), pos2(198.0, 50.0));
    assert_eq!((app.state, outcomes(&app.take_events())), (100.0, vec![]));
    app.drag(CARD, ZONE);
    assert_eq!((app.state, outcomes(&app.take_events())), (100.0, vec![Outcome::Missed]));
}

#[test]
fn a_row_drags_by_its_label_with_the_screen_reader_option() {
    for by_finger in [false, true] {
        let mut app = Driver::new((vec!["A", "B"], String::new()), |ui, (rows, text)| {
            ui.options_mut(|options| options.screen_reader = true);
            sortable(ui, "rows", rows, |ui, row| {
                ui.horizontal(|ui| (ui.label(*row), ui.text_edit_singleline(text)))
            });
        });
        app.frames(2);
        let (from, to) = (app.find("A").center(), below(app.find("B")) + vec2(0.0, 2.0));
        app.drag(from + vec2(60.0, 0.0), to);
        assert_eq!(app.state.0, ["A", "B"], "a text field is no label");
        if by_finger {
            for (phase, pos) in
                [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)]
            {
                app.touch(1, phase, pos);
            }
        } else {
            app.drag(from, to);
        }
        assert_eq!(app.state.0, ["B", "A"]);
    }
}

#[test]
fn a_knob_that_senses_what_a_label_does_turns() {
    for by_finger in [false, true] {
        let mut app = Driver::new(0.0, |ui, turn| {
            Target::new("card").click().drag(|| 1).show(ui, |ui| {
                *turn += ui
                    .allocate_response(vec2(60.0, 60.0), Sense::CLICK | Sense::DRAG)
                    .drag_delta()
                    .x;
                ui.label("Volume").on_hover_cursor(egui::CursorIcon::Help);
            });
        });
        let drag = |app: &mut Driver<'_, f32>, from: egui::Pos2| {
            if !by_finger {
                return app.drag(from, from + vec2(100.0, 0.0));
            }
            app.touch(1, TouchPhase::Start, from);
            (1..=4).for_each(|step| {
                app.touch(1, TouchPhase::Move, from + vec2(25.0 * step as f32, 0.0));
            });
            app.touch(1, TouchPhase::End, from + vec2(100.0, 0.0));
        };
        for round in [1.0, 2.0] {
            drag(&mut app, pos2(30.0, 30.0));
            assert!(app.state >= round * 70.0, "{}", app.state);
            assert!(
                app.take_events()
                    .iter()
                    .all(|event| event.drag.is_none() && event.kind != EventKind::Click)
            );
            let label = app.find("Volume").center();
            drag(&mut app, label);
            assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
            app.wait(0.3);
        }
    }
}

#[test]
fn the_wheel_over_a_scroll_target_is_its_alone() {
    let cases = [
        (Modifiers::NONE, vec2(0.0, -120.0), false),
        (Modifiers::SHIFT, vec2(-120.0, 0.0), false),
        (Modifiers::COMMAND, Vec2::ZERO, true),
    ];
    for (modifiers, expected, zooms) in cases {
        let mut app = Driver::new((Vec2::ZERO, Vec2::ZERO, 1.0), |ui, (own, page, zoom)| {
            let area = ScrollArea::both().show(ui, |ui| {
                *own += ui
                    .allocate_response(vec2(100.0, 100.0), Sense::hover())
                    .track(Target::new("dial").scroll())
                    .scroll_delta();
                ui.allocate_space(vec2(3000.0, 3000.0));
            });
            (*page, *zoom) =
                (area.state.clamped_offset(), *zoom * ui.input(egui::InputState::zoom_delta));
        });
        app.move_to(CARD);
        app.hold(modifiers);
        app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -120.0)));
        app.wait(1.0);
        assert_eq!((app.state.0, app.state.1, app.state.2 < 0.9), (expected, Vec2::ZERO, zooms));
        app.hold(Modifiers::NONE);
        app.move_to(NOWHERE);
        app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -120.0)));
        app.wait(1.0);
        assert_near(app.state.1, [0.0, 120.0], 1.0);
    }
}

#[test]
fn a_scroll_area_inside_a_scroll_target_still_scrolls() {
    let mut app = Driver::new(0.0, |ui, offset| {
        let area = Target::new("panel").scroll().show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| ui.allocate_space(vec2(100.0, 3000.0)))
        });
        *offset = area.inner.state.clamped_offset().y;
    });
    app.move_to(CARD);
    app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -120.0)));
    app.wait(1.0);
    assert!(app.state > 119.0);
}

#[test]
fn a_key_that_the_app_consumes_first_starts_nothing() {
    for key in [Key::Space, Key::Enter] {
        let mut app = Driver::new((vec!["A", "B"], 0), move |ui, (rows, presses)| {
            *presses += ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            Sortable::new(ui, "rows").selectable().list(ui, (), rows, |ui, row| ui.label(*row));
        });
        app.click(app.find("A").center());
        app.frames(2);
        app.take_events();
        app.key(key);
        assert_eq!((app.state.1, app.take_events().len()), (1, 0));
    }
}

#[test]
fn a_shape_and_the_plot_beneath_it_and_the_legend_above_it_each_get_their_own_clicks() {
    let mut app = Driver::new(Vec::new(), |ui, clicked| {
        let plot = ui.allocate_response(vec2(400.0, 400.0), Sense::click_and_drag());
        let mut corner =
            ui.new_child(egui::UiBuilder::new().max_rect(rect(300.0, 0.0, 400.0, 100.0)));
        let legend = corner.allocate_response(vec2(100.0, 100.0), Sense::click());
        let mut shapes = plot.track_shapes();
        let points = [CARD, ZONE].map(|pos| {
            shapes.add(Target::new(pos.to_string()).circle(pos, 10.0).click()).clicked()
        });
        let all = [
            ("plot", plot.clicked()),
            ("legend", legend.clicked()),
            ("point", points.contains(&true)),
            ("any", ui.input(|input| input.pointer.any_click())),
        ];
        clicked.extend(all.into_iter().filter(|(_, is_clicked)| *is_clicked).map(|(name, _)| name));
    });
    for (pos, expected) in [(CARD, "point"), (ZONE, "legend"), (pos2(200.0, 200.0), "plot")] {
        app.click(pos);
        app.queue(|app| app.click(pos));
        app.frames(3);
        app.touch(1, TouchPhase::Start, pos);
        app.touch(1, TouchPhase::End, pos);
        assert_eq!(std::mem::take(&mut app.state), [expected, "any"].repeat(3));
    }
}

#[test]
fn a_swipe_in_a_slow_frame_moves_no_row() {
    let mut app = long_list(50, |list| list);
    let from = app.find("Row 15").center();
    app.queue(|app| app.touch(1, TouchPhase::Start, from));
    app.frames(1);
    app.time += 0.25;
    app.queue(|app| {
        (1..=4)
            .for_each(|step| app.touch(1, TouchPhase::Move, from - vec2(0.0, 55.0 * step as f32)));
        app.touch(1, TouchPhase::End, from - vec2(0.0, 220.0));
    });
    app.frames(5);
    assert!(app.state.0.is_sorted() && outcomes(&app.take_events()).is_empty());
}

#[test]
fn a_finger_with_nothing_to_drag_scrolls_however_long_it_has_rested() {
    for seconds in [0.3, 1.5] {
        let mut app = long_list(50, |list| list.locked(|_| true));
        let from = app.find("Row 15").center();
        app.touch(1, TouchPhase::Start, from);
        app.wait(seconds);
        (1..=10)
            .for_each(|step| app.touch(1, TouchPhase::Move, from - vec2(0.0, 10.0 * step as f32)));
        assert_near(app.find("Row 15").center(), from - vec2(0.0, 100.0), 11.0);
        app.touch(1, TouchPhase::End, from - vec2(0.0, 100.0));
        assert_eq!(targets(&app.take_events(), EventKind::Click), []);
    }
}

#[test]
fn a_swipe_drags_at_once_only_where_fingers_cannot_scroll() {
    use egui::scroll_area::{DragScroll, ScrollSource};
    let never = ScrollSource { drag: DragScroll::Never, ..ScrollSource::default() };
    for (source, count, drags) in [
        (never, 100, true),
        (ScrollSource::default(), 100, false),
        (ScrollSource::default(), 5, false),
    ] {
        let mut app = Driver::new(
            ((0..count).collect::<Vec<u32>>(), vec!["A", "B"]),
            move |ui, (rows, below)| {
                let area = ScrollArea::vertical().max_height(400.0).scroll_source(source);
                area.show(ui, |ui| {
                    reorder(ui, "rows", rows, |ui, row| {
                        egui::Frame::group(ui.style()).show(ui, |ui| ui.label(format!("Row {row}")))
                    })
                });
                reorder(ui, "below", below, |ui, row| ui.label(*row));
            },
        );
        // The first touch of all comes before egui knows of the touch screen.
        for (row, drags) in [("Row 3", drags), ("Row 4", drags), ("B", true)] {
            let from = app.find(row).center();
            app.touch(1, TouchPhase::Start, from);
            app.touch(1, TouchPhase::Move, from + vec2(30.0, 0.0));
            assert_eq!(app.ctx.drags().len(), usize::from(drags), "{row} of {count}");
            app.touch(1, TouchPhase::End, from + vec2(30.0, 0.0));
            app.wait(0.5);
        }
    }
}

#[test]
fn the_menu_of_a_target_opens_instead_of_that_of_its_scene() {
    for by_finger in [false, true] {
        let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), |ui, view| {
            let scene = Scene::new()
                .show(ui, view, |ui| card(ui).context_menu(ui, |ui| ui.label("Card menu")));
            scene.response.context_menu(|ui| drop(ui.label("Scene menu")));
        });
        if by_finger {
            app.touch(1, TouchPhase::Start, CARD);
            app.wait(1.0);
            app.touch(1, TouchPhase::End, CARD);
        } else {
            app.move_to(CARD);
            app.press(Secondary);
            app.release(Secondary);
        }
        assert!(app.shows("Card menu") && !app.shows("Scene menu"), "{by_finger}");
    }
}

#[test]
fn the_key_that_lifts_a_tracked_checkbox_does_not_toggle_it() {
    let mut app = Driver::new(false, |ui, is_checked| {
        _ = ui.checkbox(is_checked, "Check").track(Target::new("check").drag(|| 1));
    });
    keys(&mut app, &[Key::Tab, Key::Space]);
    assert_eq!((app.state, app.ctx.drags().len()), (false, 1));
    keys(&mut app, &[Key::Space, Key::Enter]);
    assert_eq!((app.state, app.ctx.drags().len()), (true, 0));
}

#[test]
fn the_page_gets_no_turn_that_a_target_has_had_and_all_of_one_that_follows() {
    let mut app = Driver::new(0.0, |ui, offset| {
        let page = ScrollArea::vertical().show(ui, |ui| {
            Target::new("strip").scroll().show(ui, |ui| {
                ScrollArea::horizontal().show(ui, |ui| ui.allocate_space(vec2(3000.0, 100.0)))
            });
            ui.allocate_space(vec2(1000.0, 3000.0));
        });
        *offset = page.state.clamped_offset().y;
    });
    for (pos, turn, seconds) in [(CARD, -100.0, 1.0), (CARD, 120.0, 0.0), (NOWHERE, -120.0, 1.0)] {
        app.move_to(pos);
        app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, turn)));
        app.wait(seconds);
    }
    assert_near([0.0, app.state], [0.0, 120.0], 1.0);
}
