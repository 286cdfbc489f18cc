//! Names the files that `import` does not read, so that none is refused as a faulty drawing.

use super::Unreadable;
use super::drawings::{LENGTHS, POSITIONS};
use super::judges::scanner;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{self, Source, Span};

/// What a format is called, and what one of its first lines starts with.
const UNREAD: [(&str, &[&str]); 8] = [
    ("XML or HTML, such as GraphML", &["<?xml", "<!doctype", "<html", "<table", "<graphml", "<gexf"]),
    ("a graph in GML", &["graph [", "node ["]),
    ("a Mermaid diagram", &["flowchart ", "graph td", "graph tb", "graph lr", "graph rl", "graph bt"]),
    ("a graph in Pajek's format", &["*vertices", "*network"]),
    ("a graph in DIMACS format", &["p edge ", "p sp ", "p col ", "p max ", "p tw "]),
    ("a Matrix Market file", &["%%matrixmarket"]),
    ("a TSPLIB file", &["edge_weight_type", "edge_data_format"]),
    ("a graph in JSON", &["{\"nodes\"", "\"nodes\":", "{\"directed\"", "\"edges\":", "{\"edges\""]),
];

pub fn first_line(text: &str) -> Span {
    source::lines(text).map(|line| line.trim(text)).find(|line| !line.is_empty()).unwrap_or(Span::at(0))
}

pub fn check_is_text(source: &Source) -> Result<(), Unreadable> {
    let (text, flaw) = (source.text(), scanner::undecodable(source));
    let binary = flaw
        .as_ref()
        .and_then(|_| infer::get(&source.bytes()))
        .filter(|it| it.matcher_type() != infer::MatcherType::Text);
    let opening = &text[..text.floor_char_boundary(1000)];
    let extension = match binary {
        Some(binary) if binary.matcher_type() == infer::MatcherType::Image => binary.extension(),
        Some(binary) => {
            let message = format!("this is a file of type {}, not text", binary.extension().to_uppercase());
            let help = "`maze import` reads text; from a spreadsheet, save it as CSV";
            return Err(Diagnostic::new(Code::Encoding, Span::at(0), message).help(help).into());
        }
        None if opening.trim_start().starts_with('<') && opening.contains("<svg") => "svg",
        None if ["P1", "P2", "P3", "P4", "P5", "P6"].contains(&&text[first_line(text)]) => "Netpbm",
        None => return flaw.map_or(Ok(()), |flaw| Err(flaw.into())),
    };
    let message = format!("this is an image ({}), not text", extension.to_uppercase());
    let help = "`maze import` cannot tell cells from pixels; draw the maze in characters, and save the file as UTF-8";
    let code = if flaw.is_some() { Code::Encoding } else { Code::UnknownFormat };
    Err(Diagnostic::new(code, Span::at(0), message).help(help).into())
}

pub fn refuse_known(text: &str) -> Result<(), Unreadable> {
    if text.split_whitespace().take(4).any(|word| word.ends_with(".map")) && !text.contains("height") {
        let help = format!("import the map that it names; {POSITIONS}, and {LENGTHS}");
        let message = "this is a Moving AI scenario, which holds no map";
        return Err(Diagnostic::new(Code::UnknownFormat, first_line(text), message).help(help).into());
    }
    for line in source::lines(text).take(40).map(|line| line.trim(text)) {
        let opens = |start: &&str| text[line].get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
        if let Some((name, _)) = UNREAD.iter().find(|(_, starts)| starts.iter().any(opens)) {
            let message = format!("this is {name}, which `maze import` does not read");
            let help = "save it as CSV, or a graph as Graphviz DOT";
            return Err(Diagnostic::new(Code::UnknownFormat, line, message).help(help).into());
        }
    }
    Ok(())
}
