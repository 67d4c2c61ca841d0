"""Checks of single promises, which compare the rows before and after a run.

Unlike the oracle they know few of the rules, so they also catch a rule that is wrong.
"""

from collections import defaultdict

from tests.promises.rows import (
    PACKAGE_MARK,
    SKILL_FIELDS,
    pick,
)
from tests.promises.texts import plain, sentences

TEXTS = (*SKILL_FIELDS, "name", "systemPrompt", "description")
KINDS = ("skills", "agents", "channels")
HISTORY = "SELECT to_jsonb(h) FROM seeder_history h ORDER BY at, id"


def check_ownership(before, after, run):
    """Promise 3: a run touches only what the package owns."""
    for slug, row in before.skills.items():
        if row["owner_user_id"]:
            assert comparable(after.skills[slug]) == comparable(row)
            for agent, grant in before.grants_of(slug).items():
                if grant["granted_by"] != PACKAGE_MARK:
                    assert after.grants[slug, agent] == grant

    if run.skills_only:
        assert (after.agents, after.channels) == (before.agents, before.channels)

    is_globex = run.package.tenant == "globex"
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
                {name: plain(entry["fields"].get(name)) for name in names}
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
        return [change.id for change in changes if change.kind == kind]

    def written(kind):
        old, new = comparable(getattr(before, kind)), comparable(getattr(after, kind))
        return {key for key in old | new if old.get(key) != new.get(key)}

    assert written("agents") == set(reported("agent"))
    assert written("channels") == set(reported("channel"))

    # A rename is reported once, under the new slug, and its grants move unreported.
    renames = [change for change in changes if change.action == "rename"]
    renamed = {slug for change in renames for slug in (change.slug, change.id)}
    if renamed:
        for slug, row in before.skills.items():
            if after.skills.get(slug, {}).get("serial") != row["serial"]:
                renamed.add(slug)
    assert written("skills") <= {*reported("skill"), *renamed}

    grants = {f"{agent}/{slug}" for slug, agent in written("grants")}
    for id in grants ^ set(reported("grant")):
        is_replaced = reported("grant").count(id) > 1
        assert is_replaced or id.split("/")[1] in renamed


def check_status(status, plan):
    """`status --check` names a problem for each repair, skip and conflict."""
    held_back = plan.skipped + plan.conflicts
    assert len(status.problems) == len(plan.changes) + len(held_back)
    assert status.healthy == (plan.outcome == "unchanged" and not held_back)


def check_same_state(found, expected, package, other, adopted, conflicts):
    """Promise 6: after the package `other` and this one again, all is as it was.

    An edited text may differ if a conflict has begun or ended, and by what the other package has taken
    over: a sentence or tool ref that it has too, or that it lacks too. `adopted` has
    the slugs of the administrators' own skills that it has taken over.
    """
    others = list(entries(other))
    for kind, id, shipped in entries(package):
        if shipped.get("endpoint") == "" or id in adopted:
            continue
        now, then = (getattr(rows, kind).get(id, {}) for rows in (found, expected))
        edited = [
            name
            for name in (*TEXTS, "tools")
            if plain(then.get(name)) != plain(shipped.get(name))
        ]
        key = kind.removesuffix("s"), id
        in_conflict = [
            name for each, fields in conflicts if each == key for name in fields
        ]
        for name in set(edited).difference(in_conflict):
            # The other package may have the skill under another slug.
            theirs = [elements(each, name) for *_, each in others]
            gone = elements(then, name) - elements(now, name)
            back = elements(now, name) - elements(then, name)
            assert back <= elements(shipped, name)
            assert any(gone <= each and not back & each for each in [set(), *theirs])
        ignored = [*edited, "origin"] if edited else []
        names = comparable(now | then).keys() - ignored
        assert pick(now, names) == pick(then, names)
        if then and kind == "skills":
            grants = [comparable(rows.grants_of(id)) for rows in (found, expected)]
            assert grants[0] == grants[1]


def entries(package):
    """Yield the kind, the id and the values of each item, named as in its row."""
    for kind in KINDS:
        for id, entry in getattr(package, kind).items():
            yield kind, id, entry | {"systemPrompt": entry.get("system_prompt")}


def elements(row, name):
    """Return the sentences of a field, or the tool refs."""
    return set(row.get(name, ()) if name == "tools" else sentences(row.get(name)))


def all_sentences(row):
    return {each for name in TEXTS for each in elements(row, name)}


def rows_kept(before, after):
    """Yield the kind and id of each row that a run kept, and the row on each side."""
    for kind in KINDS:
        identity = "serial" if kind == "skills" else "id"
        old_rows = {row[identity]: row for row in getattr(before, kind).values()}
        for id, row in getattr(after, kind).items():
            if row[identity] in old_rows:
                yield kind, id, old_rows[row[identity]], row


class Inventions:
    """Promise 9: a run writes no sentence that neither the row nor the package had.

    This does not hold for the run that undoes another program's write to an item,
    which is the first one that ships the item afterwards.
    """

    def __init__(self):
        self.checksums = {}  # by tenant, as its last run left them
        self.overwritten = set()

    def check_run(self, run, before, after):
        tenant = run.package.tenant
        old_id = (*run.package.former_ids, tenant)[0]
        is_undoing = before.checksums.get(old_id) != self.checksums.get(old_id)
        self.checksums[tenant] = after.checksums[tenant]

        shipped = {(kind, id): entry for kind, id, entry in entries(run.package)}
        for kind, id, old, new in rows_kept(before, after):
            entry = shipped.get((kind, id), {"endpoint": ""})
            is_left_out = entry.get("endpoint") == ""
            if is_left_out or (run.skills_only and kind != "skills"):
                if is_undoing:
                    self.overwritten.add((kind, id))
            elif is_undoing or (kind, id) in self.overwritten:
                self.overwritten.discard((kind, id))
            else:
                assert all_sentences(new) <= all_sentences(old) | all_sentences(entry)


class Authors:
    """Who has written, shipped and removed each sentence and tool ref, and when."""

    def __init__(self):
        self.clock = 0
        self.first_shipped = {}  # the time, by sentence
        self.last_written = {}  # by a person
        self.last_removed = {}
        self.peoples_refs = set()
        self.reported_refs = set()  # shipped while a run reported their skill as held

    def note_peoples_changes(self, before, after):
        for kind in KINDS:
            for id, row in getattr(after, kind).items():
                old = getattr(before, kind).get(id, {})
                if old.get("created_at") != row["created_at"]:
                    old = {}
                self.note_edit(all_sentences(old), all_sentences(row))
                refs = set(row.get("tools", ()))
                self.peoples_refs |= refs ^ set(old.get("tools", ()))

    def note_restore(self):
        """A restored row lacks these refs, so an edit of it counts as removing them."""
        self.peoples_refs |= self.reported_refs

    def note_edit(self, old, new):
        self.clock += 1
        self.last_written |= dict.fromkeys(new - old, self.clock)
        self.last_removed |= dict.fromkeys(old - new, self.clock)

    def note_choice(self, row):
        """An operator has chosen this text over all that packages have shipped."""
        self.note_edit(set(), all_sentences(row))
        self.note_edit(self.first_shipped.keys() - all_sentences(row), set())

    def check_run(self, run, before, after, plan):
        self.clock += 1
        for *_, shipped in entries(run.package):
            for sentence in all_sentences(shipped):
                self.first_shipped.setdefault(sentence, self.clock)
        self.check_peoples_sentences_stay(before, after, plan)
        reasons = ("skipped", "disabled", "kept", "left_out")
        excused = {each.id for each in plan.notices if each.what in reasons}
        for kind, id, shipped in entries(run.package):
            if id in excused:
                self.reported_refs.update(shipped.get("tools", ()))
            elif kind == "skills" or not run.skills_only:
                conflicts = plan.passages.get((kind.removesuffix("s"), id), {})
                self.check_delivery(getattr(after, kind)[id], shipped, conflicts)

    def check_peoples_sentences_stay(self, before, after, plan):
        """Promise 10: no run removes a sentence that a person wrote.

        It may if a package has taken that sentence over, or if the run says so.
        """
        told = {
            each.id for each in plan.notices if each.what in ("overwritten", "reset")
        }
        told |= {change.id for change in plan.changes if change.action == "adopt"}
        for _, id, old, new in rows_kept(before, after):
            removed = all_sentences(old) - all_sentences(new)
            assert id in told or removed <= self.first_shipped.keys()

    def check_delivery(self, row, shipped, conflicts):
        """Promise 8: a change from the package reaches the row, or is in a conflict.

        Outside the passages in conflict, a row may lack a shipped sentence only if a
        person removed it, and have another only if a person wrote it. So for tool refs.
        """
        for name in TEXTS:
            text = (
                conflicts[name].text_with_package
                if name in conflicts
                else row.get(name)
            )
            found, wanted = set(sentences(text)), elements(shipped, name)
            for sentence in wanted - found:
                assert self.last_removed.get(sentence, 0) > self.first_shipped[sentence]
            assert found - wanted <= self.last_written.keys()
        if "tools" not in conflicts:
            assert (
                elements(row, "tools") ^ elements(shipped, "tools") <= self.peoples_refs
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
        self.serials = defaultdict(set)  # of the rows that each slug has had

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
        for slug, row in before.skills.items():
            # A restored row under a slug that another skill has had counts as that skill's.
            if row["serial"] in self.disabled and self.serials[slug] <= {row["serial"]}:
                assert row["is_referenced"] or row["serial"] not in link_ends(after)
        for slug, row in after.skills.items():
            self.serials[slug].add(row["serial"])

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
            # A skill whose history was erased returns with a new serial.
            if serial not in link_ends(before) | self.disabled:
                self.disabled.clear()
            self.disabled.discard(serial)
        if command.name == "revert --grants":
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
