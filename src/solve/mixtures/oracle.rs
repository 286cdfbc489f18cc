//! The rules written a second time, slowly. It reads only the fields of `Rules` and the cells of its ground.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Cell, End, Grid, Moves, Numbers, Place, Revisit, Route, Rules, Start, Turn};

/// More moves than this, and the case is passed over.
const PATIENCE: usize = 6000;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Walker {
    at: Place,
    start: Place,
    heading: Option<(i64, i64)>,
    /// The places entered or, where routes are endless, those of them that matter.
    seen: BTreeSet<Place>,
    used: BTreeSet<usize>,
    is_over: bool,
}

pub struct Oracle<'a> {
    rules: &'a Rules,
    needed: BTreeSet<Place>,
}

impl<'a> Oracle<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut oracle = Self { rules, needed: rules.visit.places.iter().copied().collect() };
        for place in 0..rules.places() {
            let is_needed = match rules.cell(place) {
                Cell::Star => true,
                Cell::Key if rules.visit.keys => true,
                Cell::Number if matches!(rules.numbers, Some(Numbers::Order | Numbers::Steps)) => true,
                _ => rules.visit.all && oracle.is_open(place) && !rules.doors().contains(&place),
            };
            oracle.needed.extend(is_needed.then_some(place));
        }
        oracle
    }

    fn is_open(&self, place: Place) -> bool {
        self.rules
            .grid()
            .is_none_or(|grid| grid.cells()[place] != Cell::Wall && grid.attacker(grid.pos(place)).is_none())
    }

    fn is_loop(&self) -> bool {
        self.rules.end == End::Start && self.rules.revisit == Revisit::Nothing
    }

    fn twin(&self, portal: Place) -> Option<Place> {
        let grid = self.rules.grid().filter(|grid| grid.cells()[portal] == Cell::Portal)?;
        grid.places_of(Cell::Portal).find(|&other| other != portal && grid.label(other) == grid.label(portal))
    }

    fn number(&self, place: Place, meaning: Numbers) -> Option<u32> {
        self.rules.grid()?.number(place).filter(|_| self.rules.numbers == Some(meaning))
    }

    fn can_enter(&self, walker: &Walker, to: Place) -> bool {
        if !self.is_open(to) || self.twin(to).is_some_and(|twin| !self.is_open(twin)) {
            return false;
        } else if walker.seen.contains(&to) && self.rules.revisit == Revisit::Nothing {
            return self.is_loop() && to == walker.start && walker.seen.len() >= 3;
        }
        let Some(grid) = self.rules.grid() else { return true };
        let opens = |&key: &Place| grid.cells()[key] == Cell::Key && grid.label(key) == grid.label(to);
        let is_in_order = |number| {
            grid.places_of(Cell::Number).all(|other| grid.label(other) >= number || walker.seen.contains(&other))
        };
        (grid.cells()[to] != Cell::Lock || walker.seen.iter().any(opens))
            && self.number(to, Numbers::Order).is_none_or(is_in_order)
            && self.number(to, Numbers::Steps).is_none_or(|number| number as usize == walker.seen.len() + 1)
    }

    fn enter(&self, mut walker: Walker, to: Place) -> Walker {
        walker.is_over = self.rules.doors().contains(&to) || (self.is_loop() && walker.seen.contains(&to));
        if self.rules.revisit != Revisit::Anything || self.needed.contains(&to) || self.rules.cell(to) == Cell::Key {
            walker.seen.insert(to);
        }
        Walker { at: to, ..walker }
    }

    fn starts(&self) -> impl Iterator<Item = Walker> {
        let is_start = |&place: &Place| match self.rules.start {
            Start::At(start) => place == start,
            Start::Anywhere => !self.rules.doors().contains(&place) && self.twin(place).is_none(),
        };
        let nowhere = (0..self.rules.places()).filter(is_start).map(|start| Walker { start, ..Walker::default() });
        nowhere.filter(|it| self.can_enter(it, it.start)).map(|it| self.enter(it.clone(), it.start))
    }

    fn cross(&self, grid: &Grid, walker: &Walker, (down, right): (i64, i64), times: i64) -> Option<Walker> {
        let from = grid.pos(walker.at);
        let to = from.offset((down * times, right * times));
        let arrow = "^v<>".find(&grid.spell(walker.at)).map(|way| [(-1, 0), (1, 0), (0, -1), (0, 1)][way]);
        let is_walled = grid.thin_walls().any(|side| side.cells() == [from.min(to), from.max(to)]);
        let to = grid.index(to).filter(|&to| self.can_enter(walker, to))?;
        (arrow.is_none_or(|arrow| arrow == (down, right)) && !is_walled).then(|| self.enter(walker.clone(), to))
    }

    fn on_grid(&self, grid: &Grid, walker: &Walker, way: (i64, i64)) -> Option<(Walker, u64)> {
        let turn = walker.heading.map(|(down, right)| match way {
            _ if way == (down, right) => Turn::Straight,
            _ if way == (-down, -right) => Turn::Back,
            _ if way == (-right, down) => Turn::Left,
            _ => Turn::Right,
        });
        turn.zip(self.rules.turns.as_ref()).is_none_or(|(turn, allowed)| allowed.contains(&turn)).then_some(())?;
        let is_linked = |from, to| grid.missing_link().is_none_or(|link| link != [from, to] && link != [to, from]);
        let mut after = self.cross(grid, walker, way, self.number(walker.at, Numbers::Jumps).unwrap_or(1).into())?;
        is_linked(walker.at, after.at).then_some(())?;
        while !after.is_over
            && self.twin(after.at).is_none()
            && (grid.cells()[after.at] == Cell::Ice || self.rules.moves == Moves::Slides)
            && let Some(further) = self.cross(grid, &after, way, 1)
        {
            after = is_linked(after.at, further.at).then_some(further)?;
        }
        if let Some(twin) = self.twin(after.at) {
            after = self.enter(after, twin);
        }
        let seconds = self.number(after.at, Numbers::Seconds).unwrap_or(1).into();
        Some((Walker { heading: self.rules.turns.as_ref().map(|_| way), ..after }, seconds))
    }

    fn moves(&self, walker: &Walker) -> Vec<(Walker, u64)> {
        if walker.is_over {
            return Vec::new();
        } else if let Some(grid) = self.rules.grid() {
            return self.rules.moves.offsets().iter().filter_map(|&way| self.on_grid(grid, walker, way)).collect();
        }
        let mut moves = Vec::new();
        for (number, edge) in self.rules.graph().unwrap().edges().iter().enumerate() {
            let ways =
                [(edge.from, edge.to), (edge.to, edge.from)].into_iter().take(if edge.is_one_way { 1 } else { 2 });
            for (from, to) in ways.map(|(from, to)| (from as Place, to as Place)) {
                if from == walker.at && !walker.used.contains(&number) && self.can_enter(walker, to) {
                    let mut after = self.enter(walker.clone(), to);
                    after.used.extend((self.rules.revisit == Revisit::Places).then_some(number));
                    moves.push((after, edge.seconds.into()));
                }
            }
        }
        moves
    }

    fn may_stop(&self, walker: &Walker, has_moved: bool) -> bool {
        let is_back = self.rules.end == End::Start && !self.is_loop() && has_moved && walker.at == walker.start;
        (walker.is_over || self.rules.end == End::Anywhere || is_back)
            && !self.rules.refused_ends.contains(&walker.at)
            && self.needed.is_subset(&walker.seen)
            && (!self.rules.visit.edges || walker.used.len() == self.rules.graph().unwrap().edges().len())
    }

    pub fn accepts(&self, route: &Route) -> bool {
        let start = self.starts().find(|walker| walker.at == route.start()).map(|walker| (walker, 0));
        let end = route.places().skip(1).fold(start, |so_far, to| {
            let (walker, time) = so_far?;
            self.moves(&walker).into_iter().find(|(after, _)| after.at == to).map(|(after, more)| (after, time + more))
        });
        end.is_some_and(|(walker, time)| self.may_stop(&walker, time > 0) && time == route.seconds())
    }

    /// Where routes have an end: how many drawings take each time.
    pub fn routes_by_time(&self) -> Option<BTreeMap<u64, u128>> {
        let rules = self.rules;
        let has = |symbols: &str| {
            rules.grid().is_some_and(|grid| (0..grid.area()).any(|it| symbols.contains(&grid.spell(it))))
        };
        let is_directed = rules.numbers == Some(Numbers::Order)
            || has("^v<>")
            || rules.graph().is_some_and(|graph| graph.edges().iter().any(|it| it.is_one_way));
        let is_reversible = (rules.start, &rules.end, rules.revisit)
            == (Start::Anywhere, &End::Anywhere, Revisit::Nothing)
            && !(is_directed
                || has("~@ab")
                || rules.moves == Moves::Slides
                || rules.turns.is_some()
                || rules.numbers.is_some());
        let mut stack: Vec<_> = self.starts().map(|walker| (vec![walker.at], walker, 0)).collect();
        let mut drawings = BTreeMap::new();
        for _ in 0..PATIENCE {
            let Some((path, walker, time)) = stack.pop() else {
                let mut counts = BTreeMap::new();
                drawings.into_values().for_each(|time| *counts.entry(time).or_default() += 1);
                return Some(counts);
            };
            if self.may_stop(&walker, time > 0) {
                let link = |pair: &[Place]| {
                    if is_directed { [pair[0], pair[1]] } else { [pair[0].min(pair[1]), pair[0].max(pair[1])] }
                };
                let drawing = match () {
                    () if self.is_loop() => {
                        path.windows(2).map(link).collect::<BTreeSet<_>>().into_iter().flatten().collect()
                    }
                    () if is_reversible => path.clone().min(path.iter().rev().copied().collect()),
                    () => path.clone(),
                };
                drawings.insert(drawing, time);
            }
            stack.extend(
                self.moves(&walker).into_iter().map(|(it, more)| ([&path[..], &[it.at]].concat(), it, time + more)),
            );
        }
        None
    }

    /// Where routes are endless: how many take each time up to `horizon`.
    pub fn walks_by_time(&self, horizon: u64) -> Option<BTreeMap<u64, u128>> {
        (self.needed.len() <= 6).then_some(())?;
        let mut waiting: BTreeMap<(u64, Walker), u128> =
            self.starts().map(|walker| ((0, self.anonymous(walker)), 1)).collect();
        let mut counts = BTreeMap::new();
        while let Some(((time, walker), ways)) = waiting.pop_first().filter(|((time, _), _)| *time <= horizon) {
            if self.may_stop(&walker, time > 0) {
                *counts.entry(time).or_default() += ways;
            }
            self.moves(&walker)
                .into_iter()
                .for_each(|(after, more)| *waiting.entry((time + more, after)).or_default() += ways);
        }
        Some(counts)
    }

    pub fn has_walk(&self) -> bool {
        let mut stack: Vec<_> = self.starts().map(|walker| (self.anonymous(walker), false)).collect();
        let mut seen = BTreeSet::new();
        while let Some((walker, has_moved)) = stack.pop() {
            if self.may_stop(&walker, has_moved) {
                return true;
            } else if seen.insert(walker.clone()) {
                stack.extend(self.moves(&walker).into_iter().map(|(after, _)| (after, true)));
            }
        }
        false
    }

    /// Where a walk began matters only if it must go back there.
    fn anonymous(&self, walker: Walker) -> Walker {
        Walker { start: if self.rules.end == End::Start { walker.start } else { 0 }, ..walker }
    }
}
