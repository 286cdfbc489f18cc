//! Random small puzzles with well-typed rules, as text.

use fastrand::Rng;

const NUMBERS: &[&str] = &[
    "count(t for v in S)",
    "count(t for v in S if t)",
    "sum(n for v in S)",
    "max(n for v in S)",
    "min(n for v in S if t)",
    "(N + N)",
    "(N - N)",
    "(-N * 3)",
    "abs(N - 2)",
    "(N % 2)",
    "(N % 3)",
    "((N - 1) / 2)",
    "min(N, N)",
    "max(N, K)",
    "(N if T else N)",
    "len(S)",
    "twice(N)",
];
const TRUTHS: &[&str] = &[
    "(not T)",
    "(T and T)",
    "(T or T)",
    "(T == T)",
    "(T != T)",
    "(N R N)",
    "(N R K)",
    "(N R K)",
    "(K <= N < 3)",
    "any(t for v in S)",
    "all(t for v in S if t)",
    "(T if T else T)",
    "(S == S)",
    "(C.next(W) in S)",
    "either(T, T)",
];
const SETS: &[&str] =
    &["C.neighbours", "C.around", "C.ray(W)", "C.region", "(C.around - [C.next(W)])", "[v for v in C.around if t]"];

struct Inventor<'a> {
    random: &'a mut Rng,
    truths: Vec<&'static str>,
    numbers: Vec<&'static str>,
    sets: Vec<&'static str>,
}

impl Inventor<'_> {
    /// In a form, `T`, `N` and `S` are a truth, a number and a set, and `t` and `n` the same about the loop's `v`.
    fn fill(&mut self, form: &str, cell: &str, depth: usize) -> String {
        let (variable, inner) = (format!("v{depth}"), depth.saturating_sub(1));
        let mut filled = String::new();
        for word in form.split_inclusive(|it: char| !it.is_alphanumeric()) {
            let name = word.trim_end_matches(|it: char| !it.is_alphanumeric());
            let (simple, compound) = match name {
                "T" | "t" => (&self.truths, TRUTHS),
                "N" | "n" => (&self.numbers, NUMBERS),
                _ => (&self.sets, SETS),
            };
            let forms = if inner == 0 || self.random.u8(..3) == 0 { &simple[..] } else { compound };
            let part = forms[self.random.usize(..forms.len())];
            filled += &match name {
                "T" | "N" | "S" => self.fill(part, cell, inner),
                "t" | "n" => self.fill(part, &variable, inner),
                "v" => variable.clone(),
                "C" => cell.into(),
                "K" => self.random.u8(..4).to_string(),
                "W" => self.random.choice(["up", "down", "left", "right", "none"]).unwrap().into(),
                "R" => self.random.choice(["==", "==", "!=", "<", "<=", ">", ">="]).unwrap().into(),
                _ => name.into(),
            };
            filled += &word[name.len()..];
        }
        filled
    }
}

/// Statements, and the cells that go with them. The first five are loops.
const SHAPES: &[(&str, &[&str])] = &[
    ("end start\nnumbers clues", &[]),
    ("end start\nnumbers clues", &["S", "X"]),
    ("end start\nnumbers order", &["1", "2", "3"]),
    ("end start\nnumbers seconds", &["2", "5", ">"]),
    ("end start\nplaces corners\nnumbers clues", &[]),
    ("places corners\nnumbers clues\nstart (0, 1)\ndoor (2, 2), (1, 0)", &[]),
    ("numbers clues", &["S", "D", "*"]),
    ("numbers seconds", &["S", "D", "D", "3", "2"]),
    ("keys ab", &["S", "D", "a", "A", "b", "B"]),
    ("turns straight, left\nend anywhere", &["S"]),
    ("end anywhere", &["S", "v", "<"]),
    ("start anywhere\nend anywhere\nnumbers clues", &["X", "X"]),
    ("start anywhere\nnumbers order", &["1", "4", "7", "D"]),
    ("numbers steps", &["2", "5"]),
    ("numbers steps\nvisit all", &["4"]),
    ("numbers pairs", &["1", "1"]),
    ("numbers pairs", &["0", "0", "2", "2"]),
];

pub fn puzzle(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let (statements, things) = SHAPES[seed as usize % SHAPES.len()];
    let (is_loop, has_corners) = (statements.contains("end start"), statements.contains("corners"));
    let (height, width) = match (has_corners, is_loop) {
        (true, _) => (2, random.usize(2..4)),
        (_, true) => (random.usize(3..5), 4),
        _ => (3, random.usize(3..5)),
    };
    let mut cells = Vec::from_iter((0..height * width).map(|cell| things.get(cell).copied().unwrap_or("").to_owned()));
    random.shuffle(&mut cells);
    for cell in &mut cells {
        cell.extend(["o", "@"].into_iter().filter(|_| random.u8(..5) == 0));
        cell.extend(
            random.choice(['0', '1', '2', '3']).filter(|_| statements.contains("clues") && random.u8(..4) == 0),
        );
        cell.extend(cell.is_empty().then_some('.'));
    }
    let labels = Vec::from_iter(cells.iter().map(|_| String::from(random.choice(['a', 'a', 'b']).unwrap())));
    let rows = |cells: &[String]| Vec::from_iter(cells.chunks(width).map(|row| row.join(" "))).join("\n");

    let (mut truths, mut numbers, mut sets) =
        (vec!["C.white", "C.open(W)"], vec!["C.number", "C.row"], SETS[..4].to_vec());
    if has_corners {
        truths.extend(["C.side(W)"; 4]);
        numbers.push("count(C.side(d) for d in directions)");
    } else {
        truths.extend(["C.visited", "C.turn", "C.straight", "C.goes(W)", "C.next(W).visited"]);
        numbers.extend(["C.run(W)", "(C.run(up) + C.run(down))", "len(C.linked)"]);
        sets.extend(["C.linked", "(C.linked + [C.next(W)])"]);
    }
    truths.extend(is_loop.then_some("C.inside"));
    truths.extend((things.contains(&"S") && !is_loop).then_some("(C == here)"));
    let mut inventor = Inventor { random, truths, numbers, sets };
    let mut text =
        format!("maze {{\n{statements}\nmark white o\nmark black @\nlet twice(k) = k + k\nlet either(a, b) = a or b\n");
    text += &inventor.fill("let odd = T\n", "cell", 2);
    inventor.truths.push("C.odd");
    for _ in 0..inventor.random.usize(1..3) {
        let heads = [
            "each white: T",
            "each black: T",
            "each not empty: T",
            "each odd: T",
            "each region: count(t for v in region) R K",
            "require sum(n for v in cells) R 7",
        ];
        let head = inventor.random.choice(heads).unwrap();
        text += &(inventor.fill(head, "cell", 3) + "\n");
    }
    format!("{text}grid {{\n{}\n}}\nregions {{\n{}\n}}\n}}\n", rows(&cells), rows(&labels))
}

/// A Numberlink made by cutting random walks, so that it has a solution, and often few.
pub fn numberlink(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let (height, width) = (random.usize(3..5), random.usize(4..6));
    let (mut cells, mut is_taken, mut pairs) = (vec![".".to_owned(); height * width], vec![false; height * width], 0);
    let mut starts = Vec::from_iter(0..height * width);
    random.shuffle(&mut starts);
    for start in starts {
        let mut at = start;
        for _ in 0..random.usize(2..9) * usize::from(!std::mem::replace(&mut is_taken[start], true)) {
            let is_beside =
                |&next: &usize| (at / width).abs_diff(next / width) + (at % width).abs_diff(next % width) == 1;
            let free = Vec::from_iter((0..height * width).filter(is_beside).filter(|&next| !is_taken[next]));
            at = random.choice(free).unwrap_or(at);
            is_taken[at] = true;
        }
        if at != start {
            pairs += 1;
            (cells[start], cells[at]) = (pairs.to_string(), pairs.to_string());
        } else if cells[start] == "." && random.u8(..25) == 0 {
            cells[start] = "X".into();
        }
    }
    if seed.is_multiple_of(5) {
        cells.swap(random.usize(..height * width), random.usize(..height * width));
    }
    format!(
        "maze {{\nnumbers pairs\ngrid {{\n{}\n}}\n}}\n",
        Vec::from_iter(cells.chunks(width).map(|row| row.join(" "))).join("\n")
    )
}
