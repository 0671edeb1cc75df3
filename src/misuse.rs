//! Warnings, in debug builds, about calls that compile but can do nothing.

use std::{any::TypeId, panic::Location};

use egui::{Align2, Context, Id, Vec2};

/// The warnings that have been painted in one pass.
#[derive(Clone, Default)]
struct Painted {
    pass: Option<(egui::ViewportId, u64)>,
    texts: Vec<String>,
}

/// Paints `message` over the window, with the file and line of the call that it is about.
#[cold]
pub(crate) fn report(ctx: &Context, site: &Location<'_>, message: &str) {
    /// More warnings than this would only hide the app.
    const MOST: usize = 8;

    let text = format!("egui_pointer: {}:{}: {message}", site.file(), site.line());
    let pass = Some((ctx.viewport_id(), ctx.cumulative_pass_nr()));
    let line = ctx.data_mut(|data| {
        let painted = data.get_temp_mut_or_default::<Painted>(Id::NULL);
        if std::mem::replace(&mut painted.pass, pass) != pass {
            painted.texts.clear();
        }
        let is_new = painted.texts.len() < MOST && !painted.texts.contains(&text);
        painted.texts.extend(is_new.then(|| text.clone()));
        is_new.then_some(painted.texts.len())
    });
    if let Some(line) = line {
        let corner = ctx.content_rect().left_bottom() + Vec2::new(8.0, 12.0 - 20.0 * line as f32);
        ctx.debug_painter().debug_text(
            corner,
            Align2::LEFT_BOTTOM,
            ctx.global_style().visuals.error_fg_color,
            text,
        );
    }
}

/// Which zones of one pass were asked for a drop of some type, and which accept one.
#[derive(Default)]
pub(crate) struct DropQuestions {
    asked: Vec<((Id, TypeId), &'static str, &'static Location<'static>)>,
    accepted: ahash::HashSet<(Id, TypeId)>,
}

impl DropQuestions {
    pub fn note_accept<T: 'static>(&mut self, zone: Id) {
        self.accepted.insert((zone, TypeId::of::<T>()));
    }

    pub fn note_question<T: 'static>(&mut self, zone: Id, site: &'static Location<'static>) {
        self.asked.push(((zone, TypeId::of::<T>()), std::any::type_name::<T>(), site));
    }

    /// Warns of the questions that no `accept` goes with, and begins anew.
    pub fn report(&mut self, ctx: &Context) {
        for (_, name, site) in
            self.asked.drain(..).filter(|(zone, ..)| !self.accepted.contains(zone))
        {
            report(
                ctx,
                site,
                &format!(
                    "nothing is ever dropped here, since the target does not accept `{name}`; use `take`, or call `accept` or `accept_if` too"
                ),
            );
        }
        self.accepted.clear();
    }
}
