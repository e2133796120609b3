"""The words that people put at the top of each column."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Literal

from core.text.names import search_key

Vocabulary = dict[str, str]
Winner = Literal["a", "b"] | None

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
_FIRST_NAME = re.compile(r"first[ _-]*name|الاسم ال[أا]ول", re.IGNORECASE)
_SECOND_NAME = re.compile(r"second[ _-]*name|الاسم الثاني", re.IGNORECASE)
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z])")


def heading_key(text: str) -> str:
    """Equal for “Player 1”, “PLAYER_1”, “Name of the first player *” and the like."""
    if len(text) > 200:
        return ""
    plain = "".join(c for c in _ASIDE.sub(" ", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    # Unlike “Name 1”, a “first name” is part of one person's.
    plain = _SECOND_NAME.sub(" secondname ", _FIRST_NAME.sub(" given ", plain.replace("ـ", "")))
    words = [_word(word) for word in _WORD.findall(plain)]
    kept = [word for word in words if word not in _IGNORED]
    if len("".join(kept)) < 2 and _NAME & set(words):
        return "".join(("name", *kept))
    # “First player” is “player 1”.
    if len(kept) == 2 and kept[0] in ("1", "2") and not kept[1].isdigit():
        kept.reverse()
    return "".join(kept)


@lru_cache(4096)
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
    "t{0}p{1},p{1}t{0},team {0} p{1},player {1} team {0},"
    "الفريق {0} اللاعب {1},اللاعب {1} الفريق {0},اللاعب {0} {1},الفريق {0} {1}"
)
_SCORE = (
    "score {0},{0} score,points {0},{0} points,total {0},team {0} score,score team {0},"
    "t{0} score,pts {0},side {0} score,team {0} points,"
    "نتيجة {0},نقاط {0},مجموع {0},نتيجة الفريق {0},نقاط الفريق {0}"
)

_FIRST = _each(_MEMBER, "1a") + ",captain,team captain,الكابتن,قائد الفريق"
_PARTNER = "partner,partnername,teammate,partenaire,pareja,ortak,الشريك,شريكك,الزميل"
_SECOND = f"{_each(_MEMBER, '2b')},{_PARTNER}"
_PLAYER = (
    "player,playername,member,participant,joueur,speler,spieler,jugador,giocatore,oyuncu,"
    "اللاعب,اللاعبة,العضو,المشارك"
)
_GIVEN = "first name,given name,forename,prénom,vorname,voornaam,الاسم الأول"
_FAMILY = (
    "last name,lastname,family name,surname,nachname,achternaam,apellido,apellidos,cognome,soyad,"
    "اسم العائلة,الكنية,الشهرة,اللقب,الاسم الأخير"
)
# What files call the two sides, beside A and B.
_SIDE_A, _SIDE_B = "us,we,home,لنا,نحن", "them,they,away,opponent,opponents,opp,لهم,هم,الخصم"
_WINNERS = (
    "winner,winners,winning team,winning pair,gagnant,gagnants,vainqueurs,"
    "الغالب,الغالبين,الغالبون,الفائزين,الفايز,الفايزين,الرابحين,الرابحون,الكسبان,"
    "الفائز,الفائزون,الفائزان,الفريق الفائز,الرابح"
)
_LOSERS = (
    "loser,losers,who lost,losing team,losing pair,perdant,perdants,الخاسر,الخاسرون,الخاسران,"
    "الفريق الخاسر,الخاسرين,المغلوب,المغلوبين,المغلوبون,الخسران,الخسرانين"
)


def _part_of_name(parts: str, whose: str) -> str:
    """“Partner first name”, “Surname 2” and the like."""
    owners = [each for each in whose.split(",") if not each.startswith("name")]
    return _each("{0} {1},{1} {0}", parts.split(","), owners)


def _seat_of(sides: str, number: str) -> str:
    return _each("{0} {1},{0} player {1},{0} p{1},{0} اللاعب {1}", sides.split(","), number)


def _score_of(sides: str) -> str:
    return _each("{0} score,score {0},{0} points,points {0},نقاط {0},نتيجة {0}", sides.split(","))


PEOPLE = _vocabulary(
    team="team,teams,teamname,team title,team no,entry,pair,side,squad,équipe,paire,"
    "nom de l'équipe,الفريق,الفرق",
    given_name=f"{_GIVEN},{_part_of_name(_GIVEN, f'1,{_PLAYER},{_FIRST}')}",
    family_name=f"{_FAMILY},{_part_of_name(_FAMILY, f'1,{_PLAYER},{_FIRST}')}",
    second_name="second name",
    given_name_2=_part_of_name(_GIVEN, f"2,للشريك,{_SECOND}"),
    family_name_2=_part_of_name(f"{_FAMILY},second name", f"2,للشريك,{_SECOND}"),
    player_1=_FIRST,
    player_2=_SECOND,
    player_3=_each(_MEMBER, "3"),
    player=_PLAYER,
    players="players,members,team members,participants,اللاعبون,اللاعبين,اللاعبان,الأعضاء,"
    "أعضاء الفريق,المشاركون,المشاركين",
    name="name,fullname,yourname,nom,naam,nombre,nome,navn,namn,isim,ad soyad",
    seed="seed,seeds,seeding,seed no,seed number,الأسبقية",
    rank="rank,ranking,التصنيف,الترتيب",
)
RESULTS = _vocabulary(
    date="date,day,night,played,played at,played on,date played,match date,game date,date time,"
    "date and time,date of game,date of match,when,"
    "التاريخ,تاريخ المباراة,تاريخ اللعب,التاريخ والوقت,اليوم",
    timestamp="timestamp,الطابع الزمني",
    time="time,start time,الوقت,الساعة",
    game="game,game type,game played,اللعبة,نوع اللعبة",
    a1=f"{_each(_SEAT, 'a1', '1')},{_seat_of(_SIDE_A, '1')},north,nord",
    a2=f"{_each(_SEAT, 'a1', '2')},{_seat_of(_SIDE_A, '2')},south,sud",
    b1=f"{_each(_SEAT, 'b2', '1')},{_seat_of(_SIDE_B, '1')},east,est",
    b2=f"{_each(_SEAT, 'b2', '2')},{_seat_of(_SIDE_B, '2')},west,ouest",
    side_a=f"{_each('team {0},side {0},pair {0},الفريق {0}', 'a1')},{_SIDE_A},home team,ns",
    side_b=f"{_each('team {0},side {0},pair {0},الفريق {0}', 'b2')},{_SIDE_B},away team,ew",
    score_a=f"{_each(_SCORE, 'a1')},{_score_of(f'{_SIDE_A},our,ns')}",
    score_b=f"{_each(_SCORE, 'b2')},{_score_of(f'{_SIDE_B},their,ew')}",
    score="score,scores,final score,points,pts,النقاط",
    result="result,outcome,النتيجة",
    winner=f"{_WINNERS},won by,who won,winning side",
    winner1=_seat_of(_WINNERS, "1"),
    winner2=_seat_of(_WINNERS, "2"),
    losers=_LOSERS,
    loser1=_seat_of(_LOSERS, "1"),
    loser2=_seat_of(_LOSERS, "2"),
    winner_score=_score_of(f"{_WINNERS},winning,win"),
    loser_score=_score_of(f"{_LOSERS},losing,lose"),
    player=f"{_PLAYER},name",
    player_partner=_PARTNER,
    match="match,match id,match no,match number,game id,game no,game number,المباراة,رقم المباراة",
    side="side,team,الفريق",
    hand="hand,hand no,hand number,deal,deal no",
    won="won,win,w/l,win/loss,won/lost,we won,did we win,فاز,فوز,فزنا",
)
_WON_BY: dict[Winner, str] = {
    "a": "a,1,ns,team a,side a,team 1,t1,الفريق أ,الفريق 1,w,win,won,فوز,"
    "beat,beats,def,defeated,won against,فاز على,فازوا على",
    "b": "b,2,ew,eo,team b,side b,team 2,t2,الفريق ب,الفريق 2,l,loss,lost,خسارة,"
    "lost to,lost against,خسر أمام,خسروا أمام",
    None: "draw,drawn,tie,tied,d,تعادل",
}
WINNER_WORDS = {
    heading_key(word): side for side, words in _WON_BY.items() for word in words.split(",")
}
# Under a heading such as “Won?”.
OUTCOME_WORDS = {
    heading_key(word): outcome
    for outcome, words in {
        "won": "w,win,won,winner,yes,y,true,1,فوز,فاز,فائز,ربح,نعم",
        "lost": "l,loss,lose,lost,loser,no,n,false,0,خسارة,خسر,خاسر,لا",
        "draw": "d,draw,drawn,tie,تعادل",
    }.items()
    for word in words.split(",")
}
_WEAK = {
    heading_key(text)
    for text in ("day", "night", "اليوم", "played", "entry", "pair", "side", "captain")
}


def is_weak(text: str) -> bool:
    """Such a heading gives way when a plainer one for the same column stands beside it."""
    return heading_key(text) in _WEAK or bool(_NUMBER_OF.search(text))


def is_heading(text: str) -> bool:
    return bool(column_for(text, PEOPLE) or column_for(text, RESULTS))
