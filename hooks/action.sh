#!/usr/bin/env bash
# The Action's check: one run of np-cli gives the log, the annotations, the job summary and the SARIF file.
set -euo pipefail

if [[ $INPUT_COMMAND != scan && $INPUT_COMMAND != robustness ]]; then
  echo "::error title=np-cli::The input 'command' must be scan or robustness."
  exit 2
fi

# These events have the base's secrets and a token that can write. By default their checkout lacks the
# pull request, so a pass would mean nothing. With it, a stranger's settings would choose what is read,
# and a stranger's #include could have a secret quoted in the log.
if [[ $EVENT == pull_request_target || $EARLIER_EVENT == pull_request* || -n $COMMENTED_PULL ]]; then
  echo "::error title=np-cli::Nothing was checked: '$EVENT' would read a pull request's files with" \
    "this repository's secrets in reach. Use 'on: pull_request', which works for forks too."
  exit 2
fi

results=$(mktemp -d "$RUNNER_TEMP/np-results.XXXXXX")
arguments=("$INPUT_COMMAND")

add_option() {
  if [[ -n $2 ]]; then arguments+=("$1=$2"); fi
}

add_lines() {
  while IFS= read -r line; do
    if [[ -n $line ]]; then arguments+=("$line"); fi
  done <<<"${1//$'\r'/}"
}

since=$INPUT_SINCE
if [[ $since == :auto ]]; then
  # As for np-cli, the first path's repository counts, which need not be the working folder.
  first=$(tr -d '\r' <<<"$INPUT_PATHS" | awk 'length && !found++')
  if [[ ! -d $first ]]; then first=$(dirname -- "$first"); fi
  since=$(bash "$GITHUB_ACTION_PATH/base.sh" "$first")
fi

add_option --since "$since"
add_option --model "$INPUT_MODEL"
add_option --baseline "$INPUT_BASELINE"
add_option --min-robust "$INPUT_MIN_ROBUST"
add_option --max-exposure "$INPUT_MAX_EXPOSURE"
add_option --max-mismatches "$INPUT_MAX_MISMATCHES"
add_option --also "github=$results/annotations"
add_option --also "markdown=$results/summary.md"
add_option --also "sarif=$results/np.sarif"
add_lines "$INPUT_ARGUMENTS"
arguments+=(--)
add_lines "$INPUT_PATHS"

# The log holds paths and names from the repository, which the runner must not take for commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
status=0
echo "::stop-commands::$token"
np-cli "${arguments[@]}" 2>&1 || status=$?
echo "::$token::"

if ((status > 1)); then
  echo "::error title=np-cli::The check could not be made. This step's log names the cause."
  exit "$status"
fi
cat "$results/annotations"
cat "$results/summary.md" >>"$GITHUB_STEP_SUMMARY"
echo "sarif-file=$results/np.sarif" >>"$GITHUB_OUTPUT"
exit "$status"
