//! VS Code's TextMate grammar.

use serde_json::{Value, json};

use super::vocabulary::{self, Rest};
use crate::model::Cell;

/// Any stretch of a line that stops short of its comment and does not end inside a string.
const CODE: &str = r#"(?:"(?:\\.|[^"\\])*"|(?!//)[^"])*"#;

fn include(rule: &str) -> Value {
    json!({ "include": format!("#{rule}") })
}

fn token(scope: &str, pattern: &str) -> Value {
    json!({ "name": format!("{scope}.maze"), "match": pattern })
}

fn scope(name: &str) -> Value {
    json!({ "name": format!("{name}.maze") })
}

fn statement(rest: Rest, patterns: &[Value]) -> Value {
    json!({
        "begin": format!(r"(?i)^\s*({})\b", vocabulary::keywords_before(rest)),
        "beginCaptures": { "1": scope("keyword.control") },
        "end": "$",
        "patterns": ([&[include("comment")], patterns, &[include("punctuation")]].concat()),
    })
}

/// A statement of an author's own. It may hold `--`, and is edges only if that follows its first word.
fn authored(rest: Rest, patterns: &[Value]) -> Value {
    let mut rule = statement(rest, patterns);
    rule["begin"] = format!(r"(?i)^\s*({})\b(?!\s*-[->])", vocabulary::keywords_before(rest)).into();
    rule
}

fn expression() -> Vec<Value> {
    let any_of = |words: &str| format!(r"\b(?:{words})\b");
    vec![
        token("keyword.operator.word", &any_of(vocabulary::CONNECTING)),
        token("support.function", &format!(r"{}(?=\s*\()", any_of(&vocabulary::functions()))),
        token("constant.language", &format!(r"(?<!\.){}", any_of(&vocabulary::constants()))),
        token("support.variable.property", &any_of(&vocabulary::properties())),
        token("constant.numeric", r"\b[0-9]+\b"),
        token("entity.name.function", r"\w+(?=\s*\()"),
        token("variable.other", r"\w+"),
        token("keyword.operator", r"[=!<>]=|[-+*/%<>=]"),
        token("punctuation.separator", r"[.:\[\]]"),
    ]
}

/// Where the `}` is missing, a statement or a header closes it.
fn rows(rest: Rest, cells: impl IntoIterator<Item = Value>) -> Value {
    let (kinds, keywords) = (vocabulary::kind_names(), vocabulary::all_keywords());
    json!({
        "begin": format!(r"(?i)^\s*({})\b\s*(\{{)?", vocabulary::keywords_before(rest)),
        "beginCaptures": { "1": scope("keyword.control"), "2": scope("punctuation.section.block") },
        "end": format!(r"(?i)(\}})|^(?=\s*(?:{kinds}|{keywords})[\s({{])"),
        "endCaptures": { "1": scope("punctuation.section.block") },
        "contentName": "meta.grid.maze",
        "patterns": Vec::from_iter([include("comment")].into_iter().chain(cells)),
    })
}

fn cell(cell: Cell) -> Value {
    let family = match cell {
        Cell::Floor => "constant.other",
        Cell::Wall => "keyword.other",
        Cell::Start | Cell::Door => "entity.name.function",
        _ => "entity.name.type",
    };
    token(&format!("{family}.{}", cell.row().name), &format!("{}+", vocabulary::class(cell)))
}

pub fn grammar() -> Value {
    let kinds = vocabulary::kind_names();
    let mark = json!({
        "match": r"\G\s+(\w+)(?:\s+(?!//)(\S)(?:\s+(\w+))?)?",
        "captures": { "1": scope("variable.other.mark"), "2": scope("constant.character.cell"), "3": scope("constant.language") },
    });
    // A kind starts a header if the line ends in `{`, or has no `--`.
    let header = json!({
        "begin": format!(r"(?i)^\s*({kinds})\b(?:(?={CODE}\{{\s*(?://|$))|(?!{CODE}-[->]))"),
        "beginCaptures": { "1": scope("keyword.control.kind") },
        "end": "$",
        "patterns": [include("comment"), include("string"), token("entity.name.type", r"[\w-]+"), include("punctuation")],
    });
    let node = token("variable.other.node", r"\w+");
    // Any other line with `--` outside strings and comments is edges. No name is reserved in it.
    let edges = json!({
        "begin": format!("^(?={CODE}-[->])"),
        "end": "$",
        "patterns": [include("comment"), token("keyword.operator.edge", "-[->]"), token("constant.numeric", r":\s*[0-9]+"), include("string"), node, include("punctuation")],
    });
    let cells = vocabulary::drawn_cells().map(cell).chain([
        // What any other character means depends on the puzzle, which the server colours.
        token("keyword.other.wall", r"[-+|]+"),
        token("constant.numeric", "[0-9]+"),
        token("entity.name.type.other", r"[^\s}]"),
    ]);
    let values = [
        token("constant.language", &format!(r"(?i)\b(?:{})\b", vocabulary::choices())),
        token("constant.language", &format!(r"(?i)(?<![a-z_])(?:{})s?\b", vocabulary::nouns())),
        token("constant.numeric", r"-?\b[0-9]+(?:[xX×][0-9]+)?"),
    ];
    json!({
        "comment": "Generated from src/reference/textmate.rs by `UPDATE_DOCS=1 cargo test`.",
        "name": "Maze",
        "scopeName": "source.maze",
        "patterns": [
            token("comment.line.documentation", r"^\s*///(?!/).*"),
            include("comment"),
            header,
            authored(Rest::Expression, &expression()),
            authored(Rest::Genres, &[include("string"), token("entity.name.type", r"[\w-]+")]),
            authored(Rest::Mark, &[mark]),
            authored(Rest::Palette, &[token("constant.numeric", r"[0-9]+(?:\.\.[0-9]+)?"), token("constant.character.cell", r"[^\s,]+")]),
            edges,
            rows(Rest::Rows, cells),
            rows(Rest::Labels, [token("variable.other.region", r"(?:(?!//)[^\s}])+")]),
            statement(Rest::Nodes, &[include("string"), node.clone()]),
            statement(Rest::Places, &[token("constant.language", &format!(r"(?i)\b(?:{})\b", vocabulary::choices_among_places())), token("constant.numeric", r"-?[0-9]+(?=[^(]*\))"), include("string"), node.clone()]),
            statement(Rest::Marks, &[token("constant.character.cell", r"\S")]),
            statement(Rest::Letters, &[token("constant.character.move", "[UDLRudlr]+")]),
            statement(Rest::Codes, &[include("string"), token("support.constant.code", r"[\w-]+")]),
            statement(Rest::Text, &[include("string")]),
            statement(Rest::Values, &values),
            include("punctuation"),
        ],
        "repository": {
            "comment": token("comment.line.double-slash", "//.*"),
            "string": {
                "name": "string.quoted.double.maze",
                "begin": "\"",
                "end": "\"|$",
                "patterns": [token("constant.character.escape", r#"\\["\\]"#), token("invalid.illegal.escape", r"\\.")],
            },
            "punctuation": {
                "patterns": [
                    token("punctuation.section.block", "[{}]"),
                    token("punctuation.section.parens", "[()]"),
                    token("punctuation.separator.comma", ","),
                ],
            },
        },
    })
}
