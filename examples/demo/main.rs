//! Everything that `egui_pointer` does, with the inspector and the profiler beside it.

mod basics;
mod board;
mod clips;
mod dock;
mod files;
mod graph;
mod grid;
mod look;
mod million;
mod page;
mod report;
mod table;
#[cfg(target_arch = "wasm32")]
mod web;

use egui::{CentralPanel, Panel, Ui};
use egui_pointer::{Inspector, Profiler};
use page::Page;

struct Demo {
    pages: Vec<Box<dyn Page>>,
    current: usize,
    /// `None` until the user chooses: then it depends on the room.
    shows_tools: Option<bool>,
    report: report::Report,
}

impl Demo {
    fn new(reports: bool) -> Self {
        let pages: Vec<Box<dyn Page>> = vec![
            Box::new(basics::Basics::default()),
            Box::new(board::Board::default()),
            Box::new(files::Files::new()),
            Box::new(table::Playlist::default()),
            Box::new(grid::Swatches::default()),
            Box::new(million::Million::default()),
            Box::new(graph::Graph::default()),
            Box::new(clips::Clips::default()),
            Box::new(dock::Dock::default()),
        ];
        Self { pages, current: 0, shows_tools: None, report: report::Report::new(reports) }
    }

    fn top_bar(&mut self, ui: &mut Ui, shows_tools: bool) {
        ui.horizontal_wrapped(|ui| {
            ui.strong("egui_pointer");
            ui.separator();
            for (index, page) in self.pages.iter().enumerate() {
                let tab = ui.selectable_value(&mut self.current, index, page.title());
                self.report.place(ui, page.title(), tab.rect);
            }
            ui.separator();
            if ui.selectable_label(shows_tools, "Tools").clicked() {
                self.shows_tools = Some(!shows_tools);
            }
            let (other_theme, name) = if ui.visuals().dark_mode {
                (egui::Theme::Light, "Light")
            } else {
                (egui::Theme::Dark, "Dark")
            };
            if ui.button(name).clicked() {
                ui.set_theme(other_theme);
            }
        });
    }
}

impl eframe::App for Demo {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let shows_tools = self.shows_tools.unwrap_or(ui.available_width() > 900.0);
        Panel::top("pages")
            .frame(egui::Frame::side_top_panel(ui.style()).inner_margin(8))
            .show(ui, |ui| self.top_bar(ui, shows_tools));
        if shows_tools {
            Panel::right("tools").default_size(480.0).min_size(260.0).show(ui, |ui| {
                ui.add_space(6.0);
                ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.5), Profiler::panel);
                ui.separator();
                Inspector::panel(ui);
            });
        }
        CentralPanel::default()
            .frame(egui::Frame::central_panel(ui.style()).inner_margin(14))
            .show(ui, |ui| {
                puffin::profile_scope!("demo page");
                let page = &mut self.pages[self.current];
                ui.label(page.hint());
                ui.add_space(8.0);
                page.ui(ui, &mut self.report);
            });
        self.report.publish(ui);
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> eframe::Result {
    let demo = Demo::new(std::env::args().any(|argument| argument == "--report"));
    let viewport = egui::ViewportBuilder::default().with_inner_size([1200.0, 740.0]);
    eframe::run_native(
        "egui_pointer demo",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|_| Ok(Box::new(demo))),
    )
}

#[cfg(target_arch = "wasm32")]
fn main() {
    web::start();
}
