from tests.stand_ins import no_real_host, services  # noqa: F401
