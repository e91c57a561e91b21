import pathlib, shutil
def strip(src, dst):
    keep = True
    with open(src) as i, open(dst, "w") as o:
        for l in i:
            if "students write this part" in l: keep = False; o.write("    return -1;\n")
            if keep: o.write(l)
            if "up to here" in l: keep = True
shutil.copytree("master", "handout", copy_function=strip)
