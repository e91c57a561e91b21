import re
for where,block in re.findall(r'<!-- from (.*?) -->\n```\w*\n(.*?)```',open('README.md').read(),re.S):
    assert block in open(where).read(), 'README is stale'
print('ok')
