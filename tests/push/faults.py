"""Faults to inject. Each gets `carry_out`, which does what the request asks and returns the answer."""

import threading

from tests.push.fake import Refusal


def refuse(status, message="It went wrong.", **headers):
    def fault(carry_out):
        raise Refusal(
            status,
            message,
            {name.replace("_", "-"): value for name, value in headers.items()},
        )

    return fault


def done_but(fault):
    """The request is carried out, and the client hears something else."""
    return lambda carry_out: (carry_out(), fault(carry_out))[1]


def after(action):
    """Something else happens first."""
    return lambda carry_out: (action(), carry_out())[1]


def hang_up(carry_out):
    return None


def gateway_page(carry_out):
    return b"<html>Sign in</html>"


class Hold:
    """Keeps a request waiting until the block ends."""

    def __init__(self, then=lambda carry_out: carry_out()):
        self._then, self._arrived, self._released = (
            then,
            threading.Event(),
            threading.Event(),
        )

    def __call__(self, carry_out):
        self._arrived.set()
        self._released.wait(120)
        return self._then(carry_out)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._released.set()

    def wait(self):
        assert self._arrived.wait(60), "the request never came"


class Late:
    """The client hears nothing, and the request is carried out only when the test says so."""

    def __call__(self, carry_out):
        self.land = carry_out
