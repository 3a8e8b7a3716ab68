from tests.stand_ins import services  # noqa: F401
