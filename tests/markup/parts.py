"""What a site asks of each part of a post."""

import re

from overseer.markup import Format

LIMITS = {Format.BBCODE: 10_000, Format.DISCORD: 2_000}


def closed(part, form):
    if form is Format.DISCORD:
        prose = re.sub(r"\\.", "", "".join(part.split("```")[::2]))
        return part.count("```") % 2 == 0 and all(line.count("*") % 2 == 0 for line in prose.splitlines())
    opened = []
    for closing, tag in re.findall(r"\[(/?)(\w+)\]", part):
        if not closing:
            opened.append(tag)
        elif not opened or opened.pop() != tag:
            return False
    return not opened
