"""Printing results and refusals."""

import errno
import json
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import msgspec
import typer

from overseer.markup import Document, Format, write
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.text.words import printable

P = ParamSpec("P")

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as the second.


def printing(command: Callable[P, Result | str]) -> Callable[P, None]:
    """Print what a command returns, as its `as_json` and `form` ask. A refusal exits with 1."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            result = command(*args, **kwargs)
        except Refusal as refusal:
            result = Result((), {}, refusal=str(refusal))
        try:
            _print_result(result, kwargs.get("form"), as_json=bool(kwargs.get("as_json")))
            sys.stdout.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            # The work is done and stored, so a reader who left early must not turn it into exit status 1.
            if error.errno not in _READER_LEFT:
                sys.exit(f"The command was carried out, but its output could not be written: {error.strerror}.")
        if isinstance(result, Result) and result.refusal:
            print(printable(result.refusal), file=sys.stderr)
            raise typer.Exit(1)

    return run


def verbatim(source: str, *, as_json: bool) -> Result | str:
    """A rulebook, to be printed so that it can be saved as a file."""
    return Result((), {"source": source}) if as_json else printable(source)


def _print_result(result: Result | str, form: object, *, as_json: bool) -> None:
    if isinstance(result, str):
        print(result)
    elif as_json:
        _print_json(result, Format(str(form)) if form else None)
    else:
        _print_text(result, Format(str(form or Format.TEXT)))


def _print_json(result: Result, form: Format | None) -> None:
    data = msgspec.to_builtins(result.data)
    if result.refusal:
        data["error"] = printable(result.refusal)
    else:
        data.setdefault("warnings", list(result.warnings))
    if form and not result.refusal:
        data |= result.reply(form)
        if result.private:
            data["private"] = "\n\n".join(write(result.private, form))
    compact = json.dumps(data, ensure_ascii=False).encode(errors="replace")
    print(msgspec.json.format(compact).decode())  # json's own indenting takes several times as long.


def _print_text(result: Result, form: Format) -> None:
    if result.document:
        _print(result.document, form)
    sys.stdout.flush()
    if result.private:
        print(
            "\nFor your eyes only, not for pasting:\n", *write(result.private, Format.TEXT), sep="\n", file=sys.stderr
        )
    for warning in result.warnings:
        print(f"Warning: {printable(warning)}", file=sys.stderr)


def _print(document: Document, form: Format) -> None:
    if form is Format.TEXT and sys.stdout.isatty():
        from overseer.cli.terminal import draw  # Rich's tables are slow to import, and a pipe needs none.

        draw(document)
    else:
        print(*write(document, form), sep="\n\n")
