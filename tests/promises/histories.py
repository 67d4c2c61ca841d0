"""Random histories: packages, and what people and operators do between their runs.

A history is a list of plain values, so a failing one can be printed, shortened and
played again.
"""

from dataclasses import dataclass

from tests.support.packages import PackageFolder, agent, channel, skill

SLUGS = ["aa", "bb", "cc", "dd"]
REFS = ["x/one", "x/two"]
GROUPS = ["all", "staff", "finance"]
ROUNDS = 12


@dataclass(frozen=True)
class Package:
    """What a package ships. Each dictionary maps a slug or an id to its entry."""

    tenant: str
    skills: dict
    agents: dict
    channels: dict
    # The skills that are folders, each with the text of its one bundled file.
    folders: dict
    has_blank_skills_file: bool = False
    former_ids: tuple = ()

    def write(self, path):
        """Write the package's files under `path`, and return the folder."""
        folder = PackageFolder(path).brand(self.tenant, former_ids=[*self.former_ids])
        folder.write("skills/.gitkeep", "")
        for slug, notes in self.folders.items():
            entry = self.skills[slug]
            folder.folder_skill(
                slug,
                entry["instructions"],
                {"notes.txt": notes},
                title=entry["title"],
                description=entry["summary"],
                tools=entry["tools"],
                former_slugs=entry["former_slugs"],
            )
        folder.ship(
            skills=[
                self.skills[slug] for slug in self.skills if slug not in self.folders
            ],
            agents=self.agents.values(),
            channels=self.channels.values(),
        )
        if self.has_blank_skills_file:
            folder.write("skills.yaml", "")
        return folder


@dataclass(frozen=True)
class Run:
    package: Package
    force: bool = False


@dataclass(frozen=True)
class FailingRun:
    """A run whose commit fails."""

    package: Package


@dataclass(frozen=True)
class BackAndForth:
    """Runs of `current`, `other` and `current` again."""

    current: Package
    other: Package


@dataclass(frozen=True)
class Command:
    name: str
    slug: str
    tenant: str
    options: tuple = ()


@dataclass(frozen=True)
class Statement:
    """SQL that the application runs for a person."""

    sql: str


@dataclass(frozen=True)
class Dump:
    """A backup of the application's tables, without the seeder's."""


@dataclass(frozen=True)
class Restore:
    """A restore of the latest `Dump`."""


DELETE_TENANTS = "DELETE FROM deployment_packages"
STATEMENTS = [
    "UPDATE skills SET instructions = '{text}' WHERE slug = '{slug}'",
    "UPDATE skills SET instructions = '{text}' WHERE slug = '{slug}'",
    "UPDATE skills SET title = '{text}' WHERE slug = '{slug}'",
    "UPDATE skills SET title = '{title}' WHERE slug = '{slug}'",
    "UPDATE skills SET origin = 'yours', title = '{text}' WHERE slug = '{slug}'",
    "UPDATE skills SET own = '{text}'",
    "UPDATE plugin_grants SET own = '{text}'",
    "UPDATE channel_agents SET own = '{text}'",
    "DELETE FROM skills WHERE slug = '{slug}'",
    "DELETE FROM skills WHERE slug = '{slug}'; DELETE FROM plugin_grants WHERE ref = '{slug}'",
    "DELETE FROM skills WHERE slug = '{slug}';"
    " INSERT INTO skills (id, slug, owner_user_id, title, summary, instructions)"
    " VALUES ('{slug}', '{slug}', 'person', '{text}', '', '')",
    "INSERT INTO skill_tools (skill_id, ref) VALUES ('{slug}', '{ref}')",
    "DELETE FROM skill_tools WHERE skill_id = '{slug}' AND ref = '{ref}'",
    "DELETE FROM plugin_grants WHERE ref = '{slug}' AND agent_id = '{agent}'",
    "DELETE FROM plugin_grants WHERE ref = '{slug}'",
    "DELETE FROM plugin_grants WHERE agent_id = '{agent}'",
    "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by)"
    " SELECT 'skill', slug, '{agent}', 'person' FROM skills WHERE slug = '{slug}'",
    "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by)"
    " SELECT 'skill', slug, '{agent}', 'person' FROM skills ON CONFLICT DO NOTHING",
    "UPDATE agents SET name = '{text}' WHERE id = '{agent}'",
    "UPDATE agents SET configuration = configuration || jsonb_build_object('systemPrompt', '{text}') WHERE id = 'helper'",
    "UPDATE agents SET configuration = configuration || jsonb_build_object('auth', '{text}')",
    "UPDATE agent_profiles SET visibility = 'private', title = '{text}' WHERE agent_id = '{agent}'",
    "UPDATE agent_profiles SET deleted_at = now() WHERE agent_id = 'helper'",
    "DELETE FROM agents WHERE id = '{agent}' AND id <> 'mine'",
    "UPDATE channels SET name = '{text}' WHERE id = 'room'",
    "UPDATE channels SET allowed_groups = array_remove(allowed_groups, '{group}') WHERE id = 'room'",
    "UPDATE channels SET allowed_groups = array_remove(allowed_groups, '{group}') || ARRAY['{group}'] WHERE id = 'room'",
    "UPDATE channels SET allowed_groups = ARRAY['{text}'] WHERE id = 'room'",
    "DELETE FROM channel_agents WHERE channel_id = 'room' AND agent_id = '{agent}'",
    "INSERT INTO channel_agents (channel_id, agent_id) VALUES ('room', '{agent}')",
    "DELETE FROM channels WHERE id = 'room'",
    DELETE_TENANTS,
    "UPDATE deployment_packages SET checksum = 'of another program'",
    "INSERT INTO pins SELECT id FROM skills WHERE slug = '{slug}'",
    "INSERT INTO limits SELECT kind, ref, agent_id FROM plugin_grants WHERE ref = '{slug}'",
    "INSERT INTO notes SELECT skill_id, ref FROM skill_tools WHERE ref = '{ref}'",
    "INSERT INTO seats SELECT channel_id, agent_id FROM channel_agents",
    "DELETE FROM pins; DELETE FROM limits; DELETE FROM notes",
]
COMMANDS = [
    ("disable", ()),
    ("disable", ()),
    ("enable", ()),
    ("enable", ()),
    ("revert", ()),
    ("revert", ("--grants",)),
]


def random_history(random):
    """Return the steps of a history of the tenant `acme`, with some runs of `globex`."""
    ours = [random_package(random, "acme") for _ in range(4)]
    theirs = [random_package(random, "globex") for _ in range(2)]
    current = ours[0]
    steps = [Run(current)]
    for number in range(ROUNDS):
        # A dump of agents that lost their tenant could not be told from people's agents.
        if number % 4 == 0 and Statement(DELETE_TENANTS) not in steps:
            steps.append(Dump())
        steps += random_changes(random, 5, steps)
        if random.random() < 0.15:
            steps.append(Restore())
            steps += random_changes(random, 2, steps)

        roll = random.random()
        if roll < 0.15:
            steps.append(Run(random.choice(theirs)))
        elif roll < 0.2:
            steps.append(FailingRun(random.choice(ours)))
        elif roll < 0.45:
            steps.append(BackAndForth(current, random.choice(ours)))
        else:
            current = random.choice(ours)
            steps.append(Run(current, force=random.random() < 0.1))

    renamed = vars(current) | {"tenant": "renamed", "former_ids": ("acme",)}
    return [*steps, Run(Package(**renamed))]


def random_changes(random, at_most, earlier_steps):
    changes = [random_change(random) for _ in range(random.randint(0, at_most))]
    if Restore() not in earlier_steps:
        return changes
    # A restored agent or channel that then loses its tenant may look like a person's,
    # and a run refuses to take that over.
    return [change for change in changes if change != Statement(DELETE_TENANTS)]


def random_change(random):
    slug = random.choice(SLUGS)
    if random.random() < 0.2:
        name, options = random.choice(COMMANDS)
        tenant = "acme" if random.random() < 0.9 else "globex"
        return Command(name, slug, tenant, options)
    sql = random.choice(STATEMENTS).format(
        slug=slug,
        ref=random.choice(REFS),
        agent=random.choice(["helper", "helper", "far", "mine"]),
        group=random.choice(GROUPS),
        title=random.choice(["One", "Two"]),
        text=f"Edit {random.randrange(10**6)}",
    )
    return Statement(sql)


def random_package(random, tenant):
    slugs = sorted(random.sample(SLUGS, random.randint(1, 3)))
    unused = [slug for slug in SLUGS if slug not in slugs]
    random.shuffle(unused)
    skills = {slug: random_skill(random, slug, unused) for slug in slugs}
    folders = {slug: random.choice("12") for slug in slugs if random.random() < 0.2}

    prefix = "" if tenant == "acme" else tenant
    settings = {
        f"{prefix}helper": {"system_prompt": random.choice(["Help.", "Help more."])},
        f"{prefix}far": {"endpoint": random.choice(["http://far", "http://near", ""])},
    }
    agents = {
        id: agent(id, *some_of(random, slugs), name=random.choice("AB"), **setting)
        for id, setting in settings.items()
        if random.random() < 0.85
    }
    room = channel(
        f"{prefix}room",
        *some_of(random, agents),
        name=random.choice("AB"),
        allowed_groups=random.sample(GROUPS, random.randint(1, 2)),
    )
    channels = {room["id"]: room} if random.random() < 0.9 else {}
    is_blank = len(folders) == len(skills) and random.random() < 0.5
    return Package(tenant, skills, agents, channels, folders, is_blank)


def random_skill(random, slug, unused_slugs):
    """Return an entry. If it declares a former slug, that is taken from the list."""
    is_renamed = unused_slugs and random.random() < 0.3
    return skill(
        slug,
        title=random.choice(["One", "Two"]),
        instructions=random.choice([f"Do {slug}.", f"Do {slug} well.", "Do it."]),
        tools=some_of(random, REFS),
        former_slugs=[unused_slugs.pop()] if is_renamed else [],
    )


def some_of(random, choices):
    return [choice for choice in choices if random.random() < 0.65]
