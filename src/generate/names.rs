//! Names for a batch of puzzles, such as "Amber Lantern".

use fastrand::Rng;

use crate::reasoning::Grade;

/// Each grade has its own, so that batches of different grades can share a file.
fn adjectives(grade: Option<Grade>) -> &'static str {
    match grade {
        Some(Grade::Easy) => {
            "Sunny Little Gentle Merry Bright Breezy Cosy Friendly Golden Happy Lazy Lucky Mellow Morning Rosy Sandy \
             Sleepy Snug Soft Spring Summer Sweet Tiny Warm"
        }
        Some(Grade::Medium) => {
            "Amber Autumn Busy Clever Copper Crooked Curious Dappled Distant Evening Hollow Misty Mossy Narrow Nimble \
             Painted Quiet Rainy Rocky Rusty Silver Sly Windy Winding"
        }
        Some(_) => {
            "Ancient Buried Cunning Dark Deep Endless Fierce Forgotten Frozen Haunted Hidden Iron Jagged Knotted Lonely \
             Lost Midnight Secret Shadowy Stormy Tangled Thorny Wild Winter"
        }
        None => {
            "Blue Brisk Broad Cloudy Coral Crimson Eastern Emerald Green Grey High Indigo Ivory Jade Long Low Northern \
             Old Olive Purple Scarlet Southern Violet Western"
        }
    }
}

const NOUNS: &str = "Acorn Anchor Attic Badger Barn Beacon Bridge Brook Burrow Canyon Castle Cellar Cliff Comet Compass \
    Cottage Courtyard Dragon Falcon Fern Ferry Forest Fountain Fox Garden Gate Glacier Harbour Hare Hedge Heron Hill \
    Island Kite Ladder Lagoon Lake Lantern Library Market Marsh Meadow Mill Moon Mountain Orchard Otter Owl Pebble \
    Pond Quarry Raven Reef Ribbon River Shell Stair Stream Tower Trail Tunnel Valley Willow Wood";

/// They never repeat: once every pair of words is used, each comes again with a number.
pub fn names(grade: Option<Grade>, mut random: Rng) -> impl Iterator<Item = String> {
    let pairs =
        adjectives(grade).split(' ').flat_map(|first| NOUNS.split(' ').map(move |noun| format!("{first} {noun}")));
    let mut pairs: Vec<String> = pairs.collect();
    random.shuffle(&mut pairs);
    (0usize..).map(move |serial| match (&pairs[serial % pairs.len()], serial / pairs.len()) {
        (pair, 0) => pair.clone(),
        (pair, round) => format!("{pair} {}", round + 1),
    })
}
