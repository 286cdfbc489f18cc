//! The steps that are seen without supposing anything.

use super::notes::Notes;
use super::step::{Argument, Conclusion, Contradiction, Deduction, Tier};

/// The easiest of them.
pub fn step(notes: &mut Notes<'_>, hardest: Tier) -> Option<Deduction> {
    let forced = numbered(notes, true).or_else(|| cornered(notes)).or_else(|| out_of_order(notes));
    if forced.is_some() || hardest == Tier::Forced {
        return forced;
    }
    only_number(notes).or_else(|| numbered(notes, false)).or_else(|| early_loop(notes))
}

/// A number with one place left.
fn numbered(notes: &Notes<'_>, is_beside_another: bool) -> Option<Deduction> {
    let candidates = notes.candidates.as_ref()?;
    let mut numbers = candidates.with_one_place().into_iter().map(|it| (it, candidates.written_beside(it)));
    let (number, beside) = numbers.find(|(_, beside)| beside.is_some() == is_beside_another)?;
    let place = notes.map.places().find(|&place| candidates.has(place, number))?;
    Some(Deduction {
        why: beside.map_or(Argument::OnlyPlace, Argument::Beside),
        facts: vec![Conclusion::Number(place, number, true)],
    })
}

fn only_number(notes: &Notes<'_>) -> Option<Deduction> {
    let candidates = notes.candidates.as_ref()?;
    let place = notes.unsettled().find(|&place| candidates.of(place).nth(1).is_none())?;
    Some(Deduction {
        why: Argument::OnlyNumber,
        facts: vec![Conclusion::Number(place, candidates.of(place).next()?, true)],
    })
}

fn cornered(notes: &mut Notes<'_>) -> Option<Deduction> {
    while notes.vertices[*notes.cornered.front()?].drawn == 2 {
        notes.cornered.pop_front();
    }
    let vertex = *notes.cornered.front()?;
    let around = || notes.map.around[vertex].iter();
    let open = around().filter(|&&(link, _)| notes.links[link].is_none());
    let is_end = around().any(|&(link, to)| to == notes.map.outside && notes.links[link] == Some(true));
    let why = Argument::Forced { vertex, drawn: notes.vertices[vertex].drawn, is_end };
    Some(Deduction { why, facts: open.map(|&(link, _)| Conclusion::Link(link, true)).collect() })
}

fn out_of_order(notes: &Notes<'_>) -> Option<Deduction> {
    let mut links = notes.open_links().take_while(|_| notes.map.rank_count > 0);
    let (link, pair) = links.find_map(|link| Some((link, notes.disorder(link)?)))?;
    Some(Deduction::refuting(Conclusion::Link(link, true), Contradiction::OutOfOrder(pair)))
}

fn early_loop(notes: &Notes<'_>) -> Option<Deduction> {
    let link = notes.open_links().find(|&link| notes.closes_early(link))?;
    let line = notes.line_from(notes.map.links[link][0]);
    Some(Deduction::refuting(Conclusion::Link(link, true), Contradiction::EarlyLoop(line)))
}
