from clubs.roster import RosterPolicy


class RankingsRoster(RosterPolicy):
    pass
