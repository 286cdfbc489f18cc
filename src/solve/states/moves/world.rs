//! All that the searches of one puzzle share: its lines, its ground, and what is proved of both.

use super::ground::GroundMoves;
use super::patterns::Patterns;
use crate::budget::{Budget, Stop};
use crate::graph::NEVER;
use crate::model::{Journey, Numbers, Rules};
use crate::rules::Foresight;

/// So many entries of a pattern's table cost about as much as a label of a search.
const ENTRIES_FOR_A_LABEL: usize = 8;

pub struct World<'a> {
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    pub journey: Journey<'a>,
    pub ground: GroundMoves<'a>,
    pub foresight: Foresight,
    /// The least seconds for each unit of the ground's distances. `None` if those may not be used.
    pub pace: Option<u64>,
    pub patterns: Vec<Patterns<'a>>,
    /// It has looked for kept sets whose members can be followed.
    pub has_sought_patterns: bool,
}

impl<'a> World<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let mut journey = Journey::with_machine(rules, budget)?;
        let timed = rules.numbered_grid(Numbers::Seconds);
        let most_seconds = timed.and_then(|grid| grid.number(*grid.numbered().last()?)).unwrap_or(1);
        let foresight = journey.machine().foresee(most_seconds)?;
        let ground = GroundMoves::new(rules, journey.machine(), budget)?;
        let pace = if rules.has_costs() { foresight.least_cost } else { 1 };
        let pace = foresight.is_faultless.then_some(pace);
        Ok(Self { rules, budget, journey, ground, foresight, pace, patterns: Vec::new(), has_sought_patterns: false })
    }

    /// Makes such tables as cost about as much as a search of so many labels has.
    pub fn sharpen(&mut self, labels: usize) -> Result<(), Stop> {
        /// A table no larger is made at once, since it also tells an author which member is stuck.
        const SMALL: usize = 1 << 16;
        let entries = labels * ENTRIES_FOR_A_LABEL;
        if !self.has_sought_patterns && self.ground.footings().saturating_pow(2) <= entries.max(SMALL) {
            self.follow_members()?;
        }
        self.patterns.iter_mut().try_for_each(|patterns| patterns.sharpen(entries))
    }

    /// Learns what the members of each kept set must do, where a route has one start.
    pub fn follow_members(&mut self) -> Result<(), Stop> {
        self.has_sought_patterns = true;
        let Some(start) = self.rules.fixed_start().filter(|_| self.pace.is_some() && self.ground.is_whole()) else {
            return Ok(());
        };
        let machine = self.journey.machine();
        if machine.start(start).is_ok() {
            let first = machine.kept().to_vec();
            for members in machine.sets_of_members(self.foresight.least_cost) {
                self.patterns.extend(Patterns::new(
                    &members,
                    first[members.kept],
                    machine,
                    &mut self.ground,
                    self.budget,
                )?);
            }
        }
        Ok(())
    }

    /// Seconds that no way from this footing to an end beats, or `NEVER`.
    #[inline(always)]
    pub fn bound(&self, footing: u32) -> u64 {
        match (self.pace, self.ground.distance(footing)) {
            (None, _) => 0,
            (_, NEVER) => NEVER,
            (Some(pace), distance) => distance * pace,
        }
    }
}
