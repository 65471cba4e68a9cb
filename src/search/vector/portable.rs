//! The vector operations on plain arrays, for any processor.

use std::marker::PhantomData;

use super::lanes::Lanes;
use super::record::{Couple, Label, Record, SLOTS};

#[derive(Clone, Copy)]
pub(super) struct Portable<L>(PhantomData<L>);

impl<L> Portable<L> {
    pub const NEW: Self = Self(PhantomData);
}

#[inline(always)]
fn each<L: Label>(mut a: Couple<L>, b: Couple<L>, operation: impl Fn(i32, i32) -> i32) -> Couple<L> {
    for (a, &b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
        *a = L::new(operation((*a).into(), b.into()));
    }
    a
}

impl<L: Label> Lanes for Portable<L> {
    type Label = L;
    type Vector = Couple<L>;
    type Permutation = [[u8; 16]; 2];

    #[inline(always)]
    fn load(self, couple: Couple<L>) -> Couple<L> {
        couple
    }

    #[inline(always)]
    fn store(self, vector: Couple<L>) -> Couple<L> {
        vector
    }

    #[inline(always)]
    fn join(self, first: Record<L>, second: Record<L>) -> Couple<L> {
        [first, second]
    }

    #[inline(always)]
    fn swap(self, [first, second]: Couple<L>) -> Couple<L> {
        [second, first]
    }

    #[inline(always)]
    fn and(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn saturating_add(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, |a, b| (a + b).clamp(L::SETTLED, L::NOTHING))
    }

    #[inline(always)]
    fn min(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, i32::min)
    }

    #[inline(always)]
    fn less(self, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        each(a, b, |a, b| -i32::from(a < b))
    }

    #[inline(always)]
    fn select(self, mask: Couple<L>, a: Couple<L>, b: Couple<L>) -> Couple<L> {
        self.xor(b, self.and(mask, self.xor(a, b)))
    }

    #[inline(always)]
    fn chosen(self, [first, second]: Couple<L>) -> u32 {
        u32::from(first != [L::new(0); 16]) | u32::from(second != [L::new(0); 16]) << 16
    }

    #[inline(always)]
    fn heading_bits(self, mask: Couple<L>) -> Couple<L> {
        let mut bits = self.splat(0);
        for (bits, mask) in bits.iter_mut().zip(&mask) {
            for (lane, four) in bits[SLOTS..].iter_mut().zip(mask[..SLOTS].as_chunks::<4>().0) {
                *lane = L::new((0..4).fold(0, |all, place| all | four[place].into() & 3 << (2 * place)));
            }
        }
        bits
    }

    #[inline(always)]
    fn permutation(self, sources: [[u8; 16]; 2]) -> [[u8; 16]; 2] {
        sources
    }

    #[inline(always)]
    fn permute(self, vector: Couple<L>, sources: [[u8; 16]; 2]) -> Couple<L> {
        let mut permuted = vector;
        for side in 0..2 {
            for slot in 0..SLOTS {
                permuted[side][slot] = vector[side][usize::from(sources[side][slot] % 16)];
            }
        }
        permuted
    }
}
