//! Where a person would get stuck, and which clues are spare: a picture and a sentence for each.

use crate::draw::Scene;
use crate::kinds::Spare;
use crate::reasoning::Lesson;
use crate::words;

/// What is known when the steps that need no guess run out, with the places that are still open set apart.
pub fn stuck(lesson: &Lesson) -> Scene {
    let (mut scene, mut is_open) = (lesson.scene(lesson.sure_steps()), vec![false; lesson.rules.places()]);
    lesson.stuck.iter().for_each(|&place| is_open[place] = true);
    scene.grey_out(is_open);
    scene
}

pub fn of_stuck(lesson: &Lesson, has_several: bool) -> String {
    let steps = words::count(lesson.sure_steps(), "step");
    if lesson.stuck.is_empty() && !has_several {
        return format!("A person does not get stuck: it takes {steps}, and no guess.");
    }
    let cause = if has_several { "It has several solutions" } else { "Going on takes a guess" };
    format!("A person gets stuck after {steps}, with the grey part still open. {cause}, so a clue there may help.")
}

pub fn of_spare(&Spare { count, is_complete, .. }: &Spare) -> String {
    let found = match count {
        0 if is_complete => "No clue is spare.".into(),
        0 => "No spare clue was found.".into(),
        1 => "The clue in orange is spare: the solution is unique without it.".into(),
        _ => format!(
            "The {} in orange are spare: any one of them can go, but perhaps no more.",
            words::count(count, "clue")
        ),
    };
    if is_complete { found } else { format!("{found} Some were not decided in time.") }
}
