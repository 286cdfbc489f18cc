//! What the author says of a maze's rules, in their own words.

use crate::kinds::Site;
use crate::syntax::{Home, Keyword, Statement, Value, on_one_line, unquote};
use crate::words;

#[derive(Debug, Default, Hash)]
pub struct Wording {
    /// The genres that it names after `use`.
    pub genres: Vec<String>,
    /// For each rule of its conditions: its `///` lines or, with none, its text.
    pub rules: Vec<String>,
    /// The same for a reader, in order, with those of every other statement that has any.
    pub sentences: Vec<String>,
    /// Some of those say what sort of route to draw.
    pub describes_route: bool,
    /// The keywords whose statements all have words there.
    pub worded: Vec<&'static str>,
}

impl Wording {
    pub fn read(site: Site<'_>) -> Self {
        let text = site.source.text();
        let as_written =
            |it: &Statement| format!("`{} {}`", it.keyword.name(), words::clip(&on_one_line(it.value_text(text)), 200));
        let sentence =
            |it: &Statement| it.words(site.source).or_else(|| it.keyword.is_a_demand().then(|| as_written(it)));
        let has_own_words = |it: &Statement| it.words(site.source).is_some() && !is_of_plain_genre(it, site);
        let is_worded =
            |&keyword: &Keyword| site.block.find(keyword).is_some() && site.block.all(keyword).all(has_own_words);
        let is_about_route = |it: &&Statement| matches!(it.keyword, Keyword::End | Keyword::Numbers | Keyword::Start);
        // Where the moves have words, a `set` without any is taken for bookkeeping.
        let moves_have_words = site.block.in_force().any(|it| it.keyword.is_line_of_move() && has_own_words(it));
        let is_bookkeeping = |it: &Statement| moves_have_words && it.keyword == Keyword::Set && !has_own_words(it);
        Self {
            genres: site.block.all(Keyword::Use).flat_map(|it| it.items(text)).map(|it| unquote(it).into()).collect(),
            rules: rule_statements(site).map(|it| sentence(it).unwrap_or_else(|| as_written(it))).collect(),
            sentences: site
                .block
                .in_force()
                .filter(|it| it.keyword.shapes_puzzle() && it.keyword != Keyword::Grid && !is_of_plain_genre(it, site))
                .filter(|it| !is_bookkeeping(it))
                .filter_map(sentence)
                .collect(),
            describes_route: site.block.in_force().filter(is_about_route).any(has_own_words),
            worded: Keyword::ALL.iter().copied().filter(is_worded).map(Keyword::name).collect(),
        }
    }
}

/// Whether it is from a built-in genre that only mixes the language's own rules. A brief has the same words for those,
/// and fits them to what the puzzle adds or replaces, such as a start.
fn is_of_plain_genre(statement: &Statement, site: Site<'_>) -> bool {
    let Some(origin) = statement.origin.as_ref().filter(|it| it.original.home == Home::BuiltIn) else {
        return false;
    };
    let inherited = site.block.in_force().take_while(|it| it.origin.is_some());
    let mut fellows = inherited.filter(|it| it.origin.as_ref().is_some_and(|it| it.block == origin.block));
    !fellows.any(|it| it.keyword.is_authored() || matches!(it.value, Value::Word("pairs")))
}

/// The statement of each rule, in the order that [`crate::rules::Conditions`] numbers them.
pub fn rule_statements(site: Site<'_>) -> impl Iterator<Item = &Statement> {
    site.block.declarations().filter(|it| it.1.is_rule()).map(|it| it.0)
}
