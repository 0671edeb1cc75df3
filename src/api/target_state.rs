//! What is going on with one target in one pass.

use std::{mem::ManuallyDrop, sync::Arc};

use egui::Id;

use crate::machine::{PassReport, StateFlags};

/// The state of one target. It fits in two registers.
#[derive(Clone, Default)]
pub(super) struct TargetState {
    pub flags: StateFlags,
    /// The report is absent if it does not mention the target. `Arc`'s own destructor takes its
    /// address, which would force every response out of registers, so it is dropped by hand.
    report: ManuallyDrop<Option<Arc<PassReport>>>,
}

impl TargetState {
    pub fn of(report: &Arc<PassReport>, id: Id) -> Self {
        let flags = report.flags(id);
        Self {
            flags: flags.unwrap_or_default(),
            report: ManuallyDrop::new(flags.map(|_| Arc::clone(report))),
        }
    }

    #[inline(always)]
    pub fn report(&self) -> Option<&PassReport> {
        self.report.as_deref()
    }
}

impl Drop for TargetState {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn release(_: Arc<PassReport>) {}

        if let Some(report) = self.report.take() {
            release(report);
        }
    }
}
