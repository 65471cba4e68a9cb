//! The colours. Most hues are Okabe and Ito's, which stay apart under the usual kinds of colour blindness,
//! and whatever has a colour also has a shape or a label.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) struct Colour([u8; 3]);

const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Colour([red, green, blue])
}

pub(in crate::draw) const PAPER: Colour = hex(0xffffff);
pub(in crate::draw) const INK: Colour = hex(0x1f2933);
pub(in crate::draw) const MUTED: Colour = hex(0x66707a);
pub(in crate::draw) const FLOOR: Colour = hex(0xefeae0);
pub(in crate::draw) const EDGE: Colour = hex(0xcbc2b0);
pub(in crate::draw) const ROUTE: Colour = hex(0x0072b2);
pub(in crate::draw) const LOOP: Colour = hex(0xd55e00);
pub(in crate::draw) const SECOND_CUBE: Colour = hex(0x8e4585);
pub(in crate::draw) const TARGET: Colour = hex(0x009e73);
pub(in crate::draw) const SWITCH: Colour = hex(0xe69f00);
pub(in crate::draw) const PAINT: Colour = hex(0xcc79a7);
pub(in crate::draw) const REACHED: Colour = hex(0xc4e3f6);
pub(in crate::draw) const DIE: Colour = hex(0xfffdf7);
pub(in crate::draw) const BLOCK: Colour = hex(0x5b7690);

impl Colour {
    /// From this colour at 0 to `other` at 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let channel = |at: usize| f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| channel(at).round() as u8))
    }

    pub fn lighter(self, share: f32) -> Self {
        self.mixed(PAPER, share)
    }

    pub fn darker(self, share: f32) -> Self {
        self.mixed(INK, share)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
