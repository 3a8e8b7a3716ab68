from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from cardsite.accounts import personal_data
from cardsite.accounts.models import User


@admin.register(User)
class MemberAdmin(UserAdmin[User]):
    list_display = ("username", "email", "is_guest", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """As users delete themselves, so that others keep what they shared with this one."""
        personal_data.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
