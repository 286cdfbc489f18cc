mod cases;
mod styles;

use fastrand::Rng;

use self::styles::STYLES;
use super::Reading;
use crate::interchange::{Hints, Unreadable};
use crate::model::Numbers;
use crate::source::Span;
use crate::syntax::rows_of;

fn read(lines: &[String], hints: &Hints) -> Result<Reading, Unreadable> {
    let text = lines.join("\n") + "\n";
    super::read(&text, Span::new(0, text.len()), hints)
}

#[test]
fn a_maze_comes_back_from_every_form() {
    let mut random = Rng::with_seed(16);
    for style in STYLES.iter().cycle().take(30 * STYLES.len()) {
        let grid = style.random_maze(&mut random);
        let indent = if style.name == "tabs" { "" } else { ["", "   "][random.usize(..2)] };
        let lines: Vec<String> = (style.write)(&grid).iter().map(|line| format!("{indent}{line}")).collect();
        let rows = read(&lines, &style.hints(&grid)).map(|reading| reading.rows()).map_err(|refusal| refusal.message);
        assert_eq!(rows, Ok(rows_of(&grid)), "{}:\n{}", style.name, lines.join("\n"));
    }
}

#[test]
fn a_sparse_table_of_numbers_keeps_every_row() {
    let (mut random, hints) = (Rng::with_seed(18), Hints { numbers: Some(Numbers::Order), ..Hints::default() });
    let hints = Hints { floor: " ".into(), ..hints };
    for between in [",", "\t", ";"].iter().cycle().take(300) {
        let mut cells: Vec<char> = format!("{:.<36}", "12345678").chars().collect();
        random.shuffle(&mut cells);
        let written = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<_>>().join(between).replace('.', "");
        let lines: Vec<String> = cells.chunks(6).map(written).collect();
        let rows = read(&lines, &hints).map(|reading| reading.rows()).map_err(|refusal| refusal.message);
        assert_eq!(rows, Ok(cells.chunks(6).map(String::from_iter).collect()), "{lines:?}");
    }
}

/// Changes, adds or removes a character; or cuts a line short, or puts other words in its place.
fn slip(lines: &mut [String], random: &mut Rng) {
    let known: Vec<char> = lines.concat().chars().chain(" .,|-+#0x".chars()).collect();
    let line = &mut lines[random.usize(..lines.len())];
    let mut characters: Vec<char> = line.chars().collect();
    let (at, stray) = (random.usize(..characters.len().max(1)), known[random.usize(..known.len())]);
    match random.u8(..8) {
        _ if characters.is_empty() => characters.push(stray),
        0 => characters.insert(at, stray),
        1 => _ = characters.remove(at),
        2 => characters.truncate(at.max(1 + line.len() - line.trim_start().len())),
        3 => characters = "some other words".chars().collect(),
        _ => characters[at] = stray,
    }
    *line = characters.into_iter().collect();
}

#[test]
fn a_slip_never_gives_a_maze_of_another_size_without_a_word() {
    let (mut random, mut accepted, mut misread) = (Rng::with_seed(17), 0, Vec::new());
    for style in STYLES.iter().cycle().take(150 * STYLES.len()) {
        let grid = style.random_maze(&mut random);
        let (mut lines, hints) = ((style.write)(&grid), style.hints(&grid));
        let passed_over = |reading: &Reading| reading.account().split_once("passed over").map(|it| it.1.to_owned());
        let before = read(&lines, &hints).ok().and_then(|reading| passed_over(&reading));
        slip(&mut lines, &mut random);
        let Ok(reading) = read(&lines, &hints) else { continue };
        accepted += 1;
        // A first row that has become words is a title, and is said to be.
        let has_lost_top = (reading.grid.height() + 1, reading.grid.width()) == (grid.height(), grid.width());
        let is_said = has_lost_top && passed_over(&reading).is_some_and(|now| Some(now) != before);
        if (reading.grid.height(), reading.grid.width()) != (grid.height(), grid.width()) && !is_said {
            misread.push(format!("{} as {}:\n{}", style.name, reading.account(), lines.join("\n")));
        }
    }
    assert!(misread.is_empty(), "{} misread, such as\n{}", misread.len(), misread[..misread.len().min(12)].join("\n"));
    assert!(accepted > 500, "{accepted}");
}
