//! Seeded random input on a page of egui's own widgets, with and without targets around and beside
//! them.
//!
//! Whatever no target owns must behave the same.

use egui::{Id, Key, Pos2, Rect, ScrollArea, Sense, TouchPhase, Ui, Vec2, pos2, vec2};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};
use fastrand::Rng;

use crate::common::*;

/// All that the page's widgets hold, and all that they and the app have seen.
#[derive(Clone, Debug, Default, PartialEq)]
struct Page {
    number: f32,
    is_checked: bool,
    text: String,
    view: Option<Rect>,
    rects: Vec<Rect>,
    offset: Vec2,
    log: Vec<String>,
}

/// The presses stay left of this, and the sources lie right of it.
const WIDTH: f32 = 600.0;

/// Wraps `content` in a zone that senses nothing, if there are to be targets.
fn wrap(ui: &mut Ui, has_targets: bool, name: &str, content: impl FnOnce(&mut Ui)) {
    let scope = ui.scope(content).response;
    if has_targets {
        scope.track(Target::new(name)).accept::<u8>();
    }
}

impl Page {
    fn note(&mut self, name: &str, response: &egui::Response) {
        let states = [
            response.hovered(),
            response.clicked(),
            response.secondary_clicked(),
            response.dragged(),
            response.drag_stopped(),
            response.has_focus(),
        ];
        if states.contains(&true) {
            self.log.push(format!("{name} at {:?}: {states:?}", response.rect.min));
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let responses = [
            ui.button("Button"),
            ui.add(egui::Slider::new(&mut self.number, 0.0..=100.0)),
            ui.checkbox(&mut self.is_checked, "Check"),
            ui.text_edit_singleline(&mut self.text),
            ui.label("A label with text to select"),
            ui.allocate_response(vec2(200.0, 30.0), Sense::CLICK | Sense::DRAG),
            ui.menu_button("Menu", |ui| drop(ui.button("Item"))).response,
        ];
        for response in &responses {
            self.note("control", response);
        }
        responses[0].context_menu(|ui| drop(ui.button("Other")));
        ui.dnd_drag_source(Id::unique("source"), 1_u32, |ui| ui.allocate_space(vec2(200.0, 60.0)));
        let (_, dropped) = ui
            .dnd_drop_zone::<u32, _>(egui::Frame::NONE, |ui| ui.allocate_space(vec2(200.0, 100.0)));
        self.log.push(format!("dropped {dropped:?}"));
    }

    fn ui(&mut self, ui: &mut Ui, has_targets: bool) {
        // egui's time step depends on whether a repaint was asked for, which hover events do.
        ui.request_repaint();
        self.log.clear();
        self.rects.clear();
        let panel = egui::Panel::left("panel").resizable(true).size_range(210.0..=300.0);
        let panel = panel.show(ui, |ui| wrap(ui, has_targets, "controls", |ui| self.controls(ui)));
        let area = ScrollArea::vertical().max_height(200.0).max_width(280.0).show(ui, |ui| {
            wrap(ui, has_targets, "rows", |ui| {
                (0..40).for_each(|row| {
                    self.note(
                        "row",
                        &ui.selectable_label(false, format!("Row {row} of a long list")),
                    );
                });
            });
        });
        self.offset = area.state.clamped_offset();
        let mut view = self.view.unwrap_or(rect(0.0, 0.0, 280.0, 200.0));
        ui.allocate_ui(vec2(280.0, 200.0), |ui| {
            egui::Scene::new().show(ui, &mut view, |ui| {
                wrap(ui, has_targets, "scene", |ui| self.note("node", &ui.button("Node")));
            });
        });
        self.view = Some(view);
        let window = egui::Window::new("Window")
            .default_pos([400.0, 100.0])
            .constrain_to(rect(0.0, 0.0, WIDTH, 500.0));
        let window = window
            .show(ui, |ui| wrap(ui, has_targets, "window", |ui| drop(ui.label("In a window"))));
        self.rects.extend(
            [panel.response.rect].into_iter().chain(window.map(|window| window.response.rect)),
        );

        let beside = blank(ui, rect(WIDTH + 100.0, 0.0, 1000.0, 1000.0));
        if has_targets {
            beside.track(Target::new("beside").click().scroll().drag(|| 1_u8).focusable(false));
        }
        let has_selection =
            ui.with_plugin(|labels: &mut egui::text_selection::LabelSelectionState| {
                labels.has_selection()
            });
        self.log.push(ui.input(|input| {
            format!(
                "{:?} {:?} {:?} {has_selection:?}",
                input.events,
                input.pointer.any_down(),
                input.smooth_scroll_delta
            )
        }));
    }
}

/// One step of input, which may be played on several drivers.
fn random_step(
    rng: &mut Rng,
    at: &mut Pos2,
    finger: &mut Option<u64>,
) -> Box<dyn Fn(&mut Driver<'_, Page>)> {
    let kind = rng.u8(..24);
    if kind < 10 {
        let near = *at + vec2(rng.f32() - 0.5, rng.f32() - 0.5) * [8.0, 120.0][rng.usize(..2)];
        *at = if kind < 3 {
            pos2(rng.f32() * WIDTH, rng.f32() * 420.0)
        } else {
            rect(0.0, 0.0, WIDTH, 420.0).clamp(near)
        };
    }
    let (pos, old_finger, coin) = (*at, *finger, rng.bool());
    let key = [Key::Escape, Key::Tab, Key::Space, Key::Enter, Key::ArrowDown][rng.usize(..5)];
    match (kind, old_finger) {
        (0..10, Some(id)) => Box::new(move |app| app.touch(id, TouchPhase::Move, pos)),
        (0..10, None) => Box::new(move |app| app.move_to(pos)),
        (10..16, Some(id)) => {
            *finger = None;
            Box::new(move |app| {
                app.touch(id, if kind < 14 { TouchPhase::End } else { TouchPhase::Cancel }, pos);
            })
        }
        (10..16, None) => {
            let button = if kind < 15 { Primary } else { Secondary };
            Box::new(move |app| {
                app.act(
                    PointerId::Mouse,
                    if coin {
                        PointerAction::Press(pos, button)
                    } else {
                        PointerAction::Release(pos, button)
                    },
                );
            })
        }
        (16, None) => {
            let id = *finger.insert(rng.u64(..3));
            Box::new(move |app| app.touch(id, TouchPhase::Start, pos))
        }
        (17, _) => Box::new(move |app| {
            app.act(
                PointerId::Mouse,
                if coin { PointerAction::Cancel } else { PointerAction::Leave },
            );
        }),
        (18, _) => {
            Box::new(|app| app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -50.0))))
        }
        (19..22, _) => Box::new(move |app| app.key(key)),
        _ => Box::new(move |app| app.time += if coin { 0.3 } else { 0.0 }),
    }
}

#[test]
fn what_no_target_owns_behaves_as_without_targets() {
    for_each_seed(40, |rng| {
        let mut apps = [false, true].map(|has_targets| {
            Driver::new(Page::default(), move |ui, page| page.ui(ui, has_targets))
        });
        let (mut at, mut finger) = (Pos2::ZERO, None);
        for frame in 0..120 {
            let steps: Vec<_> =
                (0..rng.usize(..3)).map(|_| random_step(rng, &mut at, &mut finger)).collect();
            for app in &mut apps {
                app.queue(|app| steps.iter().for_each(|step| step(app)));
                app.frames(1);
            }
            assert_eq!(apps[0].state, apps[1].state, "in frame {frame}");
            assert_eq!(
                apps[0].output.platform_output.cursor_icon,
                apps[1].output.platform_output.cursor_icon,
                "in frame {frame}"
            );
        }
    });
}
