from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import Actor, require_account
from clubs.api import serializers as shapes
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.api.clubs import describe_club
from clubs.keys import digest
from clubs.models import Account, ApiToken
from clubs.services import accounts, passwords, tokens
from clubs.services.clubs import club_contents

DONE = answers({204: None})
ACCOUNT = answers({200: shapes.AccountSerializer})
SIGNED_IN = answers({201: shapes.SignedInSerializer})


class AccountApiView(ApiView):
    @property
    def account(self) -> Account:
        return require_account(self.actor)

    def describe(self, account: Account) -> dict[str, Any]:
        actor, roles = Actor(account), account.memberships.select_related("club").order_by("pk")
        clubs = [describe_club(self.request, member.club, actor) for member in roles]
        return {"username": account.username, "email": account.email, "clubs": clubs}

    def signed_in(self, account: Account) -> Response:
        accounts.claim_groups(account=account, keys=self.actor.keys)
        token = tokens.issue_token(account=account)
        return Response(self.describe(account) | {"token": token}, status=201)


class SignUpView(AccountApiView):
    @extend_schema(request=shapes.SignUpSerializer, responses=SIGNED_IN)
    def post(self, request: Request) -> Response:
        """Make an account and its first token. A host key as the bearer claims its group."""
        return self.signed_in(accounts.sign_up(**self.body(shapes.SignUpSerializer)))


class SignInView(AccountApiView):
    @extend_schema(request=shapes.CredentialsSerializer, responses=SIGNED_IN)
    def post(self, request: Request) -> Response:
        """Get a new token for a password. A host key as the bearer claims its group."""
        return self.signed_in(accounts.check_credentials(**self.body(shapes.CredentialsSerializer)))


class AccountView(AccountApiView):
    @extend_schema(responses=ACCOUNT)
    def get(self, request: Request) -> Response:
        return Response(self.describe(self.account))


class EmailView(AccountApiView):
    @extend_schema(request=shapes.EmailChangeSerializer, responses=ACCOUNT)
    def put(self, request: Request) -> Response:
        account, body = self.account, self.body(shapes.EmailChangeSerializer)
        accounts.change_email(account=account, email=body["email"], password=body["current"])
        return Response(self.describe(account))


class PasswordView(AccountApiView):
    @extend_schema(request=shapes.PasswordChangeSerializer, responses=DONE)
    def put(self, request: Request) -> Response:
        """Browsers are signed out. Tokens go on working."""
        passwords.change_password(
            account=self.account, **self.body(shapes.PasswordChangeSerializer)
        )
        return Response(status=204)


class DeleteAccountView(AccountApiView):
    @extend_schema(
        request=shapes.CurrentPasswordSerializer,
        parameters=[shapes.DryRunSerializer],
        responses=answers({204: None, 200: shapes.DeletionSerializer}),
    )
    def post(self, request: Request) -> Response:
        """Delete the account, and the clubs whose only member it is."""
        account = self.account
        if self.query(shapes.DryRunSerializer)["dry_run"]:
            clubs = accounts.departure_of(account).deleted
            lines = [f"{club}: {line}" for club in clubs for line in club_contents(club)]
            return Response({"deletes": lines})
        password = self.body(shapes.CurrentPasswordSerializer)["current"]
        accounts.delete_account(account=account, password=password)
        return Response(status=204)


class ResetView(ApiView):
    @extend_schema(
        operation_id="password_reset_ask", request=shapes.ResetSerializer, responses=DONE
    )
    def post(self, request: Request) -> Response:
        """Mail a link to any account with the address. 409 where no mail is configured."""
        passwords.mail_reset_links(**self.body(shapes.ResetSerializer))
        return Response(status=204)


class SetPasswordView(ApiView):
    @extend_schema(request=shapes.PasswordSerializer, responses=DONE)
    def post(self, request: Request, code: str) -> Response:
        """`code` is the last part of the link."""
        account = passwords.account_to_reset(code)
        passwords.set_password(account=account, **self.body(shapes.PasswordSerializer))
        return Response(status=204)


def _describe_token(token: ApiToken) -> dict[str, Any]:
    return {"id": token.pk, "name": token.name, "created_at": token.created_at}


class TokensView(AccountApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(shapes.TokenSerializer)}))
    def get(self, request: Request) -> Response:
        return self.listing(self.account.tokens.order_by("pk"), _describe_token)

    @extend_schema(
        request=shapes.NewTokenSerializer, responses=answers({201: shapes.TokenSerializer})
    )
    def post(self, request: Request) -> Response:
        token = tokens.issue_token(account=self.account, **self.body(shapes.NewTokenSerializer))
        stored = self.account.tokens.get(digest=digest(token))
        return Response(_describe_token(stored) | {"token": token}, status=201)


class TokenView(AccountApiView):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, token_id: int) -> Response:
        tokens.revoke_token(account=self.account, token_id=token_id)
        return Response(status=204)
