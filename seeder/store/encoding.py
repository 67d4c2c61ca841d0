"""Turns items into rows of the seeder's tables, and back.

A skill is a row of `seeder_skills`, and an agent or channel is one of `seeder_claims`.
The column `state` holds the item. A skill's other columns repeat parts of it, for the
SQL that serves skills and for an older version that runs during a rollout.
"""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

from seeder.package.paths import PackagePath
from seeder.planning.items import TEXT_FIELDS, Item, Key, Values
from seeder.planning.rows import Link

Stored = Mapping[str, Any]  # a row's columns, and under "saved" its grants or members

# These go into `state` under their own names, unless they have their default value.
_ATTRIBUTES = (
    "base",
    "edits",
    "added",
    "removed",
    "earlier",
    "administrators_text",
    "is_shipped",
    "is_unlisted",
    "is_live",
    "is_disabled",
    "hidden_by",
    "version",
)
_DEFAULTS = {name: Item._field_defaults[name] for name in _ATTRIBUTES}

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def key_of(row: Stored) -> Key:
    return Key("skill", row["slug"]) if "slug" in row else Key(row["kind"], row["id"])


def history_name(key: Key) -> str:
    """No slug has a slash, so agents and channels can share the skills' history."""
    return key.id if key.kind == "skill" else f"{key.kind}/{key.id}"


def is_alias(row: Stored) -> bool:
    """Whether the row only says which skill a former slug belongs to."""
    return bool(row.get("version") == 0)


def precedence(row: Stored) -> tuple[bool, bool, str]:
    """A sort key: a disabled skill outranks a live one, and then the later row wins."""
    status = row.get("status")
    return status == "disabled", status == "live", row["row_created"]


def older_seeder_ran(tenant: Stored) -> bool:
    """Whether an older version has seeded the tenant after this version did."""
    copy = tenant.get("state_checksum")
    return bool(copy and tenant["checksum"] and copy != tenant["checksum"])


def is_current(row: Stored) -> bool:
    """Whether `state` is there, and no command of an older version has outdated it."""
    state = row.get("state")
    if state is None or "slug" not in row:
        return state is not None
    is_disabled = row["status"] == "disabled"
    has_same_status = is_disabled == state.get("is_disabled", False)
    return bool(has_same_status and row["version"] == state["version"])


def decode(row: Stored) -> Item:
    """Return the item in a row's `state`."""
    key = key_of(row)
    state = dict(row["state"])
    state["last"] = state.get("base", {}) | state.get("last", {})
    declared_in = read_declared_in(row, state.pop("home", ""))
    saved = read_links(key.id, row["saved"])
    return Item(
        *key, **state, declared_in=declared_in, saved=saved, created=row["row_created"]
    )


def read_declared_in(row: Stored, agents_home: str) -> PackagePath:
    if "slug" in row:
        return PackagePath.from_stored(row.get("home", ""), row["source"], row["slug"])
    return PackagePath.from_stored(agents_home, "agents.yaml")


def read_links(item: str, contents: Iterable[str]) -> dict[str, Link]:
    links = {}
    for content in contents:
        columns = json.loads(content)
        agent = columns["agent_id"]
        links[agent] = Link(item, agent, columns.get("granted_by"), content)
    return links


def read_aliases(rows: Iterable[Stored]) -> dict[str, str]:
    """Return each former slug with the present one."""
    steps = {row["slug"]: row["renamed_to"] for row in rows if is_alias(row)}
    resolved = {}
    for old, slug in steps.items():
        for _ in steps:  # Version 0.2 left a chain of steps. The bound ends a circle.
            if slug not in steps:
                break
            slug = steps[slug]
        resolved[old] = slug
    return resolved


def encode(item: Item) -> dict[str, Any]:
    """Return the columns of an item's row. `state` and `saved` are JSON text."""
    state = {
        name: value
        for name, default in _DEFAULTS.items()
        if (value := getattr(item, name)) != default
    }
    if item.last != item.base:
        last = item.last.items()
        state["last"] = {
            name: value for name, value in last if value != item.base[name]
        }
    declared_in = item.declared_in.to_stored()
    columns = {"row_created": item.created}
    if item.saved:
        columns["saved"] = f"[{','.join(map(_encode_link, item.saved.values()))}]"
    if item.kind != "skill":
        state["home"] = declared_in.home
        return columns | {"kind": item.kind, "id": item.id, "state": to_json(state)}

    base_text, text = text_of(item.base), text_of(item.last)
    files = item.last["extras"].get("files", {})
    named_files = sorted(path + digest for path, digest in files.items())
    content = [text_digest(text), *item.last["tools"], "", *named_files]
    return columns | {
        "slug": item.id,
        "state": to_json(state),
        "status": item.status,
        "shipped": item.is_shipped,
        "source": declared_in.source,
        "home": declared_in.home,
        "version": item.version,
        "version_digest": text_digest(content),
        "shipped_digest": text_digest(base_text),
        "extras": item.base["extras"],
        "tools": item.base["tools"],
        "memory": None if base_text == text else {"base_text": base_text},
    }


def encode_alias(old_slug: str, item: Item) -> dict[str, Any]:
    """Return the columns of the row that points from a former slug to its skill.

    The creation time identifies the skill, if a restore brings it back under that slug.
    """
    columns = encode(item)
    return {
        **dict.fromkeys(["home", "version_digest"], ""),
        "slug": old_slug,
        "renamed_to": item.id,
        "status": "retired",
        "shipped": False,
        "version": 0,
        "extras": {},
        "row_created": item.created,
        "source": columns["source"],
        "shipped_digest": columns["shipped_digest"],
    }


def _encode_link(link: Link) -> str:
    """The agent's creation time tells it from a later agent of the same id."""
    created = {"seeder_agent_created": link.agent_created}
    return joined(link.content, created) if link.agent_created else link.content


def joined(content: str, more: Mapping[str, Any]) -> str:
    """Add keys to a JSON object. Of two equal keys, the server takes the later one.

    The object stays text, so that none of its numbers passes through a float.
    """
    return f"{content[:-1]},{to_json(more)[1:]}"


def text_of(values: Values) -> list[str]:
    return [values[name] for name in TEXT_FIELDS["skill"]]


def text_digest(parts: Iterable[str]) -> str:
    return sha256("\0".join(parts).encode()).hexdigest()[:32]
