"""How many streams one process may hold open."""

import sys
from contextlib import suppress

MOST_STREAMS = 10_000
MOST_STREAMS_AT_ONE_ADDRESS = 4000
# Each viewer's browser may keep a second connection for its requests.
_FILES_WANTED = 2 * MOST_STREAMS + 1000


def room_for_streams() -> int:
    """Raise the limit on open files, often 256 or 1,024, and keep some of it for the scorers."""
    if sys.platform == "win32":
        return MOST_STREAMS
    import resource

    allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return MOST_STREAMS
    ceiling = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    for wanted in (ceiling, 10_240):  # the second is all that some versions of macOS will give
        if allowed < wanted <= ceiling:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                allowed = wanted
    return min(MOST_STREAMS, allowed * 3 // 4)
