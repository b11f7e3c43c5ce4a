"""Posts through the command's own code in forked children, killing most at a random moment.

It prints what each child was told to post, and whether it printed its reply.
"""

import json
import os
import random
import signal
import sys
import time

from typer.main import get_command

from overseer.cli import app_of
from overseer.service.fights.playing import Fights

POSTS = 80
COMMAND = get_command(app_of())


def post(number, lifetime):
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        os.dup2(writing, sys.stdout.fileno())
        COMMAND(["post", "bridge", "GM: damage Ash 1\nGM: damage Birch 1", "--id", str(number)], standalone_mode=False)
        os._exit(0)
    os.close(writing)
    if lifetime is not None:
        time.sleep(lifetime)
        os.kill(child, signal.SIGKILL)
    with os.fdopen(reading) as output:
        acknowledged = bool(output.read())
    os.waitpid(child, 0)
    return acknowledged


def main():
    # Whatever a post loads is loaded now, so that a child's short life is mostly its transaction.
    Fights.at(os.environ["OVERSEER_DB"]).post("bridge", "GM: damage Ash 1", dry_run=True)
    rng, acknowledged, span = random.Random(9), [], 0.05
    for number in range(POSTS):
        acknowledged.append(post(number, rng.uniform(0.5 * span, 1.5 * span) if number % 20 else None))
        # Keep the kills around the moment of the commit, however fast the machine is.
        span *= 0.95 if acknowledged[-1] else 1.05
    print(json.dumps(acknowledged))


main()
