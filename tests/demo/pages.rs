//! What a visitor tries on the demo's pages.

use std::{path::Path, sync::Arc};

use egui::{Key, Modifiers, Pos2, Rect, Shape, TouchPhase, Vec2, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::demo::app::Demo;

type App = Driver<'static, Demo>;

const DESKTOP: Vec2 = vec2(880.0, 740.0);
const PAGES: [&str; 9] =
    ["Basics", "Board", "Files", "Table", "Grid", "Million", "Graph", "Clips", "Dock"];

fn open(page: &str, size: Vec2) -> App {
    let mut app = Driver::new(Demo::new(false), |ui, demo| demo.show(ui));
    app.input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    app.frames(3);
    // A page may have a text that is also the name of a tab, so the first is taken.
    let tab = texts(&app).into_iter().find(|(text, _)| text == page).unwrap().1;
    app.click(tab.center());
    app.wait(0.3);
    app
}

/// The texts of the last frame, each with its rect.
fn texts(app: &App) -> Vec<(String, Rect)> {
    let text = |painted: &egui::epaint::ClippedShape| match &painted.shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
        _ => None,
    };
    app.output.shapes.iter().filter_map(text).filter(|(text, _)| !text.is_empty()).collect()
}

fn at(app: &App, text: &str) -> Pos2 {
    app.find(text).center()
}

/// The texts of the page once it has come to rest, with the mouse out of the way.
fn at_rest(app: &mut App) -> Vec<(String, Rect)> {
    app.move_to(pos2(2.0, 2.0));
    app.wait(0.6);
    // A page may paint what is selected last, and undo leaves the selection alone.
    let mut texts = texts(app);
    texts.sort_by_key(|(text, rect)| (text.clone(), rect.left() as i32, rect.top() as i32));
    texts
}

fn undo(app: &mut App) -> Vec<(String, Rect)> {
    app.click(at(app, "Undo"));
    at_rest(app)
}

#[test]
fn the_board_undoes_a_copy_a_column_and_a_card_from_last_to_first() {
    let mut app = open("Board", DESKTOP);
    let start = at_rest(&mut app);
    app.drag(at(&app, "Draw an icon"), at(&app, "Fix the login"));
    let after_card = at_rest(&mut app);
    let handle = app.find("Done").left_center() - vec2(15.0, 0.0);
    app.drag(handle, pos2(30.0, handle.y));
    let after_column = at_rest(&mut app);
    app.hold(Modifiers::ALT);
    app.drag(at(&app, "Set up the build"), at(&app, "Answer the mail"));
    app.hold(Modifiers::NONE);
    let steps = [at_rest(&mut app), after_column, after_card, start];
    for pair in steps.windows(2) {
        assert_ne!(pair[0], pair[1]);
        assert_eq!(undo(&mut app), pair[1]);
    }
}

#[test]
fn every_other_page_undoes_its_last_change() {
    for (page, source, goal) in [
        ("Basics", "Fix bug", "Takes each task once"),
        ("Files", "00001.jpg", "To print"),
        ("Table", "Fugue in G major", "Ballad in C major"),
        ("Grid", "3", "Drop here to throw away"),
        ("Million", "Row 2", "Row 6"),
        ("Graph", "Wave", "Mix"),
        ("Clips", "Song", "Beach"),
        ("Dock", "Code", "Search"),
    ] {
        let mut app = open(page, DESKTOP);
        let start = at_rest(&mut app);
        app.drag(at(&app, source), at(&app, goal) + vec2(6.0, 0.0));
        assert_ne!(at_rest(&mut app), start, "{page}");
        assert_eq!(undo(&mut app), start, "{page}");
    }
}

#[test]
fn on_a_phone_all_that_does_not_scroll_sideways_is_on_screen() {
    for (page, width) in PAGES.into_iter().flat_map(|page| [(page, 320.0), (page, 390.0)]) {
        let app = open(page, vec2(width, 640.0));
        let pans = ["Board", "Clips"].contains(&page);
        let texts = texts(&app);
        for (text, rect) in
            texts.iter().filter(|(text, _)| !pans || PAGES.contains(&&**text) || text == "Undo")
        {
            assert!(
                rect.left() >= 0.0 && rect.right() <= width,
                "{page} at {width}: {text} is at {rect}"
            );
        }
        let is_stretched = |painted: &egui::epaint::ClippedShape| matches!(&painted.shape, Shape::Text(text) if text.galley.job.justify && text.galley.rows.len() > 1);
        assert!(!app.output.shapes.iter().any(is_stretched), "{page} at {width}");
    }
}

#[test]
fn on_a_short_phone_a_sideways_swipe_on_a_column_scrolls_the_board() {
    let mut app = open("Board", vec2(360.0, 400.0));
    let (start, before) = (at(&app, "Draw an icon") + vec2(60.0, 0.0), at(&app, "Doing").x);
    app.touch(1, TouchPhase::Start, start);
    for step in 1..=5_u8 {
        app.touch(1, TouchPhase::Move, start - vec2(20.0 * f32::from(step), 0.0));
    }
    assert!(app.ctx.drags().is_empty() && at(&app, "Doing").x < before - 50.0);
}

#[test]
fn the_table_refuses_a_row_above_its_pinned_one() {
    let mut app = open("Table", DESKTOP);
    let start = at_rest(&mut app);
    app.drag(at(&app, "Fugue in G major"), app.find("Prelude in C major").center_top());
    assert_eq!(at_rest(&mut app), start);
}

#[test]
fn the_second_window_covers_no_task_or_tab_and_closes() {
    for size in [DESKTOP, vec2(360.0, 640.0)] {
        let mut app = open("Basics", size);
        app.click(at(&app, "Open a second window to drop in"));
        app.wait(0.3);
        for text in PAGES.into_iter().chain(["Write docs", "Fix bug", "Ship it"]) {
            let layer = app.ctx.layer_id_at(at(&app, text));
            assert!(layer.is_none_or(|layer| layer.order == egui::Order::Background), "{text}");
        }
        app.click(at(&app, "Close"));
        app.wait(0.3);
        assert!(!app.shows("Close"));
    }
}

#[test]
fn tab_reaches_the_page_before_the_tools() {
    let mut app = open("Basics", vec2(1200.0, 740.0));
    let has_focus = |app: &App| app.ctx.target_response(Target::id_of("Write docs")).has_focus();
    // The bar has a stop for each page, one for the tools, and one for the theme.
    (0..PAGES.len() + 3).for_each(|_| app.key(Key::Tab));
    assert!(app.shows("Search") && has_focus(&app));
}

#[derive(Debug)]
struct File(String);

impl egui::DroppedFile for File {
    fn path(&self) -> &Path {
        Path::new(&self.0)
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Ok(Vec::new())
    }
}

#[test]
fn the_inbox_counts_all_its_files() {
    let mut app = open("Basics", DESKTOP);
    app.input.dropped_files = (1..=6).map(|n| Arc::new(File(format!("{n}.txt"))) as _).collect();
    app.frames(6);
    assert!(texts(&app).iter().any(|(text, _)| text.starts_with("6 files\n")));
}
