W=$(sed -n "s/^WARN=//p" flags.mk)
for f in tests/reject/*; do
  if g++ -std=c++17 $W -fsyntax-only $f 2>/dev/null; then echo "ACCEPTED $f"; exit 1; else echo "rejected $f"; fi
done
