set -e
g++ fw/* -o pump && ./pump
# rules S108 and S1186: an empty block must hold a comment
cat $(sed -n 's/^sonar.sources=//p' *.properties)/* | perl -0777 -ne '$n=()=/(?:\)|else)\s*\{[\s;]*\}/g; print "$n issues\n"; exit($n>0)'
