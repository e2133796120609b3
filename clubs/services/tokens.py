"""API tokens. Only a token's digest is stored, so it can be shown just once."""

from clubs.keys import digest, new_token
from clubs.models import Account, ApiToken
from clubs.names import clean_name
from clubs.transactions import writing


def issue_token(*, account: Account, name: str = "") -> str:
    token = new_token()
    with writing():
        ApiToken.objects.create(account=account, name=clean_name(name), digest=digest(token))
    return token


def account_of(token: str) -> Account | None:
    return Account.objects.filter(tokens__digest=digest(token), is_active=True).first()
