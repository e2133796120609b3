"""The club that a card night gets when nobody has an account."""

from functools import cache
from zoneinfo import available_timezones

from clubs.keys import new_key, new_public_id
from clubs.models import Club, Visibility


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def start_group(*, time_zone: str = "") -> Club:
    """`time_zone` is only the browser's guess, so one that is not known is passed over."""
    return Club.objects.create(
        slug=new_public_id(),
        host_key=new_key(),
        member_key=new_key(),
        visibility=Visibility.UNLISTED,
        time_zone=time_zone if time_zone and time_zone in time_zones() else "UTC",
    )
