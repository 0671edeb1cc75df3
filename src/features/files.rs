//! Files from the desktop, as a drag.

use egui::{DroppedFileHandle, HoveredFile, Pos2, RawInput};

use crate::event::{Input, Payload, PointerAction, PointerId};

/// The payload of files dragged in from the desktop.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # egui::__run_test_ui(|ui| {
/// let zone = ui.label("Drop files here").track(Target::new("inbox")).accept::<Files>();
/// if let Some(drop) = zone.dropped::<Files>() {
///     for file in &drop.payload.dropped {
///         println!("{}", file.path().display());
///     }
/// }
/// # });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The description of each file, both while it hovers and when it is dropped. A native app gets
    /// the path. A browser tells only the MIME type until the drop. Use this field in
    /// [`take_if`](crate::TargetResponse::take_if) to choose which files a zone takes.
    pub hovered: Vec<HoveredFile>,
    /// The files themselves. This is empty until they are dropped.
    pub dropped: Vec<DroppedFileHandle>,
}

/// Follows the files over one window.
#[derive(Default)]
pub(crate) struct FileWatch {
    hovered: Vec<HoveredFile>,
    /// Where the app says that they are.
    pos: Option<Pos2>,
    sent_pos: Option<Pos2>,
}

impl FileWatch {
    pub fn set_pos(&mut self, pos: Option<Pos2>) {
        self.pos = pos.filter(|pos| pos.is_finite());
    }

    pub fn translate(&mut self, raw: &RawInput, mut send: impl FnMut(Input)) {
        let act = |action| Input::Pointer(PointerId::Files, action);
        let is_drop = !raw.dropped_files.is_empty();
        if raw.hovered_files.is_empty() && !is_drop {
            if !self.hovered.is_empty() {
                send(act(PointerAction::Cancel));
                *self = Self::default();
            }
            return;
        }
        if self.sent_pos != self.pos {
            self.sent_pos = self.pos;
            send(act(self.pos.map_or(PointerAction::Leave, PointerAction::Move)));
        }
        if is_drop {
            // More is known of them now, so the zones are asked anew.
            let mimes = file_types(&self.hovered, raw.dropped_files.len());
            let mime =
                |index: usize| mimes.get(index).map_or_else(String::new, |mime| (*mime).to_owned());
            let known = raw.dropped_files.iter().enumerate().map(|(index, file)| HoveredFile {
                path: Some(file.path().to_owned()),
                mime: mime(index),
            });
            send(Input::Adopt(
                PointerId::Files,
                Payload::of(Files { hovered: known.collect(), dropped: raw.dropped_files.clone() }),
            ));
            send(Input::LetGo(PointerId::Files));
            *self = Self::default();
        } else if raw.hovered_files != self.hovered {
            self.hovered.clone_from(&raw.hovered_files);
            send(Input::Adopt(
                PointerId::Files,
                Payload::of(Files { hovered: self.hovered.clone(), dropped: Vec::new() }),
            ));
        }
    }
}

/// The MIME types of the `count` files among the hovered items.
///
/// A browser also lists the strings that come with a file, such as the address of an image, and
/// does not tell which items those are.
fn file_types(hovered: &[HoveredFile], count: usize) -> Vec<&str> {
    let mut mimes: Vec<&str> = hovered.iter().map(|item| item.mime.as_str()).collect();
    let surely_no_file = |mime: &str| {
        mime == "text/uri-list" || mime.contains("x-moz") || mime.starts_with("chromium/")
    };
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&surely_no_file, &|mime| mime.starts_with("text/"), &|_| true];
    for is_string in tests {
        let mut extra = mimes.len().saturating_sub(count);
        mimes.retain(|mime| {
            let is_dropped = extra > 0 && is_string(mime);
            extra -= usize::from(is_dropped);
            !is_dropped
        });
    }
    mimes
}
