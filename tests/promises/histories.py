"""Random histories: packages, and what people and operators do between their runs.

A history is a list of plain values, so a failing one can be printed, shortened and
played again.
"""

from copy import deepcopy
from dataclasses import dataclass, replace

from tests.promises.texts import STEPS, TextChange, long_text
from tests.support.packages import PackageFolder, agent, channel, skill

SLUGS = ["aa", "bb", "cc", "dd"]
REFS = ["x/one", "x/two"]
GROUPS = ["all", "staff", "finance"]
WORDS = ["red", "blue"]
ROUNDS = 10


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
    has_agents_file: bool = True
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
        if not self.has_agents_file:
            (folder.path / "agents.yaml").unlink()
        return folder


@dataclass(frozen=True)
class Run:
    package: Package
    force: bool = False
    allow_missing: bool = False
    skills_only: bool = False
    release: int | None = None

    @property
    def options(self):
        """The keywords for `seeder.seed` and `seeder.plan`."""
        return {name: value for name, value in vars(self).items() if name != "package"}

    def again(self):
        """Return a plain run of the same package."""
        return Run(self.package, skills_only=self.skills_only)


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
    """One of `COMMANDS`."""

    name: str
    slug: str
    tenant: str = "acme"
    # For `revert --version`: how many versions to go back, starting over at the oldest.
    versions_back: int = 0


@dataclass(frozen=True)
class Statement:
    """SQL that the application runs for a person."""

    sql: str


@dataclass(frozen=True)
class Edit:
    """A person's change to a skill's instructions, or with no slug to an agent's prompt."""

    slug: str | None
    change: TextChange
    origin: str | None = None  # OpenBot's v0.0.2 leaves this column alone
    is_form_old: bool = False  # The person opened the form before the last run.


@dataclass(frozen=True)
class Dump:
    """A backup of the application's tables, without the seeder's."""


@dataclass(frozen=True)
class Restore:
    """A restore of the latest `Dump`."""


def save(changes="title = title"):
    """Return the SQL of an administrator's save, which OpenBot trims."""
    trimmed = ", ".join(
        f"{name} = btrim({name}, E' \\r\\n')"
        for name in ("title", "summary", "instructions")
    )
    return (
        f"UPDATE skills SET {changes} WHERE slug = '{{slug}}';"
        f" UPDATE skills SET origin = 'yours', updated_at = now(), {trimmed} WHERE slug = '{{slug}}'"
    )


ADD_REF = "INSERT INTO skill_tools (skill_id, ref) VALUES ('{slug}', '{ref}')"
REMOVE_REF = "DELETE FROM skill_tools WHERE skill_id = '{slug}' AND ref = '{ref}'"
DELETE_TENANTS = "DELETE FROM deployment_packages"

EDITS = [
    "UPDATE skills SET title = '{title}' WHERE slug = '{slug}'",
    save("title = '{title}'"),
    save(),
    save(r"instructions = regexp_replace(instructions, '\r?\n', E'\r\n', 'g')"),
    f"{save()}; {ADD_REF}",
    f"{save()}; {REMOVE_REF}",
]
OTHER_CHANGES = [
    "UPDATE skills SET own = '{text}'",
    "UPDATE plugin_grants SET own = '{text}'",
    "UPDATE channel_agents SET own = '{text}'",
    "DELETE FROM skills WHERE slug = '{slug}'",
    "DELETE FROM skills WHERE slug = '{slug}'; DELETE FROM plugin_grants WHERE ref = '{slug}'",
    "DELETE FROM skills WHERE slug = '{slug}';"
    " INSERT INTO skills (id, slug, owner_user_id, title, summary, instructions)"
    " VALUES ('{slug}', '{slug}', 'person', '{text}', '', '')",
    # An administrator deletes a skill and writes it again, with other text or the same.
    "DELETE FROM skills WHERE slug = '{slug}';"
    " INSERT INTO skills (id, slug, title, summary, instructions)"
    " VALUES ('{slug}', '{slug}', '{text}', 'Anew.', '{long_text}')",
    "WITH old AS (DELETE FROM skills WHERE slug = '{slug}' AND owner_user_id IS NULL RETURNING *)"
    " INSERT INTO skills (id, slug, title, summary, instructions)"
    " SELECT id, slug, title, summary, btrim(instructions, E' \\r\\n') FROM old",
    ADD_REF,
    REMOVE_REF,
    "DELETE FROM plugin_grants WHERE ref = '{slug}' AND agent_id = '{agent}'",
    "DELETE FROM plugin_grants WHERE ref = '{slug}'",
    "DELETE FROM plugin_grants WHERE agent_id = '{agent}'",
    "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by)"
    " SELECT 'skill', slug, '{agent}', 'person' FROM skills WHERE slug = '{slug}'",
    "INSERT INTO plugin_grants (kind, ref, agent_id, granted_by)"
    " SELECT 'skill', slug, '{agent}', 'person' FROM skills ON CONFLICT DO NOTHING",
    "UPDATE agents SET name = '{text}' WHERE id = '{agent}'",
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
    *("disable", "disable", "enable", "enable"),
    *("revert", "revert --grants", "revert --version", "erase"),
    *("resolve --keep edit", "resolve --keep package") * 2,
]


def random_history(random):
    """Return the steps of a history of the tenant `acme`, with some runs of `globex`."""
    ours = [random_package(random, "acme") for _ in range(3)]
    theirs = [random_package(random, "globex") for _ in range(2)]
    current = ours[0]
    peoples_edits = []  # A later package may have one, as after `export`.
    steps = [Run(current)]

    def add_changes(at_most):
        for _ in range(random.randint(0, at_most)):
            change = random_change(random, current, peoples_edits)
            # A restored agent or channel that then loses its tenant may look like a
            # person's, and a run refuses to take that over.
            if change != Statement(DELETE_TENANTS) or Restore() not in steps:
                steps.append(change)

    for number in range(ROUNDS):
        # A dump of agents that lost their tenant could not be told from people's agents.
        if number % 4 == 0 and Statement(DELETE_TENANTS) not in steps:
            steps.append(Dump())
        add_changes(6)
        if random.random() < 0.12:
            steps.append(Restore())
            add_changes(2)

        if random.random() < 0.4:
            chosen = next_version(random, current, peoples_edits)
            ours.append(chosen)
        else:
            chosen = random.choice(ours)

        roll = random.random()
        if roll < 0.12:
            steps.append(Run(random.choice(theirs)))
        elif roll < 0.16:
            steps.append(FailingRun(chosen))
        elif roll < 0.36:
            steps.append(BackAndForth(current, chosen))
        else:
            current = chosen
            steps.append(random_run(random, current, number))

    return [*steps, Run(replace(current, tenant="renamed", former_ids=("acme",)))]


def random_run(random, package, number):
    if random.random() < 0.12:
        package = without_agents_file(package)
    has_missing_file = package.has_blank_skills_file or not package.has_agents_file
    return Run(
        package,
        force=random.random() < 0.1,
        allow_missing=has_missing_file and random.random() < 0.3,
        skills_only=random.random() < 0.12,
        release=random.choice([None, None, number // 2, random.randint(0, number)]),
    )


def random_change(random, current, peoples_edits):
    """Return what someone does between runs, most often to a skill that is shipped."""
    slug = random.choice([*SLUGS, *current.skills, *current.skills])
    roll = random.random()
    if roll < 0.2:
        tenant = "acme" if random.random() < 0.9 else "globex"
        return Command(random.choice(COMMANDS), slug, tenant, random.randrange(4))

    text = f"edit{random.randrange(10**6)}"
    if roll < 0.45:
        edit = Edit(
            slug if random.random() < 0.85 else None,
            random_text_change(random, text),
            origin=random.choice([None, "yours"]),
            is_form_old=random.random() < 0.15,
        )
        peoples_edits.append(edit)
        return edit

    template = random.choice(EDITS if roll < 0.57 else OTHER_CHANGES)
    sql = template.format(
        slug=slug,
        ref=random.choice(REFS),
        agent=random.choice(["helper", "helper", "far", "mine"]),
        group=random.choice(GROUPS),
        title=random.choice(["One", "Two", text]),
        text=text,
        long_text=long_text([text] * len(STEPS)),
    )
    return Statement(sql)


def random_text_change(random, new_word):
    action = random.choice(["replace"] * 3 + ["insert", "insert", "delete", "move"])
    is_old_word = action == "replace" and random.random() < 0.3
    word = random.choice(WORDS) if is_old_word else new_word
    return TextChange(action, random.randrange(60), word, random.randrange(60))


def next_version(random, package, peoples_edits):
    """Return the package with a few sentences and tool refs changed."""
    package = deepcopy(package)
    texts = [(entry, "instructions") for entry in package.skills.values()]
    if helper := package.agents.get("helper"):
        texts.append((helper, "system_prompt"))
    for entry, name in texts:
        edits = [edit for edit in peoples_edits if edit.slug == entry.get("slug")]
        if edits and random.random() < 0.3:
            entry[name] = edits[-1].change.apply(entry[name])
        for _ in range(random.randrange(3)):
            change = random_text_change(random, f"new{random.randrange(10**6)}")
            entry[name] = change.apply(entry[name])
    for entry in package.skills.values():
        if random.random() < 0.4:
            ref = random.choice([*REFS, f"x/new{random.randrange(10**6)}"])
            entry["tools"] = sorted({ref} ^ set(entry["tools"]))
    return package


def without_agents_file(package):
    """A channel that refers to a missing agent is an error, so the channels go too."""
    return replace(package, agents={}, channels={}, has_agents_file=False)


def random_package(random, tenant):
    slugs = sorted(random.sample(SLUGS, random.randint(1, 3)))
    unused = [slug for slug in SLUGS if slug not in slugs]
    random.shuffle(unused)
    skills = {slug: random_skill(random, slug, unused) for slug in slugs}
    folders = {slug: random.choice("12") for slug in slugs if random.random() < 0.2}

    prefix = "" if tenant == "acme" else tenant
    settings = {
        f"{prefix}helper": {"system_prompt": random_text(random)},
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
    entry = skill(
        slug,
        title=random.choice(["One", "Two"]),
        instructions=random_text(random),
        tools=some_of(random, REFS),
        former_slugs=[unused_slugs.pop()] if is_renamed else [],
    )
    if random.random() < 0.3:  # Two such entries may be taken for a rename.
        entry |= {"summary": "Common.", "instructions": long_text(["red"] * len(STEPS))}
    return entry


def random_text(random):
    """Half of the texts end in a newline, as a `|` block of YAML does."""
    words = [random.choice(WORDS) for _ in STEPS]
    return long_text(words) + random.choice(["", "\n"])


def some_of(random, choices):
    return [choice for choice in choices if random.random() < 0.65]
