"""The shapes of clubs, roles and accounts in the API."""

from rest_framework import serializers
from rest_framework.fields import empty

from clubs.models import (
    MAX_CONTACT_LENGTH,
    MAX_DESCRIPTION_LENGTH,
    Account,
    Club,
    Invitation,
    Role,
    Visibility,
)
from clubs.services.slugs import MAX_SLUG_LENGTH
from core.api.shapes import Shape
from core.text.names import MAX_NAME_LENGTH


class NewClubSerializer(Shape):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    visibility = serializers.ChoiceField(Visibility.values, required=False)
    time_zone = serializers.CharField(required=False, help_text="Such as Asia/Beirut.")


class ClubEditSerializer(NewClubSerializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    slug = serializers.CharField(max_length=MAX_SLUG_LENGTH, required=False)
    description = serializers.CharField(
        max_length=MAX_DESCRIPTION_LENGTH, required=False, allow_blank=True
    )
    contact = serializers.CharField(max_length=MAX_CONTACT_LENGTH, required=False, allow_blank=True)
    inactive_after_days = serializers.IntegerField(required=False)


class ClubSerializer(Shape):
    slug = serializers.CharField()
    url = serializers.URLField()
    name = serializers.CharField(allow_blank=True)
    description = serializers.CharField(allow_blank=True)
    contact = serializers.CharField(allow_blank=True)
    visibility = serializers.ChoiceField(Visibility.values)
    time_zone = serializers.CharField()
    inactive_after_days = serializers.IntegerField(
        help_text="Without a match, before a row of the rankings stops being `active`."
    )
    claimed = serializers.BooleanField(
        source="is_claimed", help_text="False for a card night run by its host key."
    )
    role = serializers.ChoiceField(
        Role.values,
        allow_null=True,
        required=False,
        help_text="The caller's. Not in the public list.",
    )

    def read_url(self, club: Club) -> str:
        return self.origin + club.get_absolute_url()

    def read_description(self, club: Club) -> str:
        return self._shown(club, club.description)

    def read_contact(self, club: Club) -> str:
        return self._shown(club, club.contact)

    def _shown(self, club: Club, text: str) -> str:
        actor = self.context.get("actor")
        return club.text_for(text, insider=bool(actor and actor.has_role(club)))

    def read_role(self, club: Club) -> object:
        return self.context["actor"].role_in(club) if "actor" in self.context else empty


class DeletionSerializer(Shape):
    deletes = serializers.ListField(child=serializers.CharField())


class DryRunSerializer(Shape):
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would be deleted.")


class HostKeySerializer(Shape):
    host_key = serializers.CharField()


class RoleSerializer(Shape):
    role = serializers.ChoiceField(Role.values)


class MemberSerializer(RoleSerializer):
    id = serializers.IntegerField()
    username = serializers.CharField(source="account.username")


class InvitationSerializer(RoleSerializer):
    id = serializers.IntegerField()
    key = serializers.CharField()
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()

    def read_url(self, invitation: Invitation) -> str:
        return self.origin + invitation.get_absolute_url()


def _password() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False)


class CredentialsSerializer(Shape):
    username = serializers.CharField(max_length=150)
    password = _password()


class SignUpSerializer(CredentialsSerializer):
    email = serializers.EmailField(required=False, allow_blank=True)
    invitation = serializers.CharField(required=False, help_text="An invitation's key.")


class AccountSerializer(Shape):
    username = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    clubs = ClubSerializer(many=True)

    def read_email(self, account: Account) -> str:
        return "" if self.context["actor"].read_only else account.email

    def read_clubs(self, account: Account) -> list[Club]:
        return [role.club for role in account.memberships.select_related("club").order_by("pk")]


class SignedInSerializer(AccountSerializer):
    token = serializers.CharField()

    def read_token(self, account: Account) -> object:
        return self.context["token"]


class PasswordSerializer(Shape):
    password = _password()


class CurrentPasswordSerializer(Shape):
    current = serializers.CharField(
        trim_whitespace=False, default="", help_text="The current password, if there is one."
    )


class PasswordChangeSerializer(CurrentPasswordSerializer, PasswordSerializer):
    pass


class EmailChangeSerializer(CurrentPasswordSerializer):
    email = serializers.EmailField(allow_blank=True)


class ResetSerializer(Shape):
    email = serializers.EmailField()


# DRF takes declared fields off their class, so `read_only` does not hide its own option.
class NewTokenSerializer(Shape):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    read_only = serializers.BooleanField(  # type: ignore[assignment]
        required=False, help_text="It reads what a scorer reads, sees no key and changes nothing."
    )


class TokenSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    created_at = serializers.DateTimeField()
    token = serializers.CharField(required=False, help_text="Only when it is made.")

    def read_token(self, stored: object) -> object:
        return self.context.get("token", empty)
