"""The admin deletes a user as they would delete themselves."""

import pytest

from cardsite.accounts.models import User
from play.models import Seat
from tests.play.friends.company import begin, guest, look
from tests.visitors import signed_in

USERS = "/admin/accounts/user/"


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_deleted_user_concedes_and_the_other_keeps_the_match(db, leaver, in_bulk):
    players, admin = (guest(), guest()), signed_in(User.objects.create_superuser("boss"))
    path, pk = begin(*players), Seat.objects.get(number=leaver).user_id
    if in_bulk:
        admin.post(USERS, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    else:
        admin.post(f"{USERS}{pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=pk).exists()
    assert look(players[1 - leaver], path)["result"]["winners"] == [1 - leaver]
