"""Every kind of page, in every state that looks different. A new page goes in this list."""

import re
from dataclasses import dataclass

from tests.browser.scenery import RESULTS


@dataclass(frozen=True)
class Screen:
    """A path, whose {names} come from `Scenery`, then what is done there and what that shows.

    A step is a selector to click, a selector and the text to type into it, or a function of the
    page. No step may change the scenery, and selectors hold no words, so any language will do.
    """

    who: str
    path: str
    steps: tuple = ()
    shows: str = "h1"
    status: int = 200

    def __str__(self):
        return f"{self.who} {self.path}" + (f" showing {self.shows}" if self.steps else "")

    def open(self, page, names):
        path = self.path.format_map(names)
        response = page.goto(path)
        assert (response.status, response.request.redirected_from) == (self.status, None)
        for step in self.steps:
            if callable(step):
                step(page)
            elif isinstance(step, str):
                page.locator(f"{step} >> visible=true").first.click()
            else:
                page.locator(step[0]).first.fill(step[1])
        page.locator(f"{self.shows} >> visible=true").first.wait_for()
        page.wait_for_load_state()


def pages(who, prefix, *paths):
    return [Screen(who, prefix + path) for path in paths]


def lose_the_signal(page):
    page.route("**/hands/", lambda route: route.abort())


def fall_behind(page):
    """As if another phone had entered a hand that this one has not seen."""

    def as_the_first_hand(route):
        route.continue_(post_data=re.sub(r"\bnumber=\d+", "number=1", route.request.post_data))

    page.route(re.compile("/(hands|undo)/$"), as_the_first_hand)


HAND = ("[name=pick][value^=b7]", ".tricks [value='8']")
SUBMIT = "main .primary"
ERROR = ".errorlist, .notice.error"
DIALOG = "dialog[open] h1"
CONFIRM = "[name=confirm]"
PLAYERS = ("[name=text]", "Rami Haddad\nليلى عيسى\nRami Haddad")
UNKNOWN_COLUMNS = ("[name=text]", "Datum,Wie\n2025-03-14,Rami\n2025-03-21,ليلى")
TEAMS = ("[name=text]", "1. Rami & Omar\n2. ليلى & هدى")

SITE = [
    *pages("visitor", "/", "", "clubs/", "ratings/", "offline/", "sign-in/", "sign-up/"),
    *pages("visitor", "/", "password/", "password/{reset}/", "join/{invitation}/"),
    *pages("visitor", "/rules/", "tarneeb/", "arbaa_turub/", "forty_one/"),
    Screen("visitor", "/", (".menu summary",), ".menu nav"),
    Screen("visitor", "/sign-up/", (("[name=username]", "a b"), SUBMIT), ERROR),
    Screen("visitor", "/nowhere/", status=404),
    Screen("visitor", "/c/demo/results/import/", status=403),
    *pages("organiser", "/", "", "clubs/new/", "clubs/deleted/gone/"),
    *pages("organiser", "/account/", "", "password/", "email/", "delete/"),
]

CARD_NIGHT = [
    *pages("player", "/", "", "new/tarneeb/", "new/arbaa_turub/", "new/forty_one/"),
    Screen("player", "/new/tarneeb/", ("[value=custom]",), ".own-rules"),
    *pages("player", "/m/", "{fresh}/score/", "{match}/score/", "{match}/score/?calls=8.p"),
    Screen("player", "/m/{match}/score/", ("[name=pick][value^=b8]",), ".tricks"),
    Screen("player", "/m/{match}/score/", ("#more summary",), "#more .chips"),
    Screen("player", "/m/{match}/score/", (".menu summary",), ".menu nav"),
    Screen("player", "/m/{match}/score/", (lose_the_signal, *HAND), "#sheet .waiting"),
    Screen("player", "/m/{match}/score/", (fall_behind, *HAND), "dialog[open] .option"),
    Screen("player", "/m/{match}/score/", (fall_behind, "[form=undo]"), "dialog[open] .danger"),
    Screen("player", "/m/{turub}/score/"),
    Screen("player", "/m/{turub}/score/", (".winner",), ".tricks"),
    *pages("player", "/m/{four_hundred}/", "score/", "score/?pick=3,3,3,3", "score/?pick=3,2,2,2"),
    *pages("player", "/m/{four_hundred}/", "hands/1/", "hands/2/", "adjust/", "result/", ""),
    *pages(
        "player", "/m/{match}/", "adjust/", "share/", "history/", "edit/", "hands/2/", "new-key/"
    ),
    *pages("player", "/m/", "{won}/score/", "{won}/losers-out/"),
    *pages("player", "/m/", "{reported}/score/", "{reported}/result/", "{turub}/result/"),
    Screen("player", "/m/{deleted}/", status=404),
    *pages("visitor", "/m/", "{match}/", "{won}/", "{match}/scoreboard/"),
    *pages("player", "/c/{group}/", "night/", "settings/"),
    *pages("player", "/c/{group}/", "night/here/", "nights/", "nights/{night}/", "members-link/"),
    *pages("player", "/c/{group}/", "night/share/", "nights/{night}/share/"),
]

CLUB = [
    *pages("organiser", "/c/{new_club}/", "welcome/", "", "night/", "tournaments/", "results/"),
    *pages("organiser", "/c/{new_club}/", "rankings/", "seasons/", "partnerships/", "roster/"),
    *pages("organiser", "/c/demo/", "settings/", "members/", "rules/", "delete/", "roster/"),
    *pages("organiser", "/c/demo/roster/", "import/", "teams/", "teams/{team}/", "{player}/"),
    *pages("organiser", "/c/demo/roster/{player}/", "merge/", "anonymise/"),
    Screen("organiser", "/c/{new_club}/roster/import/", (PLAYERS, SUBMIT), CONFIRM),
]

RANKINGS = [
    *pages("visitor", "/c/demo/", "", "night/", "results/", "exports/", "seasons/"),
    *pages("visitor", "/c/demo/rankings/", "", "teams/", "embedded/", "?q=nobody"),
    *pages("visitor", "/c/demo/player/{player}/", "", "matches/", "records/"),
    *pages("visitor", "/c/demo/", "rankings/share/", "rankings/teams/share/"),
    Screen("visitor", "/c/demo/player/{player}/share/"),
    Screen("visitor", "/c/demo/seasons/{season}/"),
    *pages("organiser", "/c/demo/", "seasons/new/", "seasons/{season}/edit/", "results/import/"),
    Screen("organiser", "/c/demo/partnerships/?others=Rami Haddad,Omar Saleh,نور حمدان,Dana"),
    Screen("organiser", "/c/demo/results/import/", (("[name=text]", RESULTS), SUBMIT), CONFIRM),
    Screen("organiser", "/c/demo/results/import/", (UNKNOWN_COLUMNS, SUBMIT), ".question"),
    *pages("organiser", "/c/{club}/results/import/{upload}/", "", "undo/"),
]

DESK = [
    Screen("organiser", "/c/{club}/tournaments/new/"),
    Screen("organiser", "/c/{club}/tournaments/new/", (SUBMIT,), ERROR),
    *pages("organiser", "/t/", "{blank}/desk/", "{doors}/desk/entries/", "{draft}/desk/"),
    *pages("organiser", "/t/", "{playing}/desk/", "{groups}/desk/", "{swiss}/desk/rounds/1/"),
    *pages("organiser", "/t/{blank}/desk/", "entries/import/", "delete/"),
    Screen("organiser", "/t/{blank}/desk/entries/import/", (TEAMS, SUBMIT), CONFIRM),
    Screen("organiser", "/t/{blank}/desk/entries/import/", (UNKNOWN_COLUMNS, SUBMIT), ".question"),
    Screen("organiser", "/t/{draft}/desk/rounds/1/by-hand/"),
    *pages("organiser", "/t/{cup}/desk/", "", "history/", "settings/", "rounds/drop/"),
    *pages("organiser", "/t/{doors}/", "desk/rulings/", "print/door/"),
    *pages("organiser", "/t/{cup}/desk/", "entries/{seated}/", "entries/{seated}/card/"),
    *pages("organiser", "/t/{cup}/desk/", "tables/{pairing}/", "share/", "entries/cards/"),
    Screen("organiser", "/t/{swiss}/desk/history/2/"),
    Screen("organiser", "/t/{cup}/desk/", (".standing [hx-boost]",), DIALOG),
    Screen("organiser", "/t/{doors}/desk/entries/", ("#field .entry-name",), DIALOG),
    Screen("organiser", "/t/{doors}/desk/entries/", ("#registration-link",), DIALOG),
    Screen("organiser", "/t/{cup}/desk/", (("[name=a]", "x"), ".save"), ".trouble"),
    Screen(
        "organiser",
        "/t/{knockout}/desk/rounds/1/",
        (".standing [hx-boost]", "dialog [name=winner] ~ :not([name])"),
        "[name=void_later] + button",
    ),
]

CARDS = [
    *pages("visitor", "/t/", "{open}/register/", "{cup}/register/", "{open}/my-card/"),
    Screen(
        "visitor",
        "/t/{open}/register/",
        (("[name=first]", "Rami Haddad"), ("[name=second]", "Dana"), SUBMIT),
        ERROR,
    ),
    *pages("player", "/t/{doors}/my-card/", "", "{arriving}/", "{pending}/", "{arriving}/share/"),
    *pages("player", "/t/{cup}/my-card/", "{seated}/", "{asked}/", "{disputing}/", "{resting}/"),
    Screen("player", "/t/{cup}/my-card/{seated}/{table}/report/"),
    Screen("player", "/t/{swiss}/my-card/{champion}/"),
    *pages("player", "/m/", "{table}/score/", "{awaited}/score/", "{last_hand}/score/"),
    Screen("player", "/m/{last_hand}/score/", (".winner",), ".tricks"),
    Screen("visitor", "/m/{table}/"),
]

HALL = [
    Screen("visitor", "/c/demo/tournaments/"),
    Screen("player", "/t/{cup}/"),
    *pages("visitor", "/t/{playing}/", "tables/1/scoreboard/", "calendar/"),
    *pages("visitor", "/t/{playing}/", "pairings/share/", "rounds/1/share/"),
    *pages("visitor", "/t/", "{open}/", "{open}/pairings/", "{groups}/standings/", "{mixer}/"),
    *pages("visitor", "/t/{playing}/", "", "pairings/", "rounds/1/", "bracket/", "share/"),
    *pages("visitor", "/t/{swiss}/", "crosstable/", "standings/{champion}/"),
    Screen("visitor", "/t/{swiss}/", (".ladder th a",), ".opened .workings"),
    *pages("visitor", "/t/", "{knockout}/bracket/", "{double_knockout}/bracket/"),
    *pages("visitor", "/t/", "{open}/projector/", "{playing}/projector/", "{swiss}/projector/"),
    *pages("organiser", "/t/{playing}/print/", "", "cards/", "pairings/", "sheets/", "standings/"),
    Screen("organiser", "/t/{knockout}/print/bracket/"),
]

SERIES_AND_LEAGUES = [
    *pages("visitor", "/t/{league}/", "", "fixtures/", "print/fixtures/"),
    *pages("visitor", "/t/{series}/", "pairings/", "bracket/", "print/sheets/?round=1"),
    *pages("player", "/t/", "{league}/my-card/{league_entry}/", "{series}/my-card/{series_entry}/"),
    *pages("organiser", "/t/{league}/desk/", "", "copy/", "rounds/4/date/", "rulings/"),
    Screen("organiser", "/t/{league}/desk/tables/{fixture}/date/"),
    Screen("organiser", "/t/{divided}/desk/entries/groups/"),
    Screen("organiser", "/t/{groups}/desk/settings/playoff/"),
    *pages("organiser", "/t/{series}/desk/", "", "tables/{slip}/series/", "settings/final/"),
]

SCREENS = [*SITE, *CARD_NIGHT, *CLUB, *RANKINGS, *DESK, *CARDS, *HALL, *SERIES_AND_LEAGUES]
