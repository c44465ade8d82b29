"""The [leds] tables of some builds."""


def panel(width, height, more=""):
    return f"[leds]\nwidth = {width}\nheight = {height}\nmax_milliamps = 9000\n{more}\n"


def holes(rows, pegs=4, code=False, entry=False):
    """A chain that runs through each row's pegs and then its keys, and then the other lines."""
    runs = [list(range(pegs * nth, pegs * (nth + 1))) for nth in range(2 * rows + 2)]
    lines = (f"{{ pegs = {runs[2 * row]}, keys = {runs[2 * row + 1]} }}" for row in range(rows))
    others = f"code = {runs[-2]}\n" * code + f"entry = {runs[-1]}\n" * entry
    return f'[leds]\nlayout = "holes"\nrows = [{", ".join(lines)}]\n{others}'
