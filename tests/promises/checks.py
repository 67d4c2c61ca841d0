"""Checks of single promises, which compare the rows before and after a run.

Unlike the oracle they know few of the rules, so they also catch a rule that is wrong.
"""

from tests.promises.rows import PACKAGE_MARK, SKILL_FIELDS, pick

HISTORY = "SELECT to_jsonb(h) FROM seeder_history h ORDER BY at, id"


def check_ownership(before, after, package):
    """Promise 3: a run touches only what the package owns."""
    for slug, row in before.skills.items():
        if row["owner_user_id"]:
            assert comparable(after.skills[slug]) == comparable(row)
            for agent, grant in before.grants_of(slug).items():
                if grant["granted_by"] != PACKAGE_MARK:
                    assert after.grants[slug, agent] == grant

    is_globex = package.tenant == "globex"
    for kind in ("agents", "channels"):
        for id, row in getattr(before, kind).items():
            if id in ("mine", "own") or id.startswith("globex") != is_globex:
                assert getattr(after, kind)[id] == row

    for id, row in before.agents.items():
        unstated = ("visibility", "auth")
        assert pick(after.agents[id], unstated) == pick(row, unstated)


def check_nothing_is_lost(before, after, history, new_entries):
    """Promise 4: what a run replaces or removes is in the history."""
    names = (*SKILL_FIELDS, "tools")
    skills = [pick(each, names) for each in [*after.skills.values(), *history]]
    for row in before.skills.values():
        assert pick(row, names) in skills

    # A rename changes a grant's ref.
    saved_grants = [grant for entry in history for grant in entry["grants"] or ()]
    grants = [*after.grants.values(), *saved_grants]
    columns = ("agent_id", "granted_by", "own", "created_at")
    for grant in before.grants.values():
        if grant["granted_by"] != PACKAGE_MARK:
            assert pick(grant, columns) in [pick(each, columns) for each in grants]

    for kind, names in (
        ("agent", ("name", "title", "systemPrompt")),
        ("channel", ("name", "allowed_groups")),
    ):
        for id, row in getattr(before, f"{kind}s").items():
            versions = [
                {name: entry["fields"].get(name) for name in names}
                for entry in history
                if entry["slug"] == f"{kind}/{id}" and entry["fields"]
            ]
            versions.append(pick(getattr(after, f"{kind}s")[id], names))
            assert pick(row, names) in versions

    for table, count in before.dependents.items():
        saved = [(entry["dependents"] or {}).get(table, ()) for entry in new_entries]
        assert after.dependents[table] + sum(map(len, saved)) == count


def check_report(before, after, changes):
    """Promise 5: a run reports what it wrote."""

    def reported(kind):
        return [change["id"] for change in changes if change["kind"] == kind]

    def written(kind):
        old, new = comparable(getattr(before, kind)), comparable(getattr(after, kind))
        return {key for key in old | new if old.get(key) != new.get(key)}

    assert written("agents") == set(reported("agent"))
    assert written("channels") == set(reported("channel"))

    # A rename is reported once, under the new slug, and its grants move unreported.
    renamed = {change["id"] for change in changes if change["action"] == "rename"}
    if renamed:
        for slug, row in before.skills.items():
            if after.skills.get(slug, {}).get("serial") != row["serial"]:
                renamed.add(slug)
    assert written("skills") <= {*reported("skill"), *renamed}

    grants = {f"{agent}/{slug}" for slug, agent in written("grants")}
    for id in grants ^ set(reported("grant")):
        is_replaced = reported("grant").count(id) > 1
        assert is_replaced or id.split("/")[1] in renamed


def check_same_state(found, expected, package, other):
    """Promise 6: after the other package and this one again, all is as it was."""
    for kind in ("skills", "agents", "channels"):
        for id, entry in getattr(package, kind).items():
            row = getattr(expected, kind).get(id)
            if entry.get("endpoint") == "":
                continue
            if row and may_be_adopted(row, entry, getattr(other, kind).values()):
                continue
            assert comparable(getattr(found, kind).get(id)) == comparable(row)
            if row and kind == "skills":
                assert comparable(found.grants_of(id)) == comparable(
                    expected.grants_of(id)
                )


def may_be_adopted(row, entry, other_entries):
    """Return whether the other package ships one of the row's edits, which then ends."""
    values = row | {"system_prompt": row.get("systemPrompt")}
    return any(
        entry.get(name) != values[name] == other.get(name)
        for name in (*SKILL_FIELDS, "name", "system_prompt", "endpoint")
        if name in values
        for other in other_entries
    )


class Removals:
    """Promise 7: no run puts back what someone removed, or enables a disabled skill.

    This watches the tenant `acme`. A skill is known by its `serial` column, which follows it through renames and
    retirement. Agents and channels are known by their id and `created_at`.
    """

    def __init__(self):
        # The tenant's checksum and links, as its last run left them.
        self.checksum = None
        self.links = set()
        self.removed = set()
        self.disabled = set()

    def check_run(self, before, after, force):
        is_other_program = before.checksums.get("acme") != self.checksum
        for link in self.links - links(before):
            kind, *ends = link
            is_excepted = is_other_program and kind != "grant"
            if set(ends) <= link_ends(before) and not is_excepted:
                self.removed.add(link)
        self.removed -= links(before)
        # A channel that was deleted and made again is another row.
        self.removed = {
            link
            for link in self.removed
            if link[0] == "grant" or link[1] in link_ends(before)
        }
        if force:
            self.removed.clear()
        self.checksum = after.checksums.get("acme")
        self.links = links(after)

        assert not self.removed & links(after)
        assert not self.disabled & (link_ends(after) - link_ends(before))

    def note_command(self, command, before, after):
        self.removed -= links(before)
        # The command has seen that these went with a deleted row, so nobody removed them.
        self.links = {link for link in self.links if set(link[1:]) <= link_ends(before)}
        if before.checksums.get("acme") != self.checksum:
            self.links = {link for link in self.links if link[0] == "grant"}
        if command.name == "disable" and command.slug in before.skills:
            self.disabled.add(before.skills[command.slug]["serial"])
        serial = after.skills.get(command.slug, {}).get("serial")
        if command.name == "enable":
            self.disabled.discard(serial)
        if command.name == "revert":
            self.removed = {link for link in self.removed if link[1] != serial}


def links(rows):
    """Return each grant, member and group, as its kind and the rows at its ends."""
    agents = {id: (id, row["created_at"]) for id, row in rows.agents.items()}
    found = set()
    for slug, agent in rows.grants:
        if slug in rows.skills:
            found.add(("grant", rows.skills[slug]["serial"], agents[agent]))
    for id, row in rows.channels.items():
        channel = (id, row["created_at"])
        found |= {("member", channel, agents[agent]) for agent in row["members"]}
        found |= {(f"group {group}", channel) for group in row["allowed_groups"]}
    return {link for link in found if "globex" not in repr(link)}


def link_ends(rows):
    others = [*rows.agents.items(), *rows.channels.items()]
    serials = {row["serial"] for row in rows.skills.values()}
    return serials | {(id, row["created_at"]) for id, row in others}


def comparable(value):
    """Return the value without its times and the columns that other tables decide."""
    if not isinstance(value, dict):
        return value
    ignored = ("created_at", "updated_at", "is_referenced", "has_referenced_grant")
    return {key: comparable(each) for key, each in value.items() if key not in ignored}
