//! Strongly connected components, by Tarjan's method, with tables that are kept between calls.

const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub struct StrongComponents {
    ranks: Vec<u32>,
    components: Vec<u32>,
    unassigned: Vec<u32>,
    /// A node, its cursor, and the least rank that it reaches.
    stack: Vec<(usize, usize, u32)>,
}

impl StrongComponents {
    /// `successor` gives a node's arcs one by one, and moves on a cursor that starts at zero.
    pub fn find(&mut self, nodes: usize, successor: impl Fn(usize, &mut usize) -> Option<usize>) {
        for table in [&mut self.ranks, &mut self.components] {
            table.clear();
            table.resize(nodes, UNSEEN);
        }
        let mut seen = 0;
        for root in 0..nodes {
            if self.ranks[root] == UNSEEN {
                self.stack.push((root, 0, UNSEEN));
            }
            'descent: while let Some((node, mut cursor, mut low)) = self.stack.pop() {
                if self.ranks[node] == UNSEEN {
                    (self.ranks[node], low) = (seen, seen);
                    self.unassigned.push(node as u32);
                    seen += 1;
                }
                while let Some(to) = successor(node, &mut cursor) {
                    if self.ranks[to] == UNSEEN {
                        self.stack.push((node, cursor, low));
                        self.stack.push((to, 0, UNSEEN));
                        continue 'descent;
                    } else if self.components[to] == UNSEEN {
                        low = low.min(self.ranks[to]);
                    }
                }
                if low == self.ranks[node] {
                    while self.components[node] == UNSEEN
                        && let Some(member) = self.unassigned.pop()
                    {
                        self.components[member as usize] = low;
                    }
                } else if let Some(parent) = self.stack.last_mut() {
                    parent.2 = parent.2.min(low);
                }
            }
        }
    }

    #[inline(always)]
    pub fn are_joined(&self, a: usize, b: usize) -> bool {
        self.components[a] == self.components[b]
    }
}
