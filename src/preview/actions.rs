//! What a page can do to the puzzle on show: edit it, try a fix, find a place's text, or play it.

use std::time::Duration;

use serde_json::{Value, json};

use super::messages::{Action, Command, Move};
use super::picture::{self, Picture};
use super::subject::{Subject, digest, drawable};
use super::{gestures, view};
use crate::analysis::Analysis;
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::diagnostic::{Edit, Fix, apply};
use crate::kinds::{self, Asks, Attempt};
use crate::model::{Direction, Player};
use crate::source::{Source, Span};
use crate::words::printable;

/// The page waits for these solves, and so does its next picture.
const LONGEST_TRIAL: Duration = Duration::from_millis(400);
const LONGEST_PLAY: Duration = Duration::from_secs(2);
const MOST_UNDONE: usize = 200;

pub enum Done {
    Reply(Value),
    Command(Command),
}

/// For each of the page's own edits, a digest of the text that it made, and the edit that takes it back.
#[derive(Default)]
pub struct History(Vec<(u64, Edit)>);

impl History {
    fn record(&mut self, old: &str, new: &str) {
        self.0.drain(..self.0.len().saturating_sub(MOST_UNDONE));
        self.0.extend(Edit::least(new, Span::new(0, new.len()), old).map(|edit| (digest(new), edit)));
    }

    /// Any later edits have been undone in the editor already.
    fn undo(&mut self, text: &str) -> Option<Edit> {
        let now = digest(text);
        let last = self.0.iter().rposition(|&(made, _)| made == now)?;
        self.0.drain(last..).next().map(|(_, edit)| edit)
    }
}

pub fn act(action: Action, subject: &Subject, history: &mut History, pool: &MemoryPool) -> Result<Done, String> {
    let (file, analysis) = (subject.snapshot.file.clone(), subject.analysis().clone());
    let text = subject.analysis().source.text();
    let drawn = || subject.site().zip(subject.scene.as_ref()).ok_or("mend the text first");
    let fix = |id: &str| subject.fix(id).ok_or("the text has changed since this fix was offered");
    let budget = |longest: Duration| Budget::new(longest.min(subject.timeout()), pool, &Cancel::default());
    let edits = match action {
        Action::Edit { gesture } => {
            drawn().map_err(String::from).and_then(|(site, scene)| gestures::edits(gesture, site, scene))?
        }
        Action::TakeFix { id } => fix(&id)?.edits,
        Action::Undo => {
            let edits = vec![history.undo(text).ok_or("the last edit was not made here")?];
            return Ok(Done::Command(Command::Edit { file, analysis, edits }));
        }
        Action::TryFix { id } => return Ok(Done::Reply(trial(&fix(&id)?, subject, &budget(LONGEST_TRIAL)))),
        Action::RevealDiagnostic { number } => {
            let span = subject.diagnostics().nth(number).ok_or("that problem is gone")?.span();
            return Ok(Done::Command(Command::Reveal { file, analysis, span }));
        }
        Action::RevealPlace { place } => {
            let span =
                drawn().map(|(site, scene)| picture::span_of(place, scene, site).unwrap_or(site.block.header))?;
            return Ok(Done::Command(Command::Reveal { file, analysis, span }));
        }
        Action::ShowStep { number } => {
            let lesson = subject.study().and_then(|study| study.lesson.as_ref()).ok_or("there are no steps to show")?;
            let number = number.min(lesson.steps.len());
            let step = number.checked_sub(1).map(|index| &lesson.steps[index]);
            let told =
                step.map(|step| format!("Step {number} of {}, {}: {}", lesson.steps.len(), step.name, step.words));
            let words = told.into_iter().chain((number == lesson.steps.len()).then(|| lesson.ending.clone()));
            let (picture, words) = (Picture::of(&lesson.scene(number)), printable(&Vec::from_iter(words).join(" ")));
            return Ok(Done::Reply(json!({ "picture": picture, "number": number, "words": words })));
        }
        Action::Play { moves, is_cat, keep } => {
            let attempt = |&it: &Move| match it {
                Move::To(place) => Some(Attempt::To(place)),
                Move::Toward(letter) => Direction::from_letter(letter).map(Attempt::Toward),
            };
            let attempts: Vec<Attempt> =
                moves.iter().map(attempt).collect::<Option<_>>().ok_or("there is no such move")?;
            let (puzzle, (site, _)) = (subject.puzzle().ok_or("mend the puzzle's errors first")?, drawn()?);
            let side = if is_cat { Player::Cat } else { Player::Mouse };
            let played =
                puzzle.play(&attempts, side, site, &budget(LONGEST_PLAY)).ok_or("this puzzle cannot be played")?;
            if !keep {
                return Ok(Done::Reply(json!({
                    "picture": Picture::of(&played.scene),
                    "taken": played.taken,
                    "refusal": played.refusal.as_deref().map(printable),
                    "at": played.at,
                    "before": played.before,
                    "options": played.options,
                    "takesDirections": played.takes_directions,
                    "status": printable(&played.status),
                    "canKeep": played.keep.is_some(),
                })));
            }
            played.keep.ok_or("only a solution can be kept")?.edits
        }
    };
    let new = apply(text, &edits);
    if subject.analysis().source.flaw().is_some() {
        return Err("the file cannot all be read, so it is left as it is".into());
    } else if new == text {
        return Ok(Done::Reply(json!({})));
    }
    history.record(text, &new);
    Ok(Done::Command(Command::Edit { file, analysis, edits }))
}

/// The puzzle as the fix would leave it, solved if that is quick.
fn trial(fix: &Fix, subject: &Subject, budget: &Budget) -> Value {
    let fixed = Analysis::new(Source::verbatim(apply(subject.analysis().source.text(), &fix.edits)));
    let Some(scene) = drawable(&fixed, subject.place) else { return json!({ "picture": null }) };
    let changed = subject.scene.as_ref().map(|old| picture::changed_cells(old, &scene)).unwrap_or_default();
    let puzzle = fixed.puzzle(subject.place);
    let solved = puzzle
        .as_deref()
        .map(|puzzle| (puzzle, kinds::solve(puzzle, Asks { quick_count: true, ..Asks::default() }, budget)));
    let solved = solved.filter(|(_, answer)| answer.verdict != kinds::Verdict::Unknown);
    json!({
        "picture": Picture::of(&solved.as_ref().map_or(scene, |(puzzle, answer)| puzzle.scene(Some(answer)))),
        "changed": changed,
        "answer": solved.map(|(puzzle, answer)| view::told(puzzle, &answer)),
    })
}
