import re, sys
for n, d in re.findall(r'DEFUN\s*\(\s*"(.*?)".*?doc\s*:\s*(?:/\*(.*?)\*/)?', open(sys.argv[1]).read(), re.S):
    print(n, '-', ' '.join(w for w in d.split() if w != '*'))
