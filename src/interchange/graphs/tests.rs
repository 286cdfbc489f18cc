//! Each text, with the edges that it has or the words of its refusal. Graphviz's `gvpr` gave those of the DOT files.

use crate::interchange::import::import;
use crate::interchange::{EdgeDirection, Hints, Malformed};
use crate::source::Source;

/// Its edges with `; ` between them, or else the message and the help of its refusal.
fn outcome(text: &str, hints: &Hints) -> String {
    match import(&Source::new(text), None, hints, None) {
        Ok(imported) => {
            let edges = imported.text.lines().filter(|line| line.contains(" -- ") || line.contains(" -> "));
            edges.map(str::trim).collect::<Vec<_>>().join("; ")
        }
        Err(Malformed(found)) => format!("refused: {}: {}", found[0].message, found[0].help.as_deref().unwrap_or("")),
    }
}

#[track_caller]
fn assert_edges(hints: &Hints, texts: &[&str], edges: &str) {
    texts.iter().for_each(|text| assert_eq!(outcome(text, hints), edges, "{text}"));
}

#[track_caller]
fn assert_refused(hints: &Hints, texts: &[(&str, &str)]) {
    for (text, words) in texts {
        let outcome = outcome(text, hints);
        assert!(outcome.starts_with("refused") && outcome.contains(words), "{text}\n{outcome}");
    }
}

fn ends() -> Hints {
    Hints { start: "a".parse().ok(), doors: "z".parse().into_iter().collect(), ..Hints::default() }
}

fn two_way() -> Hints {
    Hints { edges: Some(EdgeDirection::TwoWay), ..ends() }
}

fn weighed_by(name: &str, hints: Hints) -> Hints {
    Hints { weight: Some(name.into()), ..hints }
}

#[test]
fn a_list_is_read_in_every_notation() {
    let texts = [
        "a b 3\nb z 4\n",
        "a, b, 3;\r\nb, z, 4;\r\n",
        "3\n2\na\tb\t3\nb\tz\t4\n",
        "# roads\n3 2\na b 3 # the long way\nb z 4\n",
        "sep=;\nsource;target;weight\na;b;3\nb;z;4.0\n",
        "Roads,,\n,,\nfrom,to,km\na,b,3\nb,z,4\n,,\n",
        "note,target,source,cost\n\"see\na,z,9\",b,a,3\n,z,b,4\n",
        "id,city1,city2,travel time,year\n1,a,b,3,2019\n2,b,z,4,2020\n",
        "from_name,from_id,to_id,to_name,cost\nx,a,b,y,3\ny,b,z,w,4\n",
        "from,to,cost\n1,a,b,3\n2,b,z,4\n",
        "| from | to | km |\n|---|---|---|\n| a | b | 3 |\n| b | z | 4 |\n",
        "a b {'weight': 3, 'color': 'red'}\nb z {'weight': 4}\n",
        "edges = [\n  ('a', 'b', 3),\n  ('b', 'z', 4),\n]\n",
        "a -- b: 3\nb - z 4\n",
        "a-b 3\nb-z 4\n",
        ",a,b,z\na,0,3,\nb,,0,4\nz,,,0\n",
        "  a b z\na 0 3 -\nb 3 0 4\nz - 4 0\n",
    ];
    assert_edges(&two_way(), &texts, "a -- b : 3; b -- z : 4");
}

#[test]
fn a_direction_is_shown_or_stated() {
    let unshown = [
        "a b\nb z\n",
        "a: b\nb: z\nz:\n",
        ",a,b,z\na,0,1,0\nb,0,0,1\nz,0,0,0\n",
        "digraph { a -> b -> z [arrowhead=none] }",
    ];
    assert_refused(&ends(), &unshown.map(|text| (text, "`--edges one-way`")));
    assert_edges(&two_way(), &unshown, "a -- b; b -- z");
    assert_edges(&Hints { edges: Some(EdgeDirection::OneWay), ..ends() }, &unshown, "a -> b; b -> z");
    let shown =
        ["a -> b\nz -- b\n", "from,to,oneway\na,b,yes\nz,b,no\n", "Source,Target,Type\na,b,Directed\nz,b,Undirected\n"];
    assert_edges(&ends(), &shown, "a -> b; z -- b");
    assert_refused(&two_way(), &shown.map(|text| (text, "leave out `--edges`")));
    assert_edges(&ends(), &["a b\nb a\nb z\nz b\n", "a: b\nb: a, z\nz: b\n"], "a -- b; b -- z");
}

#[test]
fn a_name_keeps_its_punctuation_and_has_one_encoding() {
    assert_edges(&two_way(), &["from,to\na,#hall\n#hall,z\n"], "a -- \"#hall\"; \"#hall\" -- z");
    assert_edges(
        &two_way(),
        &["from,to\na,Kings'\nKings,{z}\nKings,z\n"],
        "a -- \"Kings'\"; Kings -- \"{z}\"; Kings -- z",
    );
    let spellings = ["a,le cafe\u{301}\nle\u{A0}café,z\n", "a \"le café\"\n\"le\u{202F}café\u{200B}\" z\n"];
    assert_edges(&two_way(), &spellings, "a -- \"le café\"; \"le café\" -- z");
    let cells = Hints { start: "0,0".parse().ok(), doors: "0,1".parse().into_iter().collect(), ..Hints::default() };
    assert_edges(&cells, &["graph { \"0,0\" -- \"0,1\" }"], "\"0,0\" -- \"0,1\"");
}

#[test]
fn a_weight_is_never_guessed_or_lost() {
    let texts = [
        ("source,target,time,weight\na,z,1700,3\n", "`time` or `weight`"),
        ("source,target,year\na,z,2019\n", "`--weight year`"),
        ("# source target year\na z 2019\n", "`--weight year`"),
        ("a,b,3,7\nb,z,4,8\n", "column `3` or `4`"),
        ("a,b,\nb,z,4\n", "no weight"),
        ("a,b,1.000\nb,z,950\n", "thousands"),
        ("a;b;1,5\nb;z;2\n", "`1,5`"),
        ("graph { a -- z [label=\"5 min\"] }", "`5 min`"),
        ("graph { a -- z [label=3]; a -- b }", "no weight"),
        ("graph { a -- z [label=3, weight=5] }", "`label` or `weight`"),
        ("graph { a -- z [capacity=3] }", "`--weight capacity`"),
    ];
    assert_refused(&two_way(), &texts);
    assert_edges(&weighed_by("weight", two_way()), &[texts[0].0], "a -- z : 3");
    assert_edges(&weighed_by("none", two_way()), &[texts[0].0, texts[7].0], "a -- z");
    assert_edges(&weighed_by("4", two_way()), &[texts[3].0], "a -- b : 7; b -- z : 8");
    assert_refused(&weighed_by("cost", two_way()), &[(texts[0].0, "give `time`, `weight` or `none`")]);
    let plain = ["graph { edge [len=2]; a -- z [label=road, penwidth=3] }", "from,to,date\na,z,2020-01-01\n"];
    assert_edges(&two_way(), &plain, "a -- z");
}

#[test]
fn a_list_that_is_refused_is_told_why() {
    let texts = [
        ("from,to,km\na,\"b,3\n\"b\",z,4\n", "never closed"),
        ("from,to\na,b\nfrom,to\nb,z\n", "header is repeated"),
        ("from,to,km\na,b, c,3\n", "more fields"),
        ("from,to,km\na,z,3\nTotal,,3\n", "name is empty"),
        ("a z\n#a b\n", "a comment, or an edge"),
        ("New York a 3\nNew York z 4\n", "quotes"),
        ("a -- New York\nNew York -- z\n", "quotes"),
        ("a -> b, c\nb -> z, c\n", "not an edge"),
        ("a: b 3, c 4\nb: z 1\n", "no weights"),
        ("(0, 0) (0, 1) {}\n", "not part of a list"),
        ("a,1\n1.0,z\n", "one node, or two"),
        ("3 3\na b 5\nb z 6\n", "followed by 2 lines"),
        ("0 4 20\n4 0 5\n20 5 0\n", "does not name its nodes"),
        (",a,b,z\na,0,4,20\nb,4,0,5\n", "not for the same nodes"),
        (",a,b,z\na,0,0,inf\nb,0,0,5\nz,inf,5,0\n", "takes no time"),
        ("graph TD\n  a --> z\n", "Mermaid"),
        ("p sp 3 2\na 1 2 5\n", "DIMACS"),
        ("%%MatrixMarket matrix coordinate\n3 3 1\n1 2 5\n", "Matrix Market"),
    ];
    assert_refused(&two_way(), &texts);
}

#[test]
fn dot_has_the_edges_that_graphviz_finds() {
    let graphs = [
        ("graph { {a b} -- z }", "a -- z; b -- z"),
        ("graph { a, b -- z }", "a -- z; b -- z"),
        ("GRAPH g { a:n -- \"b\" + \"c\":p:s -- <z> } // done", "a -- bc; bc -- z"),
        ("graph { a -- é -- -1.5--z # a -- z\n}", "a -- é; é -- \"-1.5\"; \"-1.5\" -- z"),
        (r#"graph { a -- "x\y\\" -- "\"" -- z }"#, r#"a -- "x\\y\\\\"; "x\\y\\\\" -- "\""; "\"" -- z"#),
        ("graph { \"a\\\n\" -- z }", "a -- z"),
        ("graph { a [label=<<b>A</b> -- b>]; a -- z; b [label=<<i>B</i>>] }", "a -- z"),
        ("digraph { edge [dir=none]; z -> a [dir=\"\"]; a -> b; z -> b [dir=back] }", "z -> a; a -- b; b -> z"),
        ("graph { edge [weight=2]; a -- b; b -- z [weight=\"\"] }", "a -- b : 2; b -- z"),
        (
            "strict graph { a -- z [weight=2]; edge [weight=5]; z -- a; a -- b; b -- a [weight=3] }",
            "a -- z : 2; a -- b : 3",
        ),
        ("graph { a -- z [key=x, weight=2]; z -- a [key=x][weight=3] }", "a -- z : 3"),
        (
            "graph { subgraph s { edge [weight=2] a } edge [weight=3] subgraph s { b -- c } subgraph s {} -- z }",
            "b -- c : 2; a -- z : 3; b -- z : 3; c -- z : 3",
        ),
        ("graph { subgraph s { b } subgraph t { subgraph s { a } -- z } }", "a -- z"),
        ("graph { { a -- z } [weight=3] }", "a -- z"),
    ];
    graphs.iter().for_each(|(text, edges)| assert_edges(&ends(), &[text], edges));
}

#[test]
fn an_invisible_edge_only_lays_a_graph_out() {
    let text = "graph { a -- z [style=invis]; a -- b -- z }";
    assert_edges(&ends(), &[text], "a -- b; b -- z");
    let imported = import(&Source::new(text), None, &ends(), None).ok();
    assert!(imported.is_some_and(|it| it.account.contains("passed over 1 invisible edge")));
}

#[test]
fn faulty_or_endless_dot_is_refused() {
    let group = format!("{{{}}}", (0..2000).map(|node| format!("{node} ")).collect::<String>());
    let texts = [
        ("graph { a -> z }", "mixes up"),
        ("graph { a -- 2b -- z }", "`2b`"),
        ("graph { a -- z ", "the end"),
        ("graph { a -- z } graph { b -- c }", "second graph"),
        (&format!("graph {}", "{".repeat(100_000)), "too deeply"),
        (&format!("graph {}{}", "{".repeat(60), "}".repeat(60)), "too deeply"),
        (&format!("graph {{ {group} -- {group} }}"), "1,000,000"),
    ];
    assert_refused(&ends(), &texts);
}

#[test]
fn what_looks_like_a_weight_is_asked_about() {
    let texts = [
        ("from,to,price\na,z,$3\n", "`--weight price`"),
        ("from,to,fare\na,z,3 €\n", "`--weight fare`"),
        ("from,to,eta\na,b,1:30\nb,z,1h30\n", "`--weight eta`"),
        ("from,to,weight limit\na,z,40\n", "could be the weight"),
        ("from,to,hours,mins\na,z,1,30\n", "`hours` or `mins`"),
    ];
    assert_refused(&two_way(), &texts);
    assert_edges(&weighed_by("minlen", ends()), &["graph { a -- z [minlen=3] }"], "a -- z : 3");
}

#[test]
fn a_default_length_counts_where_lengths_differ() {
    let texts =
        ["graph { edge [len=3]; a -- b; b -- z [len=2] }", "graph { edge [len=3]; a -- b; edge [len=2]; b -- z }"];
    assert_edges(&ends(), &texts, "a -- b : 3; b -- z : 2");
}

#[test]
fn a_matrix_may_be_markdown_or_stop_at_its_diagonal() {
    let markdown = "|   | a | b | z |\n|---|---|---|---|\n| a | 0 | 0 | 0 |\n| b | 3 | 0 | 0 |\n| z | 0 | 4 | 0 |\n";
    let texts = [markdown, ",a,b,z\na,0\nb,3,0\nz,,4,0\n", ",a,b,z\na,-\nb,3,-\nz,-,4,-\n"];
    assert_edges(&two_way(), &texts, "b -- a : 3; z -- b : 4");
    assert_refused(&two_way(), &[(",a,b,z\na,0,1,5\nb,0,2\nz,0\n", "has not 3 distances")]);
}

#[test]
fn no_node_is_made_of_what_is_no_name() {
    let texts = [
        ("a: b, z\nb: Old Town\nz: a\n", "one with a blank"),
        ("a,b\nb,z\nSource: OSM, 2020\n", "a remark"),
        ("a,z\na,b\nb,z # slow\n", "a remark"),
        ("{\"a\":[\"b\"],\"b\":[\"z\"]}", "a dictionary"),
        ("near = {\n 'a': ['b'],\n 'b': ['z'],\n}\n", "a dictionary"),
    ];
    assert_refused(&two_way(), &texts);
    assert_refused(&Hints::default(), &[("S E #\n", "edges or a drawing")]);
    assert_edges(&ends(), &["from,to,direction\na,b,->\nz,b,<-\n"], "a -> b; b -> z");
    let imported = import(&Source::new("a,Ely\nely,z\na,z\n"), None, &two_way(), None).ok();
    assert!(imported.is_some_and(|it| it.account.contains("`Ely` and `ely` are two nodes")));
}
