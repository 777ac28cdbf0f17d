"""Checks mathematics the way a linter checks code.

Nothing is imported until it is used: the command line and pytest both load this module on every start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["InputError", "Options", "Report", "Result", "Verdict", "View", "audit", "check", "formula", "render"]

if TYPE_CHECKING:
    from verify.api import InputError, Options, Report, Result, Verdict, View, audit, check, formula, render
else:
    # Python binds a subpackage to its name here when it is first imported. Doing that now, and dropping the
    # binding, keeps `verify.audit` for the function, whatever is imported from the subpackage later.
    import_module("verify.audit")
    del audit

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'verify' has no attribute {name!r}")
        return getattr(import_module("verify.api"), name)

    def __dir__():
        return __all__
