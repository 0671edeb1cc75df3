//! Hosts, plugins, pens and window states that differ from eframe's usual ones.

use egui::{Context, Event, Pos2, RawInput, TouchPhase, Ui, ViewportId, pos2, vec2};
use egui_pointer::{CancelReason, prelude::*, testing::Driver};

use crate::{
    common::*,
    platform::{open_desktop, second_window},
};

/// Runs `app_ui` between `begin_pass` and `end_pass`, which call no pass hooks. The state gains the
/// painted texts.
fn bare<S: 'static>(
    state: S,
    mut app_ui: impl FnMut(&mut Ui, &mut S) + 'static,
) -> Driver<'static, (S, Vec<String>)> {
    let ctx = Context::default();
    Driver::hosted(ctx.clone(), (state, Vec::new()), move |(state, texts), input| {
        ctx.begin_pass(input);
        app_ui(&mut Ui::new(ctx.clone(), egui::Id::unique("root"), egui::UiBuilder::new()), state);
        let mut output = ctx.end_pass();
        output.textures_delta.clear();
        let text = |painted: egui::epaint::ClippedShape| match painted.shape {
            egui::Shape::Text(text) if text.opacity_factor > 0.9 => {
                Some(format!("{} at {:.0}", text.galley.text(), text.pos.x))
            }
            _ => None,
        };
        *texts = output.shapes.into_iter().filter_map(text).collect();
    })
}

#[test]
fn a_bare_host_keeps_no_click_from_a_page_without_targets() {
    let mut app = bare((true, 0), |ui, (has_card, clicks)| {
        *clicks += u32::from(*has_card && card(ui).clicked());
    });
    app.state.0.0 = false;
    app.frames(1);
    app.click(CARD);
    app.state.0.0 = true;
    app.frames(4);
    assert_eq!(app.state.0.1, 0);
    app.click(CARD);
    assert_eq!(app.state.0.1, 1);
}

#[test]
fn a_bare_host_shows_the_preview_and_delivers_a_payload_once() {
    let mut app = bare(Vec::new(), |ui, drops| {
        card(ui);
        drops.extend(zone(ui).dropped::<u32>().map(|_| "ours"));
        drops.extend(
            blank(ui, rect(600.0, 600.0, 800.0, 800.0))
                .dnd_release_payload::<u32>()
                .map(|_| "egui's"),
        );
    });
    app.lift(CARD, ZONE);
    assert_eq!(app.state.1, ["Card at 10", "Card at 310"]);
    app.release(Primary);
    app.click(NOWHERE);
    assert_eq!(app.state.0, ["ours"]);
    app.drag(CARD, NOWHERE);
    app.click(NOWHERE);
    assert_eq!(app.state.0, ["ours", "egui's"]);
}

#[test]
fn a_bare_host_has_the_keyboard_too() {
    let mut app = bare(0, |ui, drops| {
        card(ui);
        *drops += zone(ui).drops::<u32>().count();
    });
    keys(&mut app, &[egui::Key::Tab, egui::Key::Space, egui::Key::ArrowRight, egui::Key::Space]);
    assert_eq!(app.state.0, 1);
}

#[test]
fn targets_get_the_input_of_a_later_plugin() {
    #[derive(Default)]
    struct Remote(Vec<Event>);
    impl egui::Plugin for Remote {
        fn debug_name(&self) -> &'static str {
            "remote"
        }

        fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
            input.events.append(&mut self.0);
        }
    }

    let mut app = card_and_zone();
    app.queue(|app| app.click(CARD));
    app.ctx.add_plugin(Remote(std::mem::take(&mut app.input.events)));
    app.frames(3);
    assert_eq!(targets(&app.take_events(), EventKind::Click), [id("card")]);
}

#[test]
fn no_event_repeats_while_a_hidden_window_runs_its_logic() {
    let mut app = card_and_zone();
    app.queue(|app| app.click(CARD));
    app.frames(1);
    assert_eq!(targets(&app.ctx.pointer_events(), EventKind::Click), [id("card")]);
    for _ in 0..3 {
        _ = app.ctx.run_logic(&app.input, |ctx| {
            let card = ctx.target_response(id("card"));
            assert!(ctx.pointer_events().is_empty() && !card.clicked() && card.hovered());
        });
    }
}

fn touch(phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(7),
        phase,
        pos,
        force: None,
    }
}

#[test]
fn a_pen_that_has_not_landed_hovers() {
    let mut app = card_and_zone();
    let is_hovered = |app: &Driver<'_, ()>, name| app.ctx.target_response(id(name)).hovered();
    app.touch(7, TouchPhase::Move, CARD);
    assert!(is_hovered(&app, "card"));
    app.touch(7, TouchPhase::Start, CARD);
    app.touch(7, TouchPhase::Move, ZONE);
    assert!(is_hovered(&app, "zone") && !is_hovered(&app, "card"));
    app.touch(7, TouchPhase::End, ZONE);
    app.touch(7, TouchPhase::Move, CARD);
    assert!(is_hovered(&app, "card"));
    assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(Some(id("zone")))]);
}

#[test]
fn a_browser_s_mouse_move_and_then_a_touch_are_one_click() {
    let button = |pressed| Event::PointerButton {
        pos: CARD,
        button: Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let frames = [
        vec![Event::PointerMoved(CARD)],
        vec![button(true)],
        vec![button(true), touch(TouchPhase::Start, CARD)],
        vec![button(false)],
        vec![button(false), Event::PointerGone, touch(TouchPhase::End, CARD)],
    ];
    for per_frame in [1, 2, 3, 5] {
        let mut app = card_and_zone();
        for events in frames.chunks(per_frame) {
            app.input.events = events.concat();
            app.frames(1);
        }
        app.frames(3);
        let events = app.take_events();
        assert_eq!(
            [EventKind::Down, EventKind::Click].map(|kind| targets(&events, kind).len()),
            [1, 1],
            "{per_frame}"
        );
    }
}

/// Each window has a zone around [`ZONE`] and one around [`NOWHERE`], and the main one has the
/// card.
fn overlapping_windows(
    second: Pos2,
    builder: egui::ViewportBuilder,
) -> Driver<'static, Vec<&'static str>> {
    let mut app = Driver::new(Vec::new(), move |ui, drops| {
        let mut zone = |ui: &Ui, name| {
            drops.extend(
                blank(ui, rect(300.0, 0.0, 1000.0, 1000.0))
                    .track(Target::new(name))
                    .take::<u32>()
                    .map(|_| name),
            );
        };
        if !ui.embed_viewports() {
            ui.show_viewport_immediate(second_window(), builder.clone(), |ui, _| {
                zone(ui, "second");
            });
        }
        zone(ui, "main");
        card(ui);
    });
    open_desktop(&mut app, Some(second));
    app.frames(3);
    app
}

#[test]
fn the_window_that_shows_gets_the_drop() {
    let plain = egui::ViewportBuilder::default;
    for (builder, occluded, expected) in [
        (plain(), None, "main"),
        (plain().with_always_on_top(), None, "second"),
        (plain().with_always_on_top(), Some(second_window()), "main"),
        (plain(), Some(ViewportId::ROOT), "second"),
    ] {
        let mut app = overlapping_windows(pos2(300.0, 250.0), builder);
        if let Some(window) = occluded {
            app.input.viewports.entry(window).or_default().occluded = Some(true);
        }
        app.drag(CARD, NOWHERE);
        assert_eq!(app.state, [expected]);
    }
}

#[test]
fn minimising_a_window_cancels_its_drag() {
    let mut app = card_and_zone();
    app.lift(CARD, ZONE);
    app.input.viewports.entry(ViewportId::ROOT).or_default().minimized = Some(true);
    app.frames(2);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Cancelled(CancelReason::FocusLost)]);
}

#[test]
fn a_preview_shows_what_a_widget_paints_after_it_is_tracked() {
    let mut app = Driver::new((), |ui, ()| {
        let response = ui.allocate_response(vec2(100.0, 100.0), egui::Sense::hover());
        let color = response.track(Target::new("chip").drag(|| 1)).visuals(ui).text_color();
        ui.painter().text(
            CARD,
            egui::Align2::CENTER_CENTER,
            "Chip",
            egui::FontId::default(),
            color,
        );
    });
    app.lift(CARD, ZONE);
    assert_eq!(times_painted(&app, "Chip"), 2);
}

#[cfg(feature = "table")]
#[test]
fn a_container_works_in_a_column_that_is_always_being_sized() {
    let mut app = Driver::new(0, |ui, clicks| {
        let column = egui_extras::Column::auto().auto_size_this_frame(true);
        egui_extras::TableBuilder::new(ui).column(column).body(|mut body| {
            body.row(20.0, |mut row| {
                _ = row.col(|ui| {
                    *clicks += u32::from(
                        Target::new("cell").click().show(ui, |ui| ui.label("Cell")).clicked(),
                    );
                });
            });
        });
    });
    app.frames(2);
    app.click(app.find("Cell").center());
    assert_eq!(app.state, 1);
}

#[test]
fn a_bare_host_auto_scrolls() {
    let mut app = bare(0.0, |ui, offset| {
        let area = egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| (card(ui), ui.allocate_space(vec2(100.0, 1000.0))));
        *offset = area.state.clamped_offset().y;
    });
    app.lift(CARD, pos2(50.0, 299.0));
    app.wait(0.5);
    assert!(app.state.0 > 200.0);
}

#[test]
fn a_hidden_window_s_logic_sees_the_drag_and_the_selection_but_no_motion() {
    let mut app = Driver::new((), |ui, ()| {
        _ = blank(ui, rect(0.0, 0.0, 99.0, 99.0)).track(Target::new("card").select().movable());
    });
    app.lift(CARD, ZONE);
    app.queue(|app| app.move_to(NOWHERE));
    app.frames(1);
    _ = app.ctx.run_logic(&app.input, |ctx| {
        let card = ctx.target_response(id("card"));
        assert_eq!(
            (card.drag().unwrap().total, card.drag_delta()),
            (NOWHERE - CARD, egui::Vec2::ZERO)
        );
        assert_eq!(ctx.selected_target(), Some(id("card")));
    });
}
