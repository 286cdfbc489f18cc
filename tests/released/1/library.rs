//! Uses every public item of the library of format version 1, with the types that it had.

use std::time::Duration;

use mazewatch::{Diagnostic, Options, Place, Puzzle, Report, Severity, Verdict};

const TEXT: &str = "maze a {\n  time 6\n  grid {\n    S.X.\n    ..X.\n    ...D\n  }\n}\ngraph b {\n  0 -- 1 -- 2\n}\n";

fn is_plain_data<T: Clone + std::fmt::Debug + PartialEq + serde::Serialize + Send + Sync>() {}

#[test]
fn a_program_written_for_it_still_works() {
    let options =
        Options::default().file("a.maze").count(true).times(true).timeout(Duration::from_secs(600)).memory(1 << 30);
    let report: Report = mazewatch::solve(TEXT, &options.clone());
    assert_eq!((report.version, &report.files), (1u32, &vec!["a.maze".to_owned()]));

    let [maze, graph]: &[Puzzle; 2] = report.puzzles[..].try_into().unwrap();
    let Puzzle { file, line, name, kind, answer, time, route, reason, count, times, counts, .. } = maze.clone();
    assert_eq!((file, line, name, kind, answer), ("a.maze".to_owned(), 1usize, "a".to_owned(), "maze", Verdict::No));
    assert_eq!((time, route, reason, count), (None::<usize>, None::<String>, Some("parity"), Some("0".to_owned())));
    assert_eq!((times, counts), (Some(vec![5usize, 7]), Some(vec![(5usize, "3".to_owned()), (7, "1".to_owned())])));
    let Puzzle { answer, plies, play, undecided, best_route, bound, .. } = graph.clone();
    assert_eq!((answer, plies, play), (Verdict::Mouse, Some(1usize), Some(vec!["0".to_owned()])));
    assert_eq!((undecided, best_route, bound), (Vec::<&'static str>::new(), None::<String>, None::<usize>));

    let Diagnostic { file, place, severity, code, message, help, .. } = report.diagnostics[0].clone();
    let Place { line, column, end_line, end_column, .. } = place;
    assert_eq!((file, severity, code), ("a.maze".to_owned(), Severity::Warning, "unsolvable"));
    assert_eq!([line, column, end_line, end_column], [2usize, 8, 2, 9]);
    assert!(!String::is_empty(&message) && help.is_some_and(|help: String| !help.is_empty()));

    let verdicts = [Verdict::Yes, Verdict::Cat, Verdict::Draw, Verdict::Unknown, Verdict::Invalid];
    let names = serde_json::to_string(&(verdicts, [Severity::Advice, Severity::Error])).unwrap();
    assert_eq!(names, r#"[["yes","cat","draw","unknown","invalid"],["advice","error"]]"#);
    is_plain_data::<(Report, Puzzle, Diagnostic, Place)>();
}
