//! Deductions from numbers. Each vertex keeps a bit set of the values that the walker's counter can have there.

use super::partial::{Interruption, Partial, WORD_BITS};
use super::problem::{Counter, Dart, ORIGIN, way};
use crate::graph::flood;

/// One word of the labels that `vertex` could have if it were entered by the reverse of `dart`, and if left by `dart`.
#[inline(always)]
fn supports(partial: &Partial<'_>, counter: &Counter, vertex: usize, dart: Dart, word: usize) -> (u64, u64) {
    let (labels, other) = (partial.labels(), partial.problem.head(dart));
    let (mut entering, mut leaving) = (0, 0);
    if partial.allows(dart ^ 1) {
        let at = partial.row(other) + word;
        entering = if counter.advances[vertex] { labels[at] << 1 | labels[at - 1] >> 63 } else { labels[at] };
    }
    if partial.allows(dart) {
        let at = partial.arrival_row(other) + word;
        leaving = if counter.advances[other] { labels[at] >> 1 | labels[at + 1] << 63 } else { labels[at] };
    }
    (entering, leaving)
}

/// A label needs one edge to come in by and another to go on by, and a dart needs a label.
#[inline]
pub fn revise(partial: &mut Partial<'_>, counter: &Counter, vertex: usize) -> Result<(), Interruption> {
    let (darts, row) = (partial.problem.darts(vertex), partial.row(vertex));
    let (mut first, mut last) = (usize::MAX, 0);
    for word in 0..partial.row_words() {
        if partial.labels()[row + word] == 0 {
            continue;
        }
        partial.budget.spend(2 * darts.len())?;
        let (mut entries, mut exits, mut both) = (0, 0, 0);
        for &dart in darts {
            let (entering, leaving) = supports(partial, counter, vertex, dart as Dart, word);
            both |= entries & leaving | exits & entering;
            (entries, exits) = (entries | entering, exits | leaving);
        }
        partial.restrict_labels(vertex, word, both);
        if partial.labels()[row + word] != 0 {
            (first, last) = (first.min(word), word);
        }
    }
    if first > last {
        return Err(Interruption::Contradiction(vertex));
    }
    for &dart in darts {
        let dart = dart as Dart;
        if !partial.is_open(dart / 2) {
            continue;
        }
        let (mut entries, mut exits) = (0, 0);
        for word in first..last + 1 {
            let (entering, leaving) = supports(partial, counter, vertex, dart, word);
            entries |= entering & partial.labels()[row + word];
            exits |= leaving & partial.labels()[row + word];
        }
        partial.restrict(dart / 2, !(u8::from(entries == 0) * way(dart ^ 1) + u8::from(exits == 0) * way(dart)))?;
    }
    partial.hold_trail().map_err(Interruption::Stop)
}

/// A vertex with one step left has it alone, and a step with one vertex left is there (naked and hidden singles).
pub fn give_each_step_one_vertex(partial: &mut Partial<'_>, counter: &Counter) -> Result<(), Interruption> {
    let (vertices, words) = (partial.problem.vertices(), partial.row_words());
    partial.budget.spend(vertices * words)?;
    let is_single = |partial: &Partial<'_>, vertex: usize, word: usize| {
        let row = &partial.labels()[partial.row(vertex)..][..words];
        row[word] & (row[word] - 1) == 0 && (0..words).all(|other| other == word || row[other] == 0)
    };
    for word in 0..words {
        let (mut once, mut twice, mut placed, mut wanted) = (0, 0, 0, 0);
        for vertex in 0..vertices {
            let labels = partial.labels()[partial.row(vertex) + word];
            if labels == 0 {
                continue;
            }
            (once, twice) = (once | labels, twice | once & labels);
            if !is_single(partial, vertex, word) {
                wanted |= labels;
            } else if placed & labels == 0 {
                placed |= labels;
            } else {
                return Err(Interruption::Contradiction(vertex));
            }
        }
        if once.count_ones() as usize != (counter.last + 1 - word * WORD_BITS).min(WORD_BITS) {
            return Err(Interruption::Contradiction(ORIGIN));
        }
        let (taken, lonely) = (wanted & placed, wanted & !twice);
        for vertex in (1..vertices).take_while(|_| taken | lonely != 0) {
            let labels = partial.labels()[partial.row(vertex) + word];
            if (labels & lonely).count_ones() > 1 {
                return Err(Interruption::Contradiction(vertex));
            } else if labels & lonely != 0 {
                (0..words).for_each(|it| partial.restrict_labels(vertex, it, if it == word { lonely } else { 0 }));
            } else if labels & taken != 0 && !is_single(partial, vertex, word) {
                partial.restrict_labels(vertex, word, !taken);
            }
        }
    }
    Ok(())
}

/// With `numbers order`, a vertex can lie between two numbers only if it can be reached from the one and can reach the
/// other. Neighbours that merely vouch for each other, which satisfies [`revise`], do not show that.
#[derive(Default)]
pub struct LabelReach {
    reached: Vec<u64>,
    queue: Vec<u32>,
}

impl LabelReach {
    pub fn narrow(&mut self, partial: &mut Partial<'_>, counter: &Counter) -> Result<(), Interruption> {
        for word in 0..partial.row_words() {
            for is_backward in [false, true] {
                self.spread(partial, counter, word, is_backward)?;
                for vertex in 1..partial.problem.vertices() {
                    if !counter.advances[vertex] {
                        partial.restrict_labels(vertex, word, self.reached[vertex]);
                    }
                }
            }
        }
        Ok(())
    }

    fn spread(
        &mut self,
        partial: &Partial<'_>,
        counter: &Counter,
        word: usize,
        is_backward: bool,
    ) -> Result<(), Interruption> {
        let problem = partial.problem;
        self.reached.clear();
        self.reached.resize(problem.vertices(), 0);
        self.queue.clear();
        let origin = (ORIGIN, if is_backward { counter.last + 1 } else { 0 });
        for &(vertex, label) in counter.given.iter().chain([&origin]) {
            let label = label - usize::from(is_backward);
            if label / WORD_BITS == word {
                self.reached[vertex] = 1 << (label % WORD_BITS);
                self.queue.push(vertex as u32);
            }
        }
        let steps = |vertex: u32| 2 + problem.darts(vertex as usize).len();
        flood(&mut self.queue, partial.budget, steps, |vertex, queue| {
            let (darts, labels) = (problem.darts(vertex as usize), self.reached[vertex as usize]);
            for &dart in darts {
                let to = problem.head(dart as Dart);
                if partial.allows(dart as Dart ^ usize::from(is_backward)) && to != ORIGIN && !counter.advances[to] {
                    let new = labels & partial.labels()[partial.row(to) + word] & !self.reached[to];
                    if new != 0 {
                        self.reached[to] |= new;
                        queue.push(to as u32);
                    }
                }
            }
        })?;
        Ok(())
    }
}
