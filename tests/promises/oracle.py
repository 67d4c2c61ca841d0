"""A second implementation of the rules in docs/changes.md, which predicts each run.

It shares only the merge of three texts with the seeder, which tests/merge checks against
known answers, and never reads the seeder's tables. It sees only the packages, the
commands and the application's rows, and keeps its own memory of them.
Where that page leaves a rare case open, the oracle makes the same choice as the seeder.
"""

from collections import defaultdict
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from seeder.merge import merge, undoes
from tests.promises.histories import without_agents_file
from tests.promises.rows import (
    AGENT_FIELDS,
    CHANNEL_FIELDS,
    PACKAGE_MARK,
    SKILL_FIELDS,
    pick,
)
from tests.promises.texts import plain

UNKNOWN = ...  # a value that no field has, and that a copy of it still equals


def predicted_part(rows, with_skills=True):
    """Return the values that the oracle predicts, as one flat dictionary."""
    values = {}
    if with_skills:
        for slug, row in rows.skills.items():
            values["skill", slug] = pick(row, (*SKILL_FIELDS, "tools", "origin"))
        for key, row in rows.grants.items():
            values["grant", *key] = row["granted_by"]
    for id, row in rows.agents.items():
        values["agent", id] = pick(row, (*AGENT_FIELDS, "deleted_at"))
    for id, row in rows.channels.items():
        values["channel", id] = pick(row, (*CHANNEL_FIELDS, "allowed_groups"))
        values["members", id] = sorted(row["members"])
    return values


def merge_refs(ancestor, edit, package):
    added = set(package) - set(ancestor)
    removed = set(ancestor) - set(package)
    return sorted((set(edit) | added) - removed)


class Edit(NamedTuple):
    value: object
    ancestor: object
    is_doubted: bool = False  # Its real ancestor is unknown.
    before_undone: str | None = None  # the package's text before an undone deployment


class Field:
    """One text of a skill, agent or channel, or a skill's tool refs."""

    def __init__(self, name):
        self.name = name
        self.base = UNKNOWN  # what the package says
        self.previous = None  # that text without what its last change did to the row
        self.last = None  # what the row said when the seeder last looked
        self.history = []  # the values that are no edit after another program's write
        self.edit = None

    def is_prose(self, *values):
        return self.name != "endpoint" and all(isinstance(each, str) for each in values)

    def record(self, value, after_other_program):
        """Store a person's change to the row."""
        if value == self.last or (after_other_program and value in self.history):
            return
        edit = self.edit or Edit(None, self.base)
        if self.is_prose(self.previous, self.base, self.last, value):
            was_undone, is_undone = (
                undoes(self.previous, self.base, text) for text in (self.last, value)
            )
            if is_undone and not was_undone and not edit.before_undone:
                edit = edit._replace(before_undone=self.previous)
        self.edit = None if value == self.base else edit._replace(value=value)
        self.remember(value)

    def set_edit(self, value):
        self.edit = None if value == self.base else Edit(value, self.base)

    def ship(self, value):
        old_base, old_edit = self.base, self.edit
        self.base = value
        self.history.append(value)
        self.edit = self.merged()
        if value != old_base:
            self.previous = old_base
            if old_edit and self.is_prose(self.wanted(), old_edit.value, value):
                undone = merge(self.wanted(), old_edit.value, value)
                self.previous = old_base if undone.conflicts else undone.text

    def merged(self):
        """Return the edit as it is after a merge with the package's value."""
        if not self.edit:
            return None
        value, ancestor, is_doubted, before_undone = self.edit
        if ancestor in (UNKNOWN, self.base):
            ancestor = self.base
        elif self.name == "tools":
            value, ancestor = merge_refs(ancestor, value, self.base), self.base
        elif self.is_prose(ancestor, value, self.base):
            value, ancestor, *_ = merge(ancestor, value, self.base)
        else:
            return None
        redone = before_undone and merge(before_undone, value, self.base)
        if redone and redone.text_with_package == value:
            before_undone = None
        edit = Edit(value, ancestor, is_doubted, before_undone)
        return None if value == self.base else edit

    def with_packages_passages(self):
        """Return what `resolve --keep package` writes, or None if nothing conflicts."""
        edit = self.merged()
        if not edit or self.name == "endpoint":
            return None
        if edit.is_doubted or self.name == "tools":
            return self.base if edit.is_doubted else None
        if not self.is_prose(edit.value, self.base):
            return None
        text = merge(edit.ancestor, edit.value, self.base).text_with_package
        if edit.before_undone:
            text = merge(edit.before_undone, text, self.base).text_with_package
        return None if text == edit.value else text

    def has_conflict(self):
        return self.with_packages_passages() is not None

    def wanted(self):
        return self.edit.value if self.edit else self.base

    def remember(self, value):
        self.last = value
        if self.edit:
            self.history.append(value)

    def erase(self, in_row, is_shipped):
        """Forget all but what the row and the package say now."""
        self.last = in_row
        if in_row != self.wanted():
            self.edit = None
        if not is_shipped:
            self.base = in_row
            self.edit = self.edit and Edit(in_row, UNKNOWN, is_doubted=True)
        elif edit := self.merged():
            self.edit = Edit(edit.value, self.base, is_doubted=self.has_conflict())
        else:
            self.edit = None
        self.previous = None
        self.history = [self.base, self.last]


class Elements:
    """A channel's members or its groups."""

    def __init__(self):
        self.named = []
        self.last = []
        self.added = []
        self.removed = set()
        self.once_given = set()

    def record(self, found, after_other_program, vanished):
        missing = set(self.last) - set(found)
        if after_other_program:
            missing &= vanished
        self.removed |= missing - vanished
        self.added = [each for each in self.added if each not in missing]
        for element in found:
            if element in self.last:
                continue
            if after_other_program and element in self.once_given:
                continue
            self.removed.discard(element)
            if element not in self.named and element not in self.added:
                self.added.append(element)

    def ship(self, elements):
        self.named = elements
        self.once_given.update(elements)

    def wanted(self):
        named = [each for each in self.named if each not in self.removed]
        return named + [each for each in self.added if each not in named]


class Item:
    """What the oracle remembers of a skill, agent or channel."""

    def __init__(self, field_names):
        self.fields = {name: Field(name) for name in field_names}
        self.created_at = None
        self.is_administrators = False

    def record_text(self, row, after_other_program):
        for name, field in self.fields.items():
            field.record(plain(row[name]), after_other_program)

    def ship_text(self, values):
        for name, field in self.fields.items():
            field.ship(plain(values[name]))

    def has_edits(self):
        return any(field.edit for field in self.fields.values())

    def discard_edits(self):
        for field in self.fields.values():
            field.edit = None

    def note_deletion(self, after_other_program):
        if not after_other_program:
            self.discard_edits()
            self.is_administrators = False

    def wanted_text(self):
        return {name: field.wanted() for name, field in self.fields.items()}

    def has_conflict(self):
        return any(field.has_conflict() for field in self.fields.values())

    def remember(self, row):
        self.created_at = row["created_at"]
        for name, field in self.fields.items():
            field.remember(plain(row[name]))


class Agent(Item):
    def __init__(self):
        super().__init__(AGENT_FIELDS)
        self.hidden_by = None  # "package" or "person"

    def record_hiding(self, row, after_other_program, after_restore):
        if not row["deleted_at"]:
            may_be_undone = after_other_program or after_restore
            if not (self.hidden_by == "person" and may_be_undone):
                self.hidden_by = None
        elif not self.hidden_by:
            # The application's own sync hides a remote agent that lacks an endpoint.
            is_synced = after_other_program and row["endpoint"]
            self.hidden_by = "package" if is_synced else "person"


class Channel(Item):
    def __init__(self):
        super().__init__(CHANNEL_FIELDS)
        self.members = Elements()
        self.groups = Elements()
        self.agents_created_at = {}


class Skill(Item):
    def __init__(self, slug):
        super().__init__(SKILL_FIELDS)
        self.fields["tools"] = Field("tools")
        self.slug = slug
        self.slugs_held = []
        self.holds_slug = False  # against other tenants
        self.row_slug = None  # where its row is now, if it has one
        self.is_live = False  # whether the seeder last left it with a row
        self.is_shipped = False
        self.is_in_skills_file = False
        self.is_disabled = False
        self.named_agents = set()
        self.revoked = set()
        # Each of these maps an agent's id to its created_at.
        self.last_grants = {}
        self.peoples_grants = {}

    def record_text(self, row, after_other_program):
        is_saved = row["origin"] == "yours"
        self.is_administrators |= is_saved
        if not is_saved:
            self.is_administrators &= after_other_program
        if not self.is_administrators:  # Other people's tool refs are replaced.
            self.fields["tools"].edit = None
            self.fields["tools"].remember(row["tools"])
        super().record_text(row, after_other_program)

    def bases(self):
        return {name: field.base for name, field in self.fields.items()}


class Tenant:
    def __init__(self):
        self.checksum = None
        self.last_run = None
        self.is_restored = False  # since the last run
        self.release = None  # the highest
        self.skills = []
        self.slugs = {}  # the skill that each present, earlier or declared slug belongs to
        self.rewritten = set()  # the slugs that it holds for an administrator's new row
        self.agents = defaultdict(Agent)
        self.shipped_agents = set()  # by the last file that a run has read
        self.channels = defaultdict(Channel)

    def held_slugs(self):
        return self.rewritten | {each.slug for each in self.skills if each.holds_slug}


class Oracle:
    """Call `run` or `command` for a prediction, then `remember` with the real result."""

    def __init__(self):
        self.tenants = defaultdict(Tenant)
        self.predicts_skills = True

    def is_superseded(self, run):
        highest = self.tenants[run.package.tenant].release
        return None not in (run.release, highest) and run.release < highest

    def run(self, run, rows):
        """Return the rows that a run should leave, unless it is superseded."""
        if run.skills_only:  # It does not read the files of agents and channels.
            run = replace(run, package=without_agents_file(run.package))
        package = run.package
        for former_id in package.former_ids:
            self.tenants[package.tenant] = self.tenants.pop(former_id)
        self.start((package.former_ids or [package.tenant])[0], package.tenant, rows)
        self.is_run = True
        if run.release is not None or run.again() != self.tenant.last_run:
            self.tenant.release = run.release
        self.tenant.last_run = run.again()

        self.join_restored_rows()
        self.tenant.rewritten = self.rewritten_slugs()
        self.record(self.tenant.skills)
        unread = self.unread_agents(run)
        self.ship_skills(run, unread)
        for slug, _ in rows.grants:
            is_taken = self.is_taken(slug)
            self.withdraw_package_grants(slug, keeping=set() if is_taken else unread)
        if not run.skills_only:
            self.apply_agents(package, run.force)
            self.apply_channels(package, run.force)
        self.apply_skills(self.tenant.skills)
        return self.rows

    def skipped(self):
        """Return the slugs that the last run should have reported as skipped."""
        skills = [skill for skill in self.tenant.skills if skill.is_shipped]
        entries = self.tenant.last_run.package.skills
        untracked = entries.keys() - {skill.slug for skill in skills}
        is_out = [each for each in skills if not (each.is_live or each.is_disabled)]
        return untracked | {skill.slug for skill in is_out}

    def conflicts(self):
        """Return the kind and id of each item that the last run found in conflict."""
        package = self.tenant.last_run.package
        items = {
            ("skill", skill.slug): skill
            for skill in self.tenant.skills
            if skill.is_shipped and skill.is_live and not skill.is_disabled
        }
        for id, entry in package.agents.items():
            if entry.get("endpoint") != "":
                items["agent", id] = self.tenant.agents[id]
        items |= {("channel", id): self.tenant.channels[id] for id in package.channels}
        return {key for key, item in items.items() if item.has_conflict()}

    def command(self, command, rows, version):
        """Return the rows that the command should leave, if it is not refused.

        `version` is the text that `revert --version` asks for.
        """
        self.start(command.tenant, command.tenant, rows)
        self.is_run = False
        if not self.predicts_skills:
            self.record([])
            return self.rows
        skill = self.tenant.slugs[command.slug]
        self.record([skill])
        match command.name:
            case "revert":
                skill.discard_edits()
                self.apply_skills([skill])
            case "revert --version":
                for name in SKILL_FIELDS:
                    field = skill.fields[name]
                    field.set_edit(plain(version[name]))
                if (tools := skill.fields["tools"]).edit:
                    tools.set_edit(tools.last)
                self.apply_skills([skill])
            case "resolve --keep edit" | "resolve --keep package":
                self.resolve(skill, keeps_edit=command.name.endswith("edit"))
            case "revert --grants":
                has_row = skill.is_live and skill.row_slug
                if has_row and skill.revoked & skill.named_agents:
                    skill.revoked -= skill.named_agents
                    self.apply_skills([skill])
            case "erase":
                row = self.found.skills.get(skill.row_slug, {})
                for name, field in skill.fields.items():
                    in_row = plain(row.get(name, UNKNOWN))
                    field.erase(in_row, skill.is_shipped)
            case "disable":
                skill.is_disabled = True
                self.apply_skills([skill])
            case "enable" if skill.is_disabled or not skill.is_live:
                skill.is_disabled = False
                self.apply_skills([skill])
        return self.rows

    def resolve(self, skill, keeps_edit):
        for field in skill.fields.values():
            if field.has_conflict():
                edited = field.merged().value
                field.set_edit(edited if keeps_edit else field.with_packages_passages())
        self.apply_skills([skill])

    def remember(self, rows):
        """Note the rows as the last run or command left them."""
        agents_created_at = {id: row["created_at"] for id, row in rows.agents.items()}
        for skill in self.recorded_skills:
            if skill.row_slug and self.predicts_skills:
                skill.remember(rows.skills[skill.row_slug])
                grants = rows.grants_of(skill.row_slug)
                skill.last_grants = {id: agents_created_at[id] for id in grants}
        if self.is_run:
            self.tenant.checksum = rows.checksums[self.tenant_id]
            self.tenant.is_restored = False
        for id, agent in self.tenant.agents.items():
            if id in rows.agents:
                agent.remember(rows.agents[id])
        for id, channel in self.tenant.channels.items():
            if row := rows.channels.get(id):
                channel.remember(row)
                channel.members.last = list(row["members"])
                channel.groups.last = row["allowed_groups"]
                channel.agents_created_at = agents_created_at

    def start(self, stored_id, tenant_id, rows):
        """Begin a prediction: `found` stays as it is, and `rows` becomes the result."""
        self.tenant_id = tenant_id
        self.tenant = self.tenants[tenant_id]
        self.rows = deepcopy(rows)
        self.found = rows
        self.adopted = (
            set()
        )  # the slugs of the administrators' skills that a run adopts
        self.after_other_program = rows.checksums.get(stored_id) != self.tenant.checksum
        for skill in self.tenant.skills:
            skill.row_slug = self.find_row(self.tenant, skill)
        for skill in self.tenant.skills:
            # The rules do not say what becomes of a restored row that cannot be renamed.
            if skill.row_slug not in (None, skill.slug) and self.is_taken(skill.slug):
                self.predicts_skills = False

    def join_restored_rows(self):
        """The grants of a skill's slug belong to its row, if that is under a former one."""
        for skill in self.tenant.skills:
            if skill.is_live and skill.row_slug and skill.slug not in self.rows.skills:
                _, grants = self.lift(skill.slug)
                for id, grant in grants.items():
                    self.rows.grants[skill.row_slug, id] = grant
        self.found = deepcopy(self.rows)

    def note_restore(self, rows):
        """Stop predicting skills if the rules leave open whose a restored row is.

        That is so if its skill was deleted since the dump, or if another skill has had
        its slug. Agents, channels and the promises are still checked.
        """
        for tenant in self.tenants.values():
            tenant.is_restored = True
        skills = [skill for tenant in self.tenants.values() for skill in tenant.skills]
        for slug, row in rows.skills.items():
            holders = [skill for skill in skills if slug in skill.slugs_held]
            has_one_owner = [skill.created_at for skill in holders] == [
                row["created_at"]
            ]
            was_displaced = any(
                skill.is_shipped and not (skill.is_live or skill.is_disabled)
                for skill in holders
            )
            if not row["owner_user_id"] and (was_displaced or not has_one_owner):
                self.predicts_skills = False

    # Who holds what

    def find_row(self, tenant, skill):
        """Return the slug under which the skill's row is, or None."""
        for slug in [skill.slug, *skill.slugs_held]:
            row = self.found.skills.get(slug)
            if not row or row["owner_user_id"] or tenant.slugs[slug] is not skill:
                continue
            if row["created_at"] == skill.created_at:
                return slug
            is_another_tenants = any(
                other.created_at == row["created_at"] and slug in other.slugs_held
                for each in self.tenants.values()
                if each is not tenant
                for other in each.skills
            )
            is_tracked = skill.is_live or skill.is_disabled
            if row["origin"] == "catalogue" and is_tracked and not is_another_tenants:
                return slug
        return None

    def other_tenants(self):
        return [each for each in self.tenants.values() if each is not self.tenant]

    def is_held_by_another_tenant(self, slug):
        return any(
            slug in tenant.held_slugs()
            or any(self.find_row(tenant, skill) == slug for skill in tenant.skills)
            for tenant in self.other_tenants()
        )

    def rewritten_slugs(self):
        """Return the tenant's slugs under which an administrator has made a new row."""
        ownerless = {
            slug for slug, row in self.found.skills.items() if not row["owner_user_id"]
        }
        tracked = {skill.row_slug for skill in self.tenant.skills}
        slugs = (self.tenant.held_slugs() & ownerless) - tracked
        return {slug for slug in slugs if not self.is_held_by_another_tenant(slug)}

    def is_taken(self, slug):
        """Return whether someone else holds the slug."""
        if any(skill.row_slug == slug for skill in self.tenant.skills):
            return False
        if self.is_held_by_another_tenant(slug):
            return True
        row = self.found.skills.get(slug)
        if not row or slug in self.adopted:
            return False
        if row["owner_user_id"] or row["origin"] != "catalogue":
            return True
        holders = self.found.grants_of(slug)
        return any(holders.keys() & each.agents for each in self.other_tenants())

    def adopts(self, entry, skill):
        """Return whether the entry takes over an administrator's skill."""
        row = self.found.skills.get(entry["slug"])
        if not row or row["owner_user_id"] or (skill and skill.is_disabled):
            return False
        is_ours = entry["slug"] in self.tenant.held_slugs()
        is_only_tenant = not any(tenant.last_run for tenant in self.other_tenants())
        names = (*SKILL_FIELDS, "tools")
        return pick(row, names) == pick(entry, names) and (is_ours or is_only_tenant)

    def refuses(self, command, rows, version):
        """Return whether the seeder should refuse the command."""
        self.start(command.tenant, command.tenant, rows)
        skill = self.tenant.slugs.get(command.slug)
        if not skill or skill.slug != command.slug:
            return True
        if command.name == "erase":
            return False
        if self.is_taken(skill.slug):
            return True
        if command.name.startswith("resolve"):
            is_writable = skill.row_slug and not (
                skill.is_disabled or self.after_other_program
            )
            return self.has_conflict(command) and not is_writable
        row = self.found.skills.get(skill.row_slug)
        is_out = skill.is_disabled or not (skill.is_live or skill.is_shipped)
        match command.name:
            case "disable":
                is_retired = not (skill.is_shipped or skill.is_disabled)
                return row["is_referenced"] if row else is_retired
            case "enable":
                is_live = skill.is_live and not skill.is_disabled
                is_edited = skill.is_administrators and skill.has_edits()
                return not (is_live or skill.is_shipped or is_edited)
            case "revert":
                return skill.is_disabled or not skill.is_shipped
            case "revert --version":
                return is_out or not (row and version)
            case "revert --grants":
                return is_out

    def has_conflict(self, command):
        """Return whether the command's skill has one, with what people have just done."""
        if not self.predicts_skills:
            return False
        skill = deepcopy(self.tenant.slugs[command.slug])
        self.record_skill(skill)
        return skill.is_shipped and skill.has_conflict()

    def is_same_agent(self, id, created_at):
        return self.found.agents.get(id, {}).get("created_at") == created_at

    # What people have changed

    def record(self, skills):
        """Store what people did to these skills, and to all agents and channels."""
        self.recorded_skills = skills
        for skill in skills:
            self.record_skill(skill)
        for id, agent in self.tenant.agents.items():
            if row := self.found.agents.get(id):
                agent.record_text(row, self.after_other_program)
                agent.record_hiding(
                    row, self.after_other_program, self.tenant.is_restored
                )
            else:
                agent.note_deletion(self.after_other_program)
                if not self.after_other_program:
                    agent.hidden_by = None
        for id, channel in self.tenant.channels.items():
            row = self.found.channels.get(id)
            vanished = {
                agent
                for agent, created_at in channel.agents_created_at.items()
                if not self.is_same_agent(agent, created_at)
            }
            if not row:
                channel.note_deletion(self.after_other_program)
                added = channel.members.added
                channel.members.added = [each for each in added if each not in vanished]
                continue
            if row["created_at"] != channel.created_at:
                vanished |= {*channel.members.last, *channel.groups.last}
            channel.record_text(row, self.after_other_program)
            channel.members.record(row["members"], self.after_other_program, vanished)
            groups = row["allowed_groups"]
            channel.groups.record(groups, self.after_other_program, vanished)

    def record_skill(self, skill):
        row = self.found.skills.get(skill.row_slug)
        if not row:
            if skill.is_live:
                skill.peoples_grants = {}
                skill.note_deletion(self.after_other_program)
            return
        grants = self.found.grants_of(skill.row_slug)
        if skill.is_disabled:
            # The row was put back. What people have newly granted stays theirs.
            for id in grants.keys() - skill.last_grants.keys() - skill.revoked:
                if grants[id]["granted_by"] != PACKAGE_MARK:
                    skill.peoples_grants[id] = self.found.agents[id]["created_at"]
            return
        skill.record_text(row, self.after_other_program)
        is_same_row = row["created_at"] == skill.created_at
        for id, created_at in skill.last_grants.items():
            if id not in grants and is_same_row and self.is_same_agent(id, created_at):
                skill.revoked.add(id)
        if skill.is_live:
            skill.peoples_grants = {}
        skill.peoples_grants |= {
            id: self.found.agents[id]["created_at"]
            for id, grant in grants.items()
            if grant["granted_by"] != PACKAGE_MARK
        }
        skill.revoked -= skill.peoples_grants.keys() & grants.keys()

    # Which entry is which skill

    def match(self, run):
        """Return the known skill that each entry stands for, by the entry's slug."""
        package = run.package
        slugs = self.tenant.slugs
        matches = {}

        def free(skills):
            return [each for each in skills if each and each not in matches.values()]

        def unmatched():
            return [
                entry
                for slug, entry in package.skills.items()
                if slug not in matches and not self.is_taken(slug)
            ]

        for slug in package.skills:
            if slug in slugs and slugs[slug].slug == slug:
                matches[slug] = slugs[slug]
        for entry in unmatched():
            for skill in free([slugs.get(entry["slug"])]):
                matches[entry["slug"]] = skill
        for entry in unmatched():
            for skill in free(map(slugs.get, entry["former_slugs"])):
                matches[entry["slug"]] = skill
        new_slugs = package.skills.keys() - matches.keys()
        texts = [identity(package.skills[slug]) for slug in new_slugs]
        for entry in unmatched():
            candidates = [
                skill
                for skill in free(self.tenant.skills)
                if identity(skill.bases()) == identity(entry)
                and (skill.is_disabled or is_dropped(skill, run))
            ]
            if len(candidates) == texts.count(identity(entry)) == 1:
                matches[entry["slug"]] = candidates[0]
        return matches

    def unread_agents(self, run):
        """Return the agents that keep their grants, as their file was not read."""
        if run.skills_only:
            return set(self.tenant.agents)
        if run.package.has_agents_file or accepts_missing_files(run):
            entries = run.package.agents.items()
            self.tenant.shipped_agents = {
                id for id, entry in entries if entry.get("endpoint") != ""
            }
            return set()
        return self.tenant.shipped_agents

    def ship_skills(self, run, unread):
        package = run.package
        matches = self.match(run)
        for skill in self.tenant.skills:
            # The rules do not say what happens if a restored row is in an entry's way.
            is_in_the_way = matches.get(skill.row_slug) is not skill
            if skill.row_slug in package.skills and is_in_the_way:
                self.predicts_skills = False
            if is_dropped(skill, run):
                skill.is_shipped = False
            skill.named_agents |= self.package_grants(skill.row_slug)
            skill.named_agents &= unread
        for slug, entry in package.skills.items():
            if self.adopts(entry, matches.get(slug)):
                self.adopted.add(slug)
            if slug not in matches and self.is_taken(slug):
                continue
            if slug not in matches:
                matches[slug] = Skill(slug)
                self.tenant.skills.append(matches[slug])
            # A restore may bring back the text of a skill that had the slug before.
            skill = matches[slug]
            if (earlier := self.tenant.slugs.get(slug, skill)) is not skill:
                for name, field in skill.fields.items():
                    field.history += earlier.fields[name].history
        for slug, skill in sorted(matches.items()):
            entry = package.skills[slug]
            skill.slug = slug
            skill.slugs_held.append(slug)
            skill.is_shipped = True
            skill.is_in_skills_file = slug not in package.folders
            skill.ship_text(entry)
            if slug in self.adopted:
                skill.named_agents |= self.package_grants(slug) & unread
            skill.named_agents |= {
                id
                for id, agent in package.agents.items()
                if slug in agent["skills"] and agent.get("endpoint") != ""
            }
            self.tenant.slugs[slug] = skill
            for former_slug in entry["former_slugs"]:
                if former_slug not in self.found.skills:
                    self.tenant.slugs.setdefault(former_slug, skill)
            if run.force and not skill.is_disabled:
                if not skill.is_administrators:
                    skill.discard_edits()
                skill.revoked &= unread

    # What the rows should be

    def apply_agents(self, package, force):
        for id, entry in package.agents.items():
            row = self.rows.agents.get(id)
            if entry.get("endpoint") == "":
                if row and not self.tenant.agents[id].hidden_by:
                    self.tenant.agents[id].hidden_by = "package"
                continue
            agent = self.tenant.agents[id]
            keys = {
                "systemPrompt": entry.get("system_prompt"),
                "endpoint": entry.get("endpoint"),
            }
            agent.ship_text(entry | keys)
            # An edited endpoint is not stored, so it lasts only while it is in the row.
            endpoint = agent.fields["endpoint"]
            if not row or row["endpoint"] != endpoint.wanted():
                endpoint.edit = None
            if force:
                agent.discard_edits()
            if agent.hidden_by == "package":
                agent.hidden_by = None
            self.rows.agents[id] = agent.wanted_text()
        for id, agent in self.tenant.agents.items():
            if id in self.rows.agents:
                self.rows.agents[id]["deleted_at"] = bool(agent.hidden_by)

    def apply_channels(self, package, force):
        for id, entry in package.channels.items():
            channel = self.tenant.channels[id]
            channel.ship_text(entry)
            channel.groups.ship(entry["allowed_groups"])
            channel.members.ship(
                [
                    agent
                    for agent in entry["permitted_agents"]
                    if package.agents[agent].get("endpoint") != ""
                ]
            )
            if force:
                channel.discard_edits()
                channel.members.removed.clear()
                channel.groups.removed.clear()
                channel.groups.added.clear()
            self.rows.channels[id] = channel.wanted_text() | {
                "members": channel.members.wanted(),
                "allowed_groups": channel.groups.wanted(),
            }

    def apply_skills(self, skills):
        # All rows are lifted out first, as one skill may get the slug that another had.
        lifted = [
            (skill, self.is_taken(skill.slug), *self.lift(skill.row_slug))
            for skill in skills
        ]
        for arguments in lifted:
            self.apply_skill(*arguments)

    def lift(self, slug):
        """Take a skill's row and its grants out of the prediction, and return them."""
        grants = self.rows.grants_of(slug)
        for agent in grants:
            del self.rows.grants[slug, agent]
        return self.rows.skills.pop(slug, None), grants

    def apply_skill(self, skill, is_taken, row, grants):
        for field in skill.fields.values() if skill.is_shipped else ():
            field.edit = field.merged()
        skill.is_administrators &= skill.has_edits()
        is_wanted = skill.is_shipped or skill.is_administrators
        may_hold = skill.slug in self.tenant.held_slugs() or not is_taken
        is_free = not self.is_held_by_another_tenant(skill.slug)
        skill.holds_slug = skill.is_shipped and may_hold and is_free
        if skill.is_disabled or is_taken or not is_wanted:
            if row and row["is_referenced"]:
                found_grants = self.found.grants_of(skill.row_slug)
                slug = skill.row_slug if is_taken else skill.slug
                self.place(skill, slug, row, grants)
                if row["has_referenced_grant"]:
                    for id, grant in found_grants.items():
                        self.rows.grants[skill.row_slug, id] = grant
                return
            if (skill.is_live or row) and not is_taken:
                skill.last_grants = {}
            if skill.is_live and not (row or is_taken):
                self.lift(skill.slug)
            skill.row_slug = None
            skill.is_live = False
            return

        if skill.row_slug != skill.slug:
            adopted_row, grants_on_slug = self.lift(skill.slug)
            if adopted_row:
                grants = grants_on_slug | grants
        origin = "yours" if skill.is_administrators else "catalogue"
        row = skill.wanted_text() | {"origin": origin}
        for id, created_at in skill.peoples_grants.items():
            if self.is_same_agent(id, created_at):
                grants[id] = {"granted_by": "person"}
        self.place(skill, skill.slug, row, grants)

    def place(self, skill, slug, row, grants):
        """Put a skill's row into the prediction, with the grants that it should have."""
        skill.row_slug = slug
        skill.is_live = True
        skill.holds_slug = True
        self.tenant.rewritten.discard(slug)
        self.rows.skills[slug] = row
        for id, grant in grants.items():
            self.rows.grants[slug, id] = grant
        self.withdraw_package_grants(slug)
        for id in (skill.named_agents - skill.revoked) & self.rows.agents.keys():
            self.rows.grants.setdefault((slug, id), {"granted_by": PACKAGE_MARK})

    def withdraw_package_grants(self, slug, keeping=frozenset()):
        for id in self.package_grants(slug) - keeping:
            del self.rows.grants[slug, id]

    def package_grants(self, slug):
        """Return the tenant's agents that have the slug with the package's mark."""
        return {
            id
            for id, grant in self.rows.grants_of(slug).items()
            if id in self.tenant.agents and grant["granted_by"] == PACKAGE_MARK
        }


def identity(entry):
    """Return what a rename without `former_slugs` must keep."""
    return pick(entry, ("summary", "instructions"))


def accepts_missing_files(run):
    return run.allow_missing or run.force


def is_dropped(skill, run):
    """Return whether this run retires the skill, if no entry stands for it."""
    is_file_missing = skill.is_in_skills_file and run.package.has_blank_skills_file
    return skill.is_shipped and (accepts_missing_files(run) or not is_file_missing)
