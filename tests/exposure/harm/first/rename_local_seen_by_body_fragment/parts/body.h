{ int i = 2, t = 3; zz += kase * i + t + tc; }
