from django import forms
from django.contrib.auth.forms import UserCreationForm

from cardsite import limits
from cardsite.accounts.models import User


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")
        labels = {"email": "Email (optional)"}
        help_texts = {
            "username": "Letters, digits and @ . + - _",
            "email": "Used only to reset a forgotten password.",
        }


class TokenForm(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, label="What is the token for?")
