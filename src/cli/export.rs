//! `maze export`. All of the result is written, or nothing.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::arguments::{Limits, Paths, Pick, exceeded};
use super::batch::Batch;
use super::case_files::{self, TestCase};
use super::{Outcome, Status};
use crate::analysis::{Analysis, Matches};
use crate::budget::{Budget, Kept, Stop};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::interchange::judges::Unstated;
use crate::interchange::judges::{JudgeCases, JudgeFormat};
use crate::interchange::{links, sokoban};
use crate::kinds::{self, Answer, Asks, Puzzle, Question, Verdict};
use crate::source::{Source, Span};
use crate::syntax::{Block, Keyword, Statement};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ToFlag {
    /// Timed-door mazes: `rows columns time` and a grid, until `0 0 0`
    Hdu1010,
    /// Pawn boards: `n m x y`, for the goal and the knight
    Codevs1010,
    /// Cat and mouse: each node's neighbours, as `[[2,5],[3],…]`
    Leetcode913,
    /// puzz.link URLs, one to a line
    Puzzlink,
    /// Sokoban levels in their usual text, XSB, each with its solution as LURD
    Sokoban,
}

impl ToFlag {
    fn judge(self) -> Option<JudgeFormat> {
        match self {
            Self::Hdu1010 => Some(JudgeFormat::Hdu1010),
            Self::Codevs1010 => Some(JudgeFormat::Codevs1010),
            Self::Leetcode913 => Some(JudgeFormat::Leetcode913),
            Self::Puzzlink | Self::Sokoban => None,
        }
    }
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub paths: Paths,
    /// The judge or the site to write for
    #[arg(long, value_name = "FORMAT")]
    pub to: ToFlag,
    /// Write each case to a file of its own, with its answer beside it: 01.in, 01.out and so on
    #[arg(short, long, value_name = "FOLDER")]
    pub output_dir: Option<PathBuf>,
    #[command(flatten)]
    pub pick: Pick,
    #[command(flatten)]
    pub limits: Limits,
}

/// What became of one puzzle.
struct Exported {
    header: Span,
    /// `None` if the format cannot state it.
    text: Option<(String, Kept)>,
    /// The judge's line, if that was asked for and decided.
    answer: Option<String>,
    found: Vec<Diagnostic>,
}

impl Exported {
    fn failed(why: Diagnostic) -> Self {
        Self { header: why.span(), text: None, answer: None, found: vec![why] }
    }
}

pub fn run(arguments: &Export, console: Console) -> Outcome {
    let judge = arguments.to.judge();
    if judge.is_none() && arguments.output_dir.is_some() {
        return Err(String::from("`--output-dir` is for a judge's cases; links and levels are printed").into());
    }
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.limits.overrides(), console)?;
    let (selection, ending) = (&arguments.pick.selection(), judge.map_or("", JudgeFormat::ending));
    let convert = |input: &Input, source: Source| {
        let (analysis, settings) = (batch.analyse(input, source, selection), batch.settings(input));
        let export = |place: usize| {
            let puzzle = selection.takes(&analysis, place).then(|| analysis.puzzle(place))??;
            let (block, budget) = (analysis.site(place).block, batch.budget(&settings));
            let exported = budget.run_isolated(|| match judge {
                Some(format) => arguments.case(format, puzzle.as_ref(), block, &budget),
                None if arguments.to == ToFlag::Sokoban => level(puzzle.as_ref(), &analysis, place, &budget),
                None => link(puzzle.as_ref(), block, &budget),
            });
            Some(exported.unwrap_or_else(|bug| Exported::failed(Diagnostic::of_bug(&bug, block.header))))
        };
        let exported: Vec<Exported> = (0..analysis.puzzles.len()).into_par_iter().filter_map(export).collect();
        let answers = batch.answers(input, &analysis, Asks::default(), |place| {
            selection.takes(&analysis, place) && analysis.site(place).block.in_force().any(is_a_claim)
        });
        Ok((input.shown.clone(), analysis, settings, exported, answers))
    };
    let (mut cases, mut matches, mut worst) = (Vec::new(), Matches::of(selection), Status::Done);
    let status = batch.each(convert, |_, (path, analysis, settings, exported, answers)| {
        let mut all_found = Vec::new();
        for Exported { header, text, answer, found } in exported {
            all_found.extend(found);
            if text.is_none() || arguments.output_dir.is_some() && answer.is_none() {
                worst = worst.max(Status::Undecided);
            }
            let Some(text) = text else { continue };
            if cases.len() == 1
                && arguments.output_dir.is_none()
                && let Some(format) = judge.filter(|it| it.reads_one_case())
            {
                all_found.push(second_case(format, header));
            }
            cases.push((text, answer));
        }
        let is_open = |answer: &Answer| answer.is_open(Question::Answer) || answer.is_open(Question::Expect);
        // A link says nothing of its solutions, so what only the genre claims of them is no reason to hold it back.
        let is_excused = |place: usize| {
            let may_be_solved = answers[place].as_ref().is_some_and(|answer| answer.verdict != Verdict::No);
            judge.is_none() && may_be_solved && !analysis.site(place).block.statements.iter().any(is_a_claim)
        };
        if (0..answers.len()).any(|place| answers[place].as_deref().is_some_and(is_open) && !is_excused(place)) {
            worst = worst.max(Status::Undecided);
        }
        let mut diagnostics = analysis.diagnostics(&answers, &settings, all_found);
        diagnostics.retain(|found| {
            let lacks_solution = found.code == Code::Unsolvable && arguments.to == ToFlag::Sokoban;
            (!found.code.is_lint() || lacks_solution || matches!(found.code, Code::JudgeLimits | Code::Undecided))
                && found.elsewhere.is_none()
                && selection.concerns(&analysis, found)
        });
        for unmet in diagnostics.iter_mut().filter(|found| found.code == Code::UnmetExpectation) {
            if analysis.puzzle_at(unmet.span().start()).is_some_and(is_excused) {
                unmet.severity = Severity::Warning;
            }
        }
        if diagnostics.iter().any(|found| found.severity == Severity::Error) {
            worst = Status::BadInput;
        }
        console.complain(&diagnostics, &path, &analysis.source);
        matches.see(&analysis);
        Ok(())
    })?;
    matches.check()?;
    let status = status.max(batch.complain_of_settings()).max(worst);
    match &arguments.output_dir {
        Some(folder) if status == Status::Done => {
            let test_case = |((text, _), answer): ((String, Kept), Option<String>)| {
                Some(TestCase { input: text + ending, output: answer? + "\n" })
            };
            let cases: Vec<TestCase> = cases.into_iter().filter_map(test_case).collect();
            case_files::write(folder, &cases, "case", console)?;
        }
        Some(folder) => console.note(format!("nothing is written to {}", folder.display())),
        None if status == Status::Done => {
            console.print(cases.into_iter().map(|((text, _), _)| text).collect::<String>() + ending)?;
        }
        None if status == Status::Undecided => console.note("nothing is exported, since a case is undecided"),
        None => {}
    }
    Ok(status)
}

/// Whether it says something of the puzzle that only its answer can bear out.
fn is_a_claim(statement: &Statement) -> bool {
    statement.keyword.name() == Keyword::ExpectRoutes.name()
        || matches!(statement.keyword, Keyword::Route | Keyword::Path)
}

impl Export {
    fn case(
        &self,
        format: JudgeFormat,
        puzzle: &dyn Puzzle,
        &Block { header, kind, .. }: &Block,
        budget: &Budget,
    ) -> Exported {
        let wants_answer = self.output_dir.is_some();
        let cannot = |why: String| {
            let message = format!("{} cannot state this {} with the same answer", format.name(), kind.noun);
            unstated(header, message, why)
        };
        let stated = match format.write(puzzle, budget) {
            Ok(stated) => stated,
            Err(Unstated::Undecided(stop)) if wants_answer => return Exported::failed(undecided(header, stop)),
            Err(Unstated::Undecided(_)) => {
                return cannot("its longest time could not be worked out within the limits".into());
            }
            Err(Unstated::Cannot(why)) => return cannot(why),
        };
        let Ok(memory) = budget.keep(stated.text.len()) else { return Exported::failed(out_of_room(header)) };
        let warning = |rule: &&str| {
            Diagnostic::new(Code::JudgeLimits, header, format!("this {} is outside the judge's limits", kind.noun))
                .label(*rule)
                .help("it is exported, but solutions written for the judge may fail on it")
        };
        let mut found: Vec<Diagnostic> = stated.broken_rules.iter().map(warning).collect();
        let answer = wants_answer.then(|| judges_line(format, &stated.text, budget));
        let answer = answer.and_then(|line| line.map_err(|stop| found.push(undecided(header, stop))).ok());
        Exported { header, text: Some((stated.text, memory)), answer, found }
    }
}

fn link(puzzle: &dyn Puzzle, &Block { header, kind, .. }: &Block, budget: &Budget) -> Exported {
    match links::write(puzzle).map(|url| (budget.keep(url.len()), url)) {
        Ok((Ok(memory), url)) => Exported { header, text: Some((url + "\n", memory)), answer: None, found: Vec::new() },
        Ok((Err(_), _)) => Exported::failed(out_of_room(header)),
        Err(why) => unstated(header, format!("a puzz.link URL cannot state this {}", kind.noun), why),
    }
}

/// A level is of use without its solution, so the lack of one is only a warning.
fn level(puzzle: &dyn Puzzle, analysis: &Analysis, place: usize, budget: &Budget) -> Exported {
    let block @ &Block { header, kind, name, .. } = analysis.site(place).block;
    let rows = match sokoban::write(puzzle) {
        Ok(rows) => rows,
        Err(why) => return unstated(header, format!("a Sokoban level cannot state this {}", kind.noun), why),
    };
    let answer = kinds::solve(puzzle, Asks::default(), budget);
    let (title, solution) = (name.map(|_| analysis.name(place)), puzzle.route(&answer));
    let text = rows + &sokoban::notes(title.as_deref(), analysis.author(place).as_deref(), solution) + "\n";
    let lack = solution.is_none().then(|| match answer.verdict {
        Verdict::No => Diagnostic::new(Code::Unsolvable, header, "this level has no solution to write below it"),
        _ => Diagnostic::new(Code::Undecided, header, "this level is written without a solution")
            .label("none was found within the limits")
            .help("allow more with `--timeout` or `--memory`"),
    });
    // The review of a claim says the same.
    let found = Vec::from_iter(lack.filter(|_| !block.in_force().any(is_a_claim)));
    match budget.keep(text.len()) {
        Ok(memory) => Exported { header, text: Some((text, memory)), answer: None, found },
        Err(_) => Exported::failed(out_of_room(header)),
    }
}

fn unstated(header: Span, message: String, why: String) -> Exported {
    let help = "change it, or pick others with `--puzzle NAME`";
    Exported::failed(Diagnostic::new(Code::CannotExport, header, message).label(why).help(help))
}

fn out_of_room(header: Span) -> Diagnostic {
    Diagnostic::new(Code::Undecided, header, "the cases up to this one fill the memory allowed")
        .help("allow more with `--memory`")
}

/// The answer comes from the exported text, so that it is what `maze judge` gives for the file beside it.
fn judges_line(format: JudgeFormat, text: &str, budget: &Budget) -> Result<String, Stop> {
    let source = Source::new(text);
    let case = JudgeCases::new(format, &source).next().and_then(Result::ok).expect("an exported case can be read back");
    case.value.judge(budget)
}

fn undecided(header: Span, stop: Stop) -> Diagnostic {
    let (limit, help) = exceeded(stop);
    Diagnostic::new(Code::Undecided, header, "this case has no answer to write beside it")
        .label(format!("it ran out of {limit}"))
        .help(help)
}

fn second_case(format: JudgeFormat, header: Span) -> Diagnostic {
    Diagnostic::new(Code::JudgeLimits, header, format!("the judge of {} reads one case an input", format.name()))
        .label("this is the second, and a solution would stop before it")
        .help("pass `--output-dir FOLDER` for a file a case, or pick one with `--puzzle NAME`")
}
