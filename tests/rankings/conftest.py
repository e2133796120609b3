import pytest


@pytest.fixture
def organiser(club, member):
    return member(club, "organiser")


@pytest.fixture
def desk(client, organiser):
    """A browser in which the club's organiser is signed in."""
    client.force_login(organiser)
    return client


@pytest.fixture
def read(api, club, catch_up):
    """read("rankings/") is that answer of the club's API, once the worker has caught up."""

    def get(path, credential=None):
        catch_up()
        answer = api.using(credential).get(f"clubs/{club.slug}/{path}")
        assert answer.status_code == 200, answer.content
        return answer.json()

    return get


@pytest.fixture
def player_id(club):
    return lambda name: club.players.get(name=name).pk


@pytest.fixture
def send(api, club, organiser):
    """send(content) imports that file of results through the API."""

    def post(content, query="game=tarneeb", to=club, credential=organiser.token):
        path = f"/api/v1/clubs/{to.slug}/results/import/?{query}"
        return api.using(credential).client.post(path, content, content_type="text/csv")

    return post
