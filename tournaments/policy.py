"""A tournament's say in its matches."""

from scoring.policy import MatchPolicy


class TournamentPolicy(MatchPolicy):
    pass
