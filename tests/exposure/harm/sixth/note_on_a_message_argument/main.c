#include <libintl.h>
#include <stdio.h>
#include <string.h>
#include <ctype.h>
#define UPTO(i,n) for(i=0;i<(n);++i)
typedef long wide_t;

/* add up the odd numbers below a bound */
static int work(int n)
{
	wide_t zz=0; int qq;
	/* the even ones are of no interest */
	UPTO(qq,n) if(qq%2) zz+=qq;
	return ((int)zz);
}
#define _(s) gettext(s)
int main(void){ int n=work(9);
  /* the number is a count of files */
  printf(
     _("copied %d\n"),n);
  if(n>1) /* a verb and not a noun */
     puts(_("Open"));
  printf(ngettext(/* shown in the status bar */ "%d file\n","%d files\n",n),n);
  return 0; }
