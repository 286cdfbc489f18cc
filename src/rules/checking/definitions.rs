//! The names that `mark` and `let` define: which one a word means, and those that clash or go round in a circle.

use rustc_hash::FxHashMap;

use super::Stated;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::expression::{Declaration, Name};
use crate::rules::vocabulary::{Owner, Word};
use crate::words::{self, quote};

pub struct Definitions<'a> {
    pub stated: &'a [Stated<'a>],
    uses: &'a dyn Fn(usize, usize) -> bool,
    /// The place of each name's declaration.
    places: FxHashMap<&'a str, usize>,
    /// By place, whether a mistake that is already reported makes it useless.
    pub is_spoilt: Vec<bool>,
}

impl<'a> Definitions<'a> {
    pub fn new(
        stated: &'a [Stated<'a>],
        uses: &'a dyn Fn(usize, usize) -> bool,
        mistakes: &mut Vec<(usize, Diagnostic)>,
    ) -> Self {
        let mut definitions = Self { stated, uses, places: FxHashMap::default(), is_spoilt: vec![false; stated.len()] };
        for (place, it) in stated.iter().enumerate() {
            let Some(name) = it.declaration.name() else { continue };
            let first = *definitions.places.entry(&name.text).or_insert(place);
            let twice = (first != place).then(|| {
                let diagnostic =
                    Diagnostic::new(Code::BadDefinition, name.span, format!("{} is defined twice", quote(&name.text)));
                match stated[first].declaration.name().filter(|_| stated[first].block == it.block) {
                    Some(earlier) => diagnostic.also(earlier.span, "first here").help("give one of them another name"),
                    None => diagnostic.help("a genre in use defines it too; give this one another name"),
                }
            });
            if let Some(mistake) = twice.or_else(|| misnamed_parameter(it.declaration)) {
                definitions.is_spoilt[first] = true;
                mistakes.push((place, mistake));
            }
        }
        definitions.find_circles(mistakes);
        definitions
    }

    /// The place of the definition that a name means in the declaration at `from`, unless it means a built-in one.
    pub fn find(&self, name: &str, from: usize) -> Option<usize> {
        let place = *self.places.get(name)?;
        (!Word::is_taken(name) || (self.uses)(self.stated[from].block, self.stated[place].block)).then_some(place)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.stated.iter().filter_map(|it| Some(it.declaration.name()?.text.as_str()))
    }

    /// How many marks come before this one.
    pub fn mark_number(&self, place: usize) -> usize {
        self.stated[..place].iter().filter(|it| matches!(it.declaration, Declaration::Mark { .. })).count()
    }

    fn used_by(&self, place: usize) -> Vec<usize> {
        let mut used = Vec::new();
        if let Declaration::Let { parameters, body, .. } = self.stated[place].declaration {
            body.each_name(&mut parameters.iter().map(|it| it.text.as_str()).collect(), &mut |name, follows_dot| {
                // Without types, `d.left` cannot be told from a definition called `left`. Checking finds the rest.
                if !(follows_dot && Word::find(&name.text, Owner::OfDirection).is_some()) {
                    used.extend(self.find(&name.text, place));
                }
            });
        }
        used
    }

    /// A depth-first search, in which a definition that is met while it is still open closes a circle.
    fn find_circles(&mut self, mistakes: &mut Vec<(usize, Diagnostic)>) {
        let (mut is_seen, mut is_open) = (vec![false; self.stated.len()], vec![false; self.stated.len()]);
        let mut path: Vec<(usize, Vec<usize>)> = vec![(usize::MAX, (0..self.stated.len()).rev().collect())];
        while let Some((place, waiting)) = path.last_mut() {
            let Some(next) = waiting.pop() else {
                is_open.get_mut(*place).into_iter().for_each(|is_open| *is_open = false);
                path.pop();
                continue;
            };
            if !std::mem::replace(&mut is_seen[next], true) {
                is_open[next] = true;
                path.push((next, self.used_by(next)));
            } else if is_open[next] && !self.is_spoilt[next] {
                let circle = Vec::from_iter(path.iter().map(|it| it.0).skip_while(|&it| it != next));
                if circle.iter().all(|&it| !self.is_spoilt[it]) {
                    let names = Vec::from_iter(circle.iter().filter_map(|&it| self.stated[it].declaration.name()));
                    mistakes.push((next, uses_itself(names[0], &names[1..])));
                }
                circle.into_iter().for_each(|it| self.is_spoilt[it] = true);
            }
        }
    }
}

pub fn uses_itself(name: &Name, others: &[&Name]) -> Diagnostic {
    let others = words::list(others.iter().take(5).map(|it| quote(&it.text)), "and");
    let through = if others.is_empty() { others } else { format!(", through {others}") };
    let help = match Word::is_taken(&name.text) {
        true => "a definition hides the built-in name, also from itself; give it another name",
        false => "a `let` only names an expression, so it cannot go round in a circle",
    };
    Diagnostic::new(Code::BadDefinition, name.span, format!("{} uses itself{through}", quote(&name.text))).help(help)
}

pub fn misnamed_variable(variable: &Name) -> Option<Diagnostic> {
    (variable.text == Word::OwnCell.entry().name).then(|| {
        Diagnostic::new(Code::BadDefinition, variable.span, "a variable cannot be called `cell`")
            .help("`cell` is the rule's own cell; call this one `c`")
    })
}

fn misnamed_parameter(declaration: &Declaration) -> Option<Diagnostic> {
    let Declaration::Let { parameters, .. } = declaration else { return None };
    let mut seen = rustc_hash::FxHashSet::default();
    parameters.iter().find_map(|parameter| {
        let twice = || {
            Diagnostic::new(
                Code::BadDefinition,
                parameter.span,
                format!("two parameters are called {}", quote(&parameter.text)),
            )
            .help("give each a name of its own")
        };
        misnamed_variable(parameter).or((!seen.insert(&parameter.text)).then(twice))
    })
}
