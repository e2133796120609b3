"""Signing up and in, an account's own details, and its tokens."""

from django.db.models import QuerySet
from rest_framework.mixins import ListModelMixin
from rest_framework.response import Response

from clubs.access import Actor, require_account
from clubs.api import serializers as shapes
from clubs.api.base import ApiView
from clubs.keys import digest
from clubs.models import Account, ApiToken
from clubs.services import accounts, passwords, tokens
from clubs.services.clubs import club_contents
from core.api.operations import operation
from core.api.shapes import Json
from core.api.views import BaseViewSet


class AccountApiView(ApiView):
    @property
    def account(self) -> Account:
        return require_account(self.actor)

    def get_serializer_context(self) -> Json:
        return super().get_serializer_context() | {"actor": self.actor}

    def signed_in(self, account: Account) -> Response:
        accounts.claim_groups(account=account, keys=self.actor.keys)
        token = tokens.issue_token(account=account)
        return self.answer(account, actor=Actor(account), token=token)


class SignUpView(AccountApiView):
    @operation(body=shapes.SignUpSerializer, answer=shapes.SignedInSerializer, status=201)
    def post(self) -> Response:
        """Make an account and its first token. A host key as the bearer claims its group."""
        return self.signed_in(accounts.sign_up(**self.body()))


class SignInView(AccountApiView):
    @operation(body=shapes.CredentialsSerializer, answer=shapes.SignedInSerializer, status=201)
    def post(self) -> Response:
        """Get a new token for a password. A host key as the bearer claims its group."""
        return self.signed_in(accounts.check_credentials(**self.body()))


class AccountView(AccountApiView):
    @operation(answer=shapes.AccountSerializer)
    def get(self) -> Account:
        return self.account


class EmailView(AccountApiView):
    @operation(body=shapes.EmailChangeSerializer, answer=shapes.AccountSerializer)
    def put(self) -> Account:
        account, body = self.account, self.body()
        accounts.change_email(account=account, email=body["email"], password=body["current"])
        return account


class PasswordView(AccountApiView):
    @operation(body=shapes.PasswordChangeSerializer, status=204)
    def put(self) -> None:
        """Browsers are signed out. Tokens go on working."""
        passwords.change_password(account=self.account, **self.body())


class DeleteAccountView(AccountApiView):
    @operation(
        body=shapes.CurrentPasswordSerializer,
        query=shapes.DryRunSerializer,
        answer=shapes.DeletionSerializer,
        also={204: None},
    )
    def post(self) -> Json | Response:
        """Delete the account, and the clubs whose only member it is."""
        account = self.account
        if self.query()["dry_run"]:
            clubs = accounts.departure_of(account).deleted
            return {"deletes": [f"{c}: {line}" for c in clubs for line in club_contents(c)]}
        accounts.delete_account(account=account, password=self.body()["current"])
        return Response(status=204)


class ResetView(ApiView):
    @operation(body=shapes.ResetSerializer, status=204, id="password_reset_ask")
    def post(self) -> None:
        """Mail a link to any account with the address. 409 where no mail is configured."""
        passwords.mail_reset_links(**self.body())


class SetPasswordView(ApiView):
    @operation(body=shapes.PasswordSerializer, status=204)
    def post(self) -> None:
        """`code` is the last part of the link."""
        account = passwords.account_to_reset(self.kwargs["code"])
        passwords.set_password(account=account, **self.body())


class TokensViewSet(ListModelMixin, BaseViewSet, AccountApiView):
    serializer_class = shapes.TokenSerializer
    lookup_url_kwarg = "token_id"

    def get_queryset(self) -> QuerySet[ApiToken]:
        return self.account.tokens.order_by("pk")

    @operation(body=shapes.NewTokenSerializer, status=201)
    def create(self) -> Response:
        token = tokens.issue_token(account=self.account, **self.body())
        return self.answer(self.account.tokens.get(digest=digest(token)), token=token)

    @operation(status=204)
    def destroy(self) -> None:
        tokens.revoke_token(account=self.account, token_id=self.kwargs["token_id"])
