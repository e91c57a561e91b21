/^[a-z_]+\(.*\)$/ { print prev, $0 ";" }
{ prev = $0 }
