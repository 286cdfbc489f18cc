//! The rules that authors write, as typed expressions. Knows no text, and sees a puzzle only through [`Sheet`].
//!
//! `checking` turns what was written into [`Conditions`]. `evaluation` holds one solution against them, and `unfolding`
//! turns them into a circuit over every solution, for a solver. `mechanics` runs the rules about moves.

mod checking;
mod circuit;
mod conditions;
mod evaluation;
mod expression;
mod mechanics;
mod plane;
mod probe;
mod sheet;
mod sums;
mod symmetry;
mod term;
mod unfolding;
mod value;
mod vocabulary;

pub use self::checking::{Glossary, Referent, Stated};
pub use self::circuit::{Addend, Circuit, Gate, Literal};
pub use self::conditions::{Conditions, Halt, Instance, Miscalculation};
pub use self::evaluation::Drawing;
pub use self::expression::{
    Comprehension, Connective, Declaration, Expression, LoopPart, MOST_DEPTH, Name, Node, Operator, Relation,
};
pub use self::mechanics::{Foresight, History, Machine, Members, Motion, MoveCase, Refusal};
pub use self::sheet::{COMPASS, Offset, Sheet};
pub use self::sums::Sum;
pub use self::unfolding::Unknowns;
pub use self::value::Value;
#[cfg(test)]
pub use self::vocabulary::Entry;
pub use self::vocabulary::{Moment, Need, Owner, Type, Word};
