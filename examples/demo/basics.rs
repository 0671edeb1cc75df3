//! Bubbling, typed payloads, native widgets in a card, files, and a second window.

use egui::{Color32, RichText, Ui, vec2};
use egui_pointer::{TargetResponse, prelude::*};

use crate::{Page, look, report::Report};

struct Task(&'static str);
struct Paint(Color32);

/// What the zones have taken.
#[derive(Clone, Default, PartialEq)]
struct Drops {
    done: Vec<&'static str>,
    paint: Option<Color32>,
    files: Vec<String>,
    sent: Vec<&'static str>,
}

pub struct Basics {
    /// The last click that each of the nested boxes saw.
    clicks: [String; 3],
    middle_stops: bool,
    drops: Drops,
    history: look::History<Drops>,
    note: String,
    effort: f32,
    votes: u32,
    has_window: bool,
}

impl Default for Basics {
    fn default() -> Self {
        Self {
            clicks: Default::default(),
            middle_stops: false,
            drops: Drops::default(),
            history: look::History::default(),
            note: "Select this text".to_owned(),
            effort: 3.0,
            votes: 0,
            has_window: false,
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
    // Columns would stretch the lines of text to their width.
    ui.vertical(|ui| {
        look::lively(ui, look::well(ui), contents, |frame| accept(frame.track(Target::new(key))))
    })
    .inner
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
            ui.horizontal_wrapped(|ui| (ui.label(*name), ui.weak(&self.clicks[depth])));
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
            ui.visuals_mut().text_edit_bg_color = Some(look::well(ui).fill);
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
        });
        ui.horizontal(|ui| {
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
            let body = if self.drops.done.is_empty() {
                "Takes each task once".to_owned()
            } else {
                self.drops.done.join("\n")
            };
            let done = zone(tasks, "done", "Done", &body, |zone| {
                zone.accept_if(|task: &Task| !self.drops.done.contains(&task.0))
            });
            self.drops.done.extend(done.drops::<Task>().map(|drop| drop.payload.0));
            report.target(tasks, "done", done.id);

            let easel =
                zone(paints, "easel", "Easel", "Takes colours", TargetResponse::accept::<Paint>);
            self.drops.paint =
                easel.dropped::<Paint>().map(|drop| drop.payload.0).or(self.drops.paint);
            if let Some(color) = self.drops.paint {
                paints.painter().rect_filled(
                    easel.rect.shrink(8.0).with_min_y(easel.rect.center().y),
                    4,
                    color,
                );
            }

            let body = if self.drops.files.is_empty() {
                "Takes files from the desktop".to_owned()
            } else {
                let count = self.drops.files.len();
                format!(
                    "{count} {}\n{}",
                    if count == 1 { "file" } else { "files" },
                    self.drops.files[..count.min(3)].join("\n")
                ) + if count > 3 { "\n…" } else { "" }
            };
            let inbox = zone(files, "inbox", "Inbox", &body, TargetResponse::accept::<Files>);
            if let Some(drop) = inbox.dropped::<Files>() {
                self.drops.files = drop
                    .payload
                    .dropped
                    .iter()
                    .filter_map(|file| Some(file.path().file_name()?.display().to_string()))
                    .collect();
            }
            report.target(files, "inbox", inbox.id);
        });
        report.fact("done", || self.drops.done.join(", "));
        report.fact("files", || self.drops.files.join(", "));
    }

    fn second_window(&mut self, ui: &Ui, report: &mut Report) {
        let mut is_open = true;
        let mut contents = |ui: &mut Ui| {
            let body = if self.drops.sent.is_empty() {
                "Takes tasks from the other window".to_owned()
            } else {
                self.drops.sent.join("\n")
            };
            let outbox = zone(ui, "outbox", "Outbox", &body, TargetResponse::accept::<Task>);
            self.drops.sent.extend(outbox.drops::<Task>().map(|drop| drop.payload.0));
            report.target(ui, "outbox", outbox.id);
            is_open &= !ui.button("Close").clicked()
                && !ui.input(|input| input.viewport().close_requested());
        };
        if ui.embed_viewports() {
            let corner = ui.max_rect().right_bottom();
            egui::Window::new("Outbox")
                .pivot(egui::Align2::RIGHT_BOTTOM)
                .default_pos(corner)
                .default_width(220.0)
                .resizable(false)
                .show(ui, contents);
        } else {
            let (main, monitor) = ui.input(|input| {
                (
                    input.viewport().outer_rect.unwrap_or(egui::Rect::ZERO),
                    input.viewport().monitor_size,
                )
            });
            let size = vec2(240.0, 150.0);
            // Where there is no room beside the main window, its lower right corner is the least
            // needed.
            let has_room = monitor.is_none_or(|monitor| main.right() + 12.0 + size.x <= monitor.x);
            let corner = if has_room {
                main.right_top() + vec2(12.0, 0.0)
            } else {
                main.right_bottom() - size
            };
            let builder = egui::ViewportBuilder::default()
                .with_title("Outbox")
                .with_inner_size(size)
                .with_position(corner)
                .with_always_on_top();
            ui.show_viewport_immediate(
                egui::ViewportId::from_hash_of("outbox"),
                builder,
                |ui, _| {
                    egui::CentralPanel::default().show(ui, &mut contents);
                },
            );
        }
        self.has_window &= is_open;
        report.fact("sent", || self.drops.sent.join(", "));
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
            self.history.button(ui, &mut self.drops);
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
        self.history.follow(ui, &self.drops);
    }
}
