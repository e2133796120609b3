"""The words that people put at the top of each column."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product

from core.text.names import search_key

Vocabulary = dict[str, str]

_FILLERS = "name names of the your full s please enter what is اسم اسماء كامل ثلاثي"
_NUMBERS = {
    "1": "one first 1st اول اولي",
    "2": "two second 2nd ثاني ثانيه",
    "a": "ا",
    "b": "ب",
}
_NAME = {"name", "names", "اسم", "اسماء"}
_IGNORED = set(_FILLERS.split())
_SAME = {word: sign for sign, words in _NUMBERS.items() for word in words.split()}
_ASIDE = re.compile(r"\([^()]{3,}\)|\[[^\[\]]{3,}\]")
_WORD = re.compile(r"[^\W\d_]+|[12](?:st|nd)\b|\d+")
_NUMBER_OF = re.compile(r"[#№](?!\s*\d)")  # “Team #”, but not “Player #1”
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z])")


def heading_key(text: str) -> str:
    """Equal for “Player 1”, “PLAYER_1”, “Name of the first player *” and the like."""
    if len(text) > 200:
        return ""
    plain = "".join(c for c in _ASIDE.sub(" ", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    words = [_word(word) for word in _WORD.findall(plain.replace("ـ", ""))]
    kept = [word for word in words if word not in _IGNORED]
    if len("".join(kept)) < 2 and _NAME & set(words):
        return "".join(("name", *kept))
    # “First player” is “player 1”.
    if len(kept) == 2 and kept[0] in ("1", "2") and not kept[1].isdigit():
        kept.reverse()
    return "".join(kept)


def _word(word: str) -> str:
    if word.isdecimal():
        return str(int(word))
    key = search_key(word).removeprefix("ال")
    return _SAME.get(key, key)


def column_for(text: str, vocabulary: Vocabulary) -> str | None:
    # A bilingual form asks “Team name / اسم الفريق”.
    latin = re.sub("[\u0600-\u06ff]+", " ", text) if re.search("[A-Za-z]{3}", text) else text
    for spelling in dict.fromkeys((text, _CAMEL.sub(" ", text), latin)):
        if column := vocabulary.get(heading_key(spelling)):
            return column
    return None


def _vocabulary(**columns: str) -> Vocabulary:
    return {
        heading_key(heading): column
        for column, headings in columns.items()
        for heading in headings.split(",")
        if not heading_key(heading).isdigit()
    }


def _each(patterns: str, *choices: Iterable[str]) -> str:
    return ",".join(
        pattern.format(*choice) for pattern in patterns.split(",") for choice in product(*choices)
    )


_MEMBER = (
    "player {0},playername {0},player{0}name,p{0},member {0},team member {0},partner {0},name {0},"
    "participant {0},player no {0},joueur {0},اللاعب {0},اللاعبة {0},العضو {0},الشريك {0},"
    "المشارك {0},اللاعب رقم {0}"
)
_SEAT = (
    "{0}{1},team {0} player {1},side {0} player {1},player {0} {1},{0} player {1},team {0} {1},"
    "t{0}p{1},الفريق {0} اللاعب {1},اللاعب {1} الفريق {0},اللاعب {0} {1},الفريق {0} {1}"
)
_SCORE = (
    "score {0},{0} score,points {0},{0} points,total {0},team {0} score,score team {0},"
    "side {0} score,team {0} points,نتيجة {0},نقاط {0},مجموع {0},نتيجة الفريق {0},نقاط الفريق {0}"
)

PEOPLE = _vocabulary(
    team="team,teams,teamname,team title,entry,pair,side,squad,équipe,الفريق,الفرق",
    player_1=_each(_MEMBER, "1a") + ",captain,team captain,الكابتن,قائد الفريق",
    player_2=_each(_MEMBER, "2b") + ",partner,partnername,teammate,الشريك,شريكك,الزميل",
    player_3=_each(_MEMBER, "3"),
    player="player,playername,member,participant,joueur,اللاعب,اللاعبة,العضو,المشارك",
    players="players,members,team members,participants,اللاعبون,اللاعبين,اللاعبان,الأعضاء,"
    "أعضاء الفريق,المشاركون,المشاركين",
    name="name,fullname,yourname,nom",
    given_name="firstname,given name,prénom",
    family_name="last name,lastname,family name,surname,اسم العائلة,الكنية,الاسم الأخير",
)
RESULTS = _vocabulary(
    date="date,day,played,played at,played on,date played,match date,game date,date time,"
    "date and time,when,التاريخ,تاريخ المباراة,تاريخ اللعب,التاريخ والوقت,اليوم",
    timestamp="timestamp,الطابع الزمني",
    time="time,start time,الوقت,الساعة",
    a1=_each(_SEAT, "a1", "1"),
    a2=_each(_SEAT, "a1", "2"),
    b1=_each(_SEAT, "b2", "1"),
    b2=_each(_SEAT, "b2", "2"),
    score_a=_each(_SCORE, "a1"),
    score_b=_each(_SCORE, "b2"),
    winner="winner,winners,won by,winning team,winning side,الفائز,الفريق الفائز,الرابح",
)
_WEAK = {
    heading_key(text) for text in ("day", "اليوم", "played", "entry", "pair", "side", "captain")
}


def is_weak(text: str) -> bool:
    """Such a heading gives way when a plainer one for the same column stands beside it."""
    return heading_key(text) in _WEAK or bool(_NUMBER_OF.search(text))


def is_heading(text: str) -> bool:
    return bool(column_for(text, PEOPLE) or column_for(text, RESULTS))
