#!/usr/bin/env bash
# Prints the commit that the event's own changes start from, or nothing if all files are to be checked.
# A pull request's base.sha will not do: the checkout may hold later commits of its base branch.
set -euo pipefail
export GIT_NO_LAZY_FETCH=1 GIT_ALLOW_PROTOCOL=

folder=$1
ask() { git -C "$folder" "$@" 2>/dev/null; }
commit() { ask rev-parse --verify --quiet "$1^{commit}"; }
is_within() { ask merge-base --is-ancestor "$1" "$2"; }

branch=refs/remotes/origin/$PULL_BASE_REF
if [[ -z $PULL_HEAD ]]; then
  echo "$MERGE_GROUP_BASE"
elif ! commit HEAD >/dev/null; then
  echo "$PULL_BASE" # np-cli will say what is wrong with the repository
elif [[ $(commit HEAD^2) == "$PULL_HEAD" ]]; then
  commit HEAD^1
elif [[ $PULL_IS_MERGED == true ]]; then
  echo "$PULL_BASE" # the branch now has these changes too
elif ! is_within "$PULL_HEAD" HEAD; then
  echo "::error title=np-cli::The checkout lacks the pull request's commits. Give actions/checkout" \
    "'fetch-depth: 0' and no 'ref'." >&2
  exit 2
elif is_within "$PULL_BASE" "$branch" && ! is_within "$PULL_HEAD" "$branch"; then
  commit "$branch"
else
  echo "$PULL_BASE" # origin is a fork that lags, or this run is repeated after the merge
fi
