//! Reads a new puzzle back from its text, and holds it to the request by the product's own solve and grade.

use super::request::{Generator, Request};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::draw::{Role, Scene};
use crate::interchange::write;
use crate::kinds::Asks;
use crate::model::Place;
use crate::settings::Settings;
use crate::source::Source;
use crate::syntax::spell_title;

pub struct Made {
    pub statements: Vec<String>,
    /// Equal for two that are duplicates in a collection.
    pub form: Vec<u8>,
    /// For a puzzle with one solution: the links of its route, or its knights twice over.
    pub solution: Option<Vec<[Place; 2]>>,
}

/// `statements` leave out what the genre says. `None` if it is not as asked, or has a warning.
pub fn inspect(request: &Request, mut statements: Vec<String>, budget: &Budget) -> Option<Made> {
    let (genre, stated) = (&request.genre, request.genre.stated());
    if stated.is_some_and(|it| !it.expects_unique) {
        statements.insert(0, "expect unique".into());
    }
    if stated.is_some() || matches!(genre, Generator::Pencil | Generator::Dungeon) {
        statements.insert(0, format!("use {}", spell_title(genre.name())));
    }
    let source = Source::new(write::block(genre.kind(), None, statements.clone()));
    let analysis = Analysis::among(source, stated.map(|it| it.library.clone()).unwrap_or_default());
    let puzzle = analysis.puzzle(0)?;
    if !analysis.cheap_diagnostics(&Settings::default()).is_empty() {
        return None;
    }
    let (is_for_a_book, mut solution) = (request.genre.is_for_a_book(), None);
    if is_for_a_book || request.unique || request.difficulty.is_some() {
        let answer =
            puzzle.solve(Asks { grade: is_for_a_book || request.difficulty.is_some(), ..Asks::default() }, budget);
        let grade = puzzle.rating(&answer).map(|rating| rating.grade);
        let is_unique = puzzle.count(&answer).is_some_and(|count| *count == 1u8.into());
        if request.difficulty.is_some_and(|wanted| grade != Some(wanted))
            || !is_unique && (is_for_a_book || request.unique)
        {
            return None;
        }
        solution = is_unique.then(|| drawing(&puzzle.scene(Some(&answer))));
        if is_for_a_book {
            statements.insert(0, format!("tags {}, {}", spell_title(genre.name()), grade?.name()));
        }
    }
    Some(Made { statements, form: puzzle.canonical(), solution })
}

fn drawing(scene: &Scene) -> Vec<[Place; 2]> {
    let Scene::Grid(scene) = scene else { return Vec::new() };
    let steps = scene.route_cells().zip(scene.route_cells().skip(1));
    let knights = (0..scene.roles.len()).filter(|&place| matches!(scene.roles[place], Role::Knight | Role::Placed));
    let mut links: Vec<[Place; 2]> = steps.map(|(one, other)| [one.min(other), one.max(other)]).collect();
    if links.is_empty() {
        links.extend(knights.map(|place| [place; 2]));
    }
    links.sort_unstable();
    links
}
