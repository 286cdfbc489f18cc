//! What a reader is told of a puzzle, in words that a child knows.

pub struct Brief {
    /// Such as `zip`.
    pub genre: String,
    /// The same, over a chapter.
    pub heading: String,
    /// Puzzles with the same rules can share them in a book.
    pub rules: Vec<String>,
    /// The rules for what this one happens to hold, such as walls. They do no harm to a puzzle that has none.
    pub features: Vec<&'static str>,
    pub question: String,
    /// Where the answer is a number or a word, the label of the blank for it.
    pub blank: Option<&'static str>,
}

impl Brief {
    pub fn in_full(&self) -> String {
        let rules = self.rules.iter().map(String::as_str).chain(self.features.iter().copied());
        Vec::from_iter(rules.chain([self.question.as_str()])).join(" ")
    }
}

pub const KNIGHTS_MOVE: &str = "A knight jumps in an L: two squares one way, then one to the side.";
pub const FIRST_DOOR: &str = "Your way ends at the first door that you reach.";
pub const CROSSES: &str = "Keep off any square with a cross.";
pub const WALLS: &str = "Keep off the dark squares.";
pub const THIN_WALLS: &str = "You cannot cross a thick line.";
pub const KNIGHTS: &str = "Keep off each knight, and off every square that it could jump to. A knight jumps in an L: \
                           two squares one way, then one to the side.";
