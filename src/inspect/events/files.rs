//! Saves and opens recordings: by the menu, by paste, and by a dropped file.

use std::sync::Arc;

use egui::{Context, Event, Id, Rect, TextEdit, Ui, mutex::Mutex};

use super::filter::menu;
use crate::{ContextExt as _, PointerId, Recorder, Recording, record::FORMAT};

/// How many seconds a message of success stays.
const MESSAGE_TIME: f64 = 4.0;

/// A recording that has been read, or why it could not be. A browser reads a file some frames
/// later.
type Inbox = Arc<Mutex<Option<Result<Recording, String>>>>;

enum Message {
    /// The words, and the time at which they go.
    Done(&'static str, f64),
    Failed(String),
}

pub(super) struct Files {
    #[cfg(not(target_arch = "wasm32"))]
    path: String,
    with_names: bool,
    message: Option<Message>,
    inbox: Inbox,
    paste_field: Option<Id>,
    /// Whether files were last seen over the inspector.
    has_files_over: bool,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            path: "recording.jsonl".to_owned(),
            with_names: false,
            message: None,
            inbox: Inbox::default(),
            paste_field: None,
            has_files_over: false,
        }
    }
}

impl Files {
    /// Returns a recording that the user has opened. The inspector covers `rect`, and `is_alone` if
    /// it has no app beside it.
    pub fn take_opened(&mut self, ui: &Ui, rect: Rect, is_alone: bool) -> Option<Recording> {
        let is_aimed_at = is_alone || ui.rect_contains_pointer(rect);
        let is_in_field =
            self.paste_field.is_some_and(|field| ui.memory(|memory| memory.has_focus(field)));
        if is_in_field || !ui.text_edit_focused() {
            let is_recording = |event: &mut Event| match event {
                Event::Paste(text) => is_in_field || is_aimed_at || text.contains(FORMAT),
                _ => false,
            };
            if let Some(Event::Paste(text)) =
                ui.input_mut(|input| input.events.extract_if(.., is_recording).last())
            {
                *self.inbox.lock() = Some(read("The pasted text", text.as_bytes()));
            }
        }
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
            // Most platforms do not tell where a file is dropped.
            let has_extension =
                file.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
            if is_alone || self.has_files_over || has_extension {
                read_dropped(ui, file, Arc::clone(&self.inbox));
            }
        }
        self.has_files_over = ui.drags().iter().any(|drag| {
            drag.pointer == PointerId::Files && drag.pos.is_some_and(|pos| rect.contains(pos))
        });

        let opened = self.inbox.lock().take()?;
        self.message = opened.as_ref().err().cloned().map(Message::Failed);
        opened.ok()
    }

    pub fn menu(&mut self, ui: &mut Ui, recorder: &Recorder) {
        menu(ui, "File", |ui| {
            ui.set_width(240.0);
            ui.checkbox(&mut self.with_names, "Include the names of targets")
                .on_hover_text("Names show the app's keys, which may hold private text.");
            #[cfg(not(target_arch = "wasm32"))]
            self.disk(ui, recorder);
            if ui.button("Copy to the clipboard").clicked() {
                let mut bytes = Vec::new();
                let written = self.to_save(recorder).write(&mut bytes);
                if written.is_ok() {
                    ui.copy_text(String::from_utf8_lossy(&bytes).into_owned());
                }
                // Nothing tells whether the platform took the text.
                self.tell(ui, written, "Offered to the clipboard. Paste it to be sure.");
            }
            let mut nothing = String::new();
            let field =
                TextEdit::singleline(&mut nothing).hint_text("Paste a recording here to open it");
            self.paste_field = Some(ui.add(field).id);
            if self.inbox.lock().is_some() {
                ui.request_repaint();
            }
        });
    }

    /// Shows how the last action went.
    pub fn show_message(&mut self, ui: &mut Ui) {
        let is_over = match &self.message {
            None => false,
            Some(Message::Done(words, until)) => {
                ui.weak(*words);
                ui.request_repaint_after_secs((until - ui.time()).max(0.0) as f32);
                ui.time() >= *until
            }
            Some(Message::Failed(cause)) => {
                let row = |ui: &mut Ui| {
                    let is_closed = ui.small_button("OK").clicked();
                    ui.colored_label(ui.visuals().error_fg_color, cause);
                    is_closed
                };
                ui.horizontal_wrapped(row).inner
            }
        };
        self.message.take_if(|_| is_over);
    }

    fn to_save(&self, recorder: &Recorder) -> Recording {
        Recording { writes_names: self.with_names, ..recorder.recording() }
    }

    fn tell(&mut self, ui: &Ui, result: std::io::Result<()>, success: &'static str) {
        self.message = Some(match result {
            Ok(()) => Message::Done(success, ui.time() + MESSAGE_TIME),
            Err(error) => Message::Failed(error.to_string()),
        });
        ui.close();
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn disk(&mut self, ui: &mut Ui, recorder: &Recorder) {
        ui.add(TextEdit::singleline(&mut self.path).hint_text("Path of the recording"));
        let exists = std::path::Path::new(&self.path).exists();
        if ui.button(if exists { "Save, replacing that file" } else { "Save" }).clicked() {
            self.tell(ui, self.to_save(recorder).save(&self.path), "Saved.");
        }
        if ui.button("Open").clicked() {
            *self.inbox.lock() = Some(open(self.path.as_ref()));
            ui.close();
        }
    }
}

fn read(source: &str, bytes: &[u8]) -> Result<Recording, String> {
    Recording::read(bytes).map_err(|error| format!("{source}: {error}"))
}

#[cfg(not(target_arch = "wasm32"))]
fn open(path: &std::path::Path) -> Result<Recording, String> {
    Recording::open(path).map_err(|error| format!("{}: {error}", path.display()))
}

#[cfg(not(target_arch = "wasm32"))]
#[expect(
    clippy::needless_pass_by_value,
    reason = "a browser keeps both until it has read the file"
)]
fn read_dropped(_: &Context, file: egui::DroppedFileHandle, inbox: Inbox) {
    // A file on disk is read line by line, and refused at once if it is too large.
    let path = file.path();
    *inbox.lock() = Some(if path.is_file() {
        open(path)
    } else {
        file.bytes().and_then(|bytes| read(&path.to_string_lossy(), &bytes))
    });
}

#[cfg(target_arch = "wasm32")]
fn read_dropped(ctx: &Context, file: egui::DroppedFileHandle, inbox: Inbox) {
    let ctx = ctx.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let opened =
            file.bytes_async().await.and_then(|bytes| read(&file.path().to_string_lossy(), &bytes));
        *inbox.lock() = Some(opened);
        ctx.request_repaint();
    });
}
