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
    click_on(&mut app, "Events");
    app.lift(CARD, ZONE);
    (1..=5).for_each(|step| app.move_to(ZONE + vec2(step as f32, 0.0)));
    app.release(Primary);
    assert!(app.shows("Drag ×6") && app.shows("DragOver ×6") && app.shows("card: dropped on zone"));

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
        for text in ["Pause", "Fit", "Events", "Select", "All kinds", "Explanations", "Time"] {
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
    assert!(app.shows("7 events") && app.shows("card: x5") && !app.shows("Enter"));
    click_on(&mut app, "Clear");
    assert!(app.shows("0 events"));

    app.state = Some(Inspector::viewing(
        Recording::read(&include_bytes!("../data/recording-v1.jsonl")[..]).unwrap(),
    ));
    app.frames(4);
    assert!(app.shows("Fix bug: dropped on done"));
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

/// The texts that were painted in the colour of failure.
fn red_texts<S>(app: &Driver<'_, S>) -> Vec<String> {
    let red = egui::Color32::from_rgb(250, 112, 112);
    let texts = app.output.shapes.iter().filter_map(|painted| match &painted.shape {
        egui::Shape::Text(text)
            if text.galley.job.sections.iter().any(|part| part.format.color == red) =>
        {
            Some(text.galley.text().to_owned())
        }
        _ => None,
    });
    texts.collect()
}

#[test]
fn each_gesture_is_one_row_that_opens_and_only_a_failure_is_red() {
    let mut app = with_panel();
    app.click(CARD);
    app.drag(CARD, ZONE);
    assert!(["Click", "Drag", "card: dropped on zone"].iter().all(|text| app.shows(text)));
    assert!(!app.shows("Enter") && !app.shows("Down"));
    let row = app.find("Drag").center();
    app.click(row);
    assert!(app.shows("DragStart") && app.shows("DragDrop") && red_texts(&app).is_empty());
    app.click(row);
    assert!(!app.shows("DragStart"));

    app.drag(CARD, pos2(200.0, 400.0));
    assert_eq!(red_texts(&app), ["No drop"]);
    assert!(app.shows("card: nothing under the pointer accepts payloads"));
}

#[test]
fn a_fold_holds_one_drag() {
    let mut app = with_panel();
    (0..3).for_each(|_| app.drag(CARD, ZONE));
    for text in ["Events", "All kinds", "None"] {
        click_on(&mut app, text);
    }
    app.act(egui_pointer::PointerId::Mouse, egui_pointer::PointerAction::Scroll(vec2(0.0, -100.0)));
    app.wait(0.5);
    click_on(&mut app, "Drag");

    let is_fold = |painted: &&egui::epaint::ClippedShape| matches!(&painted.shape, egui::Shape::Text(text) if text.galley.text() == "Drag ×3");
    assert_eq!(app.output.shapes.iter().filter(is_fold).count(), 3);
}

#[derive(Debug)]
struct InMemory(&'static str);

impl egui::DroppedFile for InMemory {
    fn path(&self) -> &std::path::Path {
        "bug.JSONL".as_ref()
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Ok(self.0.into())
    }
}

#[test]
fn a_recording_opens_by_paste_or_by_drop() {
    let text = include_str!("../data/recording-v1.jsonl");
    let mut app = with_panel();
    app.send(egui::Event::Paste("for the app".to_owned()));
    assert!(!app.shows("OK"));
    app.send(egui::Event::Paste(text.to_owned()));
    assert!(app.shows("Fix bug: dropped on done"));
    click_on(&mut app, "Back to live");
    assert!(app.shows("0 events"));

    for (text, shown) in [("", "bug.JSONL: line 1: the file is empty"), (text, "Back to live")] {
        app.input.dropped_files.push(std::sync::Arc::new(InMemory(text)));
        app.frames(4);
        assert!(app.shows(shown), "{shown}");
    }
}

#[test]
fn a_copy_claims_little_and_a_search_changes_no_name() {
    let mut app = with_panel();
    app.click(CARD);
    click_on(&mut app, "Search");
    app.send(egui::Event::Text("CLICK card".to_owned()));
    assert!(app.shows("Click") && !app.shows("Down"));
    for text in ["File", "Include the names of targets"] {
        click_on(&mut app, text);
    }
    app.move_to(app.find("Copy to the clipboard").center());
    app.press(Primary);
    app.queue(|app| app.release(Primary));
    app.frames(1);
    let commands = &app.output.platform_output.commands;
    assert!(
        matches!(&commands[..], [egui::OutputCommand::CopyText(text)] if text.contains(r#""name":"card""#))
    );
    let message = "Offered to the clipboard. Paste it to be sure.";
    app.frames(2);
    assert!(app.shows(message));
    app.wait(4.5);
    assert!(!app.shows(message));
}

#[test]
fn the_outline_goes_with_its_target_and_a_short_panel_has_no_overlaps() {
    let mut app = Driver::new(true, |ui, has_card| {
        egui::Panel::bottom("tools").exact_size(190.0).show(ui, Inspector::panel);
        _ = has_card.then(|| card(ui));
    });
    app.click(CARD);
    click_on(&mut app, "Click");
    assert!(app.find("Detail").bottom() < app.find("When").top() - 15.0);
    let is_outline = |painted: &egui::epaint::ClippedShape| matches!(&painted.shape, egui::Shape::Rect(shape) if shape.rect == rect(0.0, 0.0, 100.0, 100.0));
    assert!(app.output.shapes.iter().any(is_outline));
    app.state = false;
    app.frames(2);
    assert!(!app.output.shapes.iter().any(is_outline));
}

#[test]
fn it_works_in_a_deferred_window_while_the_main_one_is_idle_or_busy() {
    for idle_frames in [0, 10] {
        let mut windows = crate::tool_window::TwoWindows::new(|ui| _ = card(ui), Inspector::panel);
        windows.settle();
        for _ in 0..10 {
            windows.run_main(vec![egui::Event::PointerMoved(CARD)]);
            for pressed in [true, false] {
                windows.run_main(vec![egui::Event::PointerButton {
                    pos: CARD,
                    button: Primary,
                    pressed,
                    modifiers: egui::Modifiers::NONE,
                }]);
                (0..idle_frames).for_each(|_| windows.run_main(Vec::new()));
            }
            assert!(windows.settle());
        }
        assert_eq!(windows.tool_texts().lines().filter(|text| *text == "Click").count(), 10);
        windows.click_in_tool("Click");
        windows.click_in_tool("Show hit list");
        assert_eq!(windows.main_texts(), "Card\ncard\n1 card · click · drag\n");
        windows.close_tool();
        windows.run_main(Vec::new());
        assert_eq!(windows.main_texts(), "Card\n");
    }
}

#[test]
fn a_release_that_was_not_recorded_does_not_merge_the_later_gestures() {
    let mut app = with_panel();
    app.lift(CARD, ZONE);
    app.state = false;
    app.frames(6);
    app.release(Primary);
    app.state = true;
    app.frames(2);
    app.click(ZONE);
    app.drag(CARD, ZONE);
    assert!(app.shows("Click") && app.shows("card: dropped on zone"));
}

#[test]
fn a_drag_that_outlives_the_ring_keeps_its_row() {
    let mut app = Driver::new(None::<Inspector>, |ui, inspector| {
        card(ui);
        let inspector =
            inspector.get_or_insert_with(|| Inspector::watching(Recorder::with_capacity(ui, 20)));
        egui::Panel::right("tools").exact_size(560.0).show(ui, |ui| inspector.ui(ui));
    });
    app.lift(CARD, ZONE);
    (1..40).for_each(|step| app.move_to(ZONE + vec2(0.0, step as f32)));
    assert!(app.shows("20 events") && app.shows("Drag"));
}

#[test]
fn it_comes_to_rest_in_an_area_that_scrolls_both_ways() {
    let mut app = Driver::new((), |ui, ()| {
        card(ui);
        egui::Panel::right("tools")
            .exact_size(400.0)
            .show(ui, |ui| egui::ScrollArea::both().show(ui, Inspector::panel));
    });
    app.click(CARD);
    click_on(&mut app, "Click");
    app.wait(1.0);
    let place = app.find("When");
    app.wait(1.0);
    assert!(is_idle(&app) && app.find("When") == place);
}
