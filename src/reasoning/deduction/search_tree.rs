//! A depth-first tree with Tarjan's low links, which shows the parts of a map that hang by one vertex or one link.

use super::map::Map;

#[derive(Clone, Copy, Default)]
pub struct Visit {
    /// Its place in the order, from 1. It is 0 until it is reached.
    pub number: usize,
    /// The least number that its branch has a link to, other than the one that it was reached by.
    pub low: usize,
    size: usize,
    /// That link, and the vertex that it came from.
    pub parent: Option<(usize, usize)>,
}

pub struct SearchTree {
    pub order: Vec<usize>,
    pub visits: Vec<Visit>,
}

impl SearchTree {
    pub fn new(map: &Map<'_>) -> Self {
        Self { order: Vec::with_capacity(map.vertices.len()), visits: vec![Visit::default(); map.outside + 1] }
    }

    /// Adds all that `root` reaches.
    pub fn grow(&mut self, map: &Map<'_>, root: usize, is_there: impl Fn(usize) -> bool) {
        let mut path = vec![(root, map.around[root].iter())];
        self.enter(root, None);
        while let Some((at, onward)) = path.last_mut() {
            let (at, Visit { number, low, parent, .. }) = (*at, self.visits[*at]);
            match onward.find(|&&(link, _)| is_there(link) && parent.is_none_or(|(by, _)| by != link)) {
                Some(&(link, to)) if self.visits[to].number == 0 => {
                    self.enter(to, Some((link, at)));
                    path.push((to, map.around[to].iter()));
                }
                Some(&(_, to)) => self.visits[at].low = low.min(self.visits[to].number),
                None => {
                    self.visits[at].size = self.order.len() + 1 - number;
                    parent.into_iter().for_each(|(_, above)| self.visits[above].low = self.visits[above].low.min(low));
                    path.pop();
                }
            }
        }
    }

    fn enter(&mut self, vertex: usize, parent: Option<(usize, usize)>) {
        self.order.push(vertex);
        self.visits[vertex] = Visit { number: self.order.len(), low: self.order.len(), size: 1, parent };
    }

    /// The vertex, and all that was reached through it.
    pub fn branch(&self, vertex: usize) -> &[usize] {
        &self.order[self.visits[vertex].number - 1..][..self.visits[vertex].size]
    }
}
