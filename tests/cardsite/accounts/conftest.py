import pytest

from tests.visitors import Visitor


@pytest.fixture
def as_guest(db):
    visitor = Visitor()
    visitor.post("/account/", {"name": "My first write"})
    return visitor
