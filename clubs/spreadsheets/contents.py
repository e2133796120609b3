"""What a cell holds, judged by its text alone."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from clubs.spreadsheets.pairs import is_contact, split_names
from clubs.spreadsheets.scores import as_score, as_scores
from core.spreadsheets.dates import is_date
from core.text.names import search_key

Content = Literal["date", "number", "scores", "contact", "pair", "name", "text", "empty"]
FIGURES = ("date", "number", "scores", "contact")

_LONGEST_NAME = 5  # words
_MARKS = " .:-–—_?؟()[]*"


def _keys(words: str) -> set[str]:
    return {search_key(word).strip(_MARKS) for word in words.split(",")}


_BLANKS = _keys(",tbd,tba,tbc,n/a,n.a,none,null,unknown,لا يوجد,لاحقاً,غير محدد,غير معروف")
_PLACEHOLDERS = _keys(
    "tbd,tba,tbc,t.b.d,t.b.a,t.b.c,to be decided,to be confirmed,to be announced,n/a,n.a,na,none,"
    "null,nobody,no one,unknown,bye,vacant,empty,open,pending,guest,sub,substitute,someone,anyone,"
    "absent,no show,no,not sure,a friend,friend,plus one,لسا,لسه,غائب,لا,"
    "xx,xxx,solo,single,alone,partner,not yet,none yet,looking,needed,"
    "لاحقاً,يحدد لاحقاً,سيحدد لاحقاً,غير محدد,غير معروف,لم يحدد,لم يحدد بعد,لا يوجد,لا أحد,مجهول,"
    "ضيف,بديل,شاغر,بدون,إعفاء"
)
_PLACEHOLDER_PHRASE = re.compile(
    r"(no|needs?|lookingfor|without)a?partner(yet)?|partner(needed|wanted|tb[dac])"
    r"|(winner|loser)s?(of.+|[a-z]{0,5}\d+)|(guest|ضيف)\d|.{0,8}(بدون|بلا|عن|الي|يوجد)شريك.{0,4}"
    r"|(الفائز|الخاسر)(من|في).+|i?(don.?t|donot)(have|know).*|i?need(one|someone).*|stilllooking.*"
    r"|(his|her|my)(brother|sister|wife|husband|cousin|friend|partner|son|father)"
)
_TOTAL = re.compile(
    r"\d+ (members|players|teams|entries|لاعب\w*|عضو\w*|أعضاء|فريق\w*|فرق)\W*$"
    r"|\W*((\w+ |sub-?)?totals?|sum|average|count|(ال)?(مجموع|[إا]جمالي|عدد|معدل|مبلغ))"
    r"(\W*$|\s*[:=(]|\s+\d|\s+(players|members|teams|paid|points|games|matches|wins|for|of|ال\w+)\b"
    r"|(?<=total)s?\s+(?-i:[a-zà-ÿ]))",
    re.IGNORECASE,
)
_CANCELLED = _keys(
    "cancelled,canceled,void,voided,abandoned,unfinished,withdrawn,withdrew,dropped out,"
    "désistement,désisté,désistés,forfait,annulé,annulée,abandon,abgesagt,afgemeld,cancelado,"
    "does not count,doesn't count,not counted,لا تحسب,"
    "pulled out,forfeit,forfeited,walkover,w/o,w.o,no show,انسحاب,"
    "ملغاة,ملغى,ملغي,ملغية,ألغيت,انسحب,انسحبا,انسحبوا,منسحب,اعتذر,اعتذرا,اعتذروا"
)
_DOUBTFUL = re.compile(
    r"cancel|withdr|forfei|forfait|walkover|drop.{0,4}out|pull.{0,3}out|abandon|void|unfinish|refund"
    r"|not (coming|play|count|finish)|n.?t (come|make it|play|count|finish)|no.?show|duplicate"
    r"|friendly|practice|disqual|d[eé]sist|annul|amical"
    r"|ملغ|[أا]لغ[يى]|[إا]لغاء|انسح|منسحب|اعتذ|ودي[ةه]|مكرر|لم (تكتمل|يحضر|تحسب)|لا تحسب",
    re.IGNORECASE,
)
# No name has these among its words.
_OF_A_SENTENCE = _keys(
    "not,don't,dont,didn't,didnt,yet,maybe,someone,anyone,still,need,needs,looking,later,"
    "partner,partenaire,pas,sans,cherche,ما,لم,مش,ليس,عندي,معي,سوف,أبحث,بدي,أريد,لاحقاً,بعدين,"
    "شريك,شريكة,شريكي"
)
# Nor these, unless with a capital.
_SMALL_WORDS = _keys("confirm,same,as,his,her,my,are,is,to,what,who,when")
_YES_OR_NO = _keys("yes,no,y,n,true,false,paid,unpaid,oui,non,نعم,لا")


@lru_cache(maxsize=8192)
def is_placeholder(text: str) -> bool:
    """“TBD”, “?” and the like. Three question marks are more likely letters that were lost."""
    if not text or len(text) > 60 or "???" in text:
        return False
    key = search_key(text).strip(_MARKS)
    if not key or key in _PLACEHOLDERS or _PLACEHOLDER_PHRASE.fullmatch(key):
        return True
    words = [search_key(word).strip(_MARKS) for word in text.replace("’", "'").split()]
    alone = len(words) > 1 and not re.search(r"[\d&+/,،(]| - ", text)
    small = not _SMALL_WORDS.isdisjoint(text.split())
    return alone and (small or not _OF_A_SENTENCE.isdisjoint(words))


def is_example(text: str) -> bool:
    """Of the row that a blank form has to show how it is filled in."""
    return bool(re.match(r"\W*(e\.g\.|example\b|مثال\b)", text, re.IGNORECASE))


def is_blank(text: str) -> bool:
    """For a team's name or a family name, either of which may be nearly any word."""
    return "???" not in text and search_key(text[:100]).strip(_MARKS) in _BLANKS


def casts_doubt(remark: str) -> bool:
    return bool(_DOUBTFUL.search(remark[:200]))


@lru_cache(maxsize=8192)
def is_cancelled(text: str) -> bool:
    """Of a cell such as a status, which says that its row does not count."""
    clauses = re.split(r"[,،;(]| [-–—] ", text[:200])
    return any(search_key(clause).strip(_MARKS) in _CANCELLED for clause in clauses)


@lru_cache(maxsize=8192)
def is_total(text: str) -> bool:
    return bool(_TOTAL.match(text[:100]))


@lru_cache(maxsize=8192)
def content_of(text: str) -> Content:
    if is_date(text):
        return "date"
    if as_score(text) is not None:
        return "number"
    if as_scores(text):
        return "scores"
    if is_placeholder(text):
        return "empty"
    if is_contact(text):
        return "contact"
    names = split_names(text)
    if any(len(name.split()) > _LONGEST_NAME for name in names) or search_key(text) in _YES_OR_NO:
        return "text"
    return "pair" if len(names) == 2 else "name" if len(names) == 1 else "text"


def mostly(values: Iterable[str]) -> Content:
    """What most of a column's cells hold."""
    counts = Counter(map(content_of, values))
    del counts["empty"]
    return counts.most_common(1)[0][0] if counts else "empty"
