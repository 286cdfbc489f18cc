//! A maze's genre, rules, question and answer, for a reader. Each rule speaks of what the picture shows.

use super::wording::Wording;
use super::{Maze, Time, genres};
use crate::kinds::Brief;
use crate::kinds::brief::{CROSSES, FIRST_DOOR, KNIGHTS, KNIGHTS_MOVE, THIN_WALLS, WALLS};
use crate::kinds::routes::Routes;
use crate::model::{Cell, End, Grid, Moves, Numbers, Revisit, Rules, Turn};
use crate::syntax::Keyword;
use crate::words::{self, those};

const MOST_SHAPES: usize = 8;

pub fn of(maze: &Maze) -> Brief {
    let covering = maze.task().covering;
    let rules = covering.as_deref().unwrap_or(maze.asked());
    let wording = &maze.annotations.wording;
    let (genre, heading) = genre(rules, wording);
    let is_asked_for_time =
        matches!(maze.time, Some(Time::Shortest | Time::Longest)) || maze.is_endless() && maze.fixed_time().is_none();
    Brief {
        genre,
        heading,
        rules: match wording {
            own if own.describes_route => [own.sentences.clone(), walking(rules, own)].concat(),
            own if is_filled_in(rules) => [filling_in(rules), own.sentences.clone()].concat(),
            own => [walking(rules, own), own.sentences.clone()].concat(),
        },
        features: features(rules),
        question: question(maze, rules),
        blank: is_asked_for_time.then(|| match unit(rules) {
            "second" => "Seconds",
            "move" => "Moves",
            _ => "Steps",
        }),
    }
}

/// Its name, and its heading.
fn genre(rules: &Rules, wording: &Wording) -> (String, String) {
    let named = wording.genres.first();
    match (named.map_or_else(|| genres::resembled_by(rules), |name| genres::named(name)), named) {
        (Some(genre), _) => (genre.name.into(), genre.heading.clone()),
        (None, Some(name)) => {
            let (first, rest) = name.split_at(name.ceil_char_boundary(1));
            (name.clone(), first.to_uppercase() + &rest.replace(['-', '_'], " "))
        }
        (None, None) => ("maze".into(), "Mazes".into()),
    }
}

/// What a route passes.
fn place(rules: &Rules) -> &'static str {
    match rules.grid() {
        None => "room",
        Some(grid) if grid.is_of_corners() => "dot",
        Some(_) => "square",
    }
}

/// What a route's time is counted in.
pub fn unit(rules: &Rules) -> &'static str {
    match rules.moves {
        _ if rules.is_weighted() => "second",
        Moves::Sides if !rules.has_ice() && !rules.may_wait && rules.numbers != Some(Numbers::Jumps) => "step",
        _ => "move",
    }
}

/// Whether it is solved by writing in numbers, with nothing else to mind.
pub fn is_filled_in(rules: &Rules) -> bool {
    (rules.numbers == Some(Numbers::Steps) && rules.visit.all && rules.turns.is_none())
        && (rules.fixed_start().is_none() && rules.end == End::Anywhere)
        && [Moves::Sides, Moves::king(), Moves::knight()].contains(&rules.moves)
}

fn filling_in(rules: &Rules) -> Vec<String> {
    let is_knight = rules.moves == Moves::knight();
    let sentences = those([
        (true, "Write one number in every empty square, so that the numbers make a chain: 1, 2, 3 and so on."),
        (rules.moves == Moves::Sides, "Each number must be just above, below or beside the next one."),
        (rules.moves == Moves::king(), "Each number must touch the next one, at a side or at a corner."),
        (is_knight, "Each number must be one knight’s jump from the next one."),
        (is_knight, KNIGHTS_MOVE),
        (true, "The numbers in circles are already in place. No number is used twice."),
    ]);
    sentences.into_iter().map(String::from).collect()
}

fn ends(rules: &Rules) -> String {
    let is_by_number = |place| rules.numbers == Some(Numbers::Order) && rules.cell(place) == Cell::Number;
    let numbered = rules.grid().map_or(&[][..], Grid::numbered);
    let start = match rules.fixed_start() {
        _ if rules.has_pairs() => return "Join each pair of equal numbers by a line.".into(),
        None => "Start wherever you like",
        Some(_) if rules.graph().is_some() => "Start in the room marked “start”",
        Some(start) if is_by_number(start) => "Start at the lowest number",
        Some(start) if rules.numbers == Some(Numbers::Steps) && rules.cell(start) == Cell::Number => "Start at 1",
        Some(_) => "Start at the black dot",
    };
    let end = match &rules.end {
        End::Start if rules.fixed_start().is_none() => return "Draw one loop, which ends where it began.".into(),
        End::Start => "come back there",
        End::Anywhere => "stop wherever you like",
        End::Doors(_) if rules.graph().is_some() => "finish in a room marked “door”",
        End::Doors(doors) if doors.len() == 1 && is_by_number(doors[0]) && doors.last() == numbered.last() => {
            "finish at the highest"
        }
        End::Doors(_) => "finish at a door",
    };
    format!("{start}, and {end}.")
}

fn moves(rules: &Rules) -> String {
    match &rules.moves {
        _ if rules.graph().is_some() => "Step from room to room along the lines.".into(),
        _ if place(rules) == "dot" => "Go from dot to dot, along the sides of squares.".into(),
        moves if *moves == Moves::king() => "Move to any square that touches yours, at a side or at a corner.".into(),
        moves if *moves == Moves::knight() => format!("Move like a knight, over anything. {KNIGHTS_MOVE}"),
        Moves::Leaps(offsets) => {
            let shapes = offsets.iter().filter(|&&(across, along)| 0 <= across && across <= along).take(MOST_SHAPES);
            let shapes = shapes.map(|&(across, along)| match across {
                0 => format!("{} in a straight line", words::count(along, "square")),
                _ => format!("{} one way and {across} to the side", words::count(along, "square")),
            });
            format!("Jump over anything, by {}.", words::list(shapes, "or"))
        }
        Moves::Slides => {
            "Move up, down, left or right. The floor is ice, so you slide until something stops you.".into()
        }
        _ if rules.numbers == Some(Numbers::Jumps) => "Jump up, down, left or right, over anything.".into(),
        Moves::Sides | Moves::Pawn => "Step up, down, left or right, one square at a time.".into(),
    }
}

/// The sentences for those rules that the author has not put in words.
fn walking(rules: &Rules, wording: &Wording) -> Vec<String> {
    let place = place(rules);
    let lacks = |keyword: Keyword| !wording.worded.contains(&keyword.name());
    // Words that say what to draw stand for the ends, and for the usual way of moving.
    let lacks_basics = !wording.describes_route;
    let turns = rules.turns.iter().flatten().map(|turn| match turn {
        Turn::Straight => "go straight on",
        Turn::Left => "turn left",
        Turn::Right => "turn right",
        Turn::Back => "turn back",
    });
    let has_numbers = |meaning| rules.numbers == Some(meaning) && lacks(Keyword::Numbers);
    let sentences: [(bool, String); _] = [
        (lacks_basics, ends(rules)),
        ((lacks_basics || rules.moves != Moves::Sides) && lacks(Keyword::Moves), moves(rules)),
        (
            rules.turns.is_some() && lacks(Keyword::Turns),
            format!("After each move, you may only {}.", words::list(turns, "or")),
        ),
        (
            rules.visit.all && lacks(Keyword::Visit),
            format!("Visit every {}{place}.", if place == "square" { "open " } else { "" }),
        ),
        (
            rules.revisit == Revisit::Nothing && lacks_basics && lacks(Keyword::Revisit),
            format!("Never go into the same {place} twice."),
        ),
        (
            rules.revisit != Revisit::Nothing && lacks(Keyword::Revisit),
            format!("You may go into a {place} more than once."),
        ),
        (rules.may_wait && lacks(Keyword::Wait), "You may also stay where you are for a move.".into()),
        (rules.revisit == Revisit::Places && !rules.visit.edges, "Never use the same line twice.".into()),
        (rules.visit.edges && lacks(Keyword::Visit), "Use every line exactly once.".into()),
        (has_numbers(Numbers::Order), "Visit all the numbers in order, from the lowest.".into()),
        (has_numbers(Numbers::Steps), "Count your squares from 1. Be on each number just as you count it.".into()),
        (has_numbers(Numbers::Seconds), "A move takes 1 second. A move onto “3s” takes 3 seconds, and so on.".into()),
        (
            has_numbers(Numbers::Jumps),
            "From a 2, go twice as far as from a blank square. From a 3, go three times as far, and so on.".into(),
        ),
        (
            rules.graph().is_some() && rules.is_weighted(),
            "Each line shows how long it takes: “3s” is 3 seconds.".into(),
        ),
        (rules.visit.keys && lacks(Keyword::Visit), "Pick up every key.".into()),
    ];
    those(sentences)
}

fn features(rules: &Rules) -> Vec<&'static str> {
    let has = |wanted: Cell| rules.has_cell(|cell| cell == wanted);
    let may_pass_a_door = rules.revisit != Revisit::Nothing;
    let goes_by_sides = rules.has_letters() && rules.numbers != Some(Numbers::Jumps);
    let thin_walls = if goes_by_sides {
        THIN_WALLS
    } else {
        "A thick line stops only a move between the two squares that it parts."
    };
    those([
        (rules.doors().len() > usize::from(!may_pass_a_door), FIRST_DOOR),
        (
            has(Cell::Wall),
            if rules.moves == Moves::Slides { "The dark squares are rocks, which stop you." } else { WALLS },
        ),
        (rules.moves == Moves::Slides && !rules.doors().is_empty(), "A door stops you too."),
        (rules.grid().is_some_and(Grid::has_thin_walls), thin_walls),
        (rules.grid().is_some_and(|grid| grid.knights().next().is_some()), KNIGHTS),
        (rules.grid().is_some_and(Grid::has_outside_knight), CROSSES),
        (has(Cell::Star) || !rules.visit.places.is_empty(), "Visit every star."),
        (rules.has_one_way() && rules.graph().is_some(), "A line with an arrow goes only that way."),
        (rules.has_one_way() && rules.graph().is_none(), "Leave an arrow only in the way that it points."),
        (has(Cell::Ice), "On shiny ice you slide on, until the ice ends or something stops you. That is one move."),
        (has(Cell::Lock), "You can pass a lock once you have picked up the key with its letter."),
        (has(Cell::Portal), "A dotted ring takes you straight to the other ring with the same sign."),
    ])
}

fn question(maze: &Maze, rules: &Rules) -> String {
    let (noun, unit) = (if rules.end == End::Start { "loop" } else { "way" }, unit(rules));
    match maze.time {
        Some(Time::Exactly(time)) => format!("Find a {noun} that takes exactly {}.", words::count(time, unit)),
        Some(Time::Longest) if rules.is_weighted() => format!("Find the slowest {noun}."),
        Some(Time::Longest) => format!("Find the longest {noun}."),
        _ if maze.time == Some(Time::Shortest) || maze.is_endless() => {
            format!("Find the {} {noun}.", if rules.is_weighted() { "quickest" } else { "shortest" })
        }
        _ if is_filled_in(rules) => format!("Fill in 1 to {}.", words::number(rules.required().count())),
        _ if rules.has_pairs() => "Join all the pairs.".into(),
        _ if rules.visit.all && place(rules) == "square" => format!("Find a {noun} through every open square."),
        _ if rules.has_cell(|cell| cell == Cell::Door) => "Find a way to a door.".into(),
        _ => format!("Find a {noun}."),
    }
}

pub fn key(maze: &Maze, routes: &Routes) -> String {
    let (Some(route), rules) = (&routes.route, maze.asked()) else { return String::new() };
    let time = of(maze).blank.map(|_| format!("{}.", words::count(route.seconds(), unit(rules))));
    let rooms = rules.graph().map(|graph| {
        const MOST_NAMED: usize = 200;
        let names = route.places().take(MOST_NAMED).map(|place| words::isolate(&graph.names()[place]));
        let more = route.places().count().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!("and {} more", words::number(more)).into());
        format!("{}.", Vec::from_iter(names.chain(more)).join(", "))
    });
    Vec::from_iter(time.into_iter().chain(rooms)).join(" ")
}
