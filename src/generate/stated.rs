//! A genre that is stated in `.maze` text, built in or listed, as the generator needs it.

use crate::analysis::{Analysis, Library};
use crate::compose::Recipe;
use crate::diagnostic::{Diagnostic, Severity};
use crate::interchange::write;
use crate::kinds::maze::{self, Maze, Time};
use crate::model::{Numbers, Revisit};
use crate::settings::Settings;
use crate::source::Source;
use crate::syntax::spell_title;
use crate::words;

/// The palette's numbers may depend on the grid's size, but no puzzle needs more than this one allows.
const PROBE_SIDE: usize = 10;

pub struct StatedGenre {
    pub name: String,
    pub library: Library,
    pub recipe: Recipe,
    pub expects_unique: bool,
}

impl StatedGenre {
    /// Reads the genre as an empty puzzle has it, given the first sort of ends that suits. Fails with what to say.
    pub fn read(name: &str, library: Library) -> Result<Self, String> {
        let (start, door) = ("start (0, 0)", "door (1, 1)");
        let probes: [(&[&str], &str); _] =
            [(&[], ". ."), (&[], "1 1"), (&[], "1 2"), (&[start], ". ."), (&[door], ". ."), (&[start, door], ". .")];
        let mut mistakes = Vec::new();
        for (ends, first) in probes {
            let row = |nth| format!("{}{}", if nth == 0 { first } else { ". ." }, " .".repeat(PROBE_SIDE - 2));
            let statements = [format!("use {}", spell_title(name))].into_iter().chain(ends.iter().map(|&it| it.into()));
            let text = write::block(
                &maze::KIND.syntax,
                None,
                statements.chain(write::grid_of((0..PROBE_SIDE).map(row).collect())),
            );
            let analysis = Analysis::among(Source::new(text), library.clone());
            let mut found = analysis.cheap_diagnostics(&Settings::default());
            found.retain(|it| it.severity == Severity::Error && !it.code.is_lint());
            let puzzle = analysis.puzzle(0).filter(|_| found.is_empty());
            match puzzle.as_deref().and_then(|puzzle| puzzle.as_kind::<Maze>()) {
                Some(maze) if first == ". ." || maze.rules.numbers.is_some() => return Self::of(name, library, maze),
                _ => mistakes.push(found),
            }
        }
        let fewest = mistakes.into_iter().filter(|it| !it.is_empty()).min_by_key(Vec::len).unwrap_or_default();
        let cause = fewest.first().map(|Diagnostic { message, elsewhere, .. }| match elsewhere {
            Some(elsewhere) => format!("{message}; run `maze check` on {}", elsewhere.file.path.display()),
            None => message.clone(),
        });
        Err(format!("{} makes no puzzle on a grid: {}", words::quote(name), cause.unwrap_or_default()))
    }

    fn of(name: &str, library: Library, maze: &Maze) -> Result<Self, String> {
        let stated = Self { name: name.into(), library, recipe: maze.recipe(), expects_unique: maze.expects_unique() };
        let Recipe { like, has_regions, .. } = &stated.recipe;
        let has_stock = *has_regions || like.has_pairs() || !stated.recipe.stock((PROBE_SIDE, PROBE_SIDE)).is_empty();
        let lack = match maze.time {
            _ if like.visit.edges || like.revisit == Revisit::Places => {
                "is about edges, and only puzzles on a grid can be made"
            }
            Some(Time::Exactly(_) | Time::Longest) => {
                "has a `time` that the generator cannot aim at; leave it out, or write `time shortest`"
            }
            _ if like.conditions.as_ref().is_some_and(|it| it.has_regional_demand()) && !has_regions => {
                "has rules about regions; add `regions` to its `palette`"
            }
            _ if !has_stock => {
                "has nothing to put in a grid; add a `mark` and a rule for it, `numbers clues`, or a `palette` such as `palette X`"
            }
            _ => return Ok(stated),
        };
        Err(format!("{} {lack}", words::quote(name)))
    }

    /// Whether it is of the family of Zip and Hidato, whose clues are the route's own numbers.
    pub fn is_numbered(&self) -> bool {
        let like = &self.recipe.like;
        matches!(like.numbers, Some(Numbers::Order | Numbers::Steps)) && like.visit.all && like.conditions.is_none()
    }
}
