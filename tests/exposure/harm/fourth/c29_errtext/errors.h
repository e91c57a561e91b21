#ifndef ERRORS_H
#define ERRORS_H
enum err {
  E_OK, /* Nothing went wrong */
  E_FULL, /* There is no room left on the disk */
  E_GONE, /* The file has been removed */
  E_COUNT };
#endif
