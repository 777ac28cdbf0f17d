"""Which files an audit reads, and with what settings."""

import pickle
from pathlib import Path

import pytest

from verify.audit.config import load_documents
from verify.documents.model import Directive
from verify.options import Options


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()

    def load(files, *paths, **options):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).symlink_to(text) if isinstance(text, Path) else Path(name).write_text(text)
        return [document for document, _ in load_documents(map(Path, paths or ["."]), Options(**options))]

    return load


def formulas(documents):
    return [(f.span().file, f.text) for d in documents for f in d.formulas if not d.ignores(f.span())]


def errors(documents):
    return [f"{e.file}:{e.line}:{e.column}: {e.message}" for document in documents for e in document.errors]


def test_a_folder_is_searched_without_hidden_generated_or_ignored_parts(load):
    names = ["b.md", "a/c.Rmd", ".hidden/d.md", "env/e.md", "node_modules/f.md", "a/drafts/g.md", "a/h.old.md", "i.py"]
    settings = {"env/pyvenv.cfg": "", "verify.toml": 'ignore = ["drafts/", "a/*.old.md"]'}
    assert formulas(load(dict.fromkeys(names, "$x$") | settings, ".", "b.md")) == [("b.md", "x"), ("a/c.Rmd", "x")]


def test_an_input_is_read_once_with_the_macros_before_it(load):
    documents = load(
        {
            "main.tex": r"\usepackage{amsmath,own} \input{defs} \include{parts/a} $\c$",
            "own.sty": r"\def\a{1}",
            "defs.tex": r"\def\b{2}",
            "parts/a.tex": r"$\a\b$ \def\c{3}",
        }
    )
    assert (formulas(documents), errors(documents)) == ([("parts/a.tex", "12"), ("main.tex", "3")], [])
    assert formulas(pickle.loads(pickle.dumps(documents))) == formulas(documents)


def test_a_chapter_finds_the_macros_of_its_main_file(load):
    files = {"main.tex": r"\def\a{1} \begin{document} $0$ \input{c}", "c.tex": "% !TEX root = main.tex\n$\\a$"}
    assert formulas(load(files, "c.tex")) == [("c.tex", "1")]


def test_a_missing_input_and_a_loop_cost_themselves_alone(load):
    documents = load({"a.tex": "\\input{gone}\n\\input b $1$", "b.tex": r"\input{a} $2$"})
    assert formulas(documents) == [("b.tex", "2"), ("a.tex", "1")]
    assert errors(documents) == [
        "a.tex:1:8: `gone` is not found",
        "b.tex:1:8: `a` is already being read: the files input each other in a loop",
    ]


def test_inputs_that_multiply_are_cut_short(load):
    files = {f"{depth}.tex": f"\\input{{{depth + 1}}}" * 9 for depth in range(9)} | {"9.tex": ""}
    assert "over 2,000 inputs" in errors(load(files, "0.tex"))[0]


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"in/a.tex": r"\input{../secret}"}, "in"),
        ({"in/a.tex": r"\input{../secret}"}, "in/a.tex"),
        ({"in/a.tex": r"\input{b.cfg}", "in/b.cfg": Path("../secret.tex")}, "in"),
        ({"in/a.tex": r"\input{.hidden}", "in/.hidden": "$9$"}, "in"),
        ({"in/a.tex": Path("../secret.tex")}, "in"),
        ({"in/link": Path("../out"), "out/a.md": "$9$"}, "in"),
        ({"in/a.md": "<!-- verify: macros ../secret.tex -->\n$\\s$"}, "in"),
        ({"in/a.md": r"$\s$", "in/verify.toml": 'macros = "../secret.tex"'}, "in"),
    ],
)
def test_nothing_outside_the_folder_is_read_unless_allowed(load, files, path):
    documents = load(files | {"secret.tex": r"\def\s{9} $9$"}, path)
    assert "9" not in dict(formulas(documents)).values()
    assert any("outside" in each.message for document in documents for each in document.errors + document.warnings)
    assert "9" in dict(formulas(load({}, path, follow_outside=True))).values()


def test_a_loop_of_links_ends(load):
    assert formulas(load({"a/b.md": "$1$", "a/up": Path("."), "a/c.md": Path("b.md")}, "a")) == [("a/b.md", "1")]


def test_settings_in_pyproject(load):
    settings = """
[tool.verify]
let = { "X, Z" = "matrix(n, p)" }
assume = ['$n > p$']
macros = ["defs.sty"]
ignore = ["doc/a.md:2-3"]
"""
    (document,) = load(
        {"pyproject.toml": settings, "defs.sty": r"\def\a{1}", "doc/a.md": "$\\a$\n$2$\n$3$\n$4$"}, "doc"
    )
    assert [text for _, text in formulas([document])] == ["1", "4"]
    directives = [(each.text, each.span().line) for each in document.pieces if isinstance(each, Directive)]
    assert directives == [("X, Z: matrix(n, p)", 3), ("$n > p$", 4)]


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ("\nignor = []", "verify.toml:2:1: unknown setting `ignor`"),
        ("let = 3", "verify.toml:1:1: `let` must be a table"),
        ('assume = "\\beta > 0"', "verify.toml:1:1: `assume` must be one line"),
        ("ignore = [\n3 3]", "verify.toml:2:3: not valid TOML"),
        ('macros = ["gone.tex"]', "verify.toml:1:12: `gone.tex` is not found"),
    ],
)
def test_bad_settings_are_reported_once_and_the_documents_still_read(load, settings, error):
    documents = load({"verify.toml": settings, "a.md": "$1$", "b.md": "$2$"})
    assert len(formulas(documents)) == 2
    (message,) = errors(documents)
    assert message.startswith(error)


def test_paths_that_hold_nothing_to_read(load):
    assert errors(load({"a/b.py": "", "c.pdf": ""}, "a", "c.pdf", "d.md")) == [
        "c.pdf:1:1: this kind of file is not read",
        "d.md:1:1: cannot read the file: No such file or directory",
        "a:1:1: there is no document in this folder",
    ]
