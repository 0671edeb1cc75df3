//! The passes that are running on this thread. Immediate viewports make them nest.

use std::{cell::RefCell, collections::VecDeque, sync::Arc};

use egui::{Context, Id, Vec2, ViewportId};

use crate::{
    features::{fades::Fades, previews::Picture},
    hit::{Flags, HitList},
    machine::{PassReport, StateFlags},
    misuse::DropQuestions,
};

/// What the app's calls write to during a pass.
#[derive(Default)]
pub(crate) struct OpenPass {
    pub info: PassInfo,
    pub list: HitList,
    /// New previews, each with its source.
    pub pictures: Vec<(Id, Picture)>,
    pub fades: Fades,
    pub drop_questions: DropQuestions,
    /// The arrow keys of earlier passes that a zone may still take.
    pub late_arrows: VecDeque<Vec2>,
}

/// What it takes to answer a target, wherever it is registered.
#[derive(Clone, Default)]
pub(crate) struct PassInfo {
    pub report: Arc<PassReport>,
    /// The number that tells this pass from all others, in any context. Zero stands for no pass.
    pub number: u64,
    /// Whether there are payloads that zones must accept or refuse.
    pub has_payloads: bool,
    /// Whether the focus is on its way, so that every target must tell egui that it can take it.
    pub needs_all_stops: bool,
    /// Whether that holds, or a screen reader listens.
    pub needs_focus_info: bool,
}

impl PassInfo {
    #[inline]
    pub fn flags(&self, id: Id) -> StateFlags {
        if self.report.may_mention(id) {
            self.report.flags(id).unwrap_or_default()
        } else {
            StateFlags::empty()
        }
    }

    /// Whether registering a widget's target surely takes no more than a push.
    ///
    /// For a screen reader, one with no label or role of its own is listed after the pass.
    #[inline]
    pub fn is_plain_widget(&self, id: Id, is_described: bool) -> bool {
        let is_listed = if is_described { self.needs_focus_info } else { self.needs_all_stops };
        !(self.report.may_mention(id) || is_listed)
    }

    /// Whether adding a shape surely takes no more than a push.
    #[inline]
    pub fn is_plain_shape(&self, id: Id, flags: Flags, is_described: bool) -> bool {
        let is_listed = is_described || flags.contains(Flags::FOCUSABLE);
        !(self.report.may_mention(id) || self.needs_focus_info && is_listed)
    }

    #[inline(always)]
    pub fn key(&self) -> PassRef {
        PassRef {
            asked_in: if self.has_payloads { self.number } else { 0 },
            #[cfg(debug_assertions)]
            number: self.number,
        }
    }
}

/// What a response knows of its pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassRef {
    /// The pass's number if zones are asked about payloads in it, or else zero.
    pub asked_in: u64,
    #[cfg(debug_assertions)]
    number: u64,
}

impl PassRef {
    /// The pass's number in a debug build, which checks how responses are used.
    #[inline(always)]
    pub fn checked(self) -> Option<u64> {
        #[cfg(debug_assertions)]
        return Some(self.number).filter(|number| *number != 0);
        #[cfg(not(debug_assertions))]
        None
    }
}

pub(super) enum Stage {
    /// egui has its input, but the engine has not begun the pass.
    Announced,
    /// The engine is beginning or ending the pass.
    Busy,
    Open(Box<OpenPass>),
}

struct RunningPass {
    ctx: Context,
    viewport: ViewportId,
    stage: Stage,
}

thread_local! {
    static PASSES: RefCell<Vec<RunningPass>> = const { RefCell::new(Vec::new()) };
}

/// Runs `act` on the context's open pass. `act` must not run the app's code.
///
/// If that pass is not the innermost open one, `begin` gets the chance to open it first.
#[inline(always)]
pub(super) fn with_current<R>(
    ctx: &Context,
    begin: fn(&Context),
    act: impl FnOnce(&mut OpenPass) -> R,
) -> Option<R> {
    let run = |passes: &RefCell<Vec<RunningPass>>| {
        let mut stack = passes.try_borrow_mut().ok()?;
        let mut index = stack.len().wrapping_sub(1);
        if !stack
            .get(index)
            .is_some_and(|pass| pass.ctx == *ctx && matches!(pass.stage, Stage::Open(_)))
        {
            drop(stack);
            begin(ctx);
            index = position(ctx)?;
            stack = passes.try_borrow_mut().ok()?;
        }
        match &mut stack.get_mut(index)?.stage {
            Stage::Open(pass) => Some(act(pass)),
            _ => None,
        }
    };
    PASSES.try_with(run).ok()?
}

#[cold]
fn position(ctx: &Context) -> Option<usize> {
    PASSES.try_with(|passes| passes.borrow().iter().rposition(|pass| pass.ctx == *ctx)).ok()?
}

/// Whether the context's innermost pass on this thread has yet to be begun. It is `None` if there
/// is no such pass.
pub(super) fn is_announced(ctx: &Context) -> Option<bool> {
    position(ctx)
        .map(|index| PASSES.with_borrow(|passes| matches!(passes[index].stage, Stage::Announced)))
}

/// Runs `act` on the open pass with this [number](PassInfo::number). `act` must not run the app's
/// code.
#[inline(always)]
pub(crate) fn with_numbered<R>(number: u64, act: impl FnOnce(&mut OpenPass) -> R) -> Option<R> {
    let run = |passes: &RefCell<Vec<RunningPass>>| {
        let mut stack = passes.try_borrow_mut().ok()?;
        let open = stack.iter_mut().rev().find_map(|pass| match &mut pass.stage {
            Stage::Open(open) if open.info.number == number => Some(open),
            _ => None,
        });
        open.map(|open| act(open))
    };
    PASSES.try_with(run).ok()?
}

pub(crate) fn context_of(number: u64) -> Option<Context> {
    let is_it = |pass: &&RunningPass| match &pass.stage {
        Stage::Open(open) => open.info.number == number,
        _ => false,
    };
    PASSES.with_borrow(|passes| Some(passes.iter().find(is_it)?.ctx.clone()))
}

pub(super) fn announce(ctx: &Context, viewport: ViewportId) {
    // A panic may have left a pass behind.
    drop(close(ctx, Some(viewport)));
    PASSES.with_borrow_mut(|passes| {
        passes.push(RunningPass { ctx: ctx.clone(), viewport, stage: Stage::Announced });
    });
}

/// Puts the context's innermost pass in `stage`, and returns its window and the stage that it was
/// in.
pub(super) fn set_stage(ctx: &Context, stage: Stage) -> Option<(ViewportId, Stage)> {
    PASSES.with_borrow_mut(|passes| {
        let pass = passes.iter_mut().rfind(|pass| pass.ctx == *ctx)?;
        Some((pass.viewport, std::mem::replace(&mut pass.stage, stage)))
    })
}

/// Removes the context's innermost pass, or that of `viewport`.
pub(super) fn close(ctx: &Context, viewport: Option<ViewportId>) -> Option<(ViewportId, Stage)> {
    let pass = PASSES.with_borrow_mut(|passes| {
        let index = passes.iter().rposition(|pass| {
            pass.ctx == *ctx && viewport.is_none_or(|viewport| viewport == pass.viewport)
        })?;
        Some(passes.remove(index))
    })?;
    Some((pass.viewport, pass.stage))
}
