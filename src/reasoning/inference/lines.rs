//! The lines that are drawn so far, by their ends, and which of them may be joined.

use super::figure::Figure;
use crate::model::Numbers;

/// It is right only for a vertex that is at the end of a line, or on none.
#[derive(Clone, Copy)]
pub struct Tip {
    pub far_end: u32,
    pub size: u32,
    /// Along the line, the nearest pair's number or place in the order.
    pub rank: Option<u32>,
}

pub struct DrawnLines {
    tips: Vec<Tip>,
    /// With `numbers order`, how many ranks there are. They go round, through the outside.
    cycle: Option<u32>,
    /// What each change replaced, and how many facts there were before its link.
    changes: Vec<(usize, usize, Tip)>,
}

impl DrawnLines {
    pub fn new(figure: &Figure<'_>) -> Self {
        let (rules, numbered) = (figure.rules, figure.grid.numbered());
        let mut tips =
            Vec::from_iter((0..=figure.outside() as u32).map(|own| Tip { far_end: own, size: 1, rank: None }));
        let mut cycle = None;
        if rules.has_pairs() {
            numbered.iter().zip(0..).for_each(|(&place, nth)| tips[place].rank = Some(nth / 2));
        } else if rules.numbers == Some(Numbers::Order) {
            let mut order = Vec::from_iter((!rules.is_loop()).then_some(figure.outside()));
            order.extend(rules.stops_in_order());
            order.iter().zip(0..).for_each(|(&vertex, rank)| tips[vertex].rank = Some(rank));
            cycle = Some(order.len() as u32);
        }
        Self { tips, cycle, changes: Vec::new() }
    }

    #[inline]
    pub fn tip(&self, vertex: usize) -> Tip {
        self.tips[vertex]
    }

    /// Whether a link would join numbers that do not belong together.
    #[inline]
    pub fn mismatches(&self, [one, other]: [usize; 2]) -> bool {
        let gap = self.tips[one].rank.zip(self.tips[other].rank).map_or(0, |(one, other)| one.abs_diff(other));
        gap > 0 && self.cycle.is_none_or(|cycle| gap != 1 && gap != cycle - 1)
    }

    #[inline]
    pub fn closes(&self, [one, other]: [usize; 2]) -> bool {
        self.tips[one].far_end as usize == other
    }

    /// For a link that closes nothing. Returns the ends of the line that it makes.
    #[inline]
    pub fn join(&mut self, ends: [usize; 2], facts_before: usize) -> [usize; 2] {
        let [one, other] = ends.map(|end| self.tips[end]);
        [(one, other), (other, one)].map(|(own, joined)| {
            let (far, old) = (own.far_end as usize, self.tips[own.far_end as usize]);
            self.changes.push((facts_before, far, old));
            self.tips[far] =
                Tip { far_end: joined.far_end, size: one.size + other.size, rank: old.rank.or(joined.rank) };
            far
        })
    }

    #[inline]
    pub fn undo_from(&mut self, facts: usize) {
        while let Some((_, vertex, old)) = self.changes.pop_if(|change| change.0 >= facts) {
            self.tips[vertex] = old;
        }
    }
}
