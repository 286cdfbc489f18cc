//! Finds what was cut into cells and is no part of the maze, so that it is never taken for floor.

use rustc_hash::FxHashSet;

use super::hints::Hints;
use super::sheet::{Row, Sheet, Spot};

fn outer_rows(sheet: &Sheet) -> impl Iterator<Item = (usize, &Row)> {
    let last = sheet.rows.len().saturating_sub(1);
    sheet.rows.iter().enumerate().filter(move |&(number, _)| last > 0 && (number == 0 || number == last))
}

/// A first or last row that spells a word, and has the only blanks, or only letters and blanks in common with the rest.
pub fn caption<'a>(sheet: &'a Sheet, hints: &Hints, is_usual: impl Fn(&str) -> bool) -> Option<&'a Row> {
    let is_letter = |spot: &Spot| sheet.mark(*spot).parse().is_ok_and(char::is_alphabetic);
    let is_caption = |&(number, row): &(usize, &Row)| {
        let mut is_elsewhere = vec![false; sheet.marks.len()];
        let others = sheet.rows.iter().enumerate().filter(|other| other.0 != number).flat_map(|other| &other.1.spots);
        others.for_each(|spot| is_elsewhere[spot.mark as usize] = true);
        let is_own = |spot: &&Spot| !is_elsewhere[spot.mark as usize] && !hints.names(sheet.mark(**spot));
        let is_word = |word: &[Spot]| {
            let own: FxHashSet<&str> = word.iter().filter(is_own).map(|&spot| sheet.mark(spot)).collect();
            word.len() > 2 && own.len() > 1 && !own.iter().all(|letter| is_usual(letter))
        };
        row.spots.split(|spot| !is_letter(spot)).any(is_word)
            && (row.spots.iter().all(|spot| spot.is_blank() || is_letter(spot) || is_own(&spot))
                || row.spots.iter().any(|spot| spot.is_blank() && !is_elsewhere[0]))
    };
    let has_letters = |(_, row): &(usize, &Row)| row.spots.windows(3).any(|three| three.iter().all(is_letter));
    outer_rows(sheet).filter(has_letters).find(is_caption).map(|(_, row)| row)
}

fn is_punctuation(character: char) -> bool {
    character.is_ascii_punctuation() && character != '.' || matches!(character, '─'..='╿')
}

/// Whether a mark is several things, such as `0;` or `S.#`, as comes of cutting in the wrong places.
pub fn is_jumble(mark: &str) -> bool {
    let is_name =
        mark.starts_with(char::is_alphabetic) && mark.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it));
    mark.contains(|it: char| it.is_ascii_punctuation() || it == ' ')
        && mark.is_ascii()
        && !mark.chars().all(|it| mark.starts_with(it))
        && mark.parse::<f64>().is_err()
        && !is_name
}

/// Those of the `unexplained` marks that are punctuation, and only fill whole columns or a first or last row.
pub fn scaffolding(sheet: &Sheet, unexplained: &[Spot]) -> Vec<Spot> {
    let mut is_suspect = vec![false; sheet.marks.len()];
    let suspects = || unexplained.iter().copied().filter(|&spot| sheet.mark(spot).chars().all(is_punctuation));
    suspects().for_each(|spot| is_suspect[spot.mark as usize] = true);
    if sheet.rows.len() < 2 || suspects().next().is_none() {
        return Vec::new();
    }
    let is_rule = |row: &Row| row.spots.iter().all(|spot| is_suspect[spot.mark as usize] || spot.is_blank());
    let rules: Vec<usize> = outer_rows(sheet).filter(|it| is_rule(it.1)).map(|it| it.0).collect();
    let is_filled = |column: usize| sheet.rows.iter().all(|row| is_suspect[row.spots[column].mark as usize]);
    let is_filled: Vec<bool> = (0..sheet.width()).map(is_filled).collect();
    for (_, row) in sheet.rows.iter().enumerate().filter(|(number, _)| !rules.contains(number)) {
        let loose = row.spots.iter().zip(&is_filled).filter(|(_, is_filled)| !**is_filled);
        loose.for_each(|(spot, _)| is_suspect[spot.mark as usize] = false);
    }
    suspects().filter(|spot| is_suspect[spot.mark as usize]).collect()
}
