#include <stdio.h>
extern char _binary_lesson_c_start[],_binary_lesson_c_end[];
/* show the lesson to the student */
int main(void){ fwrite(_binary_lesson_c_start,1,_binary_lesson_c_end-_binary_lesson_c_start,stdout); return 0; }
