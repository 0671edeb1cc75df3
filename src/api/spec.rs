//! A target as it is written to the hit list.

use egui::{Id, Pos2, Rect, Role};

use crate::hit::{Details, Entry, Flags, Form, Limit, ShapeTest, Sheet};

/// All of a target but its payload. It has no destructor, which would force it out of registers.
#[derive(Clone, Copy)]
pub(super) struct Spec<'a> {
    pub id: Id,
    pub flags: Flags,
    pub extras: Extras<'a>,
    pub rect: Rect,
    pub details: Details,
    /// Whether `details` must be stored. It is known at compile time, so the rest costs nothing.
    pub is_detailed: bool,
    pub corners: &'a [Pos2],
    pub test: Option<&'a dyn KeptTest>,
}

/// The app's shape test, which can be copied into the hit list.
pub(super) trait KeptTest {
    fn keep(&self) -> ShapeTest;
}

impl<F: Fn(Pos2) -> bool + Clone + Send + Sync + 'static> KeptTest for F {
    fn keep(&self) -> ShapeTest {
        Box::new(self.clone())
    }
}

/// The app's constraint, which can be copied into the hit list.
pub(super) trait KeptLimit {
    fn keep(&self) -> Limit;
}

impl<F: Fn(Rect) -> Rect + Clone + Send + Sync + 'static> KeptLimit for F {
    fn keep(&self) -> Limit {
        Box::new(self.clone())
    }
}

/// What is read only for the few targets that something is going on with.
#[derive(Clone, Copy)]
pub(super) struct Extras<'a> {
    pub limit: Option<&'a dyn KeptLimit>,
    pub label: Option<&'a str>,
    pub role: Option<Role>,
}

impl Spec<'_> {
    #[inline(always)]
    pub fn rect_or(&self, default: Rect) -> Rect {
        if self.flags.contains(Flags::OWN_RECT) { self.rect } else { default }
    }

    /// Whether the app has given the target a label or a role for screen readers.
    #[inline(always)]
    pub fn is_described(&self) -> bool {
        self.extras.label.is_some() || self.extras.role.is_some()
    }

    /// Adds the target to `sheet`, and returns its index there.
    #[inline(always)]
    pub fn write(self, rect: Rect, sheet: &mut Sheet) -> usize {
        let index = sheet.entries.len();
        sheet.entries.push(Entry::new(self.id, rect, self.flags));
        if self.is_detailed {
            add_details(sheet, index, self.details, self.corners, self.test);
        }
        index
    }
}

fn add_details(
    sheet: &mut Sheet,
    index: usize,
    mut details: Details,
    corners: &[Pos2],
    test: Option<&dyn KeptTest>,
) {
    match (&mut details.form, test) {
        (Form::Polygon { start, end }, _) => {
            *start = sheet.corners.len() as u32;
            sheet.corners.extend_from_slice(corners);
            *end = sheet.corners.len() as u32;
        }
        (Form::Custom(number), Some(test)) => {
            *number = sheet.tests.len() as u32;
            sheet.tests.push(test.keep());
        }
        _ => {}
    }
    let entry = &mut sheet.entries[index];
    let margin = details.margin.max(details.touch_margin);
    if margin > 0.0 {
        sheet.widest_margin = sheet.widest_margin.max(margin);
        entry.flags |= Flags::OWN_RECT;
    }
    entry.details = sheet.details.len() as u32;
    sheet.details.push(details);
}
