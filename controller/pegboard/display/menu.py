"""Paints the menu on a panel: an item's picture, and then its words where there is room."""

from collections.abc import Sequence
from math import log2

from pegboard.display import font, motion, pictures, text
from pegboard.display.canvas import Canvas, Light
from pegboard.display.keys import key_palette
from pegboard.display.look import Look, dim
from pegboard.display.scene import Ink, MenuScene, QuestionScene, Span
from pegboard.display.theme import COVER, EMPTY_HOLE, GOLD, GOOD, HIGHLIGHT, MARKER, WARNING, WHITE
from pegboard.engine import EMPTY, KeyRule, Level
from pegboard.play.choices import MenuItem, Mode, Player, Switch

PICTURE_MS = 2400
GUEST_SLOT = 2
GUEST = dim(WHITE, 0.25)

_WORDS_WIDTH = 10
_SOFT, _LARGE_PICTURE = 0.25, 0.5
_SEATS = (MenuItem.PLAYER, MenuItem.OPPONENT)
# The height of each step of a level's stairs, and its look.
_STAIRS = tuple(
    zip((1, 1, 2, 3, 3, 4, 5, 5), (GOOD,) * 3 + (GOLD,) * 3 + (Look(1, 0, 0),) * 2, strict=True)
)


def paint_menu(canvas: Canvas, scene: MenuScene) -> None:
    lines, age_ms = _lay_out(canvas, scene), scene.age_ms
    if lines and not scene.words_first:
        # The picture and the words take turns, for as long as each needs.
        reading_ms = max(PICTURE_MS, *map(text.reading_ms, lines.values()))
        age_ms = age_ms % (PICTURE_MS + reading_ms) - PICTURE_MS
    shows_words = bool(lines) and age_ms >= 0
    if shows_words:
        for y, line in lines.items():
            text.paint_line(canvas, y, line, age_ms, _strength(scene))
    elif isinstance(scene.value, Level):
        _paint_level(canvas, scene, scene.value)
    else:
        _paint_item(canvas, scene)
    _paint_edges(canvas, scene, shows_words)
    if scene.refused_ms is not None:
        warning = motion.blink(WARNING, dim(WARNING, 0.2), scene.refused_ms)
        canvas.line(0, canvas.height - 1, [warning] * canvas.width)


def paint_question(canvas: Canvas, scene: QuestionScene) -> None:
    """Paints a cross or a tick. A panel with room has both, under what is being asked."""
    answers = (pictures.CROSS, pictures.TICK)
    if canvas.width < 2 * pictures.WIDTH:
        paint_picture(canvas, answers[scene.yes])
        canvas.line(canvas.width // 2 - 1, canvas.height - 1, _dots(scene.yes, 2, MARKER))
        return
    left, top = canvas.width // 2 - pictures.WIDTH, (canvas.height - pictures.HEIGHT) // 2
    if canvas.height > 2 * pictures.HEIGHT:
        subject = pictures.ITEMS.get(scene.about, pictures.PLAY) if scene.about else pictures.PLAY
        canvas.stamp(left + pictures.WIDTH // 2, top - 4, subject, _inks(canvas, 0.4))
        top += 4
    for is_yes, art in enumerate(answers):
        inks = _inks(canvas, 1 if is_yes == scene.yes else 0.03)
        canvas.stamp(left + is_yes * pictures.WIDTH, top, art, inks)


def paint_picture(canvas: Canvas, art: str, strength: float = 1, player: Look = GUEST) -> None:
    """Paints a picture in the middle, at twice the size where there is room."""
    size = 2 if min(canvas.width, canvas.height) >= 2 * pictures.WIDTH else 1
    inks = _inks(canvas, strength * (_LARGE_PICTURE if size > 1 else 1), player)
    x, y = canvas.width - size * pictures.WIDTH, canvas.height - size * pictures.HEIGHT
    canvas.stamp(x // 2, max(0, y // 2), art, inks, size)


def difficulty(level: Level) -> float:
    """How hard a level is, from 0 to 1: by its codes, its keys, and how few rows it gives."""
    bits = log2(level.code_count) * (0.6 if level.keys is KeyRule.PER_HOLE else 1)
    return min(1, max(0, bits + 0.75 * max(0, 12 - level.rows) - 3) / 20)


def _lay_out(canvas: Canvas, scene: MenuScene) -> dict[int, text.Line]:
    """The lines of text. Too narrow for words, a panel has only what no picture can say."""
    if canvas.width >= _WORDS_WIDTH:
        is_typing = scene.item is MenuItem.NUMBER and scene.value
        upper = () if is_typing and canvas.height < text.TWO_LINES else scene.upper
        return text.lay_out(
            canvas, upper, _last_digits(canvas, scene) if is_typing else scene.lower
        )
    if scene.item is MenuItem.NUMBER and scene.value:
        return {(canvas.height - font.HEIGHT) // 2: _last_digits(canvas, scene)}
    return {(canvas.height - font.HEIGHT) // 2: scene.brief} if scene.brief else {}


def _last_digits(canvas: Canvas, scene: MenuScene) -> text.Line:
    """A number's digits stand still, so a long one shows its end."""
    return (Span(str(scene.value)[-((canvas.width + 1) // 4) :], Ink.PENDING),)


def _strength(scene: MenuScene) -> float:
    """Brightness is shown so far below the current limit that each of its steps can be seen."""
    return _SOFT if scene.item is MenuItem.BRIGHTNESS else 1


def _inks(canvas: Canvas, strength: float, player: Look = GUEST) -> dict[str, Light]:
    black, white, _ = key_palette(canvas.theme, canvas.key_style)
    pegs = {str(peg): look for peg, look in enumerate(canvas.theme.pegs)}
    looks = {**pictures.INKS, **pegs, "B": black, "W": white, "#": player}
    return {letter: dim(look, strength) for letter, look in looks.items()}


def _paint_item(canvas: Canvas, scene: MenuScene) -> None:
    item, value = scene.item, scene.value
    art = pictures.MODES[value] if isinstance(value, Mode) else pictures.ITEMS[item]
    player = canvas.theme.pegs[value.colour] if isinstance(value, Player) else GUEST
    if value is not Switch.OFF:
        paint_picture(canvas, art, _strength(scene), player)
    elif item is MenuItem.SOUND:
        paint_picture(canvas, pictures.MUTED)
    else:
        paint_picture(canvas, art, 0.4)
        paint_picture(canvas, pictures.SWITCHED_OFF)


def _paint_level(canvas: Canvas, scene: MenuScene, level: Level) -> None:
    """Paints a sample code, and stairs that are lit further the harder the level is.

    The sample repeats colours as far as a code may, and has an empty hole if a code can. A panel
    with room adds the level's holes and its colours.
    """
    pegs = canvas.theme.pegs
    sample = [pegs[min(level.colours, 1 + hole // level.max_repeats)] for hole in range(level.pegs)]
    if EMPTY in level.symbols:
        sample[level.pegs // 2] = EMPTY_HOLE
    x, y = (canvas.width - pictures.WIDTH) // 2, max(0, (canvas.height - pictures.HEIGHT) // 2)
    if canvas.width < 2 * pictures.WIDTH or canvas.height < text.TWO_LINES:
        canvas.line(max(0, x), y, sample)
        _paint_stairs(canvas, x, min(y + pictures.HEIGHT, canvas.height - 1) - 1, level)
        return
    left, top = x - pictures.WIDTH // 2, canvas.height - min(level.rows, canvas.height - 4)
    for line in range(top, canvas.height):
        canvas.line(left, line, [dim(COVER, 0.4)] * level.pegs)
    canvas.line(left, top - 2, sample)
    _paint_stairs(canvas, left + pictures.WIDTH, 7, level)
    colours = [*pegs[1 : level.colours + 1], *[EMPTY_HOLE] * (EMPTY in level.symbols)]
    for index, look in enumerate(colours):
        down, across = divmod(index, 4)
        canvas.put(left + pictures.WIDTH + 2 * across, canvas.height - 7 + 2 * down, look)
    canvas.line(left + pictures.WIDTH, canvas.height - 1, _value_dots(scene, pictures.WIDTH))


def _paint_stairs(canvas: Canvas, x: int, floor: int, level: Level) -> None:
    cells = [(n, up, look) for n, (height, look) in enumerate(_STAIRS) for up in range(height)]
    lit = max(1, round(difficulty(level) * len(cells)))
    for index, (across, up, look) in enumerate(cells):
        canvas.put(x + across, floor - up, look if index < lit else dim(WHITE, 0.03))


def _paint_edges(canvas: Canvas, scene: MenuScene, shows_words: bool) -> None:
    """Paints a dot for each item on the top line, and the footer. A small panel has one line."""
    items = _slid(_dots(*scene.place, MARKER), scene.place[0], canvas.width)
    y, is_roomy = canvas.height - 1, canvas.height >= text.TWO_LINES
    if is_roomy:
        canvas.line((canvas.width - len(items)) // 2, 0, items)
    if not is_roomy or canvas.width < _WORDS_WIDTH:
        dots = (not scene.is_browsing and _value_dots(scene, canvas.width)) or items
        canvas.line((canvas.width - len(dots)) // 2, y, dots if y >= pictures.HEIGHT else ())
    elif shows_words or scene.item is not MenuItem.LEVEL:
        _paint_footer(canvas, scene, y)


def _paint_footer(canvas: Canvas, scene: MenuScene, y: int) -> None:
    """Paints a light above each slot button that acts, and a sample of the choice or its dots."""
    pegs = canvas.theme.pegs
    if scene.has_slots:
        lags = (0, motion.PULSE_MS // 2)
        canvas.line(0, y, [motion.pulse(HIGHLIGHT, scene.age_ms + lag) for lag in lags])
        if scene.item in _SEATS:
            canvas.put(GUEST_SLOT, y, GUEST)
    if scene.item is MenuItem.NUMBER:
        canvas.line(4, y, [pegs[peg] for peg in scene.value_pegs])
    elif scene.item in (MenuItem.BRIGHTNESS, MenuItem.THEME, *_SEATS) and not scene.is_browsing:
        canvas.line(4, y, pegs[1:])
    else:
        canvas.line(4, y, _value_dots(scene, canvas.width - 4))


def _value_dots(scene: MenuScene, room: int) -> Sequence[Light]:
    """A dot for each value. The one on show is green once it is applied, and yellow until then."""
    if scene.value_place is None or scene.is_browsing:
        return ()
    look = motion.pulse(GOOD if scene.is_applied else GOLD, scene.age_ms, low=0.5)
    return _slid(_dots(*scene.value_place, look), scene.value_place[0], room)


def _dots(index: int, count: int, light: Light) -> list[Light]:
    return [light if dot == index else EMPTY_HOLE for dot in range(count)]


def _slid(dots: list[Light], index: int, room: int) -> list[Light]:
    """As many dots as fit, with that one among them."""
    first = max(0, index + 1 - room)
    return dots[first : first + room]
