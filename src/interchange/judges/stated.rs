//! What comes of writing a puzzle for a judge.

use crate::budget::Stop;

/// A puzzle as a judge would give it.
pub struct JudgeInput {
    pub text: String,
    /// The rules of the judge's statement that it breaks.
    pub broken_rules: Vec<&'static str>,
}

impl JudgeInput {
    /// Each rule comes with whether this case keeps it.
    pub fn new(text: String, rules: impl IntoIterator<Item = (bool, &'static str)>) -> Self {
        Self { text, broken_rules: rules.into_iter().filter(|&(is_kept, _)| !is_kept).map(|(_, rule)| rule).collect() }
    }
}

pub enum Unstated {
    /// The format cannot say it, for this reason.
    Cannot(String),
    /// The format needs its longest time as a number, and that was not worked out.
    Undecided(Stop),
}

impl From<&str> for Unstated {
    fn from(why: &str) -> Self {
        Unstated::Cannot(why.into())
    }
}
