//! The passes that are running on this thread. Immediate viewports make them nest.

use std::{cell::RefCell, sync::Arc};

use egui::{Context, Id, ViewportId};

use super::{
    focus::TabStop,
    frame::{PassInfo, PassReport},
    plugin, store,
    visuals::Fades,
};
use crate::{drag::preview::Picture, hit::HitList};

/// What the app's calls write to during a pass.
#[derive(Default)]
pub(super) struct OpenPass {
    pub info: PassInfo,
    pub list: HitList,
    /// New previews, by source.
    pub looks: Vec<(Id, Picture)>,
    pub stops: Vec<TabStop>,
    pub fades: Fades,
}

pub(super) enum Stage {
    /// egui has its input, but has not called `on_begin_pass`.
    Announced,
    /// The engine has the work, to begin or end the pass.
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
#[inline(always)]
pub(super) fn with<R>(ctx: &Context, act: impl FnOnce(&mut OpenPass) -> R) -> Option<R> {
    let run = |passes: &RefCell<Vec<RunningPass>>| {
        let mut stack = passes.try_borrow_mut().ok()?;
        let mut index = stack.len().wrapping_sub(1);
        if !stack
            .get(index)
            .is_some_and(|pass| pass.ctx == *ctx && matches!(pass.stage, Stage::Open(_)))
        {
            drop(stack);
            index = find_or_begin(ctx)?;
            stack = passes.try_borrow_mut().ok()?;
        }
        match &mut stack.get_mut(index)?.stage {
            Stage::Open(work) => Some(act(work)),
            _ => None,
        }
    };
    PASSES.try_with(run).ok()?
}

/// The first target comes before the plugin exists, and `Context::begin_pass` calls no
/// `on_begin_pass`. In both cases the pass is begun here.
#[cold]
fn find_or_begin(ctx: &Context) -> Option<usize> {
    let find = || PASSES.with_borrow(|passes| passes.iter().rposition(|pass| pass.ctx == *ctx));
    match find() {
        Some(index)
            if PASSES.with_borrow(|passes| matches!(passes[index].stage, Stage::Announced)) =>
        {
            plugin::begin_late(ctx);
        }
        Some(_) => {}
        None => plugin::begin_first(ctx),
    }
    find()
}

/// Like [`with`], for a pass known by [`PassInfo::pass`].
#[inline(always)]
pub(super) fn with_numbered<R>(number: u64, act: impl FnOnce(&mut OpenPass) -> R) -> Option<R> {
    let run = |passes: &RefCell<Vec<RunningPass>>| {
        let mut stack = passes.try_borrow_mut().ok()?;
        let work = stack.iter_mut().rev().find_map(|pass| match &mut pass.stage {
            Stage::Open(work) if work.info.pass == number => Some(work),
            _ => None,
        });
        work.map(|work| act(work))
    };
    PASSES.try_with(run).ok()?
}

pub(super) fn context_of(number: u64) -> Option<Context> {
    let is_it =
        |pass: &&RunningPass| matches!(&pass.stage, Stage::Open(work) if work.info.pass == number);
    PASSES.with_borrow(|passes| Some(passes.iter().find(is_it)?.ctx.clone()))
}

/// The current pass's frame, or, outside a pass, the last one's.
pub(super) fn frame(ctx: &Context) -> Option<Arc<PassReport>> {
    let viewport = ctx.viewport_id();
    let (frame, is_hooked) = store::read(ctx, |store| {
        (store.shown.get(&viewport).map(|shown| Arc::clone(&shown.frame)), store.has_pass_hooks)
    })?;
    if is_hooked || !is_announced(ctx) {
        frame
    } else {
        with(ctx, |work| Arc::clone(&work.info.frame))
    }
}

fn is_announced(ctx: &Context) -> bool {
    PASSES.try_with(|passes| passes.borrow().iter().any(|pass| pass.ctx == *ctx)).unwrap_or(false)
}

pub(super) fn announce(ctx: &Context, viewport: ViewportId) {
    // A panic may have left one behind.
    drop(close(ctx, Some(viewport)));
    PASSES.with_borrow_mut(|passes| {
        passes.push(RunningPass { ctx: ctx.clone(), viewport, stage: Stage::Announced });
    });
}

/// Puts the context's innermost pass in `stage`, and returns its window and the stage it was in.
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
