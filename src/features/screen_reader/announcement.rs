//! Tells a screen reader what a drag is doing.

use std::{fmt, sync::Arc};

use egui::{Context, Id, Role, WidgetInfo, accesskit::Live, output::OutputEvent};

use crate::event::Outcome;

/// One step of a drag, to be told to a screen reader. Its `Display` gives the default words, which
/// are English.
///
/// To use other words, call [`ContextExt::set_drag_words`](crate::ContextExt::set_drag_words).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Announcement {
    /// The stage that the drag has reached.
    pub stage: DragStage,
    /// The name of the item that is dragged. It is empty if the item has none.
    pub item: String,
    /// The name of the drop target, or `None` if there is no drop target. The name may be empty.
    pub zone: Option<String>,
    /// The position that the item would get in a collection, counted from 1, and how many items
    /// there would be.
    pub position: Option<(usize, usize)>,
    /// The first of the [keys that drop](crate::PointerOptions::drop_keys) a lifted item.
    pub drop_key: Option<egui::Key>,
}

/// The stages of a drag that are announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DragStage {
    /// The drag began.
    Lifted,
    /// The drag came to another drop target, or to another position in one.
    Moved,
    /// The drag ended in this way.
    Ended(Outcome),
}

impl fmt::Display for Announcement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = if self.item.is_empty() { "item" } else { &self.item };
        match (self.stage, &self.zone) {
            (DragStage::Lifted, _) => {
                let drop = self
                    .drop_key
                    .map(|key| format!("{} drops it, ", key.name()))
                    .unwrap_or_default();
                return write!(f, "Lifted {item}. Arrow keys move it, {drop}Escape cancels.");
            }
            (DragStage::Ended(Outcome::Cancelled(_)), _) => {
                return write!(f, "Cancelled. {item} is back where it was.");
            }
            (DragStage::Ended(Outcome::Missed), _) => return write!(f, "Released {item}."),
            (DragStage::Moved, None) => return write!(f, "{item} is over no drop zone."),
            (DragStage::Moved, Some(_)) => write!(f, "{item} is")?,
            (DragStage::Ended(Outcome::Dropped(_)), _) => write!(f, "Dropped {item}")?,
        }
        let zone = self.zone.as_deref().filter(|zone| !zone.is_empty());
        match (self.position, zone) {
            (Some((position, count)), Some(zone)) => {
                write!(f, " at position {position} of {count} in {zone}.")
            }
            (Some((position, count)), None) => write!(f, " at position {position} of {count}."),
            (None, zone) => write!(f, " on {}.", zone.unwrap_or("a drop zone")),
        }
    }
}

pub(crate) type Words = Arc<dyn Fn(&Announcement) -> String + Send + Sync>;

/// The live region of one window.
#[derive(Default)]
pub(crate) struct LiveRegion {
    text: String,
}

impl LiveRegion {
    pub fn say(&mut self, ctx: &Context, announcement: &Announcement, words: Option<&Words>) {
        let mut text = words.map_or_else(|| announcement.to_string(), |words| words(announcement));
        // Only a change is spoken.
        if text == self.text {
            text.push('\u{a0}');
        }
        self.text = text;
        // The web has no AccessKit tree, and speaks output events.
        if ctx.options(|options| options.screen_reader) {
            let info = WidgetInfo::labeled(Role::Status, true, &self.text);
            ctx.output_mut(|output| output.events.push(OutputEvent::ValueChanged(info)));
        }
    }

    /// The tree is rebuilt in every pass, so the region must be put back in it.
    pub fn show(&self, ctx: &Context) {
        if !self.text.is_empty() {
            ctx.accesskit_node_builder(Id::unique("egui_pointer::live_region"), |node| {
                node.set_role(Role::Status);
                node.set_live(Live::Polite);
                node.set_label(self.text.as_str());
            });
        }
    }
}
