//! What the server does for the author of rules and genres.

use serde_json::{Value, json};

use super::genre_files::{PEARLS, collection, user};
use crate::harness::{Folder, column};
use crate::lsp::Editor;
use crate::lsp_settings::uri;

const RULES: &str = "genre pearls {
  end start
  mark white o ring
  palette white
  let far(d) = run(d) > 1
  /// A cell beside a turn.
  let beside = any(c.turn for c in linked)
  /// Go straight through a pearl.
  each white: straight and beside
  each not white: not any(far(c) and c.left == up for c in [none])
}
maze a {
  use pearls
  let ways = [d for d in directions if goes(d)]
  grid {
    . o .
    . . .
  }
  regions {
    a a b
    a b b
  }
}
";

/// The line and column at which `part` first stands.
fn find(text: &str, part: &str) -> (usize, usize) {
    let before = &text[..text.find(part).expect(part)];
    (before.matches('\n').count(), before.len() - before.rfind('\n').map_or(0, |at| at + 1))
}

fn hover(editor: &mut Editor, text: &str, part: &str) -> String {
    let (line, character) = find(text, part);
    editor.at("hover", line, character)["contents"]["value"].as_str().expect(part).into()
}

fn assert_says(said: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(said.contains(part), "no {part:?} in {said}"));
}

fn editing(folder: &Folder, name: &str, text: &str) -> Editor {
    let capabilities = json!({"textDocument": {"publishDiagnostics": {"relatedInformation": true}}});
    let mut editor =
        Editor::launch(&uri(folder, name), json!({"capabilities": capabilities, "rootUri": uri(folder, "")}), |_| {});
    editor.retype(text);
    editor
}

/// Each as its file's name, line and column.
fn spots<'a>(places: impl Iterator<Item = (&'a str, &'a Value)>) -> Vec<String> {
    let spot = |(uri, range): (&str, &Value)| {
        format!("{}:{}:{}", uri.rsplit('/').next().unwrap(), range["start"]["line"], range["start"]["character"])
    };
    let mut spots = Vec::from_iter(places.map(spot));
    spots.sort();
    spots
}

fn located(locations: &Value) -> Vec<String> {
    spots(locations.as_array().unwrap().iter().map(|it| (it["uri"].as_str().unwrap(), &it["range"])))
}

fn renamed(reply: &Value) -> Vec<String> {
    let files = reply["result"]["changes"].as_object().unwrap_or_else(|| panic!("{reply}")).iter();
    spots(files.flat_map(|(uri, edits)| edits.as_array().unwrap().iter().map(|edit| (uri.as_str(), &edit["range"]))))
}

#[test]
fn completion_offers_what_fits_the_place_and_the_type() {
    let mut editor = Editor::with(RULES);
    let mut offers = |before: &str, line: &str| {
        let text = RULES.replacen(before, &format!("  {line}\n{before}"), 1);
        let (line, character) = find(&text, "|");
        editor.retype(&text.replace('|', ""));
        column(&editor.at("completion", line, character), "label")
    };
    let cases: [(&str, &[&str], &[&str]); 16] = [
        ("use |", &["masyu", "castle-wall"], &["pearls", "white"]),
        ("use castle-|", &["castle-wall"], &[]),
        ("mark black @ |", &["ring", "disc"], &["white"]),
        ("palette |", &["white", "arrow"], &["beside"]),
        ("each |", &["cell", "region", "white", "beside", "far", "turn", "any", "not"], &["back", "side", "and"]),
        ("require |", &["cells", "count"], &["turn", "white", "cell"]),
        ("each region: |", &["region"], &["turn"]),
        ("each cell: turn |", &["and", "in"], &["turn", "for"]),
        ("each cell: next(up).|", &["turn", "white", "beside"], &["back", "up", "any"]),
        ("each cell: next(up).arrow.|", &["back", "left"], &["turn", "white"]),
        ("each cell: any(x.| for x in directions)", &["back"], &["turn"]),
        ("each cell: any(x.tu| for d in ways for x in ray(d.back) if true", &["turn"], &["back"]),
        ("each cell: any(true for x in cells if |", &["x"], &[]),
        ("each cell: any(true for x in cells) and |", &["turn"], &["x"]),
        ("let own(p, q) = |", &["p", "q"], &["own"]),
        ("each cell: number.|", &[], &["turn", "back"]),
    ];
    for (line, wanted, unwanted) in cases {
        let offers = offers("  grid {", line);
        let has = |word: &&str| offers.iter().any(|offer| offer == word);
        assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{line}: {offers:?}");
    }
    assert_eq!(offers("  grid {", "each cell: goes(|")[..4], ["up", "right", "down", "left"]);
    let in_genre = offers("  palette", "|");
    assert!(in_genre.contains(&"each".into()) && !in_genre.contains(&"grid".into()), "{in_genre:?}");
    assert!(offers("maze a", "|").contains(&"genre".into()));
    assert_eq!(offers("    a b b", "|"), [""; 0]);
}

#[test]
fn hover_explains_rules_names_genres_and_cells() {
    let mut editor = Editor::with(RULES);
    let cases: [(&str, &[&str]); 8] = [
        ("each white", &["Go straight through a pearl.", "every cell"]),
        ("run(d)", &["`run(direction)` is a number", "straight line"]),
        ("left ==", &["`d.left` is a direction"]),
        ("beside\n", &["`let beside = any(c.turn for c in linked)`", "A cell beside a turn.", "It is a truth."]),
        ("c.turn", &["`c` is a cell"]),
        ("pearls\n  let", &["- Go straight through a pearl.", "`mark white o ring`"]),
        (
            "o .\n",
            &[
                "(0, 1)",
                "the mark `white`",
                "region has 3 cells",
                "- Go straight",
                "`beside` is `true`",
                "`[right, left]`",
            ],
        ),
        ("b b\n", &["(1, 1)", "`each not white:"]),
    ];
    cases.into_iter().for_each(|(part, said)| assert_says(&hover(&mut editor, RULES, part), said));
    assert!(!hover(&mut editor, RULES, ". o").contains("Go straight"));

    let corners = "maze {\n  use slitherlink\n  let odd = turn\n  let slow = sum(1 for a in cells for b in cells for c in cells for d in cells for e in cells for f in cells for g in cells for h in cells for i in cells for j in cells for k in cells for l in cells for m in cells for n in cells)\n  let within = inside\n  visit (0, 0)\n  grid {\n    4 1 0\n  }\n}\n";
    let mut editor = Editor::with(corners);
    let said = hover(&mut editor, corners, "4 1");
    assert_says(
        &said,
        &["top, right, bottom and left sides", "the number 4", "`within` is `true`", "`slow` takes too long"],
    );
    assert!(!said.contains("odd"), "{said}");
    assert_says(&hover(&mut editor, corners, "(0, 0)"), &["a corner"]);

    let unsolvable = RULES.replace(". o .", "o . .");
    assert_says(&hover(&mut Editor::with(&unsolvable), &unsolvable, "o . ."), &["`beside` needs a solution"]);
}

#[test]
fn rename_follows_a_name_through_its_scope_and_refuses_to_change_a_meaning() {
    let mut editor = Editor::with(RULES);
    let mut rename = |part: &str, new: &str| {
        let (line, character) = find(RULES, part);
        let reply = editor.ask_at("rename", line, character, new);
        let edits = reply["result"]["changes"].get(&editor.uri);
        edits.map(|edits| editor.edited(edits)).ok_or_else(|| reply["error"]["message"].to_string())
    };
    assert_eq!(rename("white:", "pale"), Ok(RULES.replace("white", "pale")));
    assert_eq!(rename("pearls\n  let", "my pearls"), Ok(RULES.replace("pearls", "\"my pearls\"")));
    assert_eq!(rename("d) > 1", "way"), Ok(RULES.replace("far(d) = run(d)", "far(way) = run(way)")));
    assert_eq!(rename("c.turn", "x"), Ok(RULES.replace("c.turn for c", "x.turn for x")));
    for (part, new) in [
        ("white:", "beside"),
        ("white:", "c"),
        ("white:", "row"),
        ("white:", "2x"),
        ("white:", "not"),
        ("c.turn", "linked"),
        ("c.turn", "cell"),
        ("pearls {", "masyu"),
        ("straight and", "x"),
    ] {
        assert!(rename(part, new).is_err(), "{part} to {new}");
    }
    let mut editor = Editor::with("maze {\n  use masyu\n  each white: true\n  size 2x2\n}\n");
    for (line, method) in [(1, "rename"), (1, "prepareRename"), (2, "rename")] {
        assert_says(&editor.ask_at(method, line, 8, "x")["error"].to_string(), &["built-in genre"]);
    }
}

#[test]
fn names_are_found_and_renamed_across_files() {
    let folder = collection(&PEARLS.replace("straight\n", "wanted\n"));
    let text = user("a").replace("  grid", "  let wanted = straight and white\n  grid");
    folder.write("a.maze", &text).write("more/z.maze", &text);
    folder.write("apart.maze", "maze {\n  let wanted = true\n  size 1x2\n}\n");
    let mut editor = editing(&folder, "a.maze", &text);
    assert_eq!(located(&editor.at("definition", 1, 7)), ["g.maze:0:6"]);
    assert_eq!(located(&editor.at("definition", 2, 29)), ["g.maze:2:7"]);
    assert_eq!(located(&editor.at("references", 2, 29)), ["a.maze:2:28", "g.maze:2:7", "g.maze:4:7", "z.maze:2:28"]);
    assert_eq!(renamed(&editor.ask_at("rename", 1, 7, "beads")), ["a.maze:1:6", "g.maze:0:6", "z.maze:1:6"]);
    assert_eq!(renamed(&editor.ask_at("rename", 2, 7, "asked")), ["a.maze:2:6", "g.maze:4:14", "z.maze:2:6"]);
    folder.write("more/z.maze", text.replace("and white", "and white and"));
    assert_says(&editor.ask_at("rename", 2, 29, "pale")["error"].to_string(), &["mend the errors in z.maze"]);
}

#[test]
fn users_follow_a_file_of_genres_on_the_disk_and_in_the_editor() {
    let (folder, mistaken) = (collection(PEARLS), PEARLS.replace("straight\n", "strait\n"));
    let mut editor = editing(&folder, "more/z.maze", &user("z"));
    let until = |editor: &Editor, name: &str, codes: &[&str]| {
        let is_it = |it: &Value| {
            it["params"]["uri"] == uri(&folder, name) && column(&it["params"]["diagnostics"], "code") == codes
        };
        editor.until(is_it)["params"]["diagnostics"][0].clone()
    };
    folder.write("lib/g.maze", &mistaken);
    let on_use = until(&editor, "more/z.maze", &["unknown-name"]);
    assert_says(&on_use.to_string(), &["`strait` is not known", "g.maze:5:15"]);
    assert_eq!(on_use["relatedInformation"][0]["location"]["range"]["start"], json!({"line": 4, "character": 14}));

    let genres = json!({"uri": uri(&folder, "lib/g.maze"), "languageId": "maze", "version": 0, "text": mistaken});
    editor.notify("textDocument/didOpen", json!({"textDocument": genres}));
    editor.uri = uri(&folder, "lib/g.maze");
    editor.retype(&format!("\n{mistaken}"));
    while until(&editor, "lib/g.maze", &["unknown-name"])["range"]["start"]["line"] != 5 {}
    editor.retype(&PEARLS.replace("straight\n", "false\n"));
    until(&editor, "more/z.maze", &["unsolvable"]);
    until(&editor, "a.maze", &["unsolvable", "unsolvable"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri}}));
    until(&editor, "more/z.maze", &["unknown-name"]);
    until(&editor, "lib/g.maze", &["unknown-name"]);
}

#[test]
fn genres_have_symbols_folds_and_colours() {
    let mut editor = Editor::with(RULES);
    let symbols = editor.at("documentSymbol", 0, 0);
    assert_eq!(column(&symbols, "name"), ["pearls", "a"]);
    assert_eq!(column(&symbols[0]["children"], "name"), ["white", "far", "beside"]);
    assert_eq!(column(&editor.at("foldingRange", 0, 0), "startLine"), ["11", "14", "18", "0"]);

    let legend = editor.offered["semanticTokensProvider"]["legend"].clone();
    let data: Vec<usize> = serde_json::from_value(editor.at("semanticTokens/full", 0, 0)["data"].take()).unwrap();
    let (mut place, mut paints) = ((0, 0), std::collections::BTreeMap::new());
    for token in data.chunks(5) {
        place = (place.0 + token[0], token[1] + if token[0] == 0 { place.1 } else { 0 });
        let modifier = legend["tokenModifiers"][token[4].trailing_zeros() as usize].as_str().unwrap_or("");
        paints.insert(place, format!("{} {modifier}", legend["tokenTypes"][token[3]].as_str().unwrap()));
    }
    let expected = [
        ("genre", "keyword "),
        ("/// A cell", "comment documentation"),
        ("white:", "enumMember mark"),
        ("far(c)", "function "),
        ("c.turn", "parameter "),
        ("linked", "property "),
        ("none", "enumMember "),
        ("o .\n", "enumMember mark"),
        ("a a b", "string region"),
        ("b b\n", "function region"),
    ];
    expected.into_iter().for_each(|(part, paint)| assert_eq!(paints[&find(RULES, part)], paint, "{part}"));
}
