import logging
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm, UserCreationForm
from django.core import mail
from django.template.loader import render_to_string

from cardsite import limits
from cardsite.accounts.models import User

CONFIRMATION = "delete"
log = logging.getLogger("django.email")


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")
        labels = {"email": "Email (optional)"}
        help_texts = {
            "username": "Letters, digits and @ . + - _",
            "email": "Used only to reset a forgotten password.",
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.members_named(name).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name


class TokenForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, label="What is the token for?")


class GuardedForm(forms.Form):
    """Asks a member for their password, so that an open browser or a token is not enough."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(GuardedForm):
    field_order = ["email"]
    email = forms.EmailField(
        required=False, max_length=254, help_text="Leave it empty to remove your address."
    )


class DeletionForm(GuardedForm):
    confirm = forms.CharField(
        label=f"Type “{CONFIRMATION}” to confirm",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_confirm(self) -> str:
        if self.cleaned_data["confirm"].lower() != CONFIRMATION:
            raise forms.ValidationError(f"Type the word “{CONFIRMATION}”. Nothing was deleted.")
        return CONFIRMATION


class ResetForm(PasswordResetForm):
    """Django's own would say that the link is on its way when the mail server is down."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        try:
            # Whether or not an account has the address, so that an outage doesn't tell which.
            with mail.get_connection() as self.mail_server:
                super().save(*args, **kwargs)
        except OSError as error:
            log.error("Can't send email through CARDSITE_EMAIL_URL: %r", error)
            self.add_error(
                None,
                "The site couldn't send the email. Try again later, or ask the site's owner to "
                "set a new password for you.",
            )

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject, body = (
            "Reset your Cardsite password",
            render_to_string(email_template_name, context),
        )
        mail.send_mail(subject, body, from_email, [to_email], connection=self.mail_server)
