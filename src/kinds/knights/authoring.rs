//! What an editor and the preview do for the author of a knights puzzle.

use std::sync::Arc;

use super::evidence::Evidence;
use super::{Knights, Number, hover, study};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Fix;
use crate::kinds::{Answer, Authoring, Remedies, Site, Study};
use crate::source::Span;
use crate::syntax::{Keyword, Statement};
use crate::words;

impl Authoring for Knights {
    fn assists(&self, answer: &Answer, site: Site<'_>) -> Option<Vec<Fix>> {
        let evidence @ Evidence { placement, count, .. } = answer.evidence()?;
        let looser = (placement.is_some() && count.is_some()).then(|| "yes".into());
        let pins =
            evidence.expectation().into_iter().chain(looser).map(|it| site.state(Keyword::ExpectPlacements, &it));
        let found = placement.as_ref().filter(|_| matches!(self.number, Some(Number::Most | Number::Fewest)));
        let number =
            found.map(|placement| site.state(Keyword::ExpectKnights, &words::plain_count(placement.len(), "knight")));
        Some(number.into_iter().chain(pins).flatten().collect())
    }

    fn describe(
        &self,
        statement: &Statement,
        offset: usize,
        site: Site<'_>,
        answer: Option<&Answer>,
    ) -> Option<(Span, String)> {
        let placement = answer.and_then(|answer| answer.evidence::<Evidence>()?.placement.as_deref());
        hover::describe(self, statement, offset, site, placement)
    }

    fn study(&self, budget: &Budget, report: &dyn Fn(&Study)) -> Result<(), Stop> {
        study::study(self, budget, report)
    }

    fn remedies(self: Arc<Self>, budget: &Budget) -> Result<Option<Remedies>, Stop> {
        study::remedies(self, budget)
    }
}
