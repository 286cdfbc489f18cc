//! Changes text as a person might, a line or a word at a time. Most changes to single bytes only make one more syntax
//! error, and reach nothing behind the parser.

use fastrand::Rng;

/// Separated by `|`.
const LINES: &str = "maze {|board b {|graph \"b c\" {|grid {|}|{||// note|S.D|S.X.|..X.|...D|#K.D|S . D|. . .|D|S|\
    time 0|time 5|time 6|time full|time longest|time shortest|goal (0, 0)|goal (2, 3)|goal (4095, 0)|knight (1, 2)|\
    knight (-1, 2), (0, 0)|route|route R|route DD RRR|expect yes|expect no|expect unique|expect 3 routes|expect cat|\
    expect draw|hole 0, 3|mouse 1|cat 2|first cat|node a, A|0 -- 1, 2|1 -- 2 -- 1|3 -- 3|\"1\" -- \"<script>\"|\
    allow unsolvable|allow repeated-edge, unused-allow|allow syntax, x|0 0 0|2 2 2|1 1 0 0|[[],[2],[1]]|graph = |\
    Sample Input|# # #|#####|1,0,1|type octile|[lints]|timeout = 1|size 2x3|start (0, 1)|start anywhere|start a|\
    door (1, 1)|door b|end start|end anywhere|visit all|visit keys|visit edges|visit (0, 0)|moves king|moves slide|\
    moves (0, 2)|turns left, back|revisit yes|retrace no|numbers order|numbers steps|numbers seconds|numbers jumps|\
    keys ad|portals @&|path (0, 0), (0, 1)|path a, b|expect 3 seconds|a -> b : 2|+-+-+|+ +--+|1 . 12|*~>v|a@A@|\
    knights {|rule apart|rule cover, apart|place most|place fewest|place 3|expect 2 placements|expect 4 knights|K.X.";
const WORDS: &str = " |  |\t|\n|\r|\r\n|.|X|#|S|D|K|s|?|0|1|2|7|-|4096|9223372036854775808|,|, 1|;|:|=|(|)|[|]|{|}|//|\"|\\|\
    --| -- 1|->|maze|grid|time|routes|。|，|（|｛|｝|Ｓ|１|——|“|…|迷|🐕|█|İ|\u{212A}|\u{FEFF}|\u{200B}|\u{3000}|\u{85}|\
    \u{2028}|\u{202E}|\u{301}|\u{1B}[|\u{1A}|\0|+|*|~|<|v|@|a|A|x|1000000000";

pub(super) fn mistype(text: &str, seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut lines: Vec<String> = text.split('\n').map(Into::into).collect();
    let (here, there) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let pick =
        |list: &str, random: &mut Rng| list.split('|').nth(random.usize(..list.split('|').count())).map(String::from);
    match random.u8(..10) {
        0 => drop(lines.remove(here)),
        1 => lines.insert(here, lines[there].clone()),
        2 => lines.swap(here, there),
        3 | 4 => drop(lines.splice(here..here + random.usize(..2), pick(LINES, &mut random))),
        _ => {
            let mut characters: Vec<char> = lines[here].chars().collect();
            let at = random.usize(..=characters.len());
            let removed = at..(at + random.usize(..3)).min(characters.len());
            characters
                .splice(removed, pick(WORDS, &mut random).filter(|_| random.u8(..5) > 0).unwrap_or_default().chars());
            lines[here] = characters.into_iter().collect();
        }
    }
    lines.join("\n")
}

/// A mutator for libFuzzer: changes the first `length` of `bytes`, and returns their new length, which is at most
/// `most`. `None` leaves this turn to the fuzzer's own changes.
pub fn mutate(bytes: &mut [u8], length: usize, most: usize, seed: u32) -> Option<usize> {
    let text = str::from_utf8(&bytes[..length]).ok().filter(|_| !seed.is_multiple_of(4))?;
    let changed = Some(mistype(text, seed.into())).filter(|changed| changed.len() <= most)?;
    bytes[..changed.len()].copy_from_slice(changed.as_bytes());
    Some(changed.len())
}
