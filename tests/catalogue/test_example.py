"""The application in examples/, started as its README says."""

import os
import socket
import subprocess
import sys

import httpx2

from tests.support.packages import ROOT
from tests.support.processes import environment


def test_it_boots_in_a_schema_of_its_own_and_answers_tool_calls(empty):
    empty.sql("CREATE TABLE skills (the_applications_own text)")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/ask"
        server = subprocess.Popen(
            [ROOT / "examples/support_app/start", "--fd", str(listener.fileno())],
            env=environment(empty.url, PATH=path),
            pass_fds=[listener.fileno()],
        )

    def ask(question):
        body = {"question": question}
        return httpx2.post(address, json=body, timeout=60, trust_env=False).json()[
            "answer"
        ]

    with server:
        try:
            assert ask("A customer wants a refund").startswith(
                "A charge can be refunded"
            )
            assert ask("Triage this") == "I have no skill for that."
            empty.sql("UPDATE skills.skills SET instructions = 'Ask first.'")
            assert ask("refunds") == "Ask first."
        finally:
            server.terminate()
    assert empty.tables() == ["skills"]
    assert empty.one("SELECT count(*) FROM skills.seeder_tenants") == 1
