//! egui's own widgets inside a target keep their clicks and drags.

use egui::{
    Frame, Id, Key, Popup, Rect, ScrollArea, Sense, TextEdit, Ui, Vec2, pos2,
    text_selection::LabelSelectionState, vec2,
};
use egui_pointer::{TargetResponse, prelude::*, testing::Driver};

use crate::common::*;

#[derive(Default)]
struct Form {
    text: String,
    value: f32,
    button_clicks: u32,
    card_clicks: u32,
    lifts: u32,
    padding: Vec2,
    slider: Option<Rect>,
}

impl Form {
    fn widget(&mut self, ui: &mut Ui, which: usize) {
        match which {
            0 => _ = ui.label("Some label"),
            1 => self.button_clicks += u32::from(ui.button("Button").clicked()),
            2 => {
                _ = ui.add(
                    TextEdit::singleline(&mut self.text)
                        .id(Id::unique("field"))
                        .desired_width(100.0),
                );
            }
            _ => {
                self.slider = Some(
                    ui.add(egui::Slider::new(&mut self.value, 0.0..=1.0).show_value(false)).rect,
                );
            }
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        (0..4).for_each(|which| self.widget(ui, which));
        ui.add_space(30.0);
    }

    fn count(&mut self, card: &TargetResponse) {
        self.card_clicks += u32::from(card.clicked());
        self.lifts += u32::from(card.drag_started());
        self.padding = card.rect.max.to_vec2() - Vec2::splat(2.0);
    }
}

pub fn form_card() -> Target<'static, impl FnOnce() -> u32> {
    Target::new("card").click().drag(|| 1)
}

fn check_native_widgets(show: fn(&mut Ui, &mut Form)) {
    let mut app = Driver::new(Form { text: "Field text".to_owned(), ..Form::default() }, show);
    let (label, button, field, slider) = (
        app.find("Some label"),
        app.find("Button"),
        app.find("Field text"),
        app.state.slider.unwrap(),
    );

    app.click(button.center());
    assert_eq!((app.state.button_clicks, app.state.card_clicks), (1, 0));
    app.drag(field.left_center() + vec2(1.0, 0.0), field.right_center());
    let selected =
        TextEdit::load_state(&app.ctx, Id::unique("field")).unwrap().cursor.char_range().unwrap();
    assert!(!selected.is_empty());
    app.drag(slider.left_center() + vec2(8.0, 0.0), slider.center());
    let value = app.state.value;
    assert!(value > 0.3);
    assert_eq!((app.state.lifts, app.state.card_clicks), (0, 0));

    for (lifts, from) in (1..).zip([
        app.state.padding.to_pos2(),
        label.left_center() + vec2(3.0, 0.0),
        button.center(),
    ]) {
        app.lift(from, from + vec2(45.0, 0.0));
        assert_eq!(app.state.lifts, lifts);
        assert!(!app.ctx.plugin::<LabelSelectionState>().lock().has_selection());
        app.release(Primary);
    }
    assert_eq!((app.state.button_clicks, app.state.card_clicks, app.state.value), (1, 0, value));
    app.click(label.center());
    assert_eq!(app.state.card_clicks, 1);
}

#[test]
fn native_widgets_work_in_a_container() {
    check_native_widgets(|ui, form| {
        let card = form_card().show(ui, |ui| ui.group(|ui| form.body(ui)));
        form.count(&card);
    });
}

#[test]
fn native_widgets_work_in_a_tracked_frame() {
    check_native_widgets(|ui, form| {
        let card =
            Frame::group(ui.style()).show(ui, |ui| form.body(ui)).response.track(form_card());
        form.count(&card);
    });
}

#[test]
fn native_widgets_work_in_a_tracked_layout() {
    check_native_widgets(|ui, form| {
        let card = ui.horizontal(|ui| form.body(ui)).response.track(form_card());
        form.count(&card);
    });
}

#[test]
#[cfg(feature = "table")]
fn native_widgets_work_in_a_tracked_table_row() {
    check_native_widgets(|ui, form| {
        let table = egui_extras::TableBuilder::new(ui).sense(Sense::click());
        table.columns(egui_extras::Column::exact(150.0), 4).body(|mut body| {
            body.row(40.0, |mut row| {
                (0..4).for_each(|which| _ = row.col(|ui| form.widget(ui, which)));
                form.count(&row.response().track(form_card()));
            });
        });
    });
}

#[test]
fn a_scroll_bar_in_a_card_scrolls_and_lifts_nothing() {
    let mut app = Driver::new(0.0, |ui, offset| {
        form_card().show(ui, |ui| {
            let area = ScrollArea::vertical()
                .max_height(100.0)
                .show(ui, |ui| ui.allocate_space(vec2(100.0, 900.0)));
            *offset = area.state.clamped_offset().y;
        });
    });
    app.wait(0.3);
    let bar = pos2(98.0, 5.0);
    app.drag(bar, bar + vec2(0.0, 50.0));
    assert!(app.state > 100.0);
    assert_eq!(targets(&app.take_events(), EventKind::DragStart), []);
}

#[test]
fn a_row_of_labels_is_hovered_throughout_and_clicked_once() {
    let mut app = Driver::new((false, 0), |ui, (hovered, clicks)| {
        let row = ui
            .horizontal(|ui| ["one", "two", "three"].map(|text| ui.label(text)))
            .response
            .track(Target::new("row").click());
        *hovered = row.hovered();
        *clicks += u32::from(row.clicked());
    });
    for step in 0..=20 {
        app.move_to(app.find("one").center().lerp(app.find("three").center(), step as f32 / 20.0));
        assert!(app.state.0);
    }
    app.click(app.find("two").center());
    assert_eq!(app.state.1, 1);
}

#[test]
fn a_row_s_menu_opens_over_its_button() {
    for ours in [true, false] {
        let mut app = Driver::new([0; 3], move |ui, [button, row_clicks, menus]| {
            let row = form_card().show(ui, |ui| {
                ui.horizontal(|ui| {
                    (ui.label("Row"), *button += u32::from(ui.button("Button").clicked()))
                })
            });
            *row_clicks += u32::from(row.clicked());
            let was_open = Popup::is_any_open(ui);
            let menu = |ui: &mut Ui| _ = ui.button("Rename");
            _ = if ours {
                row.context_menu(ui, menu)
            } else {
                row.response.container_context_menu(menu)
            };
            *menus += u32::from(!was_open && Popup::is_any_open(ui));
        });
        let button = app.find("Button").center();
        app.click(button);
        assert_eq!(app.state, [1, 0, 0]);
        app.press(Secondary);
        app.release(Secondary);
        assert_eq!(app.state, [1, 0, 1]);
        assert!(app.shows("Rename"));

        app.key(Key::Escape);
        app.press(Secondary);
        app.move_to(button + vec2(0.0, 40.0));
        app.release(Secondary);
        assert_eq!(targets(&app.take_events(), EventKind::DragStart), []);
    }
}

#[test]
fn a_tap_on_a_label_reaches_its_card_and_a_tap_on_a_button_does_not() {
    let mut app = Driver::new((), |ui, ()| {
        Target::new("card")
            .click()
            .show(ui, |ui| _ = (ui.label("Title"), ui.add_space(50.0), ui.button("Vote")));
    });
    for (text, clicks) in [("Vote", 0), ("Title", 1), ("Vote", 0)] {
        let pos = app.find(text).center();
        app.touch(1, egui::TouchPhase::Start, pos);
        app.touch(1, egui::TouchPhase::End, pos);
        assert_eq!(targets(&app.take_events(), EventKind::Click).len(), clicks, "{text}");
    }
}

#[test]
fn a_widget_that_takes_clicks_but_no_focus_keeps_its_mouse_click() {
    let mut app = Driver::new((), |ui, ()| {
        Target::new("card")
            .click()
            .show(ui, |ui| ui.allocate_response(Vec2::splat(100.0), Sense::CLICK));
    });
    app.click(CARD);
    assert_eq!(targets(&app.take_events(), EventKind::Click), []);
}

#[test]
fn a_union_of_buttons_is_clicked_on_either() {
    let mut app = Driver::new((), |ui, ()| {
        ui.horizontal(|ui| {
            (ui.button("First") | ui.button("Second")).track(Target::new("both").click())
        });
    });
    app.click(app.find("First").center());
    app.click(app.find("Second").center());
    assert_eq!(targets(&app.take_events(), EventKind::Click), [id("both"); 2]);
}
