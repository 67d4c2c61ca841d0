from tests.support.shared_database import emptied_app, fresh, shared_app  # noqa: F401
