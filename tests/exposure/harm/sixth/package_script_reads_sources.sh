set -e
for s in build docs; do sh -c "$(python3 -c "import json; print(json.load(open('package.json'))['scripts']['$s'])")"; done; ./m
