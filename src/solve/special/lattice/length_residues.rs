//! In a maze whose corridors all have one length, such as a grid of streets, times come in steps of 4 or 6, not 2.

use std::collections::VecDeque;

use super::terrain::{FAR, TIME_STRIDE, Terrain, Tile};
use crate::budget::{Budget, Stop};
use crate::graph::uniform_flood;

/// The remainders are bits of one word.
const LONGEST_PERIOD: u64 = 64;

/// The remainders that a route's time can have.
#[derive(Clone, Copy)]
pub struct LengthResidues {
    period: u64,
    remainders: u64,
}

impl LengthResidues {
    /// It rules out no time.
    pub const ANY: Self = Self { period: 1, remainders: 1 };

    /// The remainders are those of every walk that never doubles straight back, nor returns to the start. A route is
    /// such a walk, so this is sound for any period.
    pub fn of(terrain: &Terrain, budget: &Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(terrain.tiles.len() * 48)?;
        let cycles = divisor_of_cycles(terrain, budget)?;
        let period = (1..=LONGEST_PERIOD).rfind(|&period| cycles.is_multiple_of(period)).unwrap_or(1);
        if period <= 2 {
            return Ok(Self::ANY);
        }
        // For each cell, and each way of moving into it, the remainders with which a walk can.
        let (mut arrivals, mut remainders) = (vec![[0u64; 4]; terrain.tiles.len()], 0);
        let mut waiting = VecDeque::from([(terrain.start as u32, None, 0)]);
        uniform_flood(&mut waiting, budget, 8, |(cell, came, remainder), waiting| {
            let remainder = (remainder + 1) % period as u8;
            for (next, way) in
                terrain.neighbours(cell as usize).into_iter().zip(0u8..).filter(|&(_, way)| came != Some(way ^ 2))
            {
                let known = &mut arrivals[next][usize::from(way)];
                match terrain.tiles[next] {
                    Tile::Door => remainders |= 1 << remainder,
                    Tile::Open if next != terrain.start && *known >> remainder & 1 == 0 => {
                        *known |= 1 << remainder;
                        waiting.push_back((next as u32, Some(way), remainder));
                    }
                    _ => {}
                }
            }
        })?;
        Ok(Self { period, remainders })
    }

    /// About how far apart the times are.
    pub fn period(self) -> u64 {
        self.period.max(TIME_STRIDE)
    }

    pub fn allows(self, time: u64) -> bool {
        self.remainders >> (time % self.period) & 1 == 1
    }
}

/// The greatest common divisor of the cycles that a depth-first search of the open cells closes, or 2 or less as soon as
/// it is no more.
fn divisor_of_cycles(terrain: &Terrain, budget: &Budget) -> Result<u64, Stop> {
    let (mut depths, mut waiting, mut divisor) = (vec![FAR; terrain.tiles.len()], vec![(terrain.start as u32, 0)], 0);
    while let Some((cell, depth)) = waiting.pop().filter(|_| divisor != 2) {
        budget.spend(8)?;
        if depths[cell as usize] != FAR {
            continue;
        }
        depths[cell as usize] = depth;
        for next in terrain.neighbours(cell as usize).into_iter().filter(|&next| terrain.tiles[next] == Tile::Open) {
            if depths[next] == FAR {
                waiting.push((next as u32, depth + 1));
            } else if depths[next] + 1 < depth {
                divisor = num_integer::gcd(divisor, u64::from(depth + 1 - depths[next]));
            }
        }
    }
    Ok(divisor.max(1))
}
