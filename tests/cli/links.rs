//! puzz.link URLs through the commands.

use serde_json::Value;

use crate::harness::maze;

const LINK: &str = "https://puzz.link/p?mashu/3/2/30";
const PUZZLE: &str = "maze {\n  use masyu\n  grid {\n    . o .\n    . . .\n  }\n}\n";

#[test]
fn links_go_in_and_out_one_to_a_line() {
    let links = format!("{LINK}\nhttps://puzz.link/p?simpleloop/2/2/\n");
    let imported = maze("import -", format!("\u{feff}{}", links.replace('\n', " \r\n\r\n")));
    assert_eq!(imported.out, format!("{PUZZLE}\nmaze {{\n  use loop\n  size 2x2\n}}\n"));
    assert!(imported.err.contains("2 puzz.link URLs"), "{}", imported.err);
    assert_eq!(maze("export - --to puzzlink", imported.out).out, links);
    assert_eq!(maze("export - --to puzzlink -o cases", PUZZLE).status, 2);
}

#[test]
fn a_puzzle_with_several_solutions_goes_in_and_out_with_a_warning() {
    let link = "https://puzz.link/p?mashu/3/2/00\n";
    let imported = maze("import -", link);
    assert!(imported.err.contains("more than one solution") && imported.out.contains("expect yes"), "{}", imported.out);
    assert_eq!((maze("check -", &imported.out).status, &maze("fmt -", &imported.out).out), (0, &imported.out));
    let exported = maze("export - --to puzzlink", PUZZLE.replace('o', "."));
    assert!(exported.out == link && exported.err.contains("expected exactly one"), "{}", exported.err);
}

#[test]
fn nothing_is_written_if_one_cannot_be() {
    let cases = [
        ("import -", format!("{LINK}\n{LINK}0\n"), "more than its 2×3 grid"),
        ("import -", format!("My puzzles\n{LINK}\n"), "this line is no URL"),
        ("import -", format!("monday,{LINK}\n"), "this line is no URL"),
        ("import - --wall X", LINK.into(), "leave out the flags"),
        ("import - --from puzzlink", "\n".into(), "empty"),
        ("import -", "https://example.org/penpa-edit/#m=solve&p=7ZbP\n".into(), "a Penpa+ URL"),
        ("import -", "https://example.org/maze.txt\n".into(), "a URL, but not"),
        ("export - --to puzzlink", PUZZLE.to_owned() + &PUZZLE.replace("masyu", "masyu\ntime 6"), "carry a `time`"),
        ("export - --to puzzlink", PUZZLE.replace('o', "@"), "unmet-expectation"),
        (
            "export - --to puzzlink",
            PUZZLE.replace("masyu", "masyu\nexpect unique").replace('o', "."),
            "unmet-expectation",
        ),
    ];
    for (command, input, reason) in cases {
        let run = maze(command, &input);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(reason), "{input}: {}", run.err);
    }
}

/// The message of a text's one diagnostic, and the text after its fix.
fn fixed(text: &str) -> (String, String) {
    let found = maze("check - --output-format json", text).json()["diagnostics"].take();
    let [diagnostic] = &found.as_array().unwrap()[..] else { panic!("{text}: {found}") };
    let edit = &diagnostic["fixes"][0]["edits"][0];
    let offset = |line: &Value, column: &Value| {
        let above = text.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1);
        above.map(str::len).sum::<usize>() + column.as_u64().unwrap() as usize - 1
    };
    let (start, end) = (offset(&edit["line"], &edit["column"]), offset(&edit["end_line"], &edit["end_column"]));
    (
        diagnostic["message"].as_str().unwrap().into(),
        [&text[..start], edit["text"].as_str().unwrap(), &text[end..]].concat(),
    )
}

#[test]
fn a_pasted_link_is_one_mistake_whose_fix_converts_it() {
    for around in
        ["URL\n", "maze {\n  URL\n}\n", "maze {\n  use masyu\n  URL\n}\n", "maze {\n  grid {\n    URL\n  }\n}\n"]
    {
        for link in [LINK, LINK.trim_start_matches("https://")] {
            assert_eq!(fixed(&around.replace("URL", link)).1, PUZZLE, "{around}");
        }
    }
    assert_eq!(fixed(&format!("{LINK} // Mine\r\n")).1, PUZZLE.replace("\n}", "\n} // Mine").replace('\n', "\r\n"));
    let beside_a_grid = PUZZLE.replace("  use", &format!("  {LINK}\n  use"));
    assert_eq!(fixed(&beside_a_grid).1, beside_a_grid.replace("https", "// https"));
    assert!(fixed("https://example.org/penpa-edit/#m=solve&p=7ZbP\n").0.contains("Penpa+"));
    assert!(fixed(&LINK[..LINK.len() - 1]).0.contains("ends before"));
    assert_eq!(
        maze("check - --output-format json", format!("{LINK}\n{PUZZLE}{LINK}\n{LINK}\n")).codes(),
        ["syntax"; 3]
    );
    assert_eq!(maze("check -", format!("// {LINK}\n{PUZZLE}")).status, 0);
}
