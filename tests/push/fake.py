"""The Skills API and managed agents, with their documented rules, over HTTP on loopback."""

import io
import json
import re
import sys
import threading
import time
import uuid
import zipfile
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import yaml

KEY = "sk-ant-test-first"
ROTATED_KEY = "sk-ant-test-rotated"
OTHER_KEY = "sk-ant-test-other"
SPANNING_KEY = "sk-ant-test-spanning"
WORKSPACES = {
    KEY: ["wrkspc_one"],
    ROTATED_KEY: ["wrkspc_one"],
    OTHER_KEY: ["wrkspc_two"],
    SPANNING_KEY: ["wrkspc_one", "wrkspc_two"],
}
TOOLSET = "agent_toolset_20260401"
ROUTES = {
    "list": "GET /v1/skills",
    "create": "POST /v1/skills",
    "retrieve": "GET /v1/skills/([^/]+)",
    "delete": "DELETE /v1/skills/([^/]+)",
    "version": "POST /v1/skills/([^/]+)/versions",
    "download": "GET /v1/skills/([^/]+)/versions/([^/]+)/content",
    "agent": "GET /v1/agents/([^/]+)",
    "update": "POST /v1/agents/([^/]+)",
}


class Refusal(Exception):
    def __init__(self, status, message="It went wrong.", headers=None):
        self.status, self.message, self.headers = status, message, headers or {}


def require(condition, message, status=400):
    if not condition:
        raise Refusal(status, message)


def now():
    return datetime.now(UTC).isoformat()


@dataclass
class RemoteSkill:
    workspace: str
    display_name: str
    name: str
    id: str = field(default_factory=lambda: f"skill_{uuid.uuid4().hex}")
    versions: dict = field(default_factory=dict)  # id → {path: content}
    times: list = field(default_factory=list)

    @property
    def latest(self):
        return [*self.versions][-1]

    @property
    def files(self):
        return self.versions[self.latest]

    def add(self, files):
        self.versions[f"skillver_{uuid.uuid4().hex}"] = files
        self.times.append(now())

    def json(self):
        times = {"created_at": self.times[0], "updated_at": self.times[-1]}
        kind = {"type": "skill", "source": {"type": "custom"}}
        return (
            {
                "id": self.id,
                "display_name": self.display_name,
                "latest_version_id": self.latest,
            }
            | times
            | kind
        )


@dataclass
class Request:
    workspace: str
    query: dict
    headers: dict
    body: bytes

    def form(self):
        """The display name, the skill's name and its files, if they are a valid skill."""
        boundary = (
            b"\r\n--" + self.headers["content-type"].partition("boundary=")[2].encode()
        )
        display_name, files = None, {}
        for part in (b"\r\n" + self.body).split(boundary)[1:-1]:
            head, _, content = part.partition(b"\r\n\r\n")
            if path := re.search(r'name="files\[\]"; filename="(.*)"', head.decode()):
                files[path[1]] = content
            elif b'name="display_name"' in head:
                display_name = content.decode()
        folders = {path.partition("/")[0] for path in files}
        require(len(folders) == 1, "All files must be in one folder.")
        (name,) = folders
        require(f"{name}/SKILL.md" in files, "No SKILL.md.")
        require(
            sum(path.endswith("/SKILL.md") for path in files) == 1,
            "Exactly one SKILL.md.",
        )
        require(sum(map(len, files.values())) < 30_000_000, "Too large.", 413)
        require(
            not any(path.lower().endswith((".zip", ".gz")) for path in files),
            "Nested archive.",
        )
        front = yaml.load(
            files[f"{name}/SKILL.md"].split(b"---\n")[1], yaml.CSafeLoader
        )
        require(
            front["name"] == name and re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", name),
            "Bad name.",
        )
        require(
            len(name) <= 64 and "claude" not in name and "anthropic" not in name,
            "Reserved name.",
        )
        require(0 < len(front["description"]) <= 1024, "Bad description.")
        require(
            not re.search(r"</?\w[^>]*>", front["description"]),
            "XML in the description.",
        )
        require(len(display_name or "") <= 255, "Long display name.")
        return display_name or name, name, files


class Fake(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.address}"
        self.skills, self.agents = {}, {}
        self.calls = []  # (route, time)
        self.page_size = 1000
        self.names_workspace = True
        # Whether an agent stores the version that 'latest' stands for.
        self.resolves_latest = False
        self.unlisted = set()
        self.lock = threading.RLock()
        self._faults = defaultdict(list)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.002], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, *where):
        # A client may have given up, or been killed.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*where)

    def inject(self, route, fault, times=1, about=""):
        """`fault(carry_out)` answers the next requests that hold `about`."""
        self._faults[route] += [(about.encode(), fault)] * times

    def heal(self):
        self._faults.clear()

    def count(self, *routes):
        return sum(route in routes for route, _ in self.calls)

    @property
    def writes(self):
        return self.count("create", "version", "delete", "update")

    def names(self, workspace="wrkspc_one"):
        return sorted(
            skill.name for skill in self.skills.values() if skill.workspace == workspace
        )

    def named(self, name, workspace="wrkspc_one"):
        (skill,) = (
            s
            for s in self.skills.values()
            if (s.name, s.workspace) == (name, workspace)
        )
        return skill

    def add_skill(self, name, display_name=None, files=None, workspace="wrkspc_one"):
        skill = RemoteSkill(workspace, display_name or name, name)
        skill.add(files or {f"{name}/SKILL.md": b"A person's."})
        self.skills[skill.id] = skill
        return skill

    def add_agent(self, id="agent_a", skills=(), tools=(), **fields):
        agent = {
            "id": id,
            "type": "agent",
            "version": 1,
            "skills": [*skills],
            "tools": [*tools],
        } | fields
        self.agents[id] = agent
        return agent

    def attached(self, agent="agent_a"):
        ids = (entry["skill_id"] for entry in self.agents[agent]["skills"])
        return [self.skills[id].name if id in self.skills else id for id in ids]

    def answer(self, route, request, ids):
        def carry_out():
            with self.lock:
                return deepcopy(getattr(self, f"_{route}")(request, *ids))

        with self.lock:
            self.calls.append((route, time.monotonic()))
            due = next(
                (fault for fault in self._faults[route] if fault[0] in request.body),
                None,
            )
            if due:
                self._faults[route].remove(due)
        return due[1](carry_out) if due else carry_out()

    def _skill(self, request, id):
        require(
            id in self.skills and self.skills[id].workspace == request.workspace,
            "Nope.",
            404,
        )
        return self.skills[id]

    def _list(self, request):
        limit, start = (
            int(request.query.get("limit", 20)),
            int(request.query.get("page", 0)),
        )
        require(
            1 <= limit <= 1000 and request.query["source"] == "custom", "Bad query."
        )
        end = start + min(limit, self.page_size)
        skills = [s for s in self.skills.values() if s.workspace == request.workspace][
            ::-1
        ]
        page = [
            skill.json() for skill in skills[start:end] if skill.id not in self.unlisted
        ]
        return {"data": page, "next_page": str(end) if end < len(skills) else None}

    def _create(self, request):
        display_name, name, files = request.form()
        return self.add_skill(name, display_name, files, request.workspace).json()

    def _retrieve(self, request, id):
        return self._skill(request, id).json()

    def _delete(self, request, id):
        del self.skills[self._skill(request, id).id]
        return {"id": id, "type": "skill_deleted"}

    def _version(self, request, id):
        skill, (_, name, files) = self._skill(request, id), request.form()
        require(name == skill.name, "The name cannot change.")
        skill.add(files)
        return {
            "id": skill.latest,
            "type": "skill_version",
            "skill_id": id,
            "name": name,
        }

    def _download(self, request, id, version):
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
            for path, content in self._skill(request, id).versions[version].items():
                zipped.writestr(path, content)
        return archive.getvalue()

    def _agent(self, request, id):
        require(
            "managed-agents-2026-04-01" in request.headers["anthropic-beta"],
            "No beta header.",
        )
        require(id in self.agents and request.workspace == "wrkspc_one", "Nope.", 404)
        return self.agents[id]

    def _update(self, request, id):
        agent, fields = self._agent(request, id), json.loads(request.body)
        require(fields.pop("version") == agent["version"], "Stale.", 409)
        skills, tools = (agent | fields)["skills"], (agent | fields)["tools"]
        require(
            len({entry["skill_id"] for entry in skills}) == len(skills) <= 500,
            "Too many skills.",
        )
        require(
            not skills or "read" in enabled_tools(tools), "Skills need the read tool."
        )
        for entry in skills:
            skill = self.skills.get(entry["skill_id"])
            require(skill or entry["type"] == "anthropic", "No such skill.")
            entry.setdefault(
                "version", skill.latest if skill and self.resolves_latest else "latest"
            )
        agent.update(fields, version=agent["version"] + 1)
        return agent


def enabled_tools(tools):
    enabled = {}
    for toolset in (tool for tool in tools if tool["type"] == TOOLSET):
        default = toolset.get("default_config", {}).get("enabled", True)
        enabled = dict.fromkeys(["bash", "edit", "read", "write", "web_fetch"], default)
        enabled |= {
            config["name"]: config.get("enabled", default)
            for config in toolset.get("configs", [])
        }
    return {name for name, on in enabled.items() if on}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {}
        try:
            workspace = self.workspace()
            if self.server.names_workspace:
                headers["anthropic-workspace-id"] = workspace
            matches = (
                (name, re.fullmatch(form, f"{self.command} {url.path}"))
                for name, form in ROUTES.items()
            )
            route, ids = next(
                (name, match.groups()) for name, match in matches if match
            )
            request = Request(workspace, dict(parse_qsl(url.query)), self.headers, body)
            status, answer = 200, self.server.answer(route, request, ids)
        except Refusal as refusal:
            status, headers = refusal.status, headers | refusal.headers
            answer = {
                "type": "error",
                "error": {"type": "api_error", "message": refusal.message},
            }
        if answer is None:  # hang up
            self.close_connection = True
            return
        if not isinstance(answer, bytes):
            answer, headers["content-type"] = (
                json.dumps(answer).encode(),
                "application/json",
            )
        self.send_response(status)
        for name, value in (headers | {"content-length": len(answer)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def workspace(self):
        key = self.headers["authorization"].removeprefix("Bearer ")
        require(key in WORKSPACES, f"The key {key} is not valid.", 401)
        if named := self.headers["anthropic-workspace-id"]:
            require(named in WORKSPACES[key], "Nope.", 404)
            return named
        require(len(WORKSPACES[key]) == 1, "anthropic-workspace-id is required.")
        return WORKSPACES[key][0]

    do_GET = do_POST = do_DELETE = respond

    def log_message(self, *arguments):
        pass
