//! Payloads to and from egui's built-in drag and drop.

use egui::{Frame, Id, Ui};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

/// Our source and egui's, and a zone of each kind with one of the other kind inside.
fn mixed_sources_and_zones() -> Driver<'static, Vec<(&'static str, u32)>> {
    Driver::new(Vec::new(), |ui, drops| {
        ui.label("our source").track(Target::new("source").drag(|| 1_u32));
        ui.dnd_drag_source(Id::unique("egui source"), 2_u32, |ui| ui.label("egui source"));
        ui.add_space(50.0);
        let spaced = |ui: &mut Ui, text: &str| _ = (ui.label(text), ui.add_space(50.0));
        let ours = Target::new("outer").show(ui, |ui| {
            spaced(ui, "our zone");
            ui.dnd_drop_zone::<u32, _>(Frame::NONE, |ui| spaced(ui, "egui's in ours")).1
        });
        drops.extend(ours.inner.as_ref().map(|payload| ("egui's in ours", **payload)));
        drops.extend(ours.accept::<u32>().dropped::<u32>().map(|drop| ("our zone", *drop.payload)));
        let (inner, payload) = ui.dnd_drop_zone::<u32, _>(Frame::NONE, |ui| {
            spaced(ui, "egui zone");
            Target::new("inner")
                .show(ui, |ui| spaced(ui, "ours in egui's"))
                .accept::<u32>()
                .dropped::<u32>()
        });
        drops.extend(inner.inner.map(|drop| ("ours in egui's", *drop.payload)));
        drops.extend(payload.map(|payload| ("egui zone", *payload)));
    })
}

#[test]
fn payloads_pass_to_and_from_egui_once() {
    let places = [
        ("our zone", "our zone"),
        ("egui zone", "egui zone"),
        ("ours in egui's", "ours in egui's"),
        ("egui's in ours", "our zone"),
    ];
    for ((source, payload), (place, taker)) in [("our source", 1), ("egui source", 2)]
        .into_iter()
        .flat_map(|source| places.map(|place| (source, place)))
    {
        let mut app = mixed_sources_and_zones();
        app.drag(app.find(source).center(), app.find(place).center());
        assert_eq!(app.state, [(taker, payload)], "{source} on {place}");
        if (source, place) == ("our source", "egui zone") {
            assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(None)]);
        }
        assert!(app.ctx.drags().is_empty() && !egui::DragAndDrop::has_any_payload(&app.ctx));
    }
}

#[test]
fn payloads_pass_once_when_every_frame_has_an_input() {
    for (source, place) in ["our source", "egui source"]
        .into_iter()
        .flat_map(|source| ["our zone", "egui zone", "ours in egui's"].map(|place| (source, place)))
    {
        let mut app = mixed_sources_and_zones();
        let (from, to) = (app.find(source).center(), app.find(place).center());
        app.move_to(from);
        app.press(Primary);
        app.queue(|app| app.move_to(to));
        app.frames(1);
        app.release(Primary);
        assert_eq!(
            app.state.iter().map(|(taker, _)| *taker).collect::<Vec<_>>(),
            [place],
            "{source} on {place}"
        );
    }
}

#[test]
fn egui_s_zone_gets_nothing_from_another_button_or_a_cancel() {
    let mut app = mixed_sources_and_zones();
    app.lift(app.find("our source").center(), app.find("egui zone").center());
    app.press(Secondary);
    app.release(Secondary);
    app.act(egui_pointer::PointerId::Mouse, egui_pointer::PointerAction::Cancel);
    app.release(Primary);
    assert_eq!(app.state, []);
}

#[test]
fn a_payload_that_the_app_takes_from_egui_ends_its_drag() {
    let mut app = Driver::new(0, |ui, drops| {
        if ui.input(|input| input.key_pressed(egui::Key::A)) {
            egui::DragAndDrop::clear_payload(ui);
        }
        let place = rect(0.0, 0.0, 100.0, 100.0);
        ui.interact(place, Id::unique("source"), egui::Sense::drag()).dnd_set_drag_payload(1_u32);
        *drops += zone(ui).drops::<u32>().count();
    });
    app.lift(CARD, ZONE);
    assert_eq!(app.ctx.drags()[0].over, Some(id("zone")));
    app.key(egui::Key::A);
    assert!(app.ctx.drags().is_empty());
    app.release(Primary);
    assert_eq!(app.state, 0);
}
