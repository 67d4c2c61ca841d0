"""Several requests at a time."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from seeder.push.api import ApiError
from seeder.push.report import Observer

T = TypeVar("T")

AT_ONCE = 4


def for_each(
    items: Mapping[str, T], work: Callable[[T], None], observer: Observer, label: str
) -> dict[str, ApiError]:
    """Do `work` on each item, and return the API's errors by the items' keys.

    Any other error stops the work that has not begun.
    """
    if not items:
        return {}
    errors = {}
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        keys = {pool.submit(work, item): key for key, item in items.items()}
        for future in observer.progress(as_completed(keys), len(keys), label):
            try:
                future.result()
            except ApiError as error:
                errors[keys[future]] = error
    finally:
        pool.shutdown(cancel_futures=True)
    return errors
