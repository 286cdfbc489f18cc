"""Prints the table in docs/performance.md, and stops if any two answers differ."""

import argparse

import cliffs
import clues
import collection
import editing
import genres
import growth
import interfaces
import mechanics
import mixtures
import placements
import publishing
import reach
import solvers
import states
from tools import SCRATCH

SECTIONS = [
    solvers.chase,
    solvers.judge,
    solvers.counts,
    solvers.huge,
    solvers.doors,
    solvers.longest,
    solvers.near_shortest,
    solvers.streets,
    genres.uniqueness,
    genres.tours,
    cliffs.cliffs,
    mixtures.mixtures,
    clues.loops,
    clues.large_loops,
    clues.numberlink,
    states.tour_counts,
    states.dungeons,
    mechanics.mechanics,
    mechanics.sokoban,
    placements.knights,
    reach.reach,
    growth.growth,
    growth.refusals,
    collection.check,
    collection.generate,
    collection.steps,
    publishing.printing,
    publishing.play,
    editing.lsp,
    editing.workspace,
    editing.preview,
    editing.watch,
    interfaces.interfaces,
]


def main() -> None:
    sections = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of {', '.join(sections)}; all by default")
    chosen = parser.parse_args().sections or list(sections)
    if unknown := set(chosen) - set(sections):
        parser.error(f"no section is called {', '.join(unknown)}")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    print("| work | `maze` | peer | ratio |\n|---|---|---|---|")
    for name in chosen:
        for row in sections[name]():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
