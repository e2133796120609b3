from clubs.roster import RosterPolicy


class TournamentRoster(RosterPolicy):
    pass
