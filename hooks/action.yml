name: normalize-and-predict
description: Checks who wrote C++ files, how far they give their author away, or whether verdicts survive an attack.
inputs:
  command:
    description: scan or robustness.
    default: robustness
  paths:
    description: Files and folders, one on each line.
    default: .
  since:
    description: Check only the files changed since this branch or commit. Empty means all files.
    default: ${{ github.event.pull_request.base.sha }}
  model:
    description: A model file. Without one, or one in np.toml, it learns from the repository's history.
  baseline:
    description: Fail only on what is worse than in this file.
  min-robust:
    description: For robustness. Fail if a smaller share of the verdicts holds, from 0 to 1.
  max-exposure:
    description: For scan. Fail if a file's exposure, from 0 to 100, is higher.
  max-mismatches:
    description: For scan. Fail if more files do not fit their owner.
  arguments:
    description: Any other arguments for the command, one on each line.
  upload-sarif:
    description: Whether to send the results to code scanning, which needs the security-events write permission.
    default: "false"
outputs:
  sarif-file:
    description: The path of the results as SARIF.
    value: ${{ steps.check.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install np-cli
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a venv.py in the checked repository is not taken for Python's own.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/np-cli"
        "$RUNNER_TEMP/np-cli/bin/pip" install --quiet "$GITHUB_ACTION_PATH/.."
    - id: check
      name: Run np-cli
      shell: bash
      # Through the environment, so that no input is ever read as shell code.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_MIN_ROBUST: ${{ inputs.min-robust }}
        INPUT_MAX_EXPOSURE: ${{ inputs.max-exposure }}
        INPUT_MAX_MISMATCHES: ${{ inputs.max-mismatches }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: PATH="$RUNNER_TEMP/np-cli/bin:$PATH" bash "$GITHUB_ACTION_PATH/action.sh"
    - if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.check.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v3
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
