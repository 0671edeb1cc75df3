//! Finds the window that a drag is over, once it has left the window of its source.

use egui::{
    Context, FullOutput, Pos2, Rect, ViewportCommand, ViewportId, ViewportIdMap, WindowLevel,
    emath::TSTransform, os::OperatingSystem,
};
use smallvec::SmallVec;

/// What is known about how the app's windows are stacked.
#[derive(Default)]
pub(crate) struct Desktop {
    /// The level that each window's builder last named, and the level that the window has now.
    levels: ViewportIdMap<(Option<WindowLevel>, WindowLevel)>,
}

/// One window on the desktop.
#[derive(Clone, Copy)]
struct Placed {
    id: ViewportId,
    rect: Rect,
    to_desktop: TSTransform,
    /// A window of a greater height always lies on top. One that is wholly hidden has the least.
    height: u8,
}

impl Desktop {
    /// Learns the levels of the windows from what the app has asked of the back end.
    pub fn follow(&mut self, output: &FullOutput) {
        self.levels.retain(|id, _| output.viewport_output.contains_key(id));
        for (id, window) in &output.viewport_output {
            let (built, level) = self.levels.entry(*id).or_default();
            if std::mem::replace(built, window.builder.window_level) != *built {
                *level = built.unwrap_or(*level);
            }
            for command in &window.commands {
                if let ViewportCommand::WindowLevel(new) = command {
                    *level = *new;
                }
            }
        }
    }

    /// The window under a position given in `viewport`, and the position there.
    ///
    /// `exit` is where the pointer was just after `viewport` said that it had left. Only the
    /// windows for which `is_known` holds are considered.
    pub fn window_at(
        &self,
        ctx: &Context,
        viewport: ViewportId,
        pos: Pos2,
        exit: Option<Pos2>,
        is_known: impl Fn(ViewportId) -> bool,
    ) -> (ViewportId, Pos2) {
        let placed = self.placed(ctx, is_known);
        let Some(own) = placed.iter().find(|window| window.id == viewport) else {
            return (viewport, pos);
        };
        let spot = own.to_desktop * pos;
        // No other stacking order is known. But a window that the pointer left this one for, while
        // it was still within this one, must lie on top.
        let exit = exit
            .map(|exit| own.to_desktop * exit)
            .filter(|exit| own.rect.shrink(2.0).contains(*exit));
        let order = |window: &Placed| {
            (
                window.height,
                window.id != viewport && exit.is_some_and(|exit| window.rect.contains(exit)),
                window.id == viewport,
            )
        };
        let under = placed.iter().filter(|window| window.rect.contains(spot) && window.height > 0);
        let top = under
            .max_by(|a, b| order(a).cmp(&order(b)).then(b.rect.area().total_cmp(&a.rect.area())));
        top.filter(|top| top.id != viewport)
            .map_or((viewport, pos), |top| (top.id, top.to_desktop.inverse() * spot))
    }

    fn placed(
        &self,
        ctx: &Context,
        is_known: impl Fn(ViewportId) -> bool,
    ) -> SmallVec<[Placed; 4]> {
        // macOS lays windows out in points, the others in pixels.
        let in_points = ctx.os() == OperatingSystem::Mac;
        ctx.input(|input| {
            let place = |(id, info): (&ViewportId, &egui::ViewportInfo)| {
                let rect = info.inner_rect.filter(|rect| rect.is_finite() && is_known(*id))?;
                let scale = TSTransform::from_scaling(if in_points {
                    1.0
                } else {
                    info.native_pixels_per_point.unwrap_or(1.0)
                });
                let height = match self.levels.get(id).map(|(_, level)| *level).unwrap_or_default()
                {
                    _ if info.minimized == Some(true) || info.occluded == Some(true) => 0,
                    WindowLevel::AlwaysOnBottom => 1,
                    WindowLevel::Normal => 2,
                    WindowLevel::AlwaysOnTop => 3,
                };
                Some(Placed {
                    id: *id,
                    rect: scale * rect,
                    to_desktop: scale * TSTransform::from_translation(rect.min.to_vec2()),
                    height,
                })
            };
            input.raw.viewports.iter().filter_map(place).collect()
        })
    }
}

/// Whether a window is minimised. It then gets no input, so its drags could never end.
pub(crate) fn is_minimized(ctx: &Context, viewport: ViewportId) -> bool {
    ctx.input(|input| {
        input.raw.viewports.get(&viewport).is_some_and(|info| info.minimized == Some(true))
    })
}
