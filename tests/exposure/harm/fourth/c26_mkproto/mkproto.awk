/^[a-z_]+\(.*\)/ && prev !~ /^static/ { sub(/ *\{.*/, ""); print prev " " $0 ";" }
{ prev = $0 }
