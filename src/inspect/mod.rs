//! The tools that show the layer at work.

mod axis;
#[cfg(feature = "inspector")]
mod events;
#[cfg(feature = "profiler")]
mod profile;

use std::sync::Arc;

use egui::{Color32, Context, Id, Response, Ui, Visuals, mutex::Mutex};

#[cfg(feature = "inspector")]
pub use events::Inspector;
#[cfg(feature = "profiler")]
pub use profile::Profiler;

use crate::{ResponseExt as _, Target, hit::Flags};

/// The context's one `T`, for the tools that need no state in the app.
fn kept<T: Send + 'static>(ctx: &Context, new: impl FnOnce() -> T) -> Arc<Mutex<T>> {
    let key = Id::unique("egui_pointer::inspect");
    ctx.data(|data| data.get_temp(key)).unwrap_or_else(|| {
        let tool = Arc::new(Mutex::new(new()));
        ctx.data_mut(|data| data.insert_temp(key, Arc::clone(&tool)));
        tool
    })
}

/// A recording leaves out what was done to the tools, so in its replay they must not be in the way.
fn is_replaying(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<crate::testing::Replaying>(Id::NULL)).is_some()
}

/// Keeps what pointers do on a tool out of the events. `margin` takes in a frame or resize edges.
fn silence(tool: &Response, margin: f32) {
    tool.track(Target::with_id(tool.id.with("silent")).margin(margin).flag(Flags::SILENT, true));
}

/// Shows a tool in the room that is left in `ui`. With less room than `least_height`, the tool
/// scrolls.
fn fill_silently(ui: &mut Ui, name: &str, least_height: f32, add_contents: impl FnOnce(&mut Ui)) {
    let scope = ui.push_id(name, |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        ui.take_available_width();
        if ui.available_height() >= least_height {
            return add_contents(ui);
        }
        egui::ScrollArea::vertical().id_salt("whole tool").min_scrolled_height(0.0).show(
            ui,
            |ui| {
                ui.set_max_height(least_height);
                add_contents(ui);
            },
        );
    });
    silence(&scope.response, 0.0);
}

/// A tool and what it speaks of may be in different windows.
fn repaint_all_windows(ctx: &Context) {
    let windows: Vec<_> = ctx.input(|input| input.raw.viewports.keys().copied().collect());
    for window in windows.into_iter().chain([egui::ViewportId::ROOT, ctx.viewport_id()]) {
        ctx.request_repaint_of(window);
    }
}

/// The frame that was last chosen in one tool, for the other to show.
#[derive(Default)]
struct FrameLink {
    seen: u64,
}

#[derive(Clone, Copy, Default)]
struct ChosenFrame {
    frame: u64,
    choices: u64,
}

impl FrameLink {
    fn choose(&mut self, ctx: &Context, frame: u64) {
        self.seen = ctx.data_mut(|data| {
            let chosen = data.get_temp_mut_or_default::<ChosenFrame>(Id::NULL);
            *chosen = ChosenFrame { frame, choices: chosen.choices + 1 };
            chosen.choices
        });
        repaint_all_windows(ctx);
    }

    fn take_choice(&mut self, ctx: &Context) -> Option<u64> {
        let chosen = ctx.data(|data| data.get_temp::<ChosenFrame>(Id::NULL))?;
        (std::mem::replace(&mut self.seen, chosen.choices) != chosen.choices)
            .then_some(chosen.frame)
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "inspector"), expect(dead_code))]
enum Hue {
    Slate,
    Amber,
    Blue,
    Green,
    Red,
}

impl Hue {
    /// Readable as text and as a fill, in this theme.
    fn color(self, visuals: &Visuals) -> Color32 {
        let [dark, light] = match self {
            Self::Slate => [[128, 140, 158], [104, 116, 136]],
            Self::Amber => [[240, 178, 72], [184, 112, 0]],
            Self::Blue => [[96, 165, 250], [30, 104, 214]],
            Self::Green => [[84, 204, 138], [16, 134, 74]],
            Self::Red => [[250, 112, 112], [204, 40, 48]],
        };
        let [r, g, b] = if visuals.dark_mode { dark } else { light };
        Color32::from_rgb(r, g, b)
    }
}
