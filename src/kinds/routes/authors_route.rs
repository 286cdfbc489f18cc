//! Replays the author's own `route` or `path`, and says where it breaks a rule.

use super::faults;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fix};
use crate::kinds::Site;
use crate::kinds::places::{Finder, name, spell};
use crate::model::{Fault, Instruction, Journey, Misstep, Move, Place, Route, Rules};
use crate::rules::Halt;
use crate::source::{Span, Spanned};
use crate::syntax::Keyword;
use crate::words;

pub struct AuthorsRoute<'a> {
    rules: &'a Rules,
    site: Site<'a>,
    written: Written,
    pub replayed: Result<Route, Misstep>,
}

enum Written {
    Letters(Vec<Move>, Span),
    Path(Vec<Spanned<Place>>),
}

impl Site<'_> {
    /// The author's moves, and where their letters are.
    pub(in crate::kinds) fn letters(self) -> Option<(Vec<Move>, Span)> {
        let span = self.value(Keyword::Route)?.span;
        Some((self.text(span).chars().filter_map(Move::from_letter).collect(), span))
    }

    pub(in crate::kinds) fn set_time(self, time: u64) -> Fix {
        Fix::new(format!("Set the time to {time}"), vec![self.restate(Keyword::Time, &time.to_string())])
    }

    /// Makes this the author's route, unless it is: in letters where they can spell it, and there is no `path`.
    pub(in crate::kinds) fn state_route(self, rules: &Rules, route: &Route) -> Option<Fix> {
        let takes_letters = rules.fixed_start().is_some() && self.block.find(Keyword::Path).is_none();
        match rules.letters(route).filter(|_| takes_letters) {
            _ if rules.has_pairs() => None,
            Some(letters) => self.state(Keyword::Route, &letters),
            None => self.state(Keyword::Path, &Vec::from_iter(route.places().map(|it| spell(rules, it))).join(", ")),
        }
    }
}

impl<'a> AuthorsRoute<'a> {
    /// Those that can be walked under these rules. A place that is not there is reported.
    pub fn all(rules: &'a Rules, site: Site<'a>, out: &mut Diagnostics) -> Vec<Self> {
        let letters = site.letters().filter(|_| rules.has_letters()).zip(rules.fixed_start());
        let letters = letters.map(|((moves, span), start)| Self {
            rules,
            site,
            replayed: match moves.iter().map(|it| it.direction()).collect::<Option<Vec<_>>>() {
                Some(directions) => rules.replay(&directions),
                None => rules.obey(start, moves.iter().copied().map(Instruction::Make)),
            },
            written: Written::Letters(moves, span),
        });
        let path = site.block.find(Keyword::Path).filter(|it| !it.is_broken());
        let path = path.and_then(|path| Finder::new(site, &rules.ground).places(path, out)).map(|path| Self {
            rules,
            site,
            replayed: rules.follow(path.iter().map(|it| it.value)),
            written: Written::Path(path),
        });
        letters.into_iter().chain(path).collect()
    }

    /// In Markdown, the move that is written at `offset`: where it ends, and the kept values after it.
    pub fn describe(&self, offset: usize) -> Option<(Span, String)> {
        let (rules, site) = (self.rules, self.site);
        let (number, start, moves): (_, _, Vec<Instruction>) = match &self.written {
            Written::Letters(moves, letters) => {
                let before =
                    letters.non_blanks(site.source.text()).take_while(|(span, _)| span.start() <= offset).count();
                let moves = moves.iter().copied().map(Instruction::Make).collect();
                (Some(before).filter(|&it| it > 0 && letters.touches(offset))?, rules.fixed_start()?, moves)
            }
            Written::Path(path) => {
                let moves = path.windows(2).map(|pair| rules.instruction(pair[0].value, pair[1].value)).collect();
                (path.iter().position(|it| it.span.touches(offset))?, path[0].value, moves)
            }
        };
        let budget = Budget::unlimited();
        let travel =
            || Journey::new(rules, &budget).map(|mut it| (it.travel(start, moves.into_iter().take(number)), it));
        let (travelled, journey) = budget.extra(rules.replay_allowance(), travel)?;
        if let Err(misstep) = travelled {
            let (message, _, help) = faults::words(rules, &misstep, None, site);
            return Some((self.span(number), words::inert_markdown(&format!("Not made, since {message}: {help}"))));
        }
        let (this, walk) =
            (if number == 0 { "The start".into() } else { format!("Move {}", words::number(number)) }, journey.walk());
        let history = journey.history();
        let values =
            history.iter().flat_map(|it| it.spelled(number)).map(|(name, value)| format!("\n- `{name}` is `{value}`"));
        let (place, seconds) = (name(rules, walk.state().at), words::count(walk.seconds(), "second"));
        Some((self.span(number), format!("**{this}**: at {place}, after {seconds}\n{}", values.collect::<String>())))
    }

    /// Where all of it is written.
    pub fn whole_span(&self) -> Span {
        match &self.written {
            Written::Letters(_, span) => *span,
            Written::Path(path) => path[0].span.to(path[path.len() - 1].span),
        }
    }

    /// Where the move with this number, from 1, is written; for 0, the start.
    fn span(&self, number: usize) -> Span {
        match &self.written {
            Written::Path(path) => path[number].span,
            Written::Letters(_, letters) => {
                let letter =
                    letters.non_blanks(self.site.source.text()).nth(number.saturating_sub(1)).map(|(span, _)| span);
                letter.or(self.site.block.find(Keyword::Route).map(|route| route.word)).unwrap_or(*letters)
            }
        }
    }

    /// Reports its first illegal step.
    pub fn check(&self, out: &mut Diagnostics) {
        let (rules, site, Err(misstep @ Misstep { moves: number, from, fault, .. })) =
            (self.rules, self.site, &self.replayed)
        else {
            return;
        };
        let heading = match &self.written {
            Written::Letters(moves, _) => number.checked_sub(1).and_then(|last| moves[last].direction()),
            Written::Path(_) => None,
        };
        let (message, on_place, help) = faults::words(rules, misstep, heading, site);
        let (preposition, at) = match *fault {
            Fault::Wall(to)
            | Fault::Barred(to)
            | Fault::BarredTwin(to)
            | Fault::Locked(to)
            | Fault::OutOfTurn(to)
            | Fault::Revisit(to) => ("to", to),
            Fault::Unvisited(place) | Fault::WrongStart(place) => ("", place),
            Fault::UnusedEdge(_) => ("", *from),
            Fault::Refused(rule) if rules.conditions.as_ref().is_some_and(|it| it.is_demand(rule)) => ("", *from),
            Fault::WrongEnd => ("to", *from),
            _ => ("from", *from),
        };
        let label = match heading {
            Some(heading) if !preposition.is_empty() => {
                format!("{}, {preposition} {}", heading.word(), name(rules, at))
            }
            _ => String::new(),
        };
        let code = if matches!(fault, Fault::Halted(Halt::Stop(_))) { Code::Undecided } else { Code::IllegalRoute };
        let mut diagnostic = Diagnostic::new(code, self.span(*number), message).label(label).help(help);
        if let Fault::Refused(rule) = *fault {
            diagnostic = diagnostic.also(site.span_of_rule(rule), "by this rule");
        }
        let blamed = match *fault {
            Fault::ThinWall(side) => site.side(side),
            Fault::OneWay(edge) | Fault::Retrace(edge) | Fault::UnusedEdge(edge) => site.edge(edge),
            _ => site.place(rules, at),
        };

        let knight = rules
            .grid()
            .filter(|_| matches!(fault, Fault::Barred(_)))
            .and_then(|grid| grid.attacker(grid.pos(at)).filter(|&it| it != grid.pos(at)));
        let knight = knight.and_then(|knight| site.knight(knight));
        out.push(diagnostic.also_each(blamed, on_place).also_each(knight, "by this knight"));
    }

    /// Reports it if it is legal but for its time.
    pub fn check_time(&self, time: u64, stated: Span, out: &mut Diagnostics) {
        if let Some(route) = self.replayed.as_ref().ok().filter(|route| route.seconds() != time) {
            let taken = route.seconds();
            let message = format!("this route takes {}, not {}", words::count(taken, "second"), words::number(time));
            let diagnostic = Diagnostic::new(Code::IllegalRoute, self.span(route.places().len() - 1), message)
                .label(format!("it arrives too {}", if taken < time { "early" } else { "late" }))
                .also(stated, "the time to meet")
                .help("change the route, or the time")
                .fix([self.site.set_time(taken)]);
            out.push(diagnostic);
        }
    }

    /// Where routes are endless and no time is given, only those of the `least` time count.
    pub fn check_is_shortest(&self, least: u64, out: &mut Diagnostics) {
        if let Some(route) = self.replayed.as_ref().ok().filter(|route| route.seconds() != least) {
            let taken = route.seconds();
            let message = format!(
                "this route takes {}, but the shortest takes {}",
                words::count(taken, "second"),
                words::number(least)
            );
            let diagnostic = Diagnostic::new(Code::IllegalRoute, self.span(route.places().len() - 1), message)
                .label("it arrives too late")
                .help("with `revisit yes`, only the shortest routes count, unless `time` gives a number");
            let has_no_time = self.site.block.find(Keyword::Time).is_none();
            out.push(diagnostic.fix(self.site.state(Keyword::Time, &taken.to_string()).filter(|_| has_no_time)));
        }
    }
}
