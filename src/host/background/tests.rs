use std::sync::Arc;
use std::time::Duration;

use super::{Document, Job, solve};
use crate::analysis::{Analysis, Stored};
use crate::budget::{Budget, MemoryPool};
use crate::kinds::{self, Answer, Asks, Puzzle};
use crate::settings::Settings;
use crate::source::Source;

fn revise(text: &str, earlier: Option<Document>) -> (Document, Vec<Job>) {
    Document::new(Arc::new(Analysis::new(Source::new(text))), Arc::default(), Asks::default(), earlier)
}

/// Solving it panics. In all else it is the puzzle that it wraps.
struct Faulty(Arc<dyn Puzzle>);

impl kinds::Presentation for Faulty {
    fn summary(&self, answer: &Answer, asks: Asks) -> Option<kinds::Summary> {
        self.0.summary(answer, asks)
    }

    fn record(&self, answer: &Answer, asks: Asks) -> Option<kinds::record::Puzzle> {
        self.0.record(answer, asks)
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.0.size()
    }

    fn scene(&self, answer: Option<&Answer>) -> crate::draw::Scene {
        self.0.scene(answer)
    }
}

impl kinds::Instruction for Faulty {
    fn assignment<'a>(
        &'a self,
        answer: &'a Answer,
        budget: &Budget,
    ) -> Result<Option<kinds::Assignment<'a>>, crate::budget::Stop> {
        self.0.assignment(answer, budget)
    }

    fn brief(&self) -> kinds::Brief {
        self.0.brief()
    }

    fn key(&self, answer: &Answer) -> String {
        self.0.key(answer)
    }

    fn rating(&self, answer: &Answer) -> Option<crate::reasoning::Rating> {
        self.0.rating(answer)
    }
}

impl kinds::Authoring for Faulty {
    fn assists(&self, answer: &Answer, site: kinds::Site<'_>) -> Option<Vec<crate::diagnostic::Fix>> {
        self.0.assists(answer, site)
    }

    fn describe(
        &self,
        _: &crate::syntax::Statement,
        _: usize,
        _: kinds::Site<'_>,
        _: Option<&Answer>,
    ) -> Option<(crate::source::Span, String)> {
        None
    }
}

impl Puzzle for Faulty {
    fn solve(&self, _: Asks, _: &Budget) -> Answer {
        panic!("index 9 of 3")
    }

    fn meaning(&self) -> Vec<u8> {
        self.0.meaning()
    }

    fn canonical(&self) -> Vec<u8> {
        self.0.canonical()
    }

    fn review(
        &self,
        answer: &Answer,
        site: kinds::Site<'_>,
        settings: &Settings,
        out: &mut crate::diagnostic::Diagnostics,
    ) {
        self.0.review(answer, site, settings, out)
    }

    fn example(&self, budget: &Budget) -> Option<Box<dyn Puzzle>> {
        self.0.example(budget)
    }
}

#[test]
fn a_solver_that_panics_costs_only_its_own_puzzle() {
    let mut analysis = Analysis::new(Source::new("board a {\n goal (3, 3)\n}\nboard b {\n goal (4, 4)\n}\n"));
    analysis.puzzles[0] = Some(Stored::new(Arc::new(Faulty(analysis.puzzle(0).unwrap())), &analysis.tree.blocks[0]));
    let (mut document, jobs) = Document::new(analysis.into(), Arc::default(), Asks::default(), None);
    let (done, answers) = crossbeam_channel::unbounded();
    solve(vec![((), jobs)], &MemoryPool::default(), &done);
    while document.solving() > 0 {
        document.accept(answers.recv_timeout(Duration::from_secs(30)).unwrap());
    }
    let report = document.report("a.maze");
    assert_eq!(report.answered().map(|(_, it)| it.verdict.name()).collect::<Vec<_>>(), ["unknown", "yes"]);
    let [found] = &report.diagnostics[..] else { panic!("{:?}", report.diagnostics) };
    assert_eq!((found.code.name(), found.span().start()), ("internal-error", 0));
    assert!(found.in_words(" ").contains("index 9 of 3") && found.in_words(" ").contains("please report it"));
}

#[test]
fn an_answer_does_not_wait_for_a_count_that_is_slow_to_find() {
    let counts = |side: usize| {
        let text = format!("maze {{\n size {side}x{side}\n start (0, 0)\n door ({0}, {0})\n}}\n", side - 1);
        let (analysis, asks) =
            (Arc::new(Analysis::new(Source::new(&text))), Asks { quick_count: true, ..Asks::default() });
        let (mut document, jobs) = Document::new(analysis.clone(), Arc::default(), asks, None);
        let (done, answers) = crossbeam_channel::unbounded();
        solve(vec![((), jobs)], &MemoryPool::default(), &done);
        drop(done);
        let count = |solved| {
            assert!(document.accept(solved) && document.solving() == 0);
            analysis.puzzle(0).unwrap().count(&document.answer(0).unwrap()).map(ToString::to_string)
        };
        Vec::from_iter(answers.into_iter().map(count))
    };
    // OEIS A007764.
    assert_eq!(counts(4), [Some("184".into())]);
    assert_eq!(counts(10), [None, Some("41044208702632496804".into())]);
}

#[test]
fn an_edit_restarts_only_the_puzzles_whose_meaning_changed() {
    let text = "board a {\n goal (3, 3)\n}\nboard b {\n goal (4, 4)\n}\n";
    let (document, first) = revise(text, None);
    let (document, second) =
        revise(&format!("note \"For people\"\n{}", text.replace("board a {", "BOARD c {\ntags new")), Some(document));
    assert_eq!((first.len(), second.len()), (2, 0));
    let (document, third) = revise(&text.replace("4, 4", "5, 5"), Some(document));
    assert_eq!((third.len(), document.solving()), (1, 2));
    assert_eq!(document.changes(), [false, true]);
    assert_eq!([first[0].cancel.is_cancelled(), first[1].cancel.is_cancelled()], [false, true]);
}

#[test]
fn a_puzzle_that_is_built_on_demand_restarts_only_if_its_statements_change() {
    let text = "maze {\n size 99x99\n start (0, 0)\n door (0, 1)\n}\n";
    let edits = [("maze {", "maze a { // A\n note \"B\"", 0), ("99x99", "99x98", 1), ("(0, 1)", "(0, 2)", 1)];
    for (old, new, restarted) in edits {
        assert_eq!(revise(&text.replace(old, new), Some(revise(text, None).0)).1.len(), restarted, "{new}");
    }
}

#[test]
fn an_edit_of_its_genre_restarts_a_puzzle_that_is_built_on_demand() {
    let text = "genre g {\n moves king\n}\nmaze {\n use g\n size 99x99\n start (0, 0)\n door (0, 1)\n}\n";
    assert_eq!(revise(&text.replace("king", "knight"), Some(revise(text, None).0)).1.len(), 1);
}
