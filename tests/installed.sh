#!/usr/bin/env bash
# Installs the project outside the checkout, as users do, and runs it there. It needs a package index.
#
#   tests/installed.sh [wheel] [git] [pre-commit]     (default: wheel)
#
# `git` and `pre-commit` install the last commit, not the working tree. $PYTHON must have the `dev` extra.
set -euo pipefail

project=$(cd "$(dirname "$0")/.." && pwd)
python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

exits() {
  local expected=$1 status=0
  shift
  "$@" > output.log 2>&1 || status=$?
  if [[ $status != "$expected" ]]; then
    cat output.log
    echo "FAILED: '$*' exited $status, not $expected" >&2
    exit 1
  fi
}

enter_project() {
  mkdir -p "$scratch/$1/claims"
  cd "$scratch/$1"
  cp -r "$project/claims/least-squares" claims
  cp -r "$project/examples" .
}

try_install() {
  enter_project "$1"
  "$python" -m venv .venv
  .venv/bin/pip install --quiet --disable-pip-version-check "$2" pytest
  exits 0 .venv/bin/verify check claims/least-squares --report html=report.html
  grep -q '<math' report.html
  exits 1 .venv/bin/verify audit examples
  grep -q 'error\[wrong-step\]' output.log
  exits 0 .venv/bin/pytest claims --verify-fast -k null-space
  exits 0 .venv/bin/python -c 'from verify.claims.loader import library; assert library()'
  test -f .venv/lib/python*/site-packages/verify/py.typed
}

try_pre_commit() {
  enter_project pre-commit
  export PRE_COMMIT_HOME=$scratch/pre-commit-home
  git init --quiet
  printf 'repos:\n- repo: %s\n  rev: %s\n  hooks: [{id: verify-audit}, {id: verify-check}]\n' \
    "'$project'" "'$(git -C "$project" rev-parse HEAD)'" > .pre-commit-config.yaml
  git add .
  exits 0 "$python" -m pre_commit run verify-check
  grep -q Passed output.log
  exits 1 "$python" -m pre_commit run verify-audit
  grep -q 'error\[wrong-step\]' output.log
}

for way in "${@:-wheel}"; do
  case $way in
    wheel)
      "$python" -m build --outdir "$scratch/dist" "$project" > "$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
      try_install wheel "$scratch"/dist/*.whl
      ;;
    git) try_install git "git+file://$project" ;;
    pre-commit) try_pre_commit ;;
    *) echo "unknown way to install: $way" >&2; exit 2 ;;
  esac
  echo "ok: $way"
done
