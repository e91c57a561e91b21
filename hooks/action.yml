name: normalize-and-predict
description: Checks who wrote C and C++ files, how far they give their author away, or whether verdicts survive an attack.
inputs:
  command:
    description: scan or robustness.
    default: robustness
  paths:
    description: Files and folders, one on each line.
    default: .
  since:
    description: >-
      Check only the files changed since this branch or commit. Empty means all files. The default means
      a pull request's or a merge group's own changes, and all files for other events.
    default: ":auto"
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
    description: >-
      Whether to send the results to code scanning, which needs the security-events write permission,
      and in a private repository the actions read permission.
    default: "false"
outputs:
  sarif-file:
    description: The path of the results as SARIF.
    value: ${{ steps.check.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install np-cli
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        NP_COMPILE: ${{ env.NP_COMPILE || '0' }} # compiling takes longer than it saves in one short job
      # With -I, a venv.py in the checked repository is not taken for Python's own.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/np-cli"
        "$PYTHON" -I -m pip --python "$RUNNER_TEMP/np-cli" install --quiet "$GITHUB_ACTION_PATH/.."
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
        EVENT: ${{ github.event_name }}
        EARLIER_EVENT: ${{ github.event.workflow_run.event }}
        COMMENTED_PULL: ${{ github.event.issue.pull_request.url }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_BASE_REF: ${{ github.event.pull_request.base.ref }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_IS_MERGED: ${{ github.event.pull_request.merged }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
      # On Windows, pwd spells the folder without the drive's colon, which would split PATH.
      run: |
        venv=$(cd "$RUNNER_TEMP/np-cli" && pwd)
        PATH="$venv/bin:$venv/Scripts:$PATH" bash "$GITHUB_ACTION_PATH/action.sh"
    - if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.check.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
