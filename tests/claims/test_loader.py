import jsonschema
import pytest
import yaml

from verify.claims.loader import find_claim_files, load, load_text
from verify.claims.model import json_schema
from verify.syntax.printer import plain

CLEAN = """\
title: Least squares
let:
  m, p: dim
  X: matrix(m, p)
  y: vector(m)
  beta: vector(p)
define:
  f(beta): norm(y - X beta)^2
claims:
  - id: bound
    assume: X'X beta = X'y
    claim: f(beta) <= y'y - 0.0
  - id: data
    define:
      X: [[1, 0], [1, 1]]
      y: [1, 2]
    steps:
      - f([1, 1]) = 0
      - step: f([0, 0]) = 1
        expect: refuted
"""


def goals(loaded):
    assert loaded.errors == []
    return [statement.obligation for claim in loaded.claims for statement in claim.statements]


def only(text):
    (found,) = goals(load_text(text))
    return [plain(term) for term in (*found.assumptions, found.goal)]


def test_claims_and_steps_know_their_ids_and_lines():
    claims = load_text(CLEAN).claims
    found = [(s.id, s.text.span.line, s.expect) for claim in claims for s in claim.statements]
    assert found == [("bound", 12, "holds"), ("data.1", 18, "holds"), ("data.2", 19, "refuted")]
    jsonschema.validate(yaml.safe_load(CLEAN), json_schema())


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("beta", "β").replace("y - ", "y − ").replace("'", "′").replace("<=", "≤"),
        CLEAN.replace("\n", "  \n").rstrip(),
        "---\n" + CLEAN + "...\n",
        CLEAN.replace(" [[1, 0], [1, 1]]", "\n        - [1, 0]  # first row\n        - [1, 1]"),
        CLEAN.replace("[[1, 0], [1, 1]]", "[[1, 0],  # first row\n          [1, 1]]"),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    path = tmp_path / "moindres carrés.yaml"
    path.write_bytes(saved.encode())
    assert goals(load(path)) == goals(load_text(CLEAN))


def test_inline_yaml_is_not_cut_at_a_formulas_commas():
    text = """
    claims:
      - id: inline
        let: {m, p: dim, X: matrix(m, p), a, b: real}
        define: {f(a, b): a - b}
        assume: [f(a, b) > 0, forall a, a^2 >= b]
        claim: rank(X) <= p
    """
    assert only(text) == ["a - b > 0", "forall a, b <= a^2", "rank(X) <= p"]


def test_the_files_formulas_follow_a_name_that_a_claim_redefines():
    text = "let: {n: dim, x: vector(n)}\nassume: n >= 2\nclaims:\n- {id: a, define: {n: 3}, claim: x = ones(3)}"
    assert only(text) == ["2 <= 3", "x = ones(3)"]


def test_an_assumption_that_no_longer_fits_is_left_out_with_a_warning():
    loaded = load_text("let: {x: real}\nassume: x > 0\nclaims:\n- {id: a, let: {x: vector(2)}, claim: x = x}")
    assert goals(loaded)[0].assumptions == ()
    assert [warning.line for warning in loaded.warnings] == [2]


@pytest.mark.parametrize(
    ("own", "claim", "read"),
    [
        ("define: {n: 1 + 2}", "x = ones(3)", ["1 + 2 >= 2", "x = ones(3)"]),
        ("define: {k: 2, n: k m}", "x = ones(2 m)", ["2 m >= 2", "x = ones(2 m)"]),
        ("define: {n: 1/2}", "n < 1", ["1 / 2 < 1"]),
        ("define: {n: mean(x)}", "n < 1", ["mean(x) < 1"]),
        ("let: {n: real}", "n < 1", ["n < 1"]),
    ],
)
def test_a_claim_may_give_the_name_of_a_size_any_meaning(own, claim, read):
    header = "let: {n, m: dim, x: vector(n)}\nassume: n >= 2\n"
    assert only(f"{header}claims:\n- {{id: a, {own}, claim: {claim}}}") == read


def test_statements_on_lines_of_their_own_are_not_multiplied():
    header = "let: {x: real, y: real}\nclaims:\n- id: a\n  claim: |\n    x > 0\n"
    assert [(error.line, error.column) for error in load_text(header + "    y > 0").errors] == [(6, 5)]
    assert only(header + "    and y > 0") == ["x > 0 and y > 0"]


def test_data_may_be_in_quotes():
    assert only("""claims: [{id: a, define: {A: [["1/2", 3], [4, '5']]}, claim: A = 0}]""") == [
        "[[1 / 2, 3], [4, 5]] = 0"
    ]


def test_loading_leaves_work_on_matrices_to_the_engines():
    assert not load_text("claims:\n- id: a\n  claim: tr((I(300) + ones(300) ones(300)')^50000)^2 > 0").errors


def test_a_sample_has_independent_entries_with_one_law():
    assert only("let: {n: dim, X, Y: sample(n)}\nclaims:\n- {id: a, claim: E(mean(X)) = 0}")[0] == "iid(X)"


@pytest.mark.parametrize(
    ("claim", "line", "column", "message"),
    [
        ("id: a\n  claim: x + = 1", 5, 14, "expected"),
        ("id: a\n  claim: 'x'' = y'", 5, 17, "`y` is not declared"),
        ("id: a\n  claim: >-\n    x =\n    x + y", 7, 9, "`y` is not declared"),
        ("id: a\n  claim: x + 1", 5, 10, "not a statement"),
        ('id: a\n  claim: "$\\beta = 1$"', 5, 10, "backslash"),
        ("id: a\n  claim: x = x\n  expects: holds", 6, 3, "unknown key"),
        ("id: a\n  claim: x = x\n  claim: x = 1", 6, 3, "twice"),
        ("id: a\n  claim: x = x\n  expect: no", 6, 11, "cannot be expected"),
        ("id: good\n  claim: x = x", 4, 7, "already used on line 3"),
        ("claim: x = x", 4, 3, "no `id`"),
        ("id: a", 4, 3, "either"),
        ("id: a\n  let: {v: vector(k)}\n  claim: x = x", 5, 19, "`k` is not declared"),
        ("id: a\n  let: {v: vector(x)}\n  claim: x = x", 5, 19, "a size must be"),
        ("id: a\n  let: {v: complex}\n  claim: x = x", 5, 12, "not a type"),
        ("id: a\n  define: {f(x): g(x)}\n  claim: x = x", 5, 18, "`g` is not declared"),
        ("id: a\n  claim: x = x\n  using: [nowhere]", 6, 11, "has the id `nowhere`"),
        ("id: a\n  claim: x = x\n  using: a", 6, 10, "circle"),
        ("id: a\n  steps:\n  - {step: x = x, using: a.2}\n  - x = x", 6, 26, "circle"),
        ("id: a\n  claim: 9^9^9^9 = 1", 5, 13, "ambiguous"),
        ("id: a\n  claim: 9^(9^(9^9)) = 1", 5, 10, "exponent"),
        ("id: a\n  claim: x^1000000 = 1", 5, 10, "exponent"),
        ("id: a\n  claim: factorial(10^9) = 1", 5, 10, "factorial"),
        ("id: a\n  claim: " + "9" * 5000 + " = 1", 5, 10, "digits"),
        ("id: a\n  claim: sum(sum(x, i = 1..10^4), j = 1..10^4) = 1", 5, 10, "terms"),
        ("id: a\n  let: {A: matrix(100000, 100000)}\n  claim: A = A", 5, 12, "rows or columns"),
        ("id: a\n  claim: " + "(" * 10_000 + "x", 5, None, "tokens"),
    ],
)
def test_a_bad_claim_gets_its_place_and_costs_only_itself(claim, line, column, message):
    loaded = load_text(f"let: {{x: real}}\nclaims:\n- {{id: good, claim: x = x}}\n- {claim}\n")
    (error,) = loaded.errors
    assert (error.line, error.column) == (line, column or error.column)
    assert message in error.message
    assert [claim.id for claim in loaded.claims] == ["good"]


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        (b"", 1, "empty"),
        (b"claims: []", 1, "needs a list"),
        (b"just text", 1, "key: value"),
        (b"version: 2\nclaims: [a]", 1, "version 1"),
        (b"title: a\nclaims:\n\t- id: a", 3, "not valid YAML"),
        (b"a: &a [1, 1]\nb: [*a, *a]", 1, "aliases"),
        (b"title: !!python/object/apply:os.getcwd []", 1, "tags"),
        (b"title: a\nnote: caf\xe9", 2, "UTF-8"),
        (b"title: a\nnote: \x00", 2, "control character"),
        (b"title: a\n---\ntitle: b", 3, "one YAML document"),
        (b"title: " + b"[" * 200 + b"]" * 200, 1, "nested"),
    ],
)
def test_a_bad_file_gets_one_error(tmp_path, content, line, message):
    (tmp_path / "bad.yaml").write_bytes(content)
    (error,) = load(tmp_path / "bad.yaml").errors
    assert error.line == line
    assert message in error.message


@pytest.mark.parametrize(
    ("head", "claim", "message"),
    [
        ("let: {x: real, A: 'matrx(2, 2)'}", "A = A", "not a type"),
        ("let: {x: real, n: dmi, v: vector(n)}", "v = v", "not a type"),
        ("let: {x: real, pi: rael}", "pi > 3", "not a type"),
        ("let: {x: real, beta: rael}", r"$\beta > 3$", "not a type"),
        ("let: {x: real}\ndefine: {f(x): x +, g(x): f(x)}", "g(1) = 1", "expected"),
        ("let: {x: real, c: real}\ndefine: {f(x): x + c, c: 1 +}", "f(1) = 2", "expected"),
        ("let: {x: real, n: dim, v: vector(n)}\ndefine: {n: 2 +}", "v'v = v[1]^2 + v[2]^2", ""),
    ],
)
def test_a_bad_name_of_the_file_costs_only_the_claims_that_need_it(head, claim, message):
    loaded = load_text(f"{head}\nclaims:\n- id: good\n  claim: x = x\n- id: lost\n  claim: {claim}\n")
    assert [claim.id for claim in loaded.claims] == ["good"]
    assert message in loaded.errors[0].message
    assert "was not checked" in loaded.errors[-1].message


def test_no_claim_is_checked_without_an_assumption_of_its_file():
    loaded = load_text("let: {x: real, y: rael}\nassume: x > y^2\nclaims:\n- {id: a, claim: x > 0}")
    assert not loaded.claims
    assert [error.line for error in loaded.errors] == [1, 2]


def test_definitions_that_double_at_each_step_are_refused():
    doubling = "".join(f"  a{n + 1}: a{n} + a{n}\n" for n in range(60))
    error, _ = load_text(f"let: {{a0: real}}\ndefine:\n{doubling}claims:\n- {{id: a, claim: a60 = 0}}").errors
    assert "parts" in error.message


def test_a_folder_gives_its_own_claim_files_once(tmp_path):
    for name in ("claims/a.yaml", "claims/deep/b.yml", "claims/.github/ci.yml", "claims/notes.md", "outside.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "claims/link.yaml").symlink_to(tmp_path / "outside.yaml")
    found = find_claim_files([tmp_path / "claims", tmp_path / "claims/a.yaml"])
    assert [path.name for path in found] == ["a.yaml", "b.yml"]
    assert "cannot read" in load(tmp_path / "missing.yaml").errors[0].message
