//! The inspector, as a user works it.

use egui::{Key, pos2, vec2};
use egui_pointer::{Inspector, Recorder, Recording, prelude::*, testing::Driver};

use crate::common::*;

fn with_panel() -> Driver<'static, bool> {
    Driver::new(true, |ui, is_shown| {
        if *is_shown {
            egui::Panel::right("tools").exact_size(560.0).show(ui, Inspector::panel);
        }
        _ = (card(ui), zone(ui));
        blank(ui, rect(0.0, 200.0, 100.0, 300.0)).track(Target::new("chosen").select());
    })
}

fn click_on<S>(app: &mut Driver<'_, S>, text: &str) {
    app.click(app.find(text).center());
}

#[test]
fn events_are_listed_folded_chosen_and_stepped_through() {
    let mut app = with_panel();
    app.lift(CARD, ZONE);
    (1..=5).for_each(|step| app.move_to(ZONE + vec2(step as f32, 0.0)));
    app.release(Primary);
    assert!(app.shows("Drag ×18") && app.shows("dropped on zone"));

    click_on(&mut app, "DragDrop");
    assert!(app.shows("mouse at 355, 50") && app.shows("Follow"));
    let is_outline = |painted: &egui::epaint::ClippedShape| matches!(&painted.shape, egui::Shape::Rect(shape) if shape.rect == rect(300.0, 0.0, 400.0, 100.0));
    assert!(app.output.shapes.iter().any(is_outline));
    click_on(&mut app, "›");
    assert!(!app.output.shapes.iter().any(is_outline), "the next is the card's DragEnd");
    app.wait(1.0);
    assert!(is_idle(&app));
}

#[test]
fn the_table_filters_by_kind_and_text() {
    let mut app = with_panel();
    app.click(CARD);
    app.click(ZONE);
    click_on(&mut app, "All kinds");
    app.click(app.find("None").center());
    app.click(app.find("Click").center());
    app.key(Key::Escape);
    app.wait(0.3);
    assert!(app.shows("Click") && !app.shows("Down"));
    click_on(&mut app, "Search");
    app.send(egui::Event::Text("nothing like it".to_owned()));
    assert!(!app.shows("Click"));
}

#[test]
fn the_state_and_the_hit_list_are_shown() {
    let mut app = with_panel();
    click_on(&mut app, "State now");
    click_on(&mut app, "Show hit list");
    app.lift(CARD, ZONE);
    for text in [
        "Primary on card, spent",
        "card, by 300, 0",
        "u32",
        "1 card · click · drag",
        "2 zone · click · drop",
    ] {
        assert!(app.shows(text), "{text}");
    }
}

#[test]
fn using_the_inspector_adds_nothing() {
    let window = Driver::new(true, |ui, _| {
        blank(ui, ui.max_rect()).track(Target::new("chosen").select());
        Inspector::window(ui);
    });
    for mut app in [with_panel(), window] {
        app.click(pos2(50.0, 250.0));
        app.move_to(app.find("Pause").center());
        let recorder = Recorder::start(&app.ctx);
        for text in ["Pause", "Fit", "Select", "All kinds", "Explanations", "Time"] {
            click_on(&mut app, text);
        }
        app.drag(
            app.find("mouse").center() + vec2(200.0, 0.0),
            app.find("mouse").center() + vec2(300.0, 0.0),
        );
        assert_eq!(recorder.recording().to_string(), "");
        assert_eq!(app.ctx.selected_target(), Some(id("chosen")));
    }
}

#[test]
fn nothing_is_recorded_while_it_is_hidden() {
    let mut app = with_panel();
    app.state = false;
    app.frames(4);
    app.click(CARD);
    app.state = true;
    app.frames(4);
    assert!(app.shows("0 events"));
}

#[test]
fn it_keeps_up_with_a_ring_that_overflows_and_shows_a_file() {
    let mut app = Driver::new(None::<Inspector>, |ui, inspector| {
        card(ui);
        egui::Panel::right("tools").exact_size(560.0).show(ui, |ui| {
            inspector
                .get_or_insert_with(|| Inspector::watching(Recorder::with_capacity(ui, 7)))
                .ui(ui);
        });
    });
    (0..5).for_each(|_| app.click(CARD));
    assert!(app.shows("7 events") && app.shows("x5") && !app.shows("Enter"));
    click_on(&mut app, "Clear");
    assert!(app.shows("0 events"));

    app.state = Some(Inspector::viewing(
        Recording::read(&include_bytes!("../data/recording-v1.jsonl")[..]).unwrap(),
    ));
    app.frames(4);
    assert!(app.shows("Fix bug"));
}

#[test]
fn a_recording_made_under_the_inspector_s_window_replays() {
    let start = || {
        Driver::new((), |ui, ()| {
            blank(ui, ui.max_rect()).track(Target::new("page").click());
            _ = (card(ui), zone(ui));
            Inspector::window(ui);
        })
    };
    let mut app = start();
    app.input.screen_rect = Some(rect(0.0, 0.0, 1200.0, 800.0));
    app.ctx.memory_mut(egui::Memory::reset_areas);
    app.frames(4);
    let recorder = Recorder::start(&app.ctx);
    app.drag(CARD, ZONE);
    app.click(pos2(500.0, 100.0));
    let pause = app.find("Pause").center();
    app.queue(|app| {
        app.move_to(CARD);
        app.click(pause);
    });
    app.frames(4);
    app.touch(1, egui::TouchPhase::Start, pause);
    app.touch(1, egui::TouchPhase::End, pause);
    app.click(CARD);
    assert_eq!(start().replay(&recorder.recording()), Ok(()));
}
