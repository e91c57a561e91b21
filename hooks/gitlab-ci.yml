# A GitLab job. NP_SOURCE says where pip gets the tool; thresholds and the model come from np.toml.
np-cli:
  image: python:3.12 # which has g++ and git
  variables:
    GIT_DEPTH: "0" # learning and --since need the history
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH # for merge requests to be compared with
  before_script:
    - pip install --quiet "${NP_SOURCE:?Set it to git+URL@REVISION of normalize-and-predict}"
  script:
    - >-
      np-cli "${NP_COMMAND:-robustness}"
      ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
      --also gitlab=gl-code-quality-report.json $NP_ARGUMENTS
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
