from tests.workers.conftest import folder  # noqa: F401
