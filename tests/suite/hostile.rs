//! Misuse and nonsense, none of which may panic, hang or overflow the stack.

use egui::{Context, Id, Key, Pos2, Rect, TouchPhase, Vec2, emath::TSTransform, pos2};
use egui_pointer::{PointerAction, PointerId, Recorder, prelude::*, testing::Driver};

use crate::common::*;

fn assert_still_works<S>(app: &mut Driver<'_, S>) {
    app.act(PointerId::Mouse, PointerAction::Cancel);
    app.take_events();
    app.drag(CARD, ZONE);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(Some(id("zone")))]);
}

#[test]
fn a_hundred_thousand_levels_of_parents() {
    const LEVELS: u32 = 100_000;
    let ids: Vec<Id> = (0..=LEVELS).map(Target::id_of).collect();
    let mut app = Driver::new(0, |ui, drops| {
        *drops += zone(ui).drops::<u8>().count();
        let mut shapes = blank(ui, ui.max_rect()).track_shapes();
        // Children first, which is the harder order.
        for pair in ids.windows(2) {
            shapes.add(Target::with_id(pair[0]).parent(pair[1]).rect(rect(0.0, 0.0, 400.0, 100.0)));
        }
        shapes.add(
            Target::with_id(ids[LEVELS as usize]).rect(rect(0.0, 0.0, 400.0, 100.0)).drag(|| 1_u8),
        );
    });
    app.queue(|app| {
        app.move_to(CARD);
        app.press(Primary);
        app.move_to(ZONE);
        app.release(Primary);
    });
    app.frames(4);
    let events = app.take_events();
    assert_eq!(targets(&events, EventKind::Over), [ids[0]]);
    assert_eq!(
        (targets(&events, EventKind::Enter).len(), outcomes(&events)),
        (ids.len(), vec![Outcome::Missed])
    );
}

#[test]
fn positions_that_are_not_numbers() {
    let mut app = card_and_zone();
    let _recorder = Recorder::start(&app.ctx);
    for bad in
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX].map(|value| pos2(value, value))
    {
        // In a debug build, egui itself panics at such a mouse, or first finger.
        app.touch(0, TouchPhase::Start, NOWHERE);
        let mouse = (!cfg!(debug_assertions)).then_some(PointerId::Mouse);
        for pointer in [PointerId::Custom(0), PointerId::Touch { device: 0, finger: 1 }]
            .into_iter()
            .chain(mouse)
        {
            use PointerAction::{Move, Press, Release, Scroll};
            for action in [
                Press(bad, Primary),
                Release(bad, Primary),
                Press(CARD, Primary),
                Move(ZONE),
                Move(bad),
                Scroll(Vec2::NAN),
                Move(ZONE),
                Release(bad, Primary),
            ] {
                app.act(pointer, action);
            }
            assert!(app.ctx.drags().is_empty());
        }
        app.touch(0, TouchPhase::End, NOWHERE);
        app.ctx.set_files_pos(Some(bad));
        assert_eq!(app.ctx.hits_at(bad), []);
    }
    assert!(app.take_events().iter().all(|event| event.pos.is_finite()));
    assert_still_works(&mut app);
}

#[test]
fn time_that_runs_backward_or_is_no_number() {
    for bad in [-5.0, f64::INFINITY, f64::NAN] {
        let mut app = Driver::new((0..100).collect(), |ui, rows: &mut Vec<u32>| {
            _ = (card(ui).visuals(ui), zone(ui));
            ui.add_space(200.0);
            sortable(ui, "rows", rows, |ui, row| ui.label(row.to_string()));
        });
        // egui's own history of the mouse insists on time going forward, so this pointer is one
        // that it does not see.
        let (from, to) = (app.find("0").center(), app.find("5").center());
        for action in [
            PointerAction::Press(from, Primary),
            PointerAction::Move(to),
            PointerAction::Move(from),
            PointerAction::Release(from, Primary),
            PointerAction::Press(CARD, Primary),
            PointerAction::Release(CARD, Primary),
        ] {
            app.time = if app.time > 0.0 && app.time.is_finite() { bad } else { 1.0 };
            app.act(PointerId::Custom(0), action);
        }
        assert_eq!(outcomes(&app.take_events()).len(), 1);
    }
}

#[test]
fn a_zoom_of_zero_and_limits_that_make_no_sense() {
    let mut app = Driver::new(1.0, |ui, zoom| {
        _ = (card(ui), zone(ui));
        let layer = egui::LayerId::new(egui::Order::Middle, Id::unique("zoomed"));
        ui.set_transform_layer(layer, TSTransform::from_scaling(*zoom));
        ui.scope_builder(egui::UiBuilder::new().layer_id(layer), |ui| {
            let target = Target::new("odd")
                .drag(|| 1)
                .snap(Pos2::ZERO, Vec2::NAN)
                .bounds(Rect::NOTHING)
                .margin(f32::NAN)
                .threshold(-1.0);
            assert!(
                blank(ui, rect(600.0, 600.0, 800.0, 800.0)).track(target).drag_delta().is_finite()
            );
            List::new((), &mut [0_u8; 0]).row_height(f32::NAN).show(
                &Sortable::new(ui, "odd"),
                ui,
                |_, _| {},
            );
        });
    });
    app.lift(NOWHERE, pos2(750.0, 750.0));
    app.state = 0.0;
    app.move_to(NOWHERE);
    app.release(Primary);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
    assert_still_works(&mut app);
}

/// Uses the layer and the context in every way that needs no `Ui`.
fn call_back(ctx: &Context) {
    _ = (
        ctx.drags(),
        ctx.pointer_events(),
        ctx.selected_target(),
        ctx.target_rect(id("card")),
        ctx.target_response(id("card")),
    );
    ctx.set_files_pos(None);
    ctx.input(|input| input.time);
    drop(Recorder::start(ctx));
    if let Some(response) = ctx.read_response(Id::unique("canvas")) {
        response.track(Target::new("from within").pass_through(true)).accept::<u8>();
    }
}

struct CallsBack(Context);

impl Drop for CallsBack {
    fn drop(&mut self) {
        call_back(&self.0);
        _ = (self.0.hits_at(CARD), egui::DragAndDrop::has_any_payload(&self.0));
    }
}

#[test]
fn app_code_may_call_back_into_the_layer() {
    let mut app = Driver::new(0, |ui, drops| {
        let ctx = ui.ctx().clone();
        let mut shapes =
            ui.interact(ui.max_rect(), Id::unique("canvas"), egui::Sense::hover()).track_shapes();
        let payload = || (call_back(&ctx), CallsBack(ctx.clone())).1;
        let for_test = ctx.clone();
        shapes.add(
            Target::new("card")
                .custom_shape(rect(0.0, 0.0, 100.0, 100.0), &move |_| {
                    (call_back(&for_test), true).1
                })
                .drag(payload),
        );
        let zone = shapes
            .add(Target::new("zone").rect(rect(300.0, 0.0, 400.0, 100.0)))
            .accept_if(|_: &CallsBack| (call_back(&ctx), ctx.hits_at(CARD).len() == 1).1);
        *drops += zone.drops::<CallsBack>().count();
    });
    let ctx = app.ctx.clone();
    app.ctx.enable_accesskit();
    app.ctx.set_drag_words(move |_| (call_back(&ctx), String::new()).1);
    for end in [ZONE, NOWHERE] {
        app.lift(CARD, end);
        app.take_events();
        app.queue(|app| app.release(Primary));
        // So that the layer holds the last reference, and drops the payload itself.
        (0..4).for_each(|_| _ = (app.frames(1), app.take_events()));
    }
    assert_eq!(app.state, 1);
}

#[test]
fn the_api_may_be_used_outside_a_pass_and_from_another_thread() {
    let mut app = Driver::new(None, |ui, kept| {
        _ = (card(ui), zone(ui));
        let response = blank(ui, rect(600.0, 600.0, 800.0, 800.0));
        std::thread::scope(|scope| {
            _ = scope.spawn(|| response.track(Target::new("elsewhere").click()));
        });
        *kept = Some((response.track_shapes(), response));
    });
    let (mut shapes, response) = app.state.take().unwrap();
    assert!(!shapes.add(Target::new("late").rect(Rect::EVERYTHING)).accept::<u32>().hovered());
    assert!(!response.track(Target::new("later")).accept::<u32>().hovered());
    app.ctx.start_drag(id("missing"));
    app.ctx.focus_target(id("missing"));
    app.key(Key::Space);
    assert_still_works(&mut app);
}

#[test]
fn a_panic_that_ends_one_context_s_pass_leaves_other_contexts_working() {
    let mut app = Driver::new(false, |ui, panics| {
        _ = (card(ui), zone(ui));
        assert!(!std::mem::take(panics), "the app's own fault");
    });
    let mut other = card_and_zone();
    app.state = true;
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.frames(1))).is_err());
    assert_still_works(&mut other);
}

#[test]
fn a_panic_that_the_app_catches_within_its_pass_leaves_the_layer_working() {
    let mut app = Driver::new(0, |ui, caught| {
        card(ui);
        let faulty = |ui: &mut egui::Ui| {
            let target = blank(ui, rect(500.0, 0.0, 600.0, 100.0)).track(Target::new("faulty"));
            target.accept_if(|_: &u32| panic!("the app's own fault"));
        };
        let show = std::panic::AssertUnwindSafe(|| Target::new("around").show(ui, faulty));
        *caught += usize::from(std::panic::catch_unwind(show).is_err());
        zone(ui);
    });
    assert_still_works(&mut app);
    assert!(app.state > 0);
}

#[test]
fn contexts_on_two_threads_and_within_each_other_keep_apart() {
    let drag_often = || {
        let mut app = card_and_zone();
        (0..20).for_each(|_| assert_still_works(&mut app));
    };
    std::thread::scope(|scope| _ = [scope.spawn(drag_often), scope.spawn(drag_often)]);

    let mut inner = card_and_zone();
    inner.touch(1, TouchPhase::Start, CARD);
    let mut outer = Driver::new((), |ui, ()| {
        card(ui);
        inner.frames(1);
        assert!(!zone(ui).pressed() && inner.ctx.target_response(id("card")).pressed());
    });
    assert_still_works(&mut outer);
}
