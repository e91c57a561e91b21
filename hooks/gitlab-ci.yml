# A GitLab job. NP_SOURCE says where pip gets the tool; thresholds and the model come from np.toml.
np-cli:
  image: python:3.12 # which has g++ and git
  variables:
    GIT_DEPTH: "0" # learning and --since need the history
    NP_COMPILE: "0" # compiling takes longer than it saves in one short job
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH # for merge requests to be compared with
  before_script:
    - pip install --quiet "${NP_SOURCE:?Set it to git+URL@REVISION of normalize-and-predict}"
  script:
    - |
      check() { np-cli "${NP_COMMAND:-robustness}" "$@" $NP_ARGUMENTS; }
      report=gitlab=gl-code-quality-report.json
      # A merged results pipeline also holds the target's later commits, and only it has the first variable.
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
      if [ -z "$base" ]; then
        check --also "$report"
      else
        # GitLab shows as fixed whatever the report lacks, so it covers all files. Only the change is judged.
        log=$(check --also "$report" 2>&1) || [ $? = 1 ] || { printf '%s\n' "$log"; exit 2; }
        check --since "$base"
      fi
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
