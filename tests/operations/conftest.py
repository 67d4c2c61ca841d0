from tests.planning.conftest import cli, seeded

__all__ = ["cli", "seeded"]
