"""Turns items and tenants into rows of the seeder's tables, and back.

A skill is a row of `seeder_skills`, and an agent or channel is one of `seeder_claims`.
What SQL has to read has a column of its own, and the rest is JSON in `state`.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from seeder.package.model import LeftOut
from seeder.package.paths import PackagePath
from seeder.planning.contents import Entry, Tenant
from seeder.planning.items import Edit, Item, Key, Link, Listing, Status, digest

Stored = Mapping[str, Any]  # a row's columns, or a JSON object

# The keys of `state` that hold an attribute of `Item` as it is. A key is left out if
# the attribute has its default value.
_ATTRIBUTES = {
    "package": "base",
    "previous": "previous",
    "added": "added",
    "removed": "removed",
    "origin": "origin",
    "once_had": "once_had",
    "hidden_by": "hidden_by",
    "version": "version",
}

BLANK_SKILL = {
    "title": "",
    "summary": "",
    "instructions": "",
    "tools": [],
    "extras": {},
    "grants": [],
}

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def history_name(key: Key) -> str:
    """No slug has a slash, so agents and channels can share the skills' history."""
    return key.id if key.kind == "skill" else f"{key.kind}/{key.id}"


def entry_digest(entry: Entry) -> str:
    return digest([entry.values, entry.declared_in])


def encode(item: Item) -> dict[str, Any]:
    """Return the columns of an item's row. `state` and `withdrawn` are JSON text."""
    state = {
        key: value
        for key, name in _ATTRIBUTES.items()
        if (value := getattr(item, name)) != Item._field_defaults[name]
    }
    state |= {"listing": item.listing, "declared_in": _encode_path(item.declared_in)}
    if item.last != item.base:
        last = item.last.items()
        state["row"] = {name: value for name, value in last if value != item.base[name]}
    if item.edits:
        state["edited"] = {name: each._asdict() for name, each in item.edits.items()}
    columns: dict[str, Any] = {"state": to_json(state), "row_created": item.created}
    if item.withdrawn:
        links = map(_encode_link, item.withdrawn.values())
        columns["withdrawn"] = f"[{','.join(links)}]"
    if item.kind != "skill":
        return columns | {"kind": item.kind, "id": item.id}
    return columns | {
        "slug": item.id,
        "status": item.status,
        "holds_slug": item.holds_slug,
        "extras": item.base["extras"],
    }


def decode(row: Stored) -> Item:
    """Return the item that a row holds."""
    state = row["state"]
    return Item(
        kind=row["kind"],
        id=row["id"],
        last=state.get("package", {}) | state.get("row", {}),
        edits={name: Edit(**edit) for name, edit in state.get("edited", {}).items()},
        withdrawn=decode_links(row["id"], row["withdrawn"]),
        status=Status(row["status"]),
        listing=Listing(state["listing"]),
        holds_slug=row["holds_slug"],
        declared_in=_decode_path(state["declared_in"]),
        created=row["row_created"],
        saved_at=state.get("saved_at"),  # The statement that stores it adds this.
        **{name: state[key] for key, name in _ATTRIBUTES.items() if key in state},
    )


def encode_alias(old_slug: str, item: Item, holds_slug: bool) -> dict[str, Any]:
    """Return the columns of the row that points from a former slug to its skill.

    The creation time identifies the skill, if a restore brings it back under that slug.
    """
    return {
        "slug": old_slug,
        "renamed_to": item.id,
        "status": Status.RETIRED,
        "holds_slug": holds_slug,
        "extras": {},
        "row_created": item.created,
    }


def encode_tenant(tenant: Tenant) -> str:
    """Return the column `state` of a row of `seeder_tenants`."""
    state = {
        "patched": [_encode_path(path) for path in sorted(tenant.patched)],
        "skills_only": tenant.skills_only,
        "skipped": [
            {
                "slug": key.id,
                "package": entry.values,
                "former_slugs": entry.former_slugs,
            }
            for key, entry in tenant.skipped.items()
        ],
        "left_out": [
            {"id": id, "switched_off": why.switched_off, "reason": why.reason}
            for id, why in tenant.left_out.items()
        ],
        "missing": [
            {"kind": key.kind, "id": key.id, "reason": reason}
            for key, reason in sorted(tenant.missing.items())
        ],
    }
    return to_json(state)


def decode_tenant(row: Stored) -> Tenant:
    """Return the tenant that a row holds. One that has moved has no `state`."""
    state = row["state"] or {}
    return Tenant(
        checksum=row["checksum"],
        release=row["release"],
        moved_to=row["moved_to"],
        patched=frozenset(map(_decode_path, state.get("patched", ()))),
        skills_only=state.get("skills_only", False),
        skipped={
            Key("skill", each["slug"]): Entry(
                each["package"], former_slugs=each["former_slugs"]
            )
            for each in state.get("skipped", ())
        },
        left_out={
            each["id"]: LeftOut(each["switched_off"], each["reason"])
            for each in state.get("left_out", ())
        },
        missing={
            Key(each["kind"], each["id"]): each["reason"]
            for each in state.get("missing", ())
        },
    )


def _encode_path(path: PackagePath) -> Stored:
    return {"path": path.path, "layers": path.layers, "included": path.included}


def _decode_path(path: Stored) -> PackagePath:
    return PackagePath(path["path"], tuple(path["layers"]), path["included"])


def _encode_link(link: Link) -> str:
    """The agent's creation time tells it from a later agent of the same id."""
    created = {"seeder_agent_created": link.agent_created}
    return joined(link.content, created) if link.agent_created else link.content


def decode_links(item: str, contents: Iterable[str]) -> dict[str, Link]:
    """Return an item's grants or members by agent, from their rows as JSON."""
    links = {}
    for content in contents:
        columns = json.loads(content)
        agent = columns["agent_id"]
        links[agent] = Link(item, agent, columns.get("granted_by"), content)
    return links


def joined(content: str, more: Stored) -> str:
    """Add keys to a JSON object. Of two equal keys, the server takes the later one.

    The object stays text, so that none of its numbers passes through a float.
    """
    return f"{content[:-1]},{to_json(more)[1:]}"
