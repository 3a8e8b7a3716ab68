from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from cardsite.accounts.models import User


@admin.register(User)
class MemberAdmin(UserAdmin[User]):
    list_display = ("username", "email", "is_guest", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")
