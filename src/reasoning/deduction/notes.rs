//! What is known so far. It tracks each place's remaining links and numbers, since these deductions are too small to be
//! steps: a place with two links takes no more, and a number cannot fall further from the written ones than they allow.

use std::collections::VecDeque;

use super::candidates::PencilMarks;
use super::map::Map;
use super::step::{Conclusion, Contradiction};
use crate::model::Place;

#[derive(Clone, Copy)]
pub struct VertexNotes {
    pub drawn: usize,
    /// The links that are not ruled out.
    pub possible: usize,
    /// At the end of a line: its other end, and the nearest vertex along it that has an order.
    far_end: usize,
    nearest_ranked: Option<usize>,
    is_stale: bool,
}

#[derive(Clone)]
pub struct Notes<'a> {
    pub map: &'a Map<'a>,
    /// Whether each link is used, where that is known.
    pub links: Vec<Option<bool>>,
    pub vertices: Vec<VertexNotes>,
    drawn: usize,
    /// The vertices that have come down to two links, in that order, so that the steps spread as an eye would.
    pub cornered: VecDeque<usize>,
    pub candidates: Option<PencilMarks>,
    /// The places whose candidates need another look.
    stale: VecDeque<Place>,
}

impl<'a> Notes<'a> {
    pub fn new(map: &'a Map<'a>) -> Result<Self, Contradiction> {
        let vertex = |vertex: usize| VertexNotes {
            drawn: 0,
            possible: map.around[vertex].len(),
            far_end: vertex,
            nearest_ranked: map.ranks[vertex].map(|_| vertex),
            is_stale: false,
        };
        let mut notes = Self {
            map,
            links: vec![None; map.links.len()],
            vertices: (0..=map.outside).map(vertex).collect(),
            drawn: 0,
            cornered: VecDeque::new(),
            candidates: map.given.as_ref().map(|_| PencilMarks::new(map)),
            stale: VecDeque::new(),
        };
        map.vertices.iter().try_for_each(|&vertex| notes.look_at(vertex))?;
        let numbers = map.given.iter().flatten().map(|&(place, number)| Conclusion::Number(place, number, true));
        notes.learn_all(&Vec::from_iter(
            map.fixed_ends.iter().map(|&link| Conclusion::Link(link, true)).chain(numbers),
        ))?;
        Ok(notes)
    }

    pub fn unsettled(&self) -> impl Iterator<Item = Place> {
        self.map.places().filter(|&place| match &self.candidates {
            Some(candidates) => candidates.written[place].is_none(),
            None => self.vertices[place].drawn < 2,
        })
    }

    pub fn open_links(&self) -> impl Iterator<Item = usize> {
        (0..self.links.len()).filter(|&link| self.links[link].is_none())
    }

    pub fn learn_all(&mut self, facts: &[Conclusion]) -> Result<(), Contradiction> {
        for &fact in facts {
            match fact {
                Conclusion::Link(link, true) => self.draw(link)?,
                Conclusion::Link(link, false) => self.rule_out(link)?,
                Conclusion::Number(place, number, true) => self.write(place, number)?,
                Conclusion::Number(place, number, false) => self.cross_out(place, number),
            }
        }
        self.revise_candidates()
    }

    pub fn closes_early(&self, link: usize) -> bool {
        let [one, other] = self.map.links[link];
        self.vertices[one].far_end == other && self.drawn + 1 < self.map.vertices.len()
    }

    /// The two vertices that the link would put out of order, if any.
    pub fn disorder(&self, link: usize) -> Option<[usize; 2]> {
        let [one, other] = self.map.links[link].map(|vertex| self.vertices[vertex].nearest_ranked);
        Some([one?, other?]).filter(|&pair| pair[0] != pair[1] && !self.map.are_in_order(pair))
    }

    /// The vertices of the line that ends here.
    pub fn line_from(&self, end: usize) -> Vec<usize> {
        let onward = |&(before, at): &(usize, usize)| {
            let next = self.map.around[at].iter().find(|&&(link, to)| self.links[link] == Some(true) && to != before);
            next.map(|&(_, to)| (at, to))
        };
        std::iter::successors(Some((end, end)), onward).map(|(_, at)| at).collect()
    }

    fn draw(&mut self, link: usize) -> Result<(), Contradiction> {
        let ends = self.map.links[link];
        match (self.links[link], self.disorder(link)) {
            (Some(true), _) => return Ok(()),
            (Some(false), _) => return Err(Contradiction::DeadEnd(ends[0])),
            _ if self.closes_early(link) => return Err(Contradiction::EarlyLoop(self.line_from(ends[0]))),
            (_, Some(pair)) => return Err(Contradiction::OutOfOrder(pair)),
            _ => (self.links[link], self.drawn) = (Some(true), self.drawn + 1),
        }
        let [one, other] = ends.map(|end| self.vertices[end]);
        for (own, joined) in [(one, other), (other, one)] {
            let far_end = &mut self.vertices[own.far_end];
            (far_end.far_end, far_end.nearest_ranked) =
                (joined.far_end, far_end.nearest_ranked.or(joined.nearest_ranked));
        }
        ends.iter().for_each(|&end| self.vertices[end].drawn += 1);
        for end in ends {
            self.mark_stale(end);
            for &(other, _) in &self.map.around[end] {
                if self.vertices[end].drawn == 2 && self.links[other].is_none() {
                    self.rule_out(other)?;
                }
            }
        }
        Ok(())
    }

    fn rule_out(&mut self, link: usize) -> Result<(), Contradiction> {
        if self.links[link].is_some() {
            return Ok(());
        }
        self.links[link] = Some(false);
        self.map.links[link].into_iter().try_for_each(|end| {
            self.vertices[end].possible -= 1;
            self.look_at(end)
        })
    }

    fn look_at(&mut self, vertex: usize) -> Result<(), Contradiction> {
        self.mark_stale(vertex);
        self.cornered.extend((self.vertices[vertex].possible == 2).then_some(vertex));
        if self.vertices[vertex].possible < 2 { Err(Contradiction::DeadEnd(vertex)) } else { Ok(()) }
    }

    fn mark_stale(&mut self, vertex: usize) {
        let is_wanted = self.candidates.is_some() && vertex != self.map.outside;
        if is_wanted && !std::mem::replace(&mut self.vertices[vertex].is_stale, true) {
            self.stale.push_back(vertex);
        }
    }

    fn mark_stale_around(&mut self, place: Place) {
        self.mark_stale(place);
        self.map.around[place].iter().for_each(|&(_, neighbour)| self.mark_stale(neighbour));
    }

    fn write(&mut self, place: Place, number: usize) -> Result<(), Contradiction> {
        let candidates =
            self.candidates.as_mut().filter(|it| it.has(place, number)).ok_or(Contradiction::CutOff(number))?;
        candidates.write(place, number);
        self.mark_stale_around(place);
        self.map.places().filter(|&other| other != place).for_each(|other| self.cross_out(other, number));
        Ok(())
    }

    fn cross_out(&mut self, place: Place, number: usize) {
        if self.candidates.as_mut().is_some_and(|candidates| candidates.remove(place, number)) {
            self.mark_stale_around(place);
        }
    }

    fn revise_candidates(&mut self) -> Result<(), Contradiction> {
        while let Some((place, candidates)) = self.stale.pop_front().zip(self.candidates.as_mut()) {
            let (around, links) = (&self.map.around[place], &self.links);
            let open = around.iter().filter(|&&(link, _)| links[link] != Some(false));
            let has_changed = candidates.narrow(place, open.map(|&(link, to)| (to, links[link].is_some())));
            if candidates.of(place).next().is_none() {
                return Err(candidates.written[place].map_or(Contradiction::Unreached(place), Contradiction::CutOff));
            }
            if has_changed {
                self.mark_stale_around(place);
            }
            self.vertices[place].is_stale = false;
            around.iter().try_for_each(|&(link, to)| self.settle_by_numbers(link, place, to))?;
        }
        Ok(())
    }

    /// Only beside a written number, where a person sees it at once.
    fn settle_by_numbers(&mut self, link: usize, place: Place, to: usize) -> Result<(), Contradiction> {
        let Some(candidates) = &self.candidates else { return Ok(()) };
        if self.links[link].is_some() || to != self.map.outside && candidates.written[to].is_none() {
            Ok(())
        } else if !candidates.can_follow(place, to) {
            self.rule_out(link)
        } else if candidates.written[place].is_some() {
            self.draw(link)
        } else {
            Ok(())
        }
    }
}
