"""`list --at` and `show --at` give, for the time after each run, what the tables held."""

from tests.promises.rows import SKILL_FIELDS, pick
from tests.support.processes import run_here

STATUSES = "SELECT slug, status FROM seeder_skills WHERE tenant = %s"
ERASURES = """
    SELECT count(*) FROM seeder_history WHERE reason = 'erased' AND at > %s
"""


class Past:
    def __init__(self, app):
        self.app = app
        self.moments = []

    def note_run(self, tenant, rows):
        statuses = dict(self.app.sql(STATUSES, tenant))
        held = {
            slug: content(row | {"agents": sorted(rows.grants_of(slug))})
            for slug, row in rows.skills.items()
            if statuses.get(slug) == "live"
        }
        disabled = {slug for slug in statuses if statuses[slug] == "disabled"}
        time = self.app.one("SELECT to_json(clock_timestamp())")
        self.moments.append((tenant, time, held, disabled))

    def check(self):
        """Ask about each moment, once all that came after it has happened."""
        for tenant, time, held, disabled in self.moments:
            slugs = {"live": set(), "disabled": set(), "unknown": set()}
            for skill in self.ask("list", tenant=tenant, time=time)["skills"]:
                slug = skill["slug"]
                slugs.get(skill["status"], set()).add(slug)
                if skill["status"] == "live":
                    shown = self.ask("show", slug, tenant=tenant, time=time)
                    assert skill.items() <= shown.items()
                    assert content(shown) == held.get(slug), (tenant, time, slug)
            assert slugs["disabled"] <= disabled, (tenant, time)

            # Only an erasure may take a skill out of the answer, which then says so.
            lost = (held.keys() - slugs["live"]) | (disabled - slugs["disabled"])
            assert len(lost) <= len(slugs["unknown"]), (tenant, time, lost)
            assert len(lost) <= self.app.one(ERASURES, time), (tenant, time, lost)

    def ask(self, *command, tenant, time):
        options = ["--tenant", tenant, "--at", time, "--json"]
        return run_here(*command, *options, url=self.app.url).json


def content(skill):
    return pick(skill, SKILL_FIELDS) | {
        name: skill[name] for name in ("tools", "agents")
    }
