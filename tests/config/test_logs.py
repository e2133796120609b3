import pytest

from clubs.keys import new_key, new_public_id, new_token
from config.serving.security.logs import without_secrets


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("GET /m/abc/key/{}/ 302", new_key()),
        ("GET /m/abc/key/{}/ 403", new_key()[:-1]),
        ("GET /join/{}/", new_key()),
        ("GET /sign-up/?invitation={}", new_key()),
        ("GET /sign-in/?next=%2Fjoin%2F{}%2F", new_key()),
        ("GET /password/{}/", "MQ-d0q3zk-0123456789abcdef0123456789abcdef"),
        ("KeyError: '{}'", new_token()),
        ("Cannot connect to redis://:{}@cache:6379/0", "hunter2"),
        ("postgres://kaboot:{}@db/kaboot", "p@ss:word"),
    ],
    ids=lambda value: value if "{" in value else "",
)
def test_a_secret_is_taken_out(line, secret):
    assert secret[-7:] not in without_secrets(line.format(secret))


def test_the_rest_is_left_to_read():
    line = f'"POST /api/v1/matches/{new_public_id()}/hands/?revision=3" at http://127.0.0.1:8000/'
    assert without_secrets(line) == line
