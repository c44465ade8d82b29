"""Draws what each layout's simulated LEDs received, for the manual. From the top of the repository:

.venv/bin/python -m docs.images.sheet
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pegboard.display.limiter import full_scale
from pegboard.display.look import GAMMA
from pegboard.play.choices import Mode
from pegboard.play.menu import items
from pegboard.puzzles import ladder
from tests.support.board import PlayedBoard
from tests.support.displays import holes, panel

# Each build's settings, and the side of one of its LEDs on the sheet.
BUILDS = ((panel(8, 8), 16), (panel(16, 16), 8), (panel(64, 32), 4), (holes(10, code=True), 12))
WIDTH, GAP, CAPTION = 1640, 8, 18
ROWS = ["1122", "3456", "2143", "5231"]


def moments(settings):
    board = PlayedBoard(settings)
    board.start("original", secret="1234")
    board.play_rows(ROWS)
    board.enter("12..")
    yield "mid-game", board
    board.play_rows(["1234"])
    yield "a win", board
    board.wait(3400)
    yield "its stars", board
    board.start("original", secret="1234")
    board.play_rows((ROWS * 3)[:10])
    board.wait(500)
    yield "a loss", board
    board.wait(2400)
    yield "its code", board
    board.start(puzzle=next(each.number for each in ladder() if each.level.pegs == 4))
    yield "a puzzle", board
    board.start("original", mode="solo")
    board.tap("menu", "slot1", "colour6", "menu")
    for item in items(board.board.state):
        for nth, mode in enumerate(Mode if item == "mode" else (), start=1):
            board.tap(f"colour{nth}")
            yield f"mode: {mode}", board
        if item != "mode":
            yield item, board
        board.tap("slot2")
    board.start("junior-easy")
    board.tap("menu")
    yield "an easy level", board
    for mode, item in ("puzzle", "puzzle"), ("duel", "opponent"):
        board.tap("menu")
        board.start(mode=mode)
        board.open_item(item)
        yield item, board

    knob = PlayedBoard(settings + '[buttons]\nscheme = "knob"')
    knob.start("original", mode="reverse")
    yield from shortcuts(knob, "undo_keys")
    knob.start(mode="duel")
    yield from shortcuts(knob, "peek")
    knob.start(mode="solo")
    for _ in range(8):
        knob.turn(1)
        knob.tap("ok")
    yield from shortcuts(knob, "hint", "look_back")
    knob.hold("ok")
    turn_to(knob, "give_up")
    knob.tap("ok")
    yield "no", knob
    knob.turn(1)
    yield "yes", knob


def shortcuts(knob, *names):
    knob.hold("ok")
    for name in names:
        turn_to(knob, name)
        yield name, knob
    knob.hold("ok")


def turn_to(knob, item):
    state = knob.board.state
    knob.turn(items(state).index(item) - items(state).index(state.menu.item))


def picture(board, pitch):
    """Exposed for the brightness in use, as an eye at the board would be."""
    leds, white = board.rig.panel, full_scale(board.settings.leds.brightness)
    image = Image.new("RGB", (leds.width * pitch, leds.height * pitch))
    draw, size = ImageDraw.Draw(image), pitch - 1 - max(1, pitch // 8)
    for place, pixel in enumerate(leds.pixels):
        x, y = place % leds.width * pitch, place // leds.width * pitch
        colour = tuple(round(255 * (value / white) ** (1 / GAMMA)) for value in pixel.to_bytes(3))
        draw.rounded_rectangle((x, y, x + size, y + size), pitch // 5, fill=colour)
    return image


def main():
    sheet = Image.new("RGB", (WIDTH, 4000), "#34343a")
    draw, y = ImageDraw.Draw(sheet), GAP
    for settings, pitch in BUILDS:
        x = GAP
        for caption, board in moments(settings):
            image = picture(board, pitch)
            if x + image.width > WIDTH:
                x, y = GAP, y + image.height + CAPTION + GAP
            sheet.paste(image, (x, y))
            draw.text((x, y + image.height + 2), caption, "#e8e8e8", ImageFont.load_default(13))
            x += image.width + GAP
        y += image.height + CAPTION + 3 * GAP
    sheet.crop((0, 0, WIDTH, y)).save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
