"""Words that are common in programs and their paths, though someone may also be called by one."""

from np_core.cpp.lexer import KEYWORDS
from np_core.rewrite.queries.library_names import COMMON_MEMBERS, NEVER_FREE, TAKEN_BY_HEADERS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


# What a student joins their name to when they hand in: tanakahw3.cpp. A variable seldom has the first.
TASK_WORDS = _words("hw homework assignment asg lab pset midterm submission submissions")
WORK_WORDS = TASK_WORDS | _words(
    """assign project proj exercise task problem sheet quiz exam week solution solutions sol late final
    my main test tests code program prog src include lib util utils helper helpers part sort list tree
    stack queue graph debug copy new old version file files in input output class driver known past"""
)
# What labels such as student-07 and team_b are made of. None is a part of anyone's name.
LABEL_WORDS = TASK_WORDS | _words("student author user team group person participant anonymous")

_ENGLISH = _words(
    """all am an and any are art as at bar be best bill black book but by can card cash day did do even field
    get go green had has he her here hi him his how id if in is it its just key king lane let line little
    low man mark may me my name no not now of oh ok old on one or other our out page per price put ran ray
    red said see she small so some start sum than that the them then they to too two unknown up us use val
    was way we white who will win with word you your"""
)
_MATHEMATICS = _words("ans cos len num pos res sin tan tmp")
_LIBRARY = _words(" ".join([*KEYWORDS, *TAKEN_BY_HEADERS, *NEVER_FREE, *COMMON_MEMBERS]))

PLAIN_WORDS = WORK_WORDS | _ENGLISH | _MATHEMATICS | _LIBRARY
