//! The menu that saves and opens recordings.

use egui::Ui;

use super::filter::menu;
use crate::{Recorder, Recording};

pub(super) struct FileMenu {
    #[cfg(not(target_arch = "wasm32"))]
    path: String,
    /// How the last action went.
    report: Result<String, String>,
}

impl Default for FileMenu {
    fn default() -> Self {
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            path: "recording.jsonl".to_owned(),
            report: Ok(String::new()),
        }
    }
}

impl FileMenu {
    /// Returns a recording that the user has opened.
    pub fn show(&mut self, ui: &mut Ui, recorder: &Recorder) -> Option<Recording> {
        let shown = menu(ui, "File", |ui| {
            ui.set_width(240.0);
            #[cfg(not(target_arch = "wasm32"))]
            let opened = self.disk(ui, recorder);
            #[cfg(target_arch = "wasm32")]
            let opened = None;

            if ui.button("Copy to the clipboard").clicked() {
                let mut bytes = Vec::new();
                self.report = recorder
                    .tape()
                    .recording
                    .write(&mut bytes)
                    .map(|()| "Copied.".to_owned())
                    .map_err(|error| error.to_string());
                ui.copy_text(String::from_utf8_lossy(&bytes).into_owned());
            }
            match &self.report {
                Ok(report) if report.is_empty() => {}
                Ok(report) => _ = ui.weak(report),
                Err(report) => _ = ui.colored_label(ui.visuals().error_fg_color, report),
            }
            opened
        });
        shown.flatten()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn disk(&mut self, ui: &mut Ui, recorder: &Recorder) -> Option<Recording> {
        ui.add(egui::TextEdit::singleline(&mut self.path).hint_text("Path of the recording"));
        let path = std::path::Path::new(&self.path);
        let fail = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        if ui.button(if path.exists() { "Save, replacing that file" } else { "Save" }).clicked() {
            self.report = recorder
                .tape()
                .recording
                .save(path)
                .map(|()| "Saved.".to_owned())
                .map_err(|error| fail(&error));
        }
        let opened = ui.button("Open").clicked().then(|| Recording::open(path))?;
        self.report = opened.as_ref().map(|_| String::new()).map_err(|error| fail(error));
        opened.ok().inspect(|_| ui.close())
    }
}
