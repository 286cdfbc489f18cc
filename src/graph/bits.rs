//! The members of a set that is kept in machine words. A set that needs no shifts or undoing is a `FixedBitSet`.

/// The places of the bits that are set, ascending.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The same for a row of words, the lowest first.
#[inline(always)]
pub fn ones_of_words(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |place| 64 * index + place))
}
