"""A push, from start to end: check, upload, bring the agents in line, delete."""

from collections.abc import Sequence

from seeder.catalogue.skills import for_models
from seeder.push.agents import SKILLS_CAP, Attachable, Offer, plan_agent
from seeder.push.api import TRIES, Api, ApiError, pause
from seeder.push.bundle import Bundle, make_bundle
from seeder.push.ledger import Copy, Ledger
from seeder.push.parallel import for_each
from seeder.push.report import (
    AgentOutcome,
    Observer,
    Report,
    SkillOutcome,
    left_undone,
)
from seeder.push.uploads import Uploads
from seeder.push.workspace import Workspace


def push(
    api: Api,
    ledger: Ledger,
    observer: Observer,
    agents: Sequence[str] = (),
    prune: bool = False,
    dry_run: bool = False,
) -> Report:
    if dry_run:
        return _Push(api, ledger, observer, dry_run=True).run(agents, prune)
    # The catalogue is read under the lease, so the later push has the later one.
    with ledger.leased():
        return _Push(api, ledger, observer, dry_run=False).run(agents, prune)


class _Push:
    def __init__(
        self, api: Api, ledger: Ledger, observer: Observer, dry_run: bool
    ) -> None:
        self._api = api
        self._ledger = ledger
        self._observer = observer
        self._dry_run = dry_run
        self._snapshot = ledger.snapshot()
        self._workspace = Workspace(api, ledger, self._snapshot.copies, dry_run)
        # One for each skill that is in the catalogue, by slug.
        self._outcomes: dict[str, SkillOutcome] = {}

    def run(self, named_agents: Sequence[str], prune: bool) -> Report:
        bundles = self._acceptable_bundles()
        self._look()

        uploads = Uploads(self._workspace, self._observer, bundles)
        if not self._dry_run:
            uploads.send()
        self._outcomes.update(uploads.outcomes)

        agents = self._update_agents(named_agents)
        all_detached = not any(agent.error for agent in agents)
        leftovers = self._delete(self._plan_leftovers(prune, all_detached))

        skills = list(self._outcomes.values()) + leftovers
        return Report(
            tenant=self._ledger.tenant,
            workspace=self._api.workspace,
            dry_run=self._dry_run,
            skills=sorted(skills, key=lambda skill: skill.slug),
            agents=agents,
        )

    def _acceptable_bundles(self) -> list[Bundle]:
        bundles = []
        for slug, entry in self._snapshot.entries.items():
            if not entry.skill:
                continue
            bundle = make_bundle(entry.skill, self._snapshot.file_sizes)
            for warning in bundle.warnings:
                self._observer.warn("skill_trimmed", slug=slug, reason=warning)
            if bundle.refusals:
                reason = "; ".join(bundle.refusals)
                refused = left_undone(self._observer, slug, "refused", reason)
                self._outcomes[slug] = refused
            else:
                bundles.append(bundle)
        return bundles

    def _look(self) -> None:
        try:
            self._workspace.look()
        except ApiError as error:
            raise self._api.blame_settings(error) from None

    def _offer(self) -> Offer:
        """A skill whose upload did not succeed stays on its agents as it was."""
        skills = {}
        for slug, copy in self._workspace.current.items():
            if slug in self._outcomes or self._stands_in(slug):
                skills[slug] = Attachable(copy.remote_id, copy.version_id)
        for slug, outcome in self._outcomes.items():
            if outcome.action in ("create", "update"):
                skills[slug] = Attachable(outcome.remote_id, outcome.version_id)
        for slug in list(skills):
            if not self._is_for_models(slug):
                del skills[slug]
        successors = {
            old: new for old, new in self._snapshot.renames.items() if new in skills
        }
        return Offer(skills, self._workspace.slugs, successors)

    def _is_for_models(self, slug: str) -> bool:
        """An agent's model picks among all that is attached to the agent."""
        present_slug = self._snapshot.renames.get(slug, slug)
        skill = self._snapshot.entries[present_slug].skill
        return skill is not None and for_models(skill.extras)

    def _stands_in(self, slug: str) -> bool:
        """Whether `slug` was renamed, and the new name could not be uploaded."""
        new_slug = self._snapshot.renames.get(slug)
        if new_slug not in self._outcomes or new_slug in self._workspace.current:
            return False
        return self._outcomes[new_slug].is_undone

    def _update_agents(self, named: Sequence[str]) -> list[AgentOutcome]:
        """Those that are named, and those that earlier pushes named."""
        offer = self._offer()
        outcomes = []
        for agent_id in dict.fromkeys(list(named) + self._snapshot.agents):
            try:
                outcome = self._update_agent(agent_id, offer, agent_id in named)
            except ApiError as error:
                self._observer.warn("agent_failed", agent=agent_id, reason=str(error))
                outcome = AgentOutcome(agent_id, error=str(error))
            if outcome is None:
                continue
            if outcome.left_out:
                self._observer.warn(
                    "skills_left_out",
                    agent=agent_id,
                    slugs=outcome.left_out,
                    reason=f"an agent takes at most {SKILLS_CAP} skills",
                )
            outcomes.append(outcome)
        return outcomes

    def _update_agent(
        self, agent_id: str, offer: Offer, named: bool
    ) -> AgentOutcome | None:
        """Read, plan and send, again after a conflict. None if the agent is gone."""
        unconfirmed = None  # an update that may have been carried out
        tries = 0
        while True:
            agent = self._api.agent(agent_id)
            if not agent or agent.get("archived_at"):
                if named:
                    gone = "the workspace has no such agent, or it is archived"
                    raise ApiError(gone, 404)
                return None
            outcome, fields = plan_agent(agent, offer, named)
            if self._dry_run:
                return outcome
            if named:
                self._ledger.save_agent(agent_id)
            if not fields:
                return unconfirmed or outcome
            self._ledger.check_lease()
            tries += 1
            try:
                self._api.update_agent(agent_id, agent["version"], fields)
                return outcome
            except ApiError as error:
                if not error.passing or tries == TRIES:
                    raise
            unconfirmed = outcome
            pause(tries)

    def _plan_leftovers(
        self, prune: bool, all_detached: bool
    ) -> dict[Copy, SkillOutcome]:
        """Whether to keep or delete each of our remote skills that is not wanted."""
        reasons = {
            copy: self._why_unwanted(slug)
            for slug, copy in self._workspace.current.items()
            if slug not in self._outcomes
        }
        for copy in self._workspace.superseded:
            reasons[copy] = "superseded"

        planned = {}
        for copy, reason in reasons.items():
            action = "keep"
            if prune and not all_detached:
                reason += ", but an agent may still have it"
            elif prune and not self._is_still_needed(copy):
                action = "delete"
            planned[copy] = SkillOutcome.of_copy(copy, action, reason)
        for copy in self._workspace.duplicates:
            planned[copy] = SkillOutcome.of_copy(copy, "delete", "duplicate")
        return planned

    def _why_unwanted(self, slug: str) -> str:
        if new_slug := self._snapshot.renames.get(slug):
            return f"renamed to {new_slug}"
        return self._snapshot.status(slug)

    def _is_still_needed(self, copy: Copy) -> bool:
        if copy in self._workspace.superseded:
            return False
        # The next boot puts a missing skill back, and it should have the same id then.
        is_missing = self._snapshot.status(copy.slug) == "missing"
        return is_missing or self._stands_in(copy.slug)

    def _delete(self, planned: dict[Copy, SkillOutcome]) -> list[SkillOutcome]:
        if self._dry_run:
            return list(planned.values())
        doomed = {
            copy.mark: copy
            for copy, outcome in planned.items()
            if outcome.action == "delete"
        }
        errors = for_each(doomed, self._workspace.delete, self._observer, "deleting")
        outcomes = []
        for copy, outcome in planned.items():
            if error := errors.get(copy.mark):
                reason = f"{outcome.reason}, and not deleted: {error}"
                outcome = left_undone(self._observer, copy.slug, "failed", reason)
            outcomes.append(outcome)
        return outcomes
