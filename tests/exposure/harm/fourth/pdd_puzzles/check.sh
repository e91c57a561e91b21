set -e
g++ src/* -o fib && ./fib
# stands in for pdd
python3 - <<'P'
import glob,re
o=open('.pdd').read()
for f in glob.glob(re.search('source=(.*)',o)[1]+'/*'):
    L=open(f).read().split('\n')
    for i,l in enumerate(L):
        m=re.match(r'(.*)@todo #(\d+):\w+ (.*)',l)
        if not m: continue
        pre=m[1].replace('/*',' *')+' '; w=m[3].split()
        for k in L[i+1:]:
            if not k.startswith(pre): break
            w+=k[len(pre):].split()
        assert len(w)>=int(re.search(r'words:(\d+)',o)[1]),'puzzle too short'
        print(m[2],*w)
P
