"""The menu's pictures. Each is eight dots wide and seven high, which leaves an 8x8 panel a line.

A letter is a colour from `INKS`, a digit is that peg, and `#` is the player's colour. `B` and `W`
are the keys.
"""

from collections.abc import Mapping

from pegboard.display.look import Look, dim
from pegboard.display.theme import GOLD, GOOD, HIGHLIGHT, SEATS, WHITE
from pegboard.play.choices import MenuItem, Mode

WIDTH, HEIGHT = 8, 7

INKS: Mapping[str, Look] = {
    "r": Look.parse("#ff1010"),
    "y": GOLD,
    "g": GOOD,
    "b": SEATS[0],
    "c": HIGHLIGHT,
    "w": dim(WHITE, 0.6),
    "-": dim(WHITE, 0.1),
}

CROSS = "r.....r. .r...r.. ..r.r... ...r.... ..r.r... .r...r.. r.....r."
TICK = "........ .......g ......gg g....gg. gg..gg.. .gggg... ..gg...."
PLAY = "..g..... ..gg.... ..ggg... ..gggg.. ..ggg... ..gg.... ..g....."
MUTED = "...w.... ..ww.... wwww.r.r wwww..r. wwww.r.r ..ww.... ...w...."
SWITCHED_OFF = "........ ........ ........ ........ r.r..... .r...... r.r....."
STAR = "...#.... ...#.... #######. .#####.. ..###... .##.##.. .#...#.."
SMALL_STAR = "...#.... ..###... #######. ..###... .##.##.."

MODES: Mapping[Mode, str] = {
    Mode.SOLO: ".b..www. .b.....w ......w. bbb..w.. .b...... b.b..w.. b.b.....",
    Mode.DUEL: ".b....y. .b....y. ........ bbb..yyy .b....y. b.b..y.y b.b..y.y",
    Mode.REVERSE: "...rr... ...--... wwwwwwww w.cwwc.w wwwwwwww ww....ww .wwwwww.",
    Mode.PUZZLE: "..gg.... ..gg.... gggggg.. ..gggggg ..gggggg gggggg.. gg..gg..",
    Mode.DAILY: "rrrrrrr. rrrrrrr. www.www. ww..www. www.www. www.www. ww...ww.",
}

ITEMS: Mapping[MenuItem, str] = {
    MenuItem.ROUNDS: "wwwwwww. .bbbbb.. ..bbb... ...b.... ..-y-... .yyyyy.. wwwwwww.",
    MenuItem.BRIGHTNESS: "y..y..y. ........ ..yyy... y.yyy.y. ..yyy... ........ y..y..y.",
    MenuItem.THEME: "11.22.33 11.22.33 11.22.33 ........ 44.55.66 44.55.66 44.55.66",
    MenuItem.KEY_STYLE: ".BB..WW. .BB..WW. ........ ........ .BB..WW. .BB..WW. ........",
    MenuItem.GIVE_UP: ".ywww... .ywwwwww .ywwwwww .y...www .y...... .y...... .y......",
    MenuItem.TEST: "rrggbbww rrggbbww rrggbbww rrggbbww rrggbbww rrggbbww rrggbbww",
    MenuItem.ADDRESS: ".cccccc. c......c ..cccc.. .c....c. ........ ...cc... ...cc...",
    MenuItem.POWER_OFF: "...r.... .r.r.r.. r..r..r. r..r..r. r.....r. .r...r.. ..rrr...",
    MenuItem.COACH: "...bb... .bbbbbb. bbbbbbbb ...bbb.y ...bbb.y .......y ........",
    MenuItem.SOUND: "...w..c. ..ww...c wwww.c.c wwww.c.c wwww.c.c ..ww...c ...w..c.",
    MenuItem.NUMBER: "..c..c.. ..c..c.. cccccccc ..c..c.. cccccccc ..c..c.. ..c..c..",
    MenuItem.PUZZLE: "..g..... ggggg... .gggg.w. ggggg.ww gg.gg.w. ........ ........",
    MenuItem.OPPONENT: ".b....#. .b....#. ........ bbb..### .b.rr.#. b.b..#.# b.b..#.#",
    MenuItem.PLAYER: "...##... ...##... ........ .######. ...##... ..#..#.. ..#..#..",
    MenuItem.HINT: "..yyyy.. .yyyyyy. .yyyyyy. .yyyyyy. ..yyyy.. ...ww... ...ww...",
    MenuItem.LOOK_BACK: "....1234 ..c..... .c..3612 cccc.... .c..2451 ..c..... ....6123",
    MenuItem.PEEK: "........ ..wwww.. .w.bb.w. w..bb..w .w.bb.w. ..wwww.. ........",
    MenuItem.UNDO_KEYS: "..c..... .cccccc. ..c....c .......c ...cccc. ........ BB.BB.WW",
}
