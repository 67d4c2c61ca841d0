"""A second implementation of the rules in docs/changes.md, which predicts each run.

It shares no code with the seeder and never reads the seeder's tables. It sees only the
packages, the commands and the application's rows, and keeps its own memory of them.
Where that page leaves a rare case open, the oracle makes the same choice as the seeder.
"""

from collections import defaultdict
from copy import deepcopy

from tests.promises.rows import (
    AGENT_FIELDS,
    CHANNEL_FIELDS,
    PACKAGE_MARK,
    SKILL_FIELDS,
    pick,
)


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


class Text:
    """One text field of a skill, agent or channel."""

    def __init__(self):
        self.base = None
        self.last = None
        self.edits = {}  # by the base that each replaced
        self.once_given = set()

    def record(self, value, after_other_program):
        last, self.last = self.last, value
        if value == last or (after_other_program and value in self.once_given):
            return
        self.edits.pop(self.base, None)
        if value != self.base:
            self.edits[self.base] = value

    def ship(self, value):
        self.edits = {base: edit for base, edit in self.edits.items() if edit != value}
        self.base = value
        self.once_given.add(value)

    def wanted(self):
        return self.edits.get(self.base, self.base)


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
        self.fields = {name: Text() for name in field_names}
        self.created_at = None

    def record_text(self, row, after_other_program):
        for name, text in self.fields.items():
            text.record(row[name], after_other_program)

    def ship_text(self, values):
        for name, text in self.fields.items():
            text.ship(values[name])

    def discard_edits(self):
        for text in self.fields.values():
            text.edits.clear()

    def wanted_text(self):
        return {name: text.wanted() for name, text in self.fields.items()}

    def remember(self, row):
        self.created_at = row["created_at"]
        for name, text in self.fields.items():
            text.last = row[name]


class Agent(Item):
    def __init__(self):
        super().__init__(AGENT_FIELDS)
        self.is_hidden_by_package = False


class Channel(Item):
    def __init__(self):
        super().__init__(CHANNEL_FIELDS)
        self.members = Elements()
        self.groups = Elements()
        self.agents_created_at = {}


class Skill(Item):
    def __init__(self, slug):
        super().__init__(SKILL_FIELDS)
        self.slug = slug
        self.slugs_held = []
        self.row_slug = None  # where its row is now, if it has one
        self.entry = None  # as last shipped
        self.is_live = False  # whether the seeder last left it with a row
        self.is_shipped = False
        self.is_in_skills_file = False
        self.is_disabled = False
        self.administrators_row = None
        self.named_agents = set()
        self.revoked = set()
        self.once_held = set()
        # Each of these maps an agent's id to its created_at.
        self.last_grants = {}
        self.peoples_grants = {}


class Tenant:
    def __init__(self):
        self.checksum = None
        self.skills = []
        self.slugs = {}  # the skill that each present, earlier or declared slug belongs to
        self.agents = defaultdict(Agent)
        self.channels = defaultdict(Channel)


class Oracle:
    """Call `run` or `command` for a prediction, then `remember` with the real result."""

    def __init__(self):
        self.tenants = defaultdict(Tenant)
        self.predicts_skills = True

    def run(self, package, rows, force):
        """Return the rows that a run of the package should leave."""
        for former_id in package.former_ids:
            self.tenants[package.tenant] = self.tenants.pop(former_id)
        self.start((package.former_ids or [package.tenant])[0], package.tenant, rows)
        self.is_run = True
        self.record(self.tenant.skills)
        self.ship_skills(package, force)
        for slug, _ in rows.grants:
            self.withdraw_package_grants(slug)
        self.apply_agents(package, force)
        self.apply_channels(package, force)
        self.apply_skills(self.tenant.skills)
        return self.rows

    def command(self, command, rows):
        """Return the rows that the command should leave, if it is not refused."""
        self.start(command.tenant, command.tenant, rows)
        self.is_run = False
        if not self.predicts_skills:
            self.record([])
            return self.rows
        skill = self.tenant.slugs[command.slug]
        self.record([skill])
        if "--grants" in command.options:
            if skill.is_live:
                skill.revoked -= skill.named_agents
                self.add_package_grants(skill)
        elif command.name == "revert":
            skill.revoked.clear()
            skill.discard_edits()
            skill.administrators_row = None
            self.apply_skills([skill])
        elif command.name == "disable" or skill.is_disabled or not skill.is_live:
            skill.is_disabled = command.name == "disable"
            self.apply_skills([skill])
        return self.rows

    def remember(self, rows):
        """Note the rows as the last run or command left them."""
        agents_created_at = {id: row["created_at"] for id, row in rows.agents.items()}
        for skill in self.recorded_skills:
            if skill.row_slug and self.predicts_skills:
                skill.remember(rows.skills[skill.row_slug])
                grants = rows.grants_of(skill.row_slug)
                skill.last_grants = {id: agents_created_at[id] for id in grants}
                skill.once_held.update(grants)
        if self.is_run:
            self.tenant.checksum = rows.checksums[self.tenant_id]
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
        self.after_other_program = rows.checksums.get(stored_id) != self.tenant.checksum
        for skill in self.tenant.skills:
            skill.row_slug = self.find_row(self.tenant, skill)
        for skill in self.tenant.skills:
            # The rules do not say what becomes of a restored row that cannot be renamed.
            if skill.row_slug not in (None, skill.slug) and self.is_taken(skill.entry):
                self.predicts_skills = False

    def note_restore(self, rows):
        """Stop predicting skills if the rules leave open whose a restored row is.

        That is so if its skill was deleted since the dump, or if another skill has had
        its slug. Agents, channels and the promises are still checked.
        """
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

    def is_taken(self, entry):
        """Return whether someone else holds the entry's slug."""
        slug = entry["slug"]
        if any(skill.row_slug == slug for skill in self.tenant.skills):
            return False
        for tenant in self.other_tenants():
            for theirs in tenant.skills:
                if self.find_row(tenant, theirs) == slug:
                    return True
                if theirs.is_disabled and theirs.slug == slug:
                    return True
        row = self.found.skills.get(slug)
        if not row:
            return False
        holders = self.found.grants_of(slug)
        if any(holders.keys() & tenant.agents for tenant in self.other_tenants()):
            return True
        if row["owner_user_id"]:
            return True
        return row["origin"] != "catalogue" and not says_the_same(row, entry)

    def refuses(self, command, rows):
        """Return whether the seeder should refuse the command."""
        self.start(command.tenant, command.tenant, rows)
        skill = self.tenant.slugs.get(command.slug)
        if not skill or skill.slug != command.slug:
            return True
        row = self.found.skills.get(skill.row_slug)
        is_administrators = (
            row["origin"] == "yours" if row else skill.administrators_row
        )
        if self.is_taken(skill.entry):
            return True
        if "--grants" in command.options:
            return skill.is_disabled or not (skill.is_live or skill.is_shipped)
        if command.name == "disable":
            is_retired = not (skill.is_shipped or skill.is_disabled)
            return row["is_referenced"] if row else is_retired
        if command.name == "enable":
            is_live = skill.is_live and not skill.is_disabled
            return not (is_live or skill.is_shipped or is_administrators)
        return skill.is_disabled or not skill.is_shipped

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
                # The application's own sync hides a remote agent that lacks an endpoint.
                if self.after_other_program and row["endpoint"]:
                    agent.is_hidden_by_package = True
                agent.is_hidden_by_package &= row["deleted_at"]
        for id, channel in self.tenant.channels.items():
            row = self.found.channels.get(id)
            vanished = {
                agent
                for agent, created_at in channel.agents_created_at.items()
                if not self.is_same_agent(agent, created_at)
            }
            if not row:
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
                skill.once_held -= skill.last_grants.keys()
                skill.administrators_row = None
            return
        if skill.is_disabled:
            return
        skill.record_text(row, self.after_other_program)
        if not skill.administrators_row:
            skill.once_held &= {*self.found.agents, *skill.last_grants}
        skill.administrators_row = row if row["origin"] == "yours" else None
        grants = self.found.grants_of(skill.row_slug)
        skill.once_held.update(grants)
        is_same_row = skill.is_live and row["created_at"] == skill.created_at
        for id, created_at in skill.last_grants.items():
            if id not in grants and is_same_row and self.is_same_agent(id, created_at):
                skill.revoked.add(id)
            if id not in self.found.agents and not skill.administrators_row:
                skill.once_held.discard(id)
        if skill.is_live:
            skill.peoples_grants = {}
        skill.peoples_grants |= {
            id: self.found.agents[id]["created_at"]
            for id, grant in grants.items()
            if grant["granted_by"] != PACKAGE_MARK
        }
        skill.revoked -= skill.peoples_grants.keys() & grants.keys()

    # Which entry is which skill

    def match(self, package, force):
        """Return the known skill that each entry stands for, by the entry's slug."""
        slugs = self.tenant.slugs
        matches = {}

        def free(skills):
            return [each for each in skills if each and each not in matches.values()]

        def unmatched():
            return [
                entry
                for slug, entry in package.skills.items()
                if slug not in matches and not self.is_taken(entry)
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
        texts = [entry["instructions"] for entry in unmatched()]
        for entry in unmatched():
            candidates = [
                skill
                for skill in free(self.tenant.skills)
                if skill.entry["instructions"] == entry["instructions"]
                and (skill.is_disabled or is_dropped(skill, package, force))
            ]
            if len(candidates) == texts.count(entry["instructions"]) == 1:
                matches[entry["slug"]] = candidates[0]
        return matches

    def ship_skills(self, package, force):
        matches = self.match(package, force)
        for skill in self.tenant.skills:
            # The rules do not say what happens if a restored row is in an entry's way.
            is_in_the_way = matches.get(skill.row_slug) is not skill
            if skill.row_slug in package.skills and is_in_the_way:
                self.predicts_skills = False
            if is_dropped(skill, package, force):
                skill.is_shipped = False
            skill.named_agents = set()
        for slug, entry in package.skills.items():
            if slug not in matches and self.is_taken(entry):
                continue
            if slug not in matches:
                matches[slug] = Skill(slug)
                self.tenant.skills.append(matches[slug])
            skill = matches[slug]
            skill.slug = slug
            skill.slugs_held.append(slug)
            skill.entry = entry
            skill.is_shipped = True
            skill.is_in_skills_file = slug not in package.folders
            skill.ship_text(entry)
            skill.named_agents = {
                id
                for id, agent in package.agents.items()
                if slug in agent["skills"] and agent.get("endpoint") != ""
            }
            self.tenant.slugs[slug] = skill
            for former_slug in entry["former_slugs"]:
                if former_slug not in self.found.skills:
                    self.tenant.slugs.setdefault(former_slug, skill)
            if force and not skill.is_disabled:
                if not skill.administrators_row:
                    skill.discard_edits()
                skill.revoked.clear()

    # What the rows should be

    def apply_agents(self, package, force):
        for id, entry in package.agents.items():
            row = self.rows.agents.get(id)
            if entry.get("endpoint") == "":
                if row and not row["deleted_at"]:
                    row["deleted_at"] = True
                    self.tenant.agents[id].is_hidden_by_package = True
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
                endpoint.edits.clear()
            if force:
                agent.discard_edits()
            is_deleted = (
                bool(row) and row["deleted_at"] and not agent.is_hidden_by_package
            )
            agent.is_hidden_by_package = False
            self.rows.agents[id] = agent.wanted_text() | {"deleted_at": is_deleted}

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
            (skill, self.is_taken(skill.entry), *self.lift(skill.row_slug))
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
        is_wanted = skill.is_shipped or skill.administrators_row
        if skill.is_disabled or is_taken or not is_wanted:
            if row and row["is_referenced"]:
                self.place(skill, skill.row_slug, row, grants)
                if row["has_referenced_grant"]:
                    for id, grant in self.found.grants_of(skill.row_slug).items():
                        self.rows.grants[skill.row_slug, id] = grant
                return
            if skill.is_live and not (row or is_taken):
                self.lift(skill.slug)
            skill.row_slug = None
            skill.is_live = False
            return

        if skill.row_slug != skill.slug:
            adopted_row, grants_on_slug = self.lift(skill.slug)
            if adopted_row:
                grants = grants_on_slug | grants
        if skill.administrators_row and says_the_same(
            skill.administrators_row, skill.entry
        ):
            skill.administrators_row = None
        row = skill.administrators_row or skill.wanted_text() | {
            "tools": skill.entry["tools"],
            "origin": "catalogue",
        }
        for id, created_at in skill.peoples_grants.items():
            if self.is_same_agent(id, created_at):
                grants[id] = {"granted_by": "person"}
        self.place(skill, skill.slug, row, grants)

    def place(self, skill, slug, row, grants):
        """Put a skill's row into the prediction, with the grants that it should have."""
        skill.row_slug = slug
        skill.is_live = True
        self.rows.skills[slug] = row
        for id, grant in grants.items():
            self.rows.grants[slug, id] = grant
        self.withdraw_package_grants(slug)
        self.add_package_grants(skill)

    def add_package_grants(self, skill):
        for id in skill.named_agents - skill.revoked:
            is_allowed = id in skill.once_held or not skill.administrators_row
            if is_allowed and skill.row_slug and id in self.rows.agents:
                grant = {"granted_by": PACKAGE_MARK}
                self.rows.grants.setdefault((skill.row_slug, id), grant)

    def withdraw_package_grants(self, slug):
        for id, grant in self.rows.grants_of(slug).items():
            if id in self.tenant.agents and grant["granted_by"] == PACKAGE_MARK:
                del self.rows.grants[slug, id]


def says_the_same(row, entry):
    names = (*SKILL_FIELDS, "tools")
    return pick(row, names) == pick(entry, names)


def is_dropped(skill, package, force):
    """Return whether this run retires the skill, if no entry stands for it."""
    is_file_missing = skill.is_in_skills_file and package.has_blank_skills_file
    return skill.is_shipped and (force or not is_file_missing)
