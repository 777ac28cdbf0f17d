import pytest

from verify.cli import main

CLAIMS = """\
let: {s: real, t: real}
claims:
  - id: square
    claim: (s + t)^2 = s^2 + 2 s t + t^2
  - id: slip
    claim: (s + t)^3 = s^3 + 3 s^2 t - 3 s t^2 + t^3
  - id: cancel
    claim: s t / t = s
    expect: conditional
"""
NOTES = r"""# Squares

For real numbers $a$ and $b$,

$$
\begin{aligned}
(a + b)^2 + (a - b)^2 &= a^2 + 2ab + b^2 + (a - b)^2 \\
&= a^2 + 2ab + b^2 + a^2 - 2ab + b^2 \\
&= 2a^2 - 2b^2
\end{aligned}
$$
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A user's folder, with one slip in a claim file and one in a document."""
    (tmp_path / "claims.yaml").write_text(CLAIMS)
    (tmp_path / "notes.md").write_text(NOTES)
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "VERIFY_DEBUG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def verify(capsys):
    """Runs a command line, and gives its exit status, standard output and standard error."""

    def run(command):
        try:
            status = main(command.split())
        except SystemExit as usage:
            status = usage.code
        return status, *capsys.readouterr()

    return run
