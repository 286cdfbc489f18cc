//! Decides which method gets the next turn in the search for the longest route.
//!
//! It goes by counted steps and never by the clock, so every run takes the same turns. Windows set the pace: every
//! other method's share is measured against theirs.

/// The methods begin with this many steps to their credit, so that a cheap decomposition runs at once.
const HEAD_START: u64 = 300_000;
/// The network of an open maze with more cells than this takes long to build and is seldom of use.
const HUGE_CELLS: u64 = 100_000;
/// In such a maze, local methods get this many steps for each cell before the network is built.
const LOCAL_STEPS_PER_CELL: u64 = 200;
/// A plan whose price is within this factor of the effort behind it may soon be affordable, so it gets a full share.
const NEARLY_AFFORDABLE: u64 = 30;
/// Any other plan may never be followed, so it gets only the methods' steps divided by this.
const PLANNING_DIVISOR: u64 = 12;
/// Branch and cut alone can lower the bound, so it gets this many steps for each that windows get.
const BRANCH_AND_CUT_SHARE: u64 = 4;
/// Wandering helps only in open ground, so it gets the windows' steps divided by this.
const WANDERING_DIVISOR: u64 = 3;
/// Leaps get as much as windows while the route is a thirtieth or more short of the bound. Nearer than that, the way
/// through the maze is probably right, and their share falls in proportion.
const LEAP_SHORTFALL_FACTOR: f64 = 30.0;
/// A window gets at least this many steps, since a smaller one holds few routes.
const LEAST_WINDOW_STEPS: u64 = 30_000;
/// A window walks the whole route, so it gets this much more for each cell of it, lest that cost dominate.
const WINDOW_STEPS_PER_ROUTE_CELL: u64 = 4;
/// Windows widen while they gain nothing, but slowly enough that at least this many are tried at about each size.
const WINDOWS_PER_SIZE: u64 = 20;
/// A long route has more places to try, so one more window is tried for every so many of its cells.
const ROUTE_CELLS_PER_WINDOW: u64 = 8;

/// A sweep settles the bound for good, so it may cost this many times what the other methods have had.
const SWEEP_SHARE: u64 = 4;
/// However cheap it is, a decomposition that also gives the route is likely to come sooner than this.
const LEAST_STEPS_BEFORE_A_SWEEP: u64 = 5_000_000;

/// The methods that share turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    BranchAndCut,
    Leap,
    Wander,
    Window,
}

/// What to do with the plan for decomposing the whole maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanTurn {
    Follow,
    Refine,
    Wait,
}

/// How the search stands, as far as the choice of method depends on it.
pub struct Standing {
    /// The time of the longest route found.
    pub best: usize,
    /// A time that no route exceeds.
    pub most: usize,
    pub is_roomy: bool,
    pub can_branch: bool,
}

/// The steps that each method has spent.
#[derive(Default)]
pub struct Scheduler {
    branch_and_cut: u64,
    leaps: u64,
    wandering: u64,
    windows: u64,
    /// Steps spent on windows at the time of the last longer route.
    windows_at_last_gain: u64,
}

impl Scheduler {
    fn spent(&self) -> u64 {
        HEAD_START + self.branch_and_cut + self.leaps + self.wandering + self.windows
    }

    /// Whether it is time to build the network of a maze with so many cells.
    pub fn wants_network(&self, cells: u64, is_roomy: bool) -> bool {
        !is_roomy || cells <= HUGE_CELLS || self.spent() >= LOCAL_STEPS_PER_CELL * cells
    }

    /// A plan is followed once its `price` is no more than has been spent already, the `effort` of planning included.
    /// That at most doubles the cost of a maze which another method was about to settle.
    pub fn plan_turn(&self, price: u64, effort: u64, is_worth_refining: bool) -> PlanTurn {
        let is_nearly_affordable = price < NEARLY_AFFORDABLE * effort && effort < self.spent();
        if price <= self.spent() + effort {
            PlanTurn::Follow
        } else if is_worth_refining && (is_nearly_affordable || effort < self.spent() / PLANNING_DIVISOR) {
            PlanTurn::Refine
        } else {
            PlanTurn::Wait
        }
    }

    /// Whether it is time for a sweep of this price. It gives no route, so the other methods first have a fair try.
    pub fn wants_sweep(&self, price: u64) -> bool {
        (price / SWEEP_SHARE).max(LEAST_STEPS_BEFORE_A_SWEEP) <= self.spent() - HEAD_START
    }

    /// The first method that is behind its share.
    pub fn next_method(&self, Standing { best, most, is_roomy, can_branch }: Standing) -> Method {
        let leap_share = (LEAP_SHORTFALL_FACTOR * (most - best) as f64 / most as f64).min(1.0);
        if can_branch && self.branch_and_cut < BRANCH_AND_CUT_SHARE * self.windows {
            Method::BranchAndCut
        } else if (self.leaps as f64) < leap_share * self.windows as f64 {
            Method::Leap
        } else if is_roomy && WANDERING_DIVISOR * self.wandering < self.windows {
            Method::Wander
        } else {
            Method::Window
        }
    }

    /// Records a turn. It counts for one step more than it took, so that a method with nothing to do still gives way.
    pub fn charge(&mut self, method: Method, steps: u64) {
        *match method {
            Method::BranchAndCut => &mut self.branch_and_cut,
            Method::Leap => &mut self.leaps,
            Method::Wander => &mut self.wandering,
            Method::Window => &mut self.windows,
        } += steps + 1;
    }

    /// Records that a longer route was found, after which windows start small again.
    pub fn note_gain(&mut self) {
        self.windows_at_last_gain = self.windows;
    }

    /// The steps that the next window may cost, on a route of so many cells.
    pub fn window_steps(&self, route_cells: u64) -> u64 {
        let fruitless = self.windows - self.windows_at_last_gain;
        LEAST_WINDOW_STEPS
            + WINDOW_STEPS_PER_ROUTE_CELL * route_cells
            + fruitless / (WINDOWS_PER_SIZE + route_cells / ROUTE_CELLS_PER_WINDOW)
    }
}
