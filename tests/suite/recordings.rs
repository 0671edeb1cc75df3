//! Explanations, the history, its file, and replay.

use egui::{Id, Key, TouchPhase, Ui, pos2, vec2};
use egui_pointer::{
    Recorder, Recording,
    prelude::*,
    testing::{Driver, ReplayError},
};

use crate::{collections::long_list, common::*};

pub fn recorded<S>(
    app: &mut Driver<'_, S>,
    gestures: impl FnOnce(&mut Driver<'_, S>),
) -> Recording {
    let recorder = Recorder::start(&app.ctx);
    gestures(app);
    recorder.recording()
}

pub fn file(recording: &Recording) -> String {
    let mut bytes = Vec::new();
    recording.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The explanations for a drag from `from` to `to`.
fn explanations(show: fn(&mut Ui), from: egui::Pos2, to: egui::Pos2) -> Vec<String> {
    let mut app = Driver::new((), move |ui, ()| show(ui));
    let listing = recorded(&mut app, |app| app.drag(from, to)).to_string();
    listing.lines().filter_map(|line| Some(line.split_once("mouse: No ")?.1.to_owned())).collect()
}

#[test]
fn what_did_not_happen_is_explained() {
    fn over_zone(ui: &Ui, key: &'static str) -> egui_pointer::TargetResponse {
        card(ui);
        ui.interact(rect(300.0, 0.0, 400.0, 100.0), Id::unique(key), egui::Sense::hover())
            .track(Target::new(key))
    }
    let no_click = "click card: the press became a drag";
    assert_eq!(
        explanations(|ui| _ = (card(ui), zone(ui)), ZONE, CARD),
        ["click zone: the release was over card"]
    );
    assert_eq!(
        explanations(|ui| _ = card(ui), CARD, ZONE),
        [no_click, "drop card: nothing under the pointer accepts payloads"]
    );
    assert_eq!(
        explanations(|ui| _ = over_zone(ui, "texts").accept::<String>(), CARD, ZONE),
        [no_click, "drop texts: it takes another type than u32"]
    );
    assert_eq!(
        explanations(|ui| _ = over_zone(ui, "picky").accept_if(|_: &u32| false), CARD, ZONE),
        [no_click, "drop picky: its predicate refused the payload"]
    );
    assert_eq!(
        explanations(|ui| _ = (zone(ui), over_zone(ui, "lid")), CARD, ZONE),
        [no_click, "drop zone: it would accept, but is covered by lid"]
    );

    let off = |ui: &mut Ui| {
        card(ui);
        blank(ui, rect(300.0, 0.0, 400.0, 100.0))
            .track(Target::new("off").disabled(true))
            .accept::<u32>();
    };
    assert_eq!(explanations(off, CARD, ZONE), [no_click, "drop off: it is disabled"]);

    let window = |ui: &mut Ui| {
        _ = (
            card(ui),
            zone(ui),
            egui::Window::new("Cover")
                .fixed_pos([280.0, 0.0])
                .show(ui, |ui| ui.allocate_space(vec2(150.0, 150.0))),
        );
    };
    assert_eq!(
        explanations(window, CARD, ZONE),
        [no_click, "drop zone: it would accept, but a window covers it"]
    );
    let slider = |ui: &mut Ui| {
        _ = Target::new("card")
            .movable()
            .show(ui, |ui| ui.add(egui::Slider::new(&mut 0.0, 0.0..=1.0)));
    };
    assert_eq!(
        explanations(slider, pos2(20.0, 9.0), ZONE),
        [
            "drag card: an egui widget on top, such as a button, slider or text field, took the press"
        ]
    );
    let disabled = |ui: &mut Ui| {
        _ = blank(ui, ui.max_rect()).track(Target::new("off").click().movable().disabled(true));
    };
    assert_eq!(
        explanations(disabled, CARD, ZONE),
        ["drag off: it is disabled", "click off: it is disabled"]
    );
}

#[test]
fn a_swipe_and_a_changing_id_are_explained() {
    let mut app = long_list(50, |list| list);
    let from = app.find("Row 9").center();
    let swipe = recorded(&mut app, |app| {
        for (phase, pos) in [(TouchPhase::Start, from), (TouchPhase::Move, from - vec2(0.0, 30.0))]
        {
            app.touch(1, phase, pos);
        }
    });
    assert!(swipe.to_string().contains("No drag 9 in rows: the finger scrolled"));

    let mut app = Driver::new(0, |ui, version| {
        _ = blank(ui, ui.max_rect()).track(Target::new(("card", *version)));
    });
    let change = recorded(&mut app, |app| {
        app.move_to(CARD);
        app.state += 1;
        app.frames(3);
    });
    assert!(
        change
            .to_string()
            .contains("Warning card 0: its id changed between frames; in its place is now card 1")
    );
}

#[test]
fn the_history_is_a_ring_and_a_cut_one_is_not_replayed() {
    let mut app = card_and_zone();
    let recorder = Recorder::with_capacity(&app.ctx, 5);
    app.drag(CARD, ZONE);
    let recording = recorder.recording();
    assert_eq!(recording.len(), 5);
    assert!(recording.to_string().ends_with("DragLeave zone\n"));
    assert_eq!(
        card_and_zone().replay(&Recording::read(file(&recording).as_bytes()).unwrap()),
        Err(ReplayError::Incomplete)
    );
}

#[test]
fn a_saved_recording_replays_and_finds_the_first_difference() {
    let mut app = long_list(50, |list| list);
    app.move_to(pos2(10.0, 10.0));
    let recording = recorded(&mut app, |app| {
        app.lift(app.find("Row 3").center(), pos2(20.0, 395.0));
        app.wait(0.7);
        app.release(Primary);
        app.touch(1, TouchPhase::Start, pos2(20.0, 150.0));
        app.wait(0.3);
        app.touch(1, TouchPhase::End, pos2(20.0, 230.0));
        for key in [Key::Tab, Key::Space, Key::ArrowDown, Key::Space] {
            app.key(key);
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.jsonl");
    recording.clone().with_names().save(&path).unwrap();
    let opened = Recording::open(&path).unwrap();
    assert_eq!(opened.to_string(), recording.to_string());

    let mut same = long_list(50, |list| list);
    assert_eq!(same.replay(&opened), Ok(()));
    assert_eq!(same.state.0, app.state.0);
    let error = long_list(50, |list| list.locked(|row| *row == 3)).replay(&opened).unwrap_err();
    assert!(
        matches!(&error, ReplayError::Differs { expected: Some(expected), .. } if expected == "mouse: DragStart 3 in rows"),
        "{error}"
    );
}

#[test]
fn a_replay_survives_moved_lines_and_notices_another_type_of_key() {
    let text = file(&recorded(&mut card_and_zone(), |app| app.drag(CARD, ZONE)));
    let replay = |text: String| card_and_zone().replay(&Recording::read(text.as_bytes()).unwrap());
    assert_eq!(replay(text.replace(".rs:", ".rs:1")), Ok(()));
    assert!(matches!(
        replay(text.replace("\"str\"", "\"u8\"")),
        Err(ReplayError::Differs { index: 0, .. })
    ));
}

#[test]
fn a_drag_with_no_payload_does_not_miss() {
    let mut app =
        Driver::new((), |ui, ()| _ = blank(ui, ui.max_rect()).track(Target::new("node").movable()));
    let listing = recorded(&mut app, |app| app.drag(CARD, ZONE)).to_string();
    assert!(listing.contains("DragEnd node\n") && !listing.contains("missed"), "{listing}");
}

#[test]
fn a_recording_starts_from_the_focus_and_the_pointers_as_they_are() {
    let mut app = long_list(5, |list| list);
    let hover = |app: &mut Driver<'_, _>, text| {
        app.act(
            egui_pointer::PointerId::Custom(1),
            egui_pointer::PointerAction::Move(app.find(text).center()),
        );
    };
    hover(&mut app, "Row 3");
    app.key(Key::Tab);
    let recording = recorded(&mut app, |app| {
        hover(app, "Row 4");
        for key in [Key::Space, Key::ArrowDown, Key::Space] {
            app.key(key);
        }
    });
    let mut same = long_list(5, |list| list);
    assert_eq!(same.replay(&Recording::read(file(&recording).as_bytes()).unwrap()), Ok(()));
    assert_eq!(same.state.0, [1, 0, 2, 3, 4]);
}

#[test]
fn a_recording_that_starts_in_a_press_or_has_lost_inputs_is_incomplete() {
    let mut app = card_and_zone();
    let short = Recorder::with_capacity(&app.ctx, 2);
    app.frames(30);
    let idle = short.recording();
    app.lift(CARD, ZONE);
    for recording in [idle, recorded(&mut app, |app| app.release(Primary))] {
        assert_eq!(card_and_zone().replay(&recording), Err(ReplayError::Incomplete));
    }
}
