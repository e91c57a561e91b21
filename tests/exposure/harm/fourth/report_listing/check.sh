set -e
gcc *.c -o b && ./b
cd report
# what listings would typeset: is it one whole function?
perl -ne 'if(/firstline=(\d+),lastline=(\d+)\]\{(.*)\}/){ ($a,$b)=($1,$2); open F,$3; $t=join"",(<F>)[$a-1..$b-1]; print $t=~/\A\s*int find/ && $t=~tr/{// == $t=~tr/}// && $t=~/\}\s*\z/ ? "whole\n":"cut\n" }' lab3.tex
