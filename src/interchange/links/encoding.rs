//! A grid to a link's body, character for character as the site writes it. What does not fit is left out, so the caller
//! reads the body back.

use super::decoding::{ARROWS, LONG_NUMBERS};
use super::layout::{Layout, Square};
use super::varieties::{Packing, Variety};

pub fn body(layout: &Layout, variety: &Variety) -> String {
    let squares = &layout.squares[..];
    let borders = |sides: Vec<[usize; 2]>| {
        packed(sides.into_iter().map(|[one, other]| (layout.regions[one] != layout.regions[other]).into()), 2, 5)
    };
    let place_among = |marks: &[char], square: &Square| marks.iter().position(|&mark| Some(mark) == square.mark);
    let cells = match variety.packing {
        Packing::Circles(marks) => {
            packed(squares.iter().map(|square| place_among(&marks, square).map_or(0, |it| it as u32 + 1)), 3, 3)
        }
        Packing::Walls if !squares.iter().any(|square| square.is_wall()) => String::new(),
        Packing::Walls => packed(squares.iter().map(|square| square.is_wall().into()), 2, 5),
        Packing::SmallNumbers => runs(squares, 'g', small_number),
        Packing::Numbers => runs(squares, 'g', |square, _| (number(square), 0)),
        Packing::RegionNumbers => {
            let squares = Vec::from_iter(layout.region_firsts().into_iter().map(|cell| squares[cell]));
            runs(&squares, 'g', |square, _| (number(square), 0))
        }
        Packing::Arrows => runs(squares, 'a', |square, _| (arrow(square), 0)),
        Packing::ColouredArrows(marks) => runs(squares, 'a', |square, _| {
            (format!("{}{}", place_among(&marks, &square).unwrap_or(0), arrow(square)), 0)
        }),
    };
    if variety.has_regions { layout.sides().map(borders).concat() + &cells } else { cells }
}

/// Each character holds `each` digits in this base, the first the highest.
fn packed(digits: impl Iterator<Item = u32>, base: u32, each: u32) -> String {
    let character = |group: &[u32]| {
        let value = group.iter().zip((0..each).rev()).map(|(digit, place)| digit * base.pow(place)).sum();
        char::from_digit(value, base.pow(each))
    };
    Vec::from_iter(digits).chunks(each as usize).filter_map(character).collect()
}

/// `clue` spells a square, given those after it, and says how many of those it stands for too.
fn runs(mut squares: &[Square], one_blank: char, clue: impl Fn(Square, &[Square]) -> (String, usize)) -> String {
    let mut body = String::new();
    while let [first, rest @ ..] = squares {
        let run = (one_blank..='z').zip(squares).take_while(|(_, square)| **square == Square::BLANK).enumerate().last();
        let (text, skipped) = run.map_or_else(|| clue(*first, rest), |(more, (letter, _))| (letter.into(), more));
        body += &text;
        squares = &rest[skipped.min(rest.len())..];
    }
    body
}

fn small_number(square: Square, after: &[Square]) -> (String, usize) {
    let Some(number @ ..=4) = square.number else { return (".".into(), 0) };
    let blanks = after.iter().take(2).position(|&next| next != Square::BLANK).unwrap_or(2);
    (format!("{:x}", number as usize + 5 * blanks), blanks)
}

fn number(square: Square) -> String {
    let spelled = square.number.and_then(|number| {
        let long = || {
            // The forms overlap, and the site takes the one that adds the most.
            let is_in_reach = |&&(_, digits, added): &&(char, u32, u32)| number - added.min(number) < 16u32.pow(digits);
            let form = LONG_NUMBERS.iter().rfind(|long| long.2 > 0 && long.2 <= number);
            let &(sign, digits, added) = form.or_else(|| LONG_NUMBERS.iter().find(is_in_reach)).filter(is_in_reach)?;
            Some(format!("{sign}{:0digits$x}", number - added, digits = digits as usize))
        };
        char::from_digit(number, 16).map(String::from).or_else(long)
    });
    spelled.unwrap_or_else(|| ".".into())
}

fn arrow(square: Square) -> String {
    let arrow = ARROWS.iter().position(|&arrow| arrow == square.arrow).unwrap_or(0);
    match square.number {
        Some(number @ ..16) => format!("{arrow}{number:x}"),
        Some(number @ ..256) => format!("{}{number:x}", arrow + 5),
        Some(number @ ..4096) => format!("-{arrow}{number:x}"),
        _ => format!("{arrow}."),
    }
}
