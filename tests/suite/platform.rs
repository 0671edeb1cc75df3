//! Several windows, and files from the desktop.

use std::{path::Path, sync::Arc};

use egui::{
    Context, HoveredFile, Id, Pos2, RawInput, Rect, Ui, ViewportId, ViewportInfo, pos2, vec2,
};
use egui_pointer::{Event, PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

pub fn second_window() -> ViewportId {
    ViewportId::from_hash_of("second")
}

/// Has `app` run real immediate viewports. `second` is where that window is on the desktop, if
/// known.
pub fn open_desktop<S>(app: &mut Driver<'_, S>, second: Option<Pos2>) {
    let info = |corner: Option<Pos2>, parent| ViewportInfo {
        parent,
        inner_rect: corner.map(|corner| Rect::from_min_size(corner, vec2(1000.0, 1000.0))),
        ..ViewportInfo::default()
    };
    app.input.viewports = [
        (ViewportId::ROOT, info(second.map(|_| pos2(100.0, 50.0)), None)),
        (second_window(), info(second, Some(ViewportId::ROOT))),
    ]
    .into_iter()
    .collect();
    let input = app.input.clone();
    app.ctx.set_embed_viewports(false);
    Context::set_immediate_viewport_renderer(move |ctx, mut viewport| {
        let events = ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        let input = RawInput {
            viewport_id: viewport.ids.this,
            time: Some(ctx.time()),
            events,
            ..input.clone()
        };
        let mut output = ctx.run_ui(input, |ui| (viewport.viewport_ui_cb)(ui));
        output.textures_delta.clear();
        ctx.data_mut(|data| data.insert_temp(Id::NULL, output.shapes));
    });
}

pub fn in_second_window(ui: &Ui, mut body: impl FnMut(&mut Ui)) {
    if !ui.embed_viewports() {
        ui.show_viewport_immediate(second_window(), egui::ViewportBuilder::default(), |ui, _| {
            body(ui);
        });
    }
}

/// The card is in the main window, and the zone in the second, which is open while the flag is set.
fn two_windows(second: Option<Pos2>) -> Driver<'static, (bool, Vec<Event>)> {
    let mut app = Driver::new((true, Vec::new()), |ui, (is_open, drops)| {
        if *is_open {
            in_second_window(ui, |ui| {
                drops.extend(zone(ui).dropped::<u32>().map(|drop| drop.event));
                blank(ui, rect(0.0, 0.0, 100.0, 100.0)).track(Target::new("other card").drag(|| 1));
            });
        }
        card(ui);
    });
    open_desktop(&mut app, second);
    app.frames(2);
    app
}

#[test]
fn a_card_drops_in_another_window_and_misses_the_desktop() {
    let mut app = two_windows(Some(pos2(1200.0, 150.0)));
    app.lift(CARD, ZONE + vec2(1100.0, 100.0));
    let shapes: Vec<egui::epaint::ClippedShape> =
        app.ctx.data(|data| data.get_temp(Id::NULL)).unwrap();
    assert!(shapes.iter().any(|painted| matches!(&painted.shape, egui::Shape::Text(text) if text.pos == pos2(310.0, 10.0))), "the preview is there");
    app.release(Primary);
    assert_eq!(app.state.1.iter().map(|drop| drop.pos).collect::<Vec<_>>(), [ZONE]);

    app.drag(CARD, pos2(1050.0, 50.0));
    app.drag(CARD, ZONE);
    assert_eq!(
        outcomes(&app.take_events()),
        [Outcome::Dropped(Some(id("zone"))), Outcome::Missed, Outcome::Missed]
    );
}

#[test]
fn without_window_positions_the_drag_misses() {
    let mut app = two_windows(None);
    app.drag(CARD, ZONE + vec2(1100.0, 100.0));
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
}

#[test]
fn an_overlapping_window_takes_the_drop_once_the_pointer_has_left_for_it() {
    let mut app = two_windows(Some(pos2(300.0, 250.0)));
    let zone = ZONE + vec2(200.0, 200.0);
    app.drag(CARD, zone);
    app.lift(CARD, zone - vec2(0.0, 100.0));
    app.act(PointerId::Mouse, PointerAction::Leave);
    app.move_to(zone);
    app.release(Primary);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed, Outcome::Dropped(Some(id("zone")))]);
}

#[test]
fn windows_keep_their_own_hover_and_a_closed_one_cancels_its_drag() {
    let mut app = two_windows(None);
    app.move_to(CARD);
    let press = egui::Event::PointerButton {
        pos: CARD,
        button: Primary,
        pressed: true,
        modifiers: egui::Modifiers::NONE,
    };
    app.ctx.data_mut(|data| {
        data.insert_temp(
            Id::NULL,
            vec![egui::Event::PointerMoved(CARD), press, egui::Event::PointerMoved(ZONE)],
        )
    });
    app.frames(4);
    assert_eq!(app.ctx.drags()[0].source, Some(id("other card")));
    assert!(app.ctx.target_response(id("card")).hovered());
    app.state.0 = false;
    app.frames(4);
    assert!(app.ctx.drags().is_empty());
}

#[test]
fn an_item_moves_to_a_list_in_another_window() {
    let mut app = Driver::new([vec!["A", "B"], vec!["X", "Y"]], |ui, lists| {
        let group = Sortable::new(ui, "lists");
        group.list(ui, 0, &mut lists[0], |ui, name| ui.label(*name));
        in_second_window(ui, |ui| _ = group.list(ui, 1, &mut lists[1], |ui, name| ui.label(*name)));
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    open_desktop(&mut app, Some(pos2(1200.0, 50.0)));
    app.frames(2);
    app.drag(app.find("A").center(), above(app.find("B")) + vec2(1100.0, 0.0));
    assert_eq!(app.state, [vec!["B"], vec!["X", "A", "Y"]]);
}

#[derive(Debug)]
struct OnDisk(&'static str);

impl egui::DroppedFile for OnDisk {
    fn path(&self) -> &Path {
        Path::new(self.0)
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Ok(Vec::new())
    }
}

/// Hovers and drops a file. Returns who was the drop target while it hovered, and who got it.
fn drop_file(name: &'static str, pos: Option<Pos2>) -> [Vec<&'static str>; 2] {
    let mut app = Driver::new([Vec::new(), Vec::new()], |ui, [lit, got]| {
        lit.clear();
        let zones = [
            ("fallback", ui.max_rect(), &["png", "txt", "zip"][..]),
            ("images", rect(0.0, 0.0, 100.0, 100.0), &["png"]),
            ("any", rect(300.0, 0.0, 400.0, 100.0), &["png", "txt"]),
        ];
        for (key, rect, endings) in zones {
            let target =
                if key == "fallback" { Target::new(key).file_fallback() } else { Target::new(key) };
            let fits = |file: &HoveredFile| {
                endings
                    .iter()
                    .any(|ending| file.path.as_ref().unwrap().extension().unwrap() == *ending)
            };
            let zone = blank(ui, rect)
                .track(target)
                .accept_if(|files: &Files| files.hovered.iter().all(fits));
            lit.extend(zone.is_drop_target().then_some(key));
            got.extend(
                zone.drops::<Files>().filter(|drop| drop.payload.dropped.len() == 1).map(|_| key),
            );
        }
    });
    // The mouse's last position is stale during a drag from the desktop.
    app.move_to(CARD);
    app.ctx.set_files_pos(pos);
    app.input.hovered_files.push(HoveredFile { path: Some(name.into()), mime: String::new() });
    app.frames(4);
    let lit = app.state[0].clone();
    app.input.hovered_files.clear();
    app.input.dropped_files.push(Arc::new(OnDisk(name)));
    app.frames(4);
    assert!(app.ctx.drags().is_empty() && app.state[0].is_empty());
    [lit, app.state[1].clone()]
}

#[test]
fn files_go_to_the_zone_at_their_position_or_else_the_only_one_or_the_fallback() {
    assert_eq!(drop_file("a.png", Some(ZONE)), [["any"]; 2]);
    assert_eq!(drop_file("a.png", Some(CARD)), [["images"]; 2]);
    assert_eq!(drop_file("a.txt", None), [["any"]; 2]);
    assert_eq!(drop_file("a.png", None), [["fallback"]; 2]);
    assert_eq!(drop_file("a.zip", None), [["fallback"]; 2]);
    assert_eq!(drop_file("a.exe", None), [[""; 0]; 2]);
}

#[test]
fn files_that_leave_again_end_their_drag() {
    let mut app =
        Driver::new(false, |ui, is_lit| *is_lit = zone(ui).accept::<Files>().would_accept());
    app.input.hovered_files.push(HoveredFile::default());
    app.frames(4);
    app.send(egui::Event::WindowFocused(false));
    assert!(app.state, "the other program has the focus all along");
    app.input.hovered_files.clear();
    app.frames(1);
    assert!(!app.state && app.ctx.drags().is_empty());
}

#[test]
fn a_deferred_window_gets_its_drop_when_it_next_runs() {
    let mut app = Driver::new(Vec::new(), |ui, drops| {
        if ui.viewport_id() == second_window() {
            drops.extend(zone(ui).dropped::<u32>().map(|drop| *drop.payload));
        } else {
            card(ui);
            ui.show_viewport_deferred(second_window(), egui::ViewportBuilder::default(), |_, _| {});
        }
    });
    open_desktop(&mut app, Some(pos2(1200.0, 50.0)));
    let run_second = |app: &mut Driver<'_, Vec<u32>>| {
        app.input.viewport_id = second_window();
        app.frames(2);
        app.input.viewport_id = ViewportId::ROOT;
    };
    app.frames(1);
    run_second(&mut app);
    app.lift(CARD, ZONE + vec2(1100.0, 0.0));
    assert!(app.ctx.has_requested_repaint_for(&second_window()));
    run_second(&mut app);
    app.release(Primary);
    assert!(app.state.is_empty());
    run_second(&mut app);
    assert_eq!(app.state, [7]);
}

#[test]
fn a_drag_goes_on_when_another_window_closes() {
    let mut app = two_windows(None);
    app.lift(CARD, NOWHERE);
    app.state.0 = false;
    app.frames(4);
    assert_eq!(app.ctx.drags()[0].source, Some(id("card")));
    app.release(Primary);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
}

#[test]
fn a_dropped_file_keeps_its_type_among_the_strings_that_a_browser_lists() {
    for mimes in
        [["text/uri-list", "text/html", "image/png"], ["image/png", "text/plain", "text/uri-list"]]
    {
        let mut app = Driver::new(0, |ui, drops| {
            let is_image =
                |files: &Files| files.hovered.iter().any(|file| file.mime.starts_with("image/"));
            *drops += ui
                .label("Images")
                .track(Target::new("images"))
                .take_if(is_image)
                .map_or(0, |drop| drop.payload.dropped.len());
        });
        app.input.hovered_files =
            mimes.map(|mime| HoveredFile { path: None, mime: mime.to_owned() }).into();
        app.frames(4);
        app.input.hovered_files.clear();
        app.input.dropped_files.push(Arc::new(OnDisk("cat.png")));
        app.frames(5);
        assert_eq!(app.state, 1);
    }
}
