//! The profiler. puffin is one for the whole process, so this is one test in a program of its own.
#![cfg(all(feature = "profiler", feature = "inspector"))]

#[path = "suite/tool_window.rs"]
mod tool_window;

use std::sync::{Arc, Mutex};

use egui_pointer::{Inspector, Profiler, prelude::*, testing::Driver};

/// The flag says whether the profiler is shown.
fn app() -> Driver<'static, bool> {
    Driver::new(true, |ui, is_shown| {
        {
            puffin::profile_scope!("the app's own scope");
            ui.label("Card").track(Target::new("card").click());
        }
        egui::Panel::right("tools")
            .exact_size(400.0)
            .show(ui, |ui| ui.allocate_ui(egui::vec2(380.0, 400.0), Inspector::panel));
        if *is_shown {
            egui::Panel::bottom("profiler").exact_size(900.0).show(ui, Profiler::panel);
        }
    })
}

fn texts(app: &Driver<'_, bool>) -> String {
    let texts = app.output.shapes.iter().filter_map(|painted| {
        if let egui::Shape::Text(text) = &painted.shape { Some(text.galley.text()) } else { None }
    });
    texts.collect::<Vec<_>>().join("\n")
}

fn frame_in(text: &str, before: &str) -> String {
    text.split_once(before)
        .unwrap_or_else(|| panic!("no {before:?} in {text}"))
        .1
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

fn shows_scopes_and_follows_the_inspector() {
    let mut app = app();
    app.frames(10);
    app.click(app.find("Card").center());
    app.click(app.find("More").center());
    app.click(app.find("Scope").center());
    for text in ["the app's own scope", "egui_pointer::machine", "median", "targets 3"] {
        assert!(texts(&app).contains(text), "{text}");
    }

    app.click(app.find("Click").center());
    let shown = texts(&app);
    assert_eq!(frame_in(&shown, "\nframe "), frame_in(&shown, " s, frame "));
    assert!(shown.contains("events 2") && shown.contains("Resume"));
    app.wait(1.0);
    assert!(
        app.output.viewport_output.values().all(|viewport| viewport.repaint_delay.as_secs() > 60)
    );

    app.state = false;
    app.frames(6);
    assert!(!puffin::are_scopes_on());
}

fn says_when_a_frame_is_missing() {
    let mut app = app();
    app.state = false;
    app.frames(6);
    app.click(app.find("Card").center());
    app.state = true;
    app.frames(140);
    app.click(app.find("Click").center());
    assert!(texts(&app).contains("is not kept"));
    app.click(egui::pos2(585.0, app.find("More").bottom() + 45.0));
    assert!(texts(&app).contains("has no events") && !texts(&app).contains("is not kept"));
}

fn works_in_a_window_of_its_own() {
    let mut windows = tool_window::TwoWindows::new(
        |ui| _ = ui.label("Card").track(Target::new("card")),
        Profiler::panel,
    );
    assert!(windows.settle());
    assert!(windows.tool_texts().contains("targets 1"), "{}", windows.tool_texts());
    windows.click_in_tool("More");
    assert!(windows.tool_texts().contains("Slowest frame") && windows.main_texts() == "Card\n");
    (0..20).for_each(|_| windows.run_main(Vec::new()));
    assert!(puffin::are_scopes_on() && windows.settle());
    windows.close_tool();
    assert!(!puffin::are_scopes_on());
}

fn stays_on_for_an_app_that_has_begun_to_use_puffin() {
    let mut app = app();
    app.frames(10);
    puffin::set_scopes_on(true);
    for frame in 0..12 {
        app.state = frame < 4;
        app.frames(1);
        puffin::GlobalProfiler::lock().new_frame();
    }
    assert!(puffin::are_scopes_on());
}

fn leaves_the_frames_to_an_app_that_ends_them() {
    let indices = Arc::new(Mutex::new(Vec::new()));
    let for_sink = Arc::clone(&indices);
    puffin::set_scopes_on(true);
    puffin::GlobalProfiler::lock()
        .add_sink(Box::new(move |frame| for_sink.lock().unwrap().push(frame.frame_index())));
    let mut app = app();
    for _ in 0..30 {
        puffin::GlobalProfiler::lock().new_frame();
        app.frames(1);
    }
    assert!(texts(&app).contains("targets 3"));
    let indices = indices.lock().unwrap().clone();
    assert_eq!((indices.len() as u64, indices[29] - indices[0]), (30, 29));
    drop(app);
    assert!(puffin::are_scopes_on());
}

#[test]
fn the_profiler_works_with_and_without_the_app_s_help() {
    shows_scopes_and_follows_the_inspector();
    says_when_a_frame_is_missing();
    works_in_a_window_of_its_own();
    stays_on_for_an_app_that_has_begun_to_use_puffin();
    leaves_the_frames_to_an_app_that_ends_them();
}
