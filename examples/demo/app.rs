//! The bar of pages, the current page, and the tools.

use egui::{CentralPanel, Panel, Ui};
use egui_pointer::{Inspector, Profiler, Recorder, Target};

use crate::{Page, basics, board, clips, dock, files, graph, grid, million, report, table};

pub struct Demo {
    pages: Vec<Box<dyn Page>>,
    current: usize,
    /// `None` until the user chooses: then it depends on the room.
    shows_tools: Option<bool>,
    /// It records from the start, so that it can explain what happened before it was opened.
    inspector: Option<Inspector>,
    /// The width and the height that the tools last took from the page.
    tools_size: egui::Vec2,
    report: report::Report,
}

impl Demo {
    pub fn new(reports: bool) -> Self {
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
        Self {
            pages,
            current: 0,
            shows_tools: None,
            inspector: None,
            tools_size: egui::vec2(480.0, 0.0),
            report: report::Report::new(reports),
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, shows_tools: bool) {
        ui.horizontal_wrapped(|ui| {
            // On a phone, the name would cost the page another line.
            if ui.available_width() > 480.0 {
                ui.strong("egui_pointer");
                ui.separator();
            }
            for (index, page) in self.pages.iter().enumerate() {
                let tab = ui.selectable_value(&mut self.current, index, page.title());
                self.report.place(ui, page.title(), tab.rect);
            }
            ui.separator();
            let tools = ui.selectable_label(shows_tools, "Tools");
            self.report.place(ui, "Tools", tools.rect);
            if tools.clicked() {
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

    pub fn show(&mut self, ui: &mut Ui) {
        let shows_tools = self.shows_tools.unwrap_or(ui.available_width() > 900.0);
        Panel::top("pages")
            .frame(egui::Frame::side_top_panel(ui.style()).inner_margin(8))
            .show(ui, |ui| self.top_bar(ui, shows_tools));
        let inspector =
            self.inspector.get_or_insert_with(|| Inspector::watching(Recorder::start(ui)));

        // Tab follows the order in which widgets are added, so the page is added before the tools.
        let room = ui.available_rect_before_wrap();
        let page_rect = egui::Rect::from_min_size(
            room.min,
            (room.size() - self.tools_size * f32::from(shows_tools)).max(egui::Vec2::ZERO),
        );
        self.report.fact("page height", || page_rect.height());
        let mut page_ui = ui.new_child(egui::UiBuilder::new().max_rect(page_rect));
        CentralPanel::default()
            .frame(egui::Frame::central_panel(ui.style()).inner_margin(14))
            .show(&mut page_ui, |ui| {
                puffin::profile_scope!("demo page");
                let page = &mut self.pages[self.current];
                ui.label(page.hint());
                ui.add_space(8.0);
                page.ui(ui, &mut self.report);
            });
        if shows_tools {
            let panel = if room.width() > 640.0 {
                Panel::right("tools")
                    .default_size(480.0_f32.min(room.width() / 2.0))
                    .min_size(260.0)
            } else {
                Panel::bottom("tools below").default_size(0.48 * room.height()).resizable(true)
            };
            panel.show(ui, |ui| {
                ui.add_space(6.0);
                ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.5), Profiler::panel);
                ui.separator();
                self.report.texts(ui, "tools say", |ui| inspector.ui(ui));
            });
            let size = room.size() - ui.available_size();
            if std::mem::replace(&mut self.tools_size, size) != size {
                ui.request_repaint();
            }
        }
        self.report.target(ui, "undo", Target::id_of("undo"));
        self.report.publish(ui);
    }
}

impl eframe::App for Demo {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
