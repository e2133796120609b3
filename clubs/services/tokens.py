"""API tokens. Only a token's digest is stored, so it can be shown just once."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.keys import digest, new_token
from clubs.models import Account, ApiToken
from clubs.services.accounts import recheck_streams
from core.db.prepared import Prepared
from core.db.transactions import writing
from core.errors import NotFound
from core.text.names import clean_name


def issue_token(*, account: Account, name: str = "", read_only: bool = False) -> str:
    token = new_token()
    with writing():
        account.tokens.create(name=clean_name(name), digest=digest(token), read_only=read_only)
    return token


def revoke_token(*, account: Account, token_id: int) -> None:
    with writing():
        if not account.tokens.filter(pk=token_id).delete()[0]:
            raise NotFound(_("You have no such token. It may have been revoked already."))
        recheck_streams(account)


def account_of(token: str) -> Account | None:
    stored = find_token(token)
    return stored.account if stored else None


def find_token(token: str) -> ApiToken | None:
    return _stored.first(digest(token))


@Prepared
def _stored(token_digest: str) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.select_related("account")
    return tokens.filter(digest=token_digest, account__is_active=True)
