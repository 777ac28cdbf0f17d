"""The `verify` command. What a subcommand needs is imported only once it is chosen."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from verify.cli.arguments import parse
from verify.diagnostics import Diagnostic, InputError

BAD_INPUT, OUR_FAULT, INTERRUPTED = 2, 3, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command, and gives its exit status."""
    try:
        arguments = parse(argv)
        from verify.cli.commands import run

        return run(arguments)
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return INTERRUPTED
    except InputError as error:
        return _give_up(error.diagnostic, BAD_INPUT)
    except Exception as error:
        return _give_up(crash(error), OUR_FAULT)


def crash(error: Exception) -> Diagnostic:
    if os.environ.get("VERIFY_DEBUG"):
        raise error
    hint = "this is a bug in verify, not in your input; VERIFY_DEBUG=1 shows where it happened"
    return Diagnostic("", 0, 0, f"verify crashed: {type(error).__name__}: {error}", hint, code="internal-error")


def _give_up(diagnostic: Diagnostic, status: int) -> int:
    from verify.cli.terminal import complain

    complain(diagnostic)
    return status
