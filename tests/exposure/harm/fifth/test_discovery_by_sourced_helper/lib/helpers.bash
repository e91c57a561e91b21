discover() { local line title; mapfile -t rows; for line in "${rows[@]}"; do
  [[ $line == //* ]] && title=${line:3}
  [[ $line =~ ^int\ (test_[a-z]+) ]] && echo "{ int ${BASH_REMATCH[1]}(void); printf(\"%d $title\\n\", ${BASH_REMATCH[1]}()); }"
done; true; }
