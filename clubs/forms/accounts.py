"""What people type about their account. The services judge it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.editing import EditForm
from core.web.fields import NameField

_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "dir": "auto"}


class PasswordField(forms.CharField):
    def __init__(self, *, new: bool = False, **kwargs: Any) -> None:
        attrs = {"autocomplete": "new-password" if new else "current-password"}
        if new:
            kwargs["help_text"] = _("At least 8 characters, and not an obvious one.")
        super().__init__(strip=False, widget=forms.PasswordInput(attrs), **kwargs)


class EmailField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        super().__init__(max_length=254, widget=widget, **kwargs)


class SignInForm(forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", **_AS_TYPED}),
    )
    password = PasswordField(label=_("Password"))


class SignUpForm(SignInForm):
    password = PasswordField(label=_("Password"), new=True)
    email = EmailField(
        label=_("Email (optional)"),
        help_text=_("Used only to reset a forgotten password."),
        required=False,
    )

    def __init__(self, data: Any, *, asks_email: bool) -> None:
        super().__init__(data)
        self.fields["username"].help_text = _("Letters and digits, with no spaces.")
        if not asks_email:
            del self.fields["email"]


class ResetForm(forms.Form):
    email = EmailField(label=_("Email"))


class NewPasswordForm(forms.Form):
    password = PasswordField(label=_("New password"), new=True)


class ChangePasswordForm(NewPasswordForm):
    current = PasswordField(label=_("Current password"))
    field_order = ["current", "password"]


class CurrentPasswordForm(forms.Form):
    password = PasswordField(label=_("Current password"))


class EmailForm(CurrentPasswordForm, EditForm):
    email = EmailField(
        label=_("Email"), help_text=_("Used only to reset a forgotten password."), required=False
    )
    field_order = ["email", "password"]


class TokenForm(forms.Form):
    name = NameField(label=_("What is the token for?"), required=False)
    read_only = forms.BooleanField(
        label=_("Read-only"),
        help_text=_("For a bot or a stream: it can read your clubs, and change nothing."),
        required=False,
    )
