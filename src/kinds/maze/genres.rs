//! The published genres of maze, each as a small puzzle to start from.

use crate::kinds::Genre;

pub static ALL: &[Genre] = &[
    Genre {
        name: "pencil",
        help: "A pencil maze, with thin walls between its cells.",
        statements: "expect unique\n\
                     grid {\n\
                     +---+---+---+\n\
                     | S   . | . |\n\
                     +---+   +   +\n\
                     | .   .   . |\n\
                     +   +---+---+\n\
                     | .   .   D |\n\
                     +---+---+---+\n\
                     }",
    },
    Genre {
        name: "zip",
        help: "One line through every cell, and through the numbers in order.",
        statements: "numbers order\n\
                     visit all\n\
                     grid {\n\
                     1 . . .\n\
                     . . 2 .\n\
                     . . . .\n\
                     3 . . .\n\
                     }",
    },
    Genre {
        name: "numbrix",
        help: "Number every cell, so that each number is beside the next.",
        statements: "numbers steps\n\
                     visit all\n\
                     grid {\n\
                     1 . . .\n\
                     . 7 . .\n\
                     . . . .\n\
                     . . . 13\n\
                     }",
    },
    Genre {
        name: "hidato",
        help: "Number every cell, so that each number touches the next, perhaps at a corner.",
        statements: "numbers steps\n\
                     moves king\n\
                     visit all\n\
                     grid {\n\
                     1 . .\n\
                     . 5 .\n\
                     . . 9\n\
                     }",
    },
    Genre {
        name: "loop",
        help: "One loop through every cell.",
        statements: "end start\n\
                     visit all\n\
                     grid {\n\
                     . . . .\n\
                     . . . .\n\
                     . . . .\n\
                     . . X X\n\
                     }",
    },
    Genre {
        name: "fill",
        help: "One line from the start through every cell.",
        statements: "end anywhere\n\
                     visit all\n\
                     grid {\n\
                     S . . .\n\
                     X . . .\n\
                     . . . .\n\
                     }",
    },
    Genre {
        name: "dungeon",
        help: "Fetch the keys, open their locks, and reach the door.",
        statements: "revisit yes\n\
                     keys ab\n\
                     grid {\n\
                     a . S . A . b\n\
                     X X X B X X X\n\
                     X X X D X X X\n\
                     }",
    },
    Genre {
        name: "ice",
        help: "Each move slides until something stops it.",
        statements: "revisit yes\n\
                     moves slide\n\
                     grid {\n\
                     S . . X\n\
                     . . . .\n\
                     X . . .\n\
                     . . D X\n\
                     }",
    },
    Genre {
        name: "jumps",
        help: "A number says how far a move from its cell goes.",
        statements: "start (0, 0)\n\
                     revisit yes\n\
                     numbers jumps\n\
                     grid {\n\
                     2 1 1\n\
                     1 2 1\n\
                     1 2 D\n\
                     }",
    },
    Genre {
        name: "tour",
        help: "A knight's tour of every cell.",
        statements: "size 5x5\n\
                     start (0, 0)\n\
                     end anywhere\n\
                     moves knight\n\
                     visit all",
    },
    Genre {
        name: "stroke",
        help: "Draw every edge once, without lifting the pen.",
        statements: "start anywhere\n\
                     end anywhere\n\
                     revisit yes\n\
                     retrace no\n\
                     visit edges\n\
                     a -- b -- c -- d -- a -- c",
    },
];
