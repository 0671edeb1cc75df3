//! One test for each habit of egui that this folder relies on. After a new release of egui, a
//! failure here names the habit that has changed.

use egui::{
    Context, DragAndDrop, Event, Id, Modifiers, PointerButton, Pos2, RawInput, Rect, ScrollArea,
    Sense, Ui, Vec2, ViewportId, pos2,
    scroll_area::{ScrollBarVisibility, ScrollSource},
    vec2,
};

use super::{
    Adoption, LastPass, Layers, ScrollAreas, Span, WhichPass, WidgetRecord as _, accesskit,
    ancestors, canvas, drag_state, focus,
    hosts::{self, TickMark},
    infer_clip,
    labels::Labels,
    latest_widget, rivals, scene_of, unused_id,
};

/// Runs one frame with these events, and returns what `app_ui` last returned.
fn frame<R>(ctx: &Context, events: Vec<Event>, mut app_ui: impl FnMut(&mut Ui) -> R) -> R {
    let input = RawInput {
        events,
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, Vec2::splat(500.0))),
        ..RawInput::default()
    };
    let mut result = None;
    ctx.run_ui(input, |ui| result = Some(app_ui(ui))).drop_without_applying_deltas();
    result.expect("a frame has a pass")
}

/// Runs frames until egui's animations are over.
fn settled<R>(mut app_ui: impl FnMut(&mut Ui) -> R) -> (Context, R) {
    let ctx = Context::default();
    (0..30).for_each(|_| drop(frame(&ctx, Vec::new(), &mut app_ui)));
    let result = frame(&ctx, Vec::new(), app_ui);
    (ctx, result)
}

fn last(ctx: &Context) -> LastPass<'_> {
    LastPass { ctx, viewport: ViewportId::ROOT }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn layers(ctx: &Context) -> Layers {
    let mut layers = Layers::default();
    layers.survey(ctx, WhichPass::Last);
    layers
}

#[test]
fn a_widget_s_parent_is_its_ui_and_the_root_is_its_own() {
    let (ctx, ids) = settled(|ui| {
        let scope = ui.scope(|ui| ui.label("A").id);
        [scope.inner, scope.response.id, ui.unique_id()]
    });
    last(&ctx).read(|widgets| {
        assert_eq!(
            ancestors(widgets, widgets.get(ids[0]).unwrap())
                .map(|widget| widget.id)
                .collect::<Vec<_>>(),
            ids
        );
    });
}

#[test]
fn a_frame_s_response_comes_after_its_content_as_a_sibling() {
    let (ctx, (content, frame)) = settled(|ui| {
        let frame = egui::Frame::group(ui.style()).show(ui, |ui| (ui.label("A"), ui.unique_id()).1);
        (frame.inner, frame.response)
    });
    last(&ctx).read(|widgets| {
        assert_eq!(
            Span::of(widgets, frame.id, frame.rect, Adoption::Earlier).first,
            widgets.order(content).unwrap().1
        );
    });
}

#[test]
fn a_ui_that_is_cut_off_shows_its_clip_rect() {
    let (ctx, label) = settled(|ui| {
        ScrollArea::vertical()
            .max_height(100.0)
            .show(ui, |ui| (ui.label("A").id, ui.add_space(900.0)).0)
            .inner
    });
    assert_eq!(last(&ctx).read(|widgets| infer_clip(widgets, label)).bottom(), 100.0);
}

#[test]
fn a_widget_is_recorded_as_it_is_added_and_in_order() {
    settled(|ui| {
        let label = ui.label("A").id;
        assert_eq!(latest_widget(ui, ui.layer_id()), Some(label));
        assert_eq!(unused_id(ui, label) != label, cfg!(debug_assertions));
    });
}

#[test]
fn a_scroll_area_is_found_by_its_id_claim_its_bars_or_its_frame() {
    for (bars, height) in [
        (ScrollBarVisibility::VisibleWhenNeeded, 900.0),
        (ScrollBarVisibility::AlwaysHidden, 900.0),
        (ScrollBarVisibility::VisibleWhenNeeded, 80.0),
    ] {
        let (ctx, (id, inside, outside)) = settled(|ui| {
            let area = ScrollArea::vertical()
                .max_height(100.0)
                .scroll_bar_visibility(bars)
                .show(ui, |ui| ui.allocate_response(vec2(50.0, height), Sense::hover()).id);
            (area.id, area.inner, ui.label("A").id)
        });
        let mut areas = ScrollAreas::default();
        let found: Vec<_> =
            areas.all(&ctx).iter().map(|area| (area.id, area.max_offset.y)).collect();
        assert_eq!(found, [(id, f32::max(height - 100.0, 0.0))]);
        assert_eq!([inside, outside].map(|widget| areas.around(&ctx, widget).len()), [1, 0]);
    }
}

#[test]
fn a_scroll_area_s_widgets_show_what_may_scroll_it() {
    for (source, expected) in [
        (ScrollSource::ALL, (false, true)),
        (ScrollSource::SCROLL_BAR, (false, false)),
        (ScrollSource::NONE, (true, false)),
    ] {
        let (ctx, _) = settled(|ui| {
            ScrollArea::vertical()
                .scroll_source(source)
                .show(ui, |ui| ui.allocate_space(vec2(50.0, 900.0)))
                .id
        });
        let area = ScrollAreas::default().all(&ctx)[0];
        assert_eq!((area.is_locked, area.takes_swipes), expected);
    }
}

#[test]
fn a_scroll_area_takes_the_state_of_its_twin() {
    let show = |ui: &mut Ui| {
        ScrollArea::vertical()
            .show(ui, |ui| ui.allocate_space(vec2(50.0, 900.0)))
            .state
            .clamped_offset()
    };
    let (ctx, _) = settled(show);
    let mut areas = ScrollAreas::default();
    assert_eq!(areas.all(&ctx).len(), 1);
    areas.scroll_by(&ctx, 0, vec2(0.0, 70.0));
    assert_eq!(frame(&ctx, Vec::new(), show), vec2(0.0, 70.0));
}

#[test]
fn a_scene_is_a_transformed_layer_whose_first_widget_pans_it() {
    let (ctx, scene) = settled(|ui| {
        egui::Scene::new()
            .show(ui, &mut Rect::from_min_size(Pos2::ZERO, Vec2::splat(1000.0)), |_| {})
            .response
    });
    assert_eq!(
        (scene_of(&ctx, scene.layer_id), scene_of(&ctx, egui::LayerId::background())),
        (Some(scene.id), None)
    );
    assert!(
        canvas(&ctx, scene.id)
            .is_some_and(|canvas| canvas.is_scene && canvas.rect.width() == 1000.0)
    );
    assert_eq!(layers(&ctx).to_screen(scene.layer_id).scaling, 0.5);
}

#[test]
fn an_area_hides_the_layers_beneath_it() {
    let (ctx, area) =
        settled(|ui| egui::Area::new(Id::unique("area")).show(ui, |ui| ui.label("A")).response);
    let layers = layers(&ctx);
    assert_eq!(
        [area.rect.center(), pos2(400.0, 400.0)].map(|pos| layers.0[layers.floor(pos, None)].id),
        [area.layer_id, egui::LayerId::background()]
    );
}

#[test]
fn egui_picks_a_widget_from_a_few_points_away() {
    let show = |ui: &mut Ui| ui.allocate_response(vec2(10.0, 100.0), Sense::drag()).id;
    let ((ctx, handle), pos) = (settled(show), pos2(13.0, 50.0));
    let picked = frame(&ctx, vec![Event::PointerMoved(pos)], |ui| {
        (show(ui), rivals::at(last(ui), &layers(ui), &Labels::default(), pos).picked).1
    });
    assert_eq!(picked.map(|rival| (rival.widget.id, rival.is_under)), Some((handle, false)));
}

#[test]
fn a_press_on_a_label_begins_a_selection_and_one_on_a_knob_does_not() {
    let widgets: [fn(&mut Ui) -> Id; 2] = [
        |ui| ui.label("Some text").id,
        |ui| ui.allocate_response(vec2(50.0, 50.0), Sense::CLICK | Sense::DRAG).id,
    ];
    for (show, is_label) in widgets.into_iter().zip([true, false]) {
        let ((ctx, id), mut labels, pos) = (settled(show), Labels::default(), pos2(9.0, 9.0));
        frame(&ctx, vec![Event::PointerMoved(pos), button(pos, true)], show);
        labels.learn_from_press(&ctx, WhichPass::Last);
        assert_eq!(
            last(&ctx).read(|widgets| labels.contains(widgets.get(id).unwrap(), false)),
            is_label
        );
    }
}

#[test]
fn the_tree_of_the_running_pass_has_the_roles_and_texts_of_labels() {
    let (ctx, (label, labels)) = settled(|ui| {
        ui.enable_accesskit();
        ui.options_mut(|options| options.screen_reader = true);
        let (label, mut labels) = (ui.label("A"), Labels::default());
        labels.find_focusable(ui, std::iter::empty());
        let is_named = |tree: accesskit::Tree<'_>| {
            tree.first_text(label.id, label.layer_id, label.rect, Adoption::None) == Some("A")
        };
        assert_eq!(accesskit::read(ui, is_named), accesskit::is_on(ui).then_some(true));
        (label.id, labels)
    });
    assert!(last(&ctx).read(|widgets| {
        widgets
            .get(label)
            .is_some_and(|label| label.sense.is_focusable() && labels.contains(label, false))
    }));
}

#[test]
fn a_drag_can_be_taken_without_its_widget_seeing_it_stop() {
    let show = |ui: &mut Ui| ui.allocate_response(vec2(50.0, 50.0), Sense::drag());
    let ((ctx, _), pos) = (settled(show), pos2(9.0, 9.0));
    assert!(frame(&ctx, vec![Event::PointerMoved(pos), button(pos, true)], show).dragged());
    let widget = frame(&ctx, Vec::new(), |ui| (drag_state::hold_drag(ui), show(ui)).1);
    assert!(
        !widget.dragged() && !widget.drag_stopped() && !frame(&ctx, Vec::new(), show).hovered()
    );
}

#[test]
fn a_detour_hides_a_click_from_widgets_but_not_from_a_restored_pointer() {
    let show =
        |ui: &mut Ui| (ui.button("Button").clicked(), ui.input(|input| input.pointer.any_click()));
    let ((ctx, _), pos) = (settled(show), pos2(9.0, 9.0));
    frame(&ctx, vec![Event::PointerMoved(pos), button(pos, true)], show);
    let mut click = Some(drag_state::HiddenClick::new(&ctx, ViewportId::ROOT));
    let events = drag_state::detour(pos).into_iter().chain([button(pos, false)]).collect();
    let seen = frame(&ctx, events, |ui| {
        (click.take().map(|click| click.restore(ui, |events| events[2..].to_vec())), show(ui)).1
    });
    assert_eq!(seen, (false, true));
}

#[test]
fn the_payload_is_the_whole_state_of_a_plugin() {
    let ctx = Context::default();
    let (value, state) = drag_state::share_payload(&ctx, 7_u8).unwrap();
    assert!(!DragAndDrop::has_any_payload(&ctx));
    drag_state::swap_payload(&ctx, state);
    assert!(std::sync::Arc::ptr_eq(&value, &DragAndDrop::payload::<u8>(&ctx).unwrap()));
}

#[test]
fn an_id_keeps_the_focus_while_it_is_claimed_or_given_back() {
    let stops: [fn(&mut Ui) -> Id; 2] = [
        |ui| (focus::add_stop(ui, Id::NULL, ui.layer_id(), Rect::ZERO), Id::NULL).1,
        |ui| {
            let (before, label) = (ui.memory(egui::Memory::focused), ui.label("A"));
            assert!(focus::make_focusable(&label, before));
            label.id
        },
    ];
    for show in stops {
        let (ctx, id) = settled(show);
        let tab = Event::Key {
            key: egui::Key::Tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        for events in [vec![tab], Vec::new(), Vec::new()] {
            frame(&ctx, events, show);
        }
        assert_eq!(ctx.memory(egui::Memory::focused), Some(id));
    }
}

#[test]
fn an_id_that_is_checked_for_a_clash_keeps_the_focus() {
    let (ctx, id) = settled(|ui| ui.button("A").id);
    ctx.memory_mut(|memory| memory.request_focus(id));
    (0..3).for_each(|_| frame(&ctx, Vec::new(), |ui| focus::keep_through_pass(ui)));
    assert_eq!(ctx.memory(egui::Memory::focused), Some(id));
    frame(&ctx, Vec::new(), |_| {});
    assert_eq!(ctx.memory(egui::Memory::focused), None);
}

#[test]
fn what_is_painted_after_a_pass_can_still_be_taken() {
    let ctx = Context::default();
    let mut output = ctx.run_ui(RawInput::default(), |_| {});
    ctx.debug_painter().rect_filled(
        Rect::EVERYTHING.intersect(ctx.content_rect()),
        0.0,
        egui::Color32::RED,
    );
    hosts::add_late_paint(&ctx, &mut output);
    assert_eq!(output.shapes.len(), 1);
    output.drop_without_applying_deltas();
}

#[test]
fn a_logic_tick_replaces_the_map_of_windows() {
    let (ctx, ()) = settled(|_| {});
    let mark = TickMark::now(&ctx, ViewportId::ROOT);
    assert!(mark == TickMark::now(&ctx, ViewportId::ROOT));
    _ = ctx.run_logic(&RawInput::default(), |ctx| {
        assert!(mark != TickMark::now(ctx, ViewportId::ROOT));
    });
}
