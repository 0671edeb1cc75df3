//! Bubbling, typed payloads, native widgets in a card, files, and a second window.

use egui::{Color32, RichText, Ui, vec2};
use egui_pointer::{TargetResponse, prelude::*};

use crate::{Page, look, report::Report};

struct Task(&'static str);
struct Paint(Color32);

pub struct Basics {
    /// The last click that each of the nested boxes saw.
    clicks: [String; 3],
    middle_stops: bool,
    done: Vec<&'static str>,
    paint: Option<Color32>,
    files: Vec<String>,
    note: String,
    effort: f32,
    votes: u32,
    has_window: bool,
    sent: Vec<&'static str>,
}

impl Default for Basics {
    fn default() -> Self {
        Self {
            clicks: Default::default(),
            middle_stops: false,
            done: Vec::new(),
            paint: None,
            files: Vec::new(),
            note: "Select this text".to_owned(),
            effort: 3.0,
            votes: 0,
            has_window: false,
            sent: Vec::new(),
        }
    }
}

const BOXES: [&str; 3] = ["outer box", "middle box", "inner box"];

fn zone(
    ui: &mut Ui,
    key: &'static str,
    title: &str,
    body: &str,
    accept: impl FnOnce(TargetResponse) -> TargetResponse,
) -> TargetResponse {
    let contents = |ui: &mut Ui| {
        ui.set_min_size(vec2(ui.available_width(), 84.0));
        ui.strong(title);
        ui.label(body);
    };
    look::lively(ui, look::well(ui), contents, |frame| accept(frame.track(Target::new(key))))
}

impl Basics {
    fn nested(&mut self, ui: &mut Ui, depth: usize, report: &mut Report) {
        let Some(name) = BOXES.get(depth) else { return };
        let mut target = Target::new(*name).click();
        if depth == 1 && self.middle_stops {
            target = target.stop(EventKind::Click);
        }
        let frame = if depth == 1 { look::card(ui) } else { look::well(ui) };
        let contents = |ui: &mut Ui| {
            ui.take_available_width();
            ui.horizontal(|ui| (ui.label(*name), ui.weak(&self.clicks[depth])));
            self.nested(ui, depth + 1, report);
        };
        let response = look::lively(ui, frame, contents, |frame| frame.track(target));
        report.target(ui, name, response.id);
        for click in response.events().filter(|event| event.kind == EventKind::Click) {
            let from =
                BOXES.iter().find(|name| Target::id_of(name) == click.target).unwrap_or(name);
            self.clicks[depth] = format!("saw a click on the {from}");
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let contents = |ui: &mut Ui| {
            ui.take_available_width();
            ui.strong("Plan the release");
            ui.add(egui::TextEdit::singleline(&mut self.note).desired_width(f32::INFINITY));
            ui.add(egui::Slider::new(&mut self.effort, 0.0..=10.0).text("days"));
            self.votes += u32::from(ui.button(format!("Vote ({})", self.votes)).clicked());
        };
        look::lively(ui, look::card(ui), contents, |frame| {
            frame.track(Target::new("release card").drag(|| Task("Plan the release")))
        });
    }

    fn sources(ui: &mut Ui, report: &mut Report) {
        ui.horizontal(|ui| {
            for task in ["Write docs", "Fix bug", "Ship it"] {
                let card = look::lively(
                    ui,
                    look::card(ui),
                    |ui| _ = ui.label(task),
                    |frame| frame.track(Target::new(task).click().drag(|| Task(task))),
                );
                report.target(ui, task, card.id);
            }
            ui.add_space(12.0);
            for (name, hue) in [("red", 0.0), ("green", 0.36), ("blue", 0.6)] {
                let (rect, swatch) = ui.allocate_exact_size(vec2(32.0, 32.0), egui::Sense::hover());
                ui.painter().rect_filled(rect, 5, look::tint(hue));
                swatch.track(
                    Target::new(("paint", name)).label(name).drag(|| Paint(look::tint(hue))),
                );
            }
        });
    }

    fn zones(&mut self, ui: &mut Ui, report: &mut Report) {
        ui.columns_const(|[tasks, paints, files]| {
            let body = if self.done.is_empty() {
                "Takes each task once".to_owned()
            } else {
                self.done.join("\n")
            };
            let done = zone(tasks, "done", "Done", &body, |zone| {
                zone.accept_if(|task: &Task| !self.done.contains(&task.0))
            });
            self.done.extend(done.drops::<Task>().map(|drop| drop.payload.0));
            report.target(tasks, "done", done.id);

            let easel =
                zone(paints, "easel", "Easel", "Takes colours", TargetResponse::accept::<Paint>);
            self.paint = easel.dropped::<Paint>().map(|drop| drop.payload.0).or(self.paint);
            if let Some(color) = self.paint {
                paints.painter().rect_filled(
                    easel.rect.shrink(8.0).with_min_y(easel.rect.center().y),
                    4,
                    color,
                );
            }

            let body = if self.files.is_empty() {
                "Takes files from the desktop".to_owned()
            } else {
                self.files.join("\n")
            };
            let inbox = zone(files, "inbox", "Inbox", &body, TargetResponse::accept::<Files>);
            if let Some(drop) = inbox.dropped::<Files>() {
                self.files = drop
                    .payload
                    .dropped
                    .iter()
                    .filter_map(|file| Some(file.path().file_name()?.display().to_string()))
                    .take(4)
                    .collect();
            }
            report.target(files, "inbox", inbox.id);
        });
        report.fact("done", || self.done.join(", "));
        report.fact("files", || self.files.join(", "));
    }

    fn second_window(&mut self, ui: &Ui, report: &mut Report) {
        let beside = ui
            .input(|input| input.viewport().outer_rect)
            .map_or(egui::pos2(100.0, 100.0), |main| main.right_top() + vec2(12.0, 0.0));
        let builder = egui::ViewportBuilder::default()
            .with_title("Outbox")
            .with_inner_size([240.0, 130.0])
            .with_position(beside);
        ui.show_viewport_immediate(egui::ViewportId::from_hash_of("outbox"), builder, |ui, _| {
            egui::CentralPanel::default().show(ui, |ui| {
                let body = if self.sent.is_empty() {
                    "Takes tasks from the other window".to_owned()
                } else {
                    self.sent.join("\n")
                };
                let outbox = zone(ui, "outbox", "Outbox", &body, TargetResponse::accept::<Task>);
                self.sent.extend(outbox.drops::<Task>().map(|drop| drop.payload.0));
                report.target(ui, "outbox", outbox.id);
            });
            self.has_window &= !ui.input(|input| input.viewport().close_requested());
        });
        report.fact("sent", || self.sent.join(", "));
    }
}

impl Page for Basics {
    fn title(&self) -> &'static str {
        "Basics"
    }

    fn hint(&self) -> &'static str {
        "Drag a task or a colour to a zone, with the mouse, a finger, or Tab, Space and the arrows."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        let heading = |ui: &mut Ui, text: &str| {
            _ = (ui.add_space(6.0), ui.label(RichText::new(text).size(15.0).strong()));
        };
        ui.spacing_mut().item_spacing.y = 6.0;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            heading(ui, "Typed payloads");
            Self::sources(ui, report);
            self.zones(ui, report);
            let toggle = ui.checkbox(&mut self.has_window, "Open a second window to drop in");
            report.place(ui, "second window", toggle.rect);

            heading(ui, "Native widgets work inside a draggable card");
            self.form(ui);

            heading(ui, "Events bubble");
            self.nested(ui, 0, report);
            if ui.checkbox(&mut self.middle_stops, "The middle box stops clicks").changed() {
                self.clicks = Default::default();
            }
        });
        if self.has_window {
            self.second_window(ui, report);
        }
    }
}
