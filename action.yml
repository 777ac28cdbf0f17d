name: verify
description: Check the mathematics in documents or claim files, and annotate what is wrong.
inputs:
  command:
    description: "`audit` for documents, `check` for claim files."
    default: audit
  paths:
    description: Files or folders, one to a line.
    default: .
  args:
    description: Further flags, separated by spaces or lines, such as `--baseline verify-baseline.json`.
    default: ""
  python-version:
    description: The Python that verify runs on, 3.11 or later. The job's own Python is left as it is.
    default: "3.12"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    # Inputs reach the scripts only as environment variables, so that none is ever read as shell code.
    - name: Install verify
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/verify"
        "$RUNNER_TEMP/verify/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Run verify
      shell: bash
      env:
        VERIFY_COMMAND: ${{ inputs.command }}
        VERIFY_PATHS: ${{ inputs.paths }}
        VERIFY_ARGS: ${{ inputs.args }}
      run: |
        paths=()
        while IFS= read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<< "$VERIFY_PATHS"
        read -r -d '' -a flags <<< "$VERIFY_ARGS" || true
        # No cache, unless the flags name one: a pull request could bring a `.verify_cache` with verdicts planted in it.
        "$RUNNER_TEMP/verify/bin/verify" "$VERIFY_COMMAND" --no-cache --format github \
          --report "markdown=$GITHUB_STEP_SUMMARY" "${flags[@]}" -- "${paths[@]}"
branding:
  icon: check-square
  color: green
