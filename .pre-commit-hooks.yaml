- id: np-robustness
  name: np-robustness
  description: Attacks the staged C and C++ files within a small budget, and reports which verdicts held.
  entry: np-cli robustness --hook
  language: python
  # The last five are passed only to be counted as passed over.
  files: &code (?i)\.(c|c\+\+|cc|cp|cpp|cppm|cxx|ixx|h|h\+\+|hh|hpp|hxx|inl|ipp|tcc|tpp|txx|cu|cuh|ino|m|mm)$
  require_serial: true # one report, rather than one for each core
  verbose: true # a passing hook is silent otherwise
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- id: np-exposure
  name: np-exposure
  description: Reports how far the staged C and C++ files give their author away.
  entry: np-cli scan --hook
  language: python
  files: *code
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- id: np-fix
  name: np-fix
  description: Makes the safe edits that leave fewer of your habits in the staged C and C++ files.
  entry: np-cli fix --hook
  language: python
  files: *code
  require_serial: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
