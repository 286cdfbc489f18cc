//! Where the posts of a lined grid stand, and whether a row fits them.

use std::collections::BTreeMap;

use crate::source::{Span, is_blank};
use crate::syntax::drawing::Joining;

pub fn is_posts(row: &str) -> bool {
    let has_only_lines = || row.chars().all(|it| is_blank(it) || "+-|".contains(it));
    row.starts_with(['+', '-'])
        || row.ends_with('+')
        || row.contains('+') && (!row.starts_with('|') || has_only_lines())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// The first or the last row of posts.
    Border,
    Posts,
    Cells,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mistake {
    Post,
    Side,
    Gap,
    HalfWall,
    TwoCells,
}

pub struct GridFrame {
    /// The column of each post, in characters. There are at least two, and none touch.
    pub posts: Vec<usize>,
    /// Digits are joined even where there are no numbers, so that those are what is reported.
    pub joining: Joining,
}

impl GridFrame {
    /// The posts that most rows of posts agree on.
    pub fn of(rows: &[Span], text: &str, joining: Joining) -> Self {
        let mut votes = BTreeMap::new();
        for (place, &row) in rows.iter().enumerate().filter(|&(_, &row)| text[row].starts_with('+')) {
            let posts: Vec<usize> =
                text[row].chars().enumerate().filter(|&(_, it)| it == '+').map(|(column, _)| column).collect();
            if posts.len() > 1 && posts.windows(2).all(|pair| pair[0] + 1 < pair[1]) {
                votes.entry(posts).or_insert((0, std::cmp::Reverse(place))).0 += 1;
            }
        }
        // A border that is drawn as one solid line says nothing of the posts between its corners.
        let finer: Vec<usize> =
            votes.keys().filter(|posts| posts.len() > 2).map(|posts| posts[posts.len() - 1]).collect();
        votes.retain(|posts, _| posts.len() > 2 || !finer.contains(&posts[1]));
        // Between two patterns, a row of cells can tell.
        let cells = rows.iter().find(|&&row| !is_posts(&text[row])).map(|&row| text[row].chars().count());
        let winner = votes
            .into_iter()
            .max_by_key(|(posts, (count, first))| (*count, posts.last().map(|it| it + 1) == cells, *first));
        Self {
            posts: winner.map_or_else(|| vec![0, cells.unwrap_or(3).max(3) - 1], |(posts, _)| posts),
            joining: if joining == Joining::Nothing { Joining::Digits } else { joining },
        }
    }

    pub fn length(&self) -> usize {
        self.posts[self.posts.len() - 1] + 1
    }

    /// The columns between each two posts.
    pub fn gaps(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.posts.windows(2).map(|pair| pair[0] + 1..pair[1])
    }

    /// The first column at which a row does not fit the frame.
    pub fn misfit(&self, row: &[char], sort: Sort) -> Option<(usize, Mistake)> {
        let out_of_line = if sort == Sort::Cells { Mistake::Side } else { Mistake::Post };
        let under_post = |column: usize| {
            let is_edge = column == 0 || column + 1 == self.length();
            match (row.get(column), sort) {
                (Some('|'), Sort::Cells) | (Some('+'), Sort::Border | Sort::Posts) => None,
                (Some(&blank), Sort::Cells) if is_blank(blank) && !is_edge => None,
                // A side that is there, but further on, is the thing to point at.
                (_, Sort::Cells) if is_edge && column > 0 && row.last() == Some(&'|') => {
                    Some((row.len() - 1, out_of_line))
                }
                (_, Sort::Cells) if is_edge || column >= row.len() && row.last() != Some(&'|') => {
                    Some((column.min(row.len()), Mistake::Gap))
                }
                _ => Some((column.min(row.len()), out_of_line)),
            }
        };
        let between = |gap: std::ops::Range<usize>| {
            let inside = || gap.clone().filter_map(|column| Some((column, *row.get(column)?)));
            let first =
                |is_wanted: &dyn Fn(char) -> bool| inside().find(|&(_, it)| is_wanted(it)).map(|(column, _)| column);
            if let Some(stray) = first(&|it| it == '+' || it == '|' && sort == Sort::Cells) {
                return Some((stray, out_of_line));
            }
            let is_wall = sort == Sort::Border || first(&|it| it == '-').is_some();
            match sort {
                Sort::Cells => {
                    let (column, mark) = inside().find(|&(_, it)| !is_blank(it))?;
                    let rest = inside()
                        .skip(column + 1 - gap.start)
                        .skip_while(|&(_, it)| mark.is_numeric() && it.is_numeric() || self.joining.joins(mark, it));
                    rest.into_iter().find(|&(_, it)| !is_blank(it)).map(|(second, _)| (second, Mistake::TwoCells))
                }
                _ if is_wall => first(&|it| it != '-').map(|at| {
                    (at, if sort == Sort::Border && is_blank(row[at]) { Mistake::Gap } else { Mistake::HalfWall })
                }),
                _ => first(&|it| !is_blank(it)).map(|at| (at, Mistake::HalfWall)),
            }
        };
        let mut misfits = self.gaps().filter_map(|gap| between(gap.clone()).or_else(|| under_post(gap.end)));
        let too_long = (row.len() > self.length()).then(|| (row.len() - 1, out_of_line));
        under_post(0).or_else(|| misfits.next()).or(too_long)
    }
}
