//! A copy of what is known about one target, which may outlive its hit list.

use egui::{Id, PointerButton, Pos2, Rect, ViewportId, emath::TSTransform};

use super::{Details, Flags, Place};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub id: Id,
    pub viewport: ViewportId,
    /// In the list that it was read from.
    pub place: Place,
    pub flags: Flags,
    /// In its layer.
    pub rect: Rect,
    pub to_screen: TSTransform,
    pub details: Details,
}

impl Node {
    /// Whether it has any of these senses. A disabled target has none.
    pub fn senses(&self, senses: Flags) -> bool {
        self.flags.intersects(senses) && !self.is_disabled()
    }

    pub fn is_disabled(&self) -> bool {
        self.flags.contains(Flags::DISABLED)
    }

    pub fn drags_with(&self, button: PointerButton) -> bool {
        self.senses(Flags::DRAG) && self.details.buttons & (1 << button as u8) != 0
    }

    pub fn local_pos(&self, pos: Pos2) -> Pos2 {
        self.to_screen.inverse() * pos
    }

    pub fn screen_rect(&self) -> Rect {
        self.to_screen * self.rect
    }
}
