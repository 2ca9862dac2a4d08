"""SVG, a shape at a time."""


def path(d, fill, opacity=1):
    return f'<path d="{d}" fill="{fill}" opacity="{opacity}"/>'


def line(d, colour, width=1, opacity=1):
    return f'<path d="{d}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'


def oval(x, y, across, down, fill, opacity=1):
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{fill}" opacity="{opacity}"/>'


def dot(x, y, radius, fill, opacity=1):
    return oval(x, y, radius, radius, fill, opacity)


def box(x, y, width, height, fill, opacity=1, corner=0):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}" opacity="{opacity}"/>'


def group(*shapes, **attributes):
    written = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<g{written}>{''.join(shapes)}</g>"


def at(x, y, scale, *shapes):
    return group(*shapes, transform=f"translate({x} {y}) scale({scale})")


def plain(*shapes):
    """Without the outline that a doodle gives to everything else."""
    return group(*shapes, stroke="none")


def both(*shapes):
    """With their mirror image, about the middle of a portrait."""
    return "".join(shapes) + group(*shapes, transform="translate(100 0) scale(-1 1)")


def _gradient(kind, stops, direction=""):
    name = kind + "".join(stops).replace("#", "")
    listed = "".join(f'<stop offset="{n / (len(stops) - 1)}" stop-color="{stop}"/>' for n, stop in enumerate(stops))
    return f'<{kind}Gradient id="{name}" {direction}>{listed}</{kind}Gradient>', f"url(#{name})"


def wash(x, y, width, height, *colours):
    definition, fill = _gradient("linear", colours, 'x2="0" y2="1"')
    return plain(definition, box(x, y, width, height, fill))


def glow(x, y, radius, colour):
    definition, fill = _gradient("radial", (f"{colour}cc", f"{colour}44", f"{colour}11", f"{colour}00"))
    return plain(definition, dot(x, y, radius, fill))


def rays(x, y, colour, opacity):
    ray = path("M0 0L300-26V26Z", colour, opacity)
    return plain(at(x, y, 1, *(group(ray, transform=f"rotate({turn})") for turn in range(0, 360, 20))))


def inked(*shapes, width=0.9):
    return group(*shapes, stroke="#23283a", stroke_width=width)
