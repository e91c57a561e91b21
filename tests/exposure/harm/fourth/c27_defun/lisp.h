#define DEFUN(lname, fn, doc) int fn
