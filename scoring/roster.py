from clubs.roster import RosterPolicy


class MatchRoster(RosterPolicy):
    pass
