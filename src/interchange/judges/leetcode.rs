//! LeetCode 913's format: each node's neighbours, as `[[2,5],[3],…]`.

use super::scanner::Scanner;
use super::stated::{JudgeInput, Unstated};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::model::{Game, Player};
use crate::solve::chase::Chase;
use crate::source::{Span, Spanned};
use crate::syntax::{MAX_EDGES, MAX_NODES, too_many};
use crate::words;

pub fn judge(game: &Game, budget: &Budget) -> Result<String, Stop> {
    let outcome = Chase::solve(game, false, budget)?.outcome(game.opening());
    let line = match outcome.map(|won| won.winner) {
        None => "0",
        Some(Player::Mouse) => "1",
        Some(Player::Cat) => "2",
    };
    Ok(line.into())
}

pub fn write(game: &Game) -> Result<JudgeInput, Unstated> {
    let nodes = 0..game.names.len();
    let [hole] = nodes.clone().filter(|&node| game.is_hole[node]).collect::<Vec<_>>()[..] else {
        return Err("the format has only one hole".into());
    };
    if game.first == Player::Cat {
        return Err("in the format, the mouse moves first".into());
    } else if [hole, game.cat].contains(&game.mouse) {
        return Err("in the format, the mouse starts on a node of its own".into());
    }
    // Nodes that are already numbered stay in their order.
    let mut order: Vec<usize> = nodes.clone().collect();
    let role = |node| [hole, game.mouse, game.cat].iter().position(|&it| it == node).unwrap_or(3);
    order.sort_by_key(|&node| (role(node), game.names[node].parse().unwrap_or(u64::MAX)));
    let mut numbers = vec![0; order.len()];
    order.iter().enumerate().for_each(|(number, &node)| numbers[node] = number);
    let list = |&node: &usize| {
        let mut near: Vec<usize> = game.neighbours[node].iter().map(|&next| numbers[usize::from(next)]).collect();
        near.sort_unstable();
        format!("{near:?}").replace(' ', "")
    };
    let rules = [
        (nodes.len() <= 50, "the judge's graphs have 3 to 50 nodes"),
        (game.neighbours.iter().all(|near| !near.is_empty()), "every node of the judge's graphs has a neighbour"),
        (!game.is_stuck(Player::Mouse, game.mouse), "the judge's mouse can always move"),
        (!game.is_stuck(Player::Cat, game.cat), "the judge's cat can always move"),
    ];
    let text = format!("[{}]\n", order.iter().map(list).collect::<Vec<_>>().join(","));
    Ok(JudgeInput::new(text, rules))
}

/// For a game with the default roles, whose names need no quotes.
pub fn statements(game: &Game) -> Vec<String> {
    let line = |(node, near): (usize, &Vec<u16>)| {
        let later: Vec<&str> = near
            .iter()
            .filter(|&&next| usize::from(next) > node)
            .map(|&next| &*game.names[usize::from(next)])
            .collect();
        match (near.is_empty(), later.is_empty()) {
            (true, _) => Some(format!("node {}", game.names[node])),
            (_, true) => None,
            _ => Some(format!("{} -- {}", game.names[node], later.join(", "))),
        }
    };
    game.neighbours.iter().enumerate().filter_map(line).collect()
}

pub fn read(scanner: &mut Scanner<'_>) -> Result<Game, Malformed> {
    let mut after_name = *scanner;
    if after_name.eat_word("graph") && after_name.eat('=') {
        *scanner = after_name;
    }
    scanner.peek();
    let opening = scanner.word();
    let (mut lists, mut ends) = (Vec::<Vec<Spanned<i64>>>::new(), 0);
    read_list(scanner, |scanner| {
        scanner.peek();
        if lists.len() == MAX_NODES {
            return Err(too_many(scanner.word(), MAX_NODES, "node").into());
        }
        let mut near = Vec::new();
        read_list(scanner, |scanner| {
            let node = scanner.integer("a node's number", false)?;
            near.push(node);
            ends += 1;
            if ends > 2 * MAX_EDGES { Err(too_many(node.span, MAX_EDGES, "edge").into()) } else { Ok(()) }
        })?;
        lists.push(near);
        Ok(())
    })?;
    game(&lists, opening)
}

fn read_list(
    scanner: &mut Scanner<'_>,
    mut item: impl FnMut(&mut Scanner<'_>) -> Result<(), Malformed>,
) -> Result<(), Malformed> {
    if !scanner.eat('[') {
        return Err(scanner.unexpected("`[`").into());
    }
    while !scanner.eat(']') {
        item(scanner)?;
        if !scanner.eat(',') {
            return if scanner.eat(']') { Ok(()) } else { Err(scanner.unexpected("`,` or `]`").into()) };
        }
    }
    Ok(())
}

fn game(lists: &[Vec<Spanned<i64>>], opening: Span) -> Result<Game, Malformed> {
    let nodes = lists.len();
    if nodes < 3 {
        let diagnostic =
            Diagnostic::new(Code::UnknownNode, opening, format!("this graph has only {}", words::count(nodes, "node")));
        return Err(diagnostic.help("it needs node 0 for the hole, 1 for the mouse and 2 for the cat").into());
    }
    if let Some(stray) = lists.iter().flatten().find(|node| node.value >= nodes as i64) {
        let diagnostic = Diagnostic::new(Code::UnknownNode, stray.span, format!("there is no node {}", stray.value));
        return Err(diagnostic.help(format!("there are {nodes} lists, so the nodes are 0 to {}", nodes - 1)).into());
    }
    let mut neighbours: Vec<Vec<u16>> =
        lists.iter().map(|near| near.iter().map(|node| node.value as u16).collect()).collect();
    for near in &mut neighbours {
        near.sort_unstable();
        near.dedup();
    }
    for (node, near) in lists.iter().enumerate() {
        for &Spanned { value: other, span } in near {
            let (message, help) = if other as usize == node {
                (format!("node {node} lists itself"), "the judge allows no loops".into())
            } else if neighbours[other as usize].binary_search(&(node as u16)).is_err() {
                (
                    format!("node {node} lists {other}, but {other} does not list {node}"),
                    format!("every edge is in both lists: add {node} to the list of {other}"),
                )
            } else {
                continue;
            };
            return Err(Diagnostic::new(Code::Syntax, span, message).help(help).into());
        }
    }
    let (names, is_hole) = (0..nodes).map(|node| (node.to_string(), node == 0)).unzip();
    Ok(Game { names, neighbours, is_hole, mouse: 1, cat: 2, first: Player::Mouse })
}
