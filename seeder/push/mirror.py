"""A push from start to end: check the skills, upload, update the agents, delete."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from seeder.log import get_logger
from seeder.push.agents import MAX_SKILLS, Attachable, update_agent
from seeder.push.api import TRIES, Api, ApiError, pause
from seeder.push.bundle import Bundle, make_bundle
from seeder.push.ledger import Copy, Ledger
from seeder.push.report import AgentOutcome, PushReport, SkillOutcome
from seeder.push.workspace import Workspace

T = TypeVar("T")
# Takes a list and a label, and yields the items while it shows a progress bar.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]

PARALLEL_REQUESTS = 4
UNSUCCESSFUL = ("refused", "failed")


def push(
    api: Api, ledger: Ledger, agents: Sequence[str], prune: bool, progress: Progress
) -> PushReport:
    """Make the workspace match the tenant's skills, and report what was done.

    The skills are attached to `agents`. With `prune`, unwanted remote skills are
    deleted. A skill or agent that fails is logged and reported, and the rest go ahead.
    """
    # The skills are read under the lease, so a later push never uploads older text.
    with ledger.leased():
        return _Push(api, ledger, progress).run(agents, prune)


class _Push:
    def __init__(self, api: Api, ledger: Ledger, progress: Progress) -> None:
        self._api = api
        self._ledger = ledger
        self._progress = progress
        self._records = ledger.records()
        self._workspace = Workspace(api, ledger, self._records.copies)
        self._outcomes: dict[str, SkillOutcome] = {}  # for the skills to push, by slug

    def run(self, named_agents: Sequence[str], prune: bool) -> PushReport:
        bundles = self._valid_bundles()
        try:
            self._workspace.refresh()
        except ApiError as error:
            raise self._api.explain_first_error(error) from None
        pending = self._plan_uploads(bundles)
        if not self._ledger.dry_run:
            self._upload(pending)

        agents = self._update_agents(named_agents)
        agents_done = not any(agent.error for agent in agents)
        skills = [*self._outcomes.values(), *self._remove_unwanted(prune, agents_done)]
        return PushReport(
            tenant=self._ledger.tenant,
            workspace=self._api.workspace,
            dry_run=self._ledger.dry_run,
            skills=sorted(skills, key=lambda skill: skill.slug),
            agents=agents,
            complete=agents_done and all(s.action not in UNSUCCESSFUL for s in skills),
        )

    def _valid_bundles(self) -> list[Bundle]:
        bundles = []
        for slug, skill in self._records.skills.items():
            bundle = make_bundle(skill, self._records.file_sizes)
            for warning in bundle.warnings:
                get_logger().warning("skill_trimmed", slug=slug, reason=warning)
            if bundle.errors:
                self._outcomes[slug] = _warn(slug, "refused", "; ".join(bundle.errors))
            else:
                bundles.append(bundle)
        return bundles

    def _plan_uploads(self, bundles: list[Bundle]) -> list[Bundle]:
        """Return the bundles that the workspace lacks, and note the planned actions."""
        pending = []
        for bundle in bundles:
            if self._workspace.has(bundle):
                self._note_uploaded(bundle.slug)
                continue
            copy = self._workspace.current.get(bundle.slug)
            self._outcomes[bundle.slug] = SkillOutcome(
                slug=bundle.slug,
                action="update" if copy else "create",
                remote_id=copy.remote_id if copy else None,
                content_hash=bundle.content_hash,
            )
            pending.append(bundle)
        return pending

    def _upload(self, pending: list[Bundle]) -> None:
        """Upload in rounds, listing the workspace again before each further round.

        An upload that failed may still have been carried out, so it is only repeated
        if the new listing does not show it.
        """
        for tries in range(1, TRIES + 1):
            results = self._in_parallel(self._workspace.upload, pending, "uploading")
            errors = {bundle.slug: error for bundle, error in results}
            pending = []
            for bundle, error in results:
                if error is None:
                    self._note_uploaded(bundle.slug)
                elif error.is_temporary or error.status == 404:  # deleted meanwhile
                    pending.append(bundle)
                else:
                    self._outcomes[bundle.slug] = _warn(bundle.slug, "failed", error)
            # An earlier, unanswered request may have made a duplicate by now.
            in_doubt = any(copy.slug in errors for copy in self._workspace.unanswered)
            if not pending and not in_doubt:
                break
            pause(tries)
            try:
                self._workspace.refresh()
            except ApiError:
                break  # the unanswered requests stay recorded for the next push
            pending = self._plan_uploads(pending)
        for bundle in pending:
            self._outcomes[bundle.slug] = _warn(
                bundle.slug, "failed", errors[bundle.slug]
            )

    def _note_uploaded(self, slug: str) -> None:
        action = self._outcomes[slug].action if slug in self._outcomes else "unchanged"
        self._outcomes[slug] = _outcome_of(self._workspace.current[slug], action)

    def _update_agents(self, named: Sequence[str]) -> list[AgentOutcome]:
        """Update the agents that this push names, and those that earlier ones named."""
        attachable = self._attachable()
        outcomes = []
        for agent_id in dict.fromkeys([*named, *self._records.agents]):
            try:
                outcome = update_agent(
                    self._api, self._ledger, agent_id, attachable, agent_id in named
                )
            except ApiError as error:
                get_logger().warning("agent_failed", agent=agent_id, reason=str(error))
                outcome = AgentOutcome(agent_id, error=str(error))
            if outcome is None:
                continue
            if outcome.left_out:
                get_logger().warning(
                    "skills_left_out",
                    agent=agent_id,
                    slugs=outcome.left_out,
                    reason=f"an agent takes at most {MAX_SKILLS} skills",
                )
            outcomes.append(outcome)
        return outcomes

    def _attachable(self) -> Attachable:
        # If an upload did not succeed, the agents keep the copy that was there before.
        skills = {
            slug: _outcome_of(copy, "keep")
            for slug, copy in self._workspace.current.items()
            if slug in self._outcomes or self._awaits_replacement(slug)
        }
        skills |= {
            slug: outcome
            for slug, outcome in self._outcomes.items()
            if outcome.action not in UNSUCCESSFUL
        }
        # An agent's model may pick any skill that is attached to the agent.
        renames = self._records.renames
        for_models = {
            slug: outcome
            for slug, outcome in skills.items()
            if self._records.skills[renames.get(slug, slug)].for_models
        }
        return Attachable(for_models, self._workspace.slugs, renames)

    def _awaits_replacement(self, slug: str) -> bool:
        """Return whether the skill was renamed, but its new copy is not uploaded."""
        new_slug = self._records.renames.get(slug, "")
        outcome = self._outcomes.get(new_slug)
        has_failed = outcome is not None and outcome.action in UNSUCCESSFUL
        return has_failed and new_slug not in self._workspace.current

    def _remove_unwanted(self, prune: bool, agents_done: bool) -> list[SkillOutcome]:
        """Keep or delete each of our remote skills that the tenant no longer has."""
        reasons = dict(self._workspace.extra)
        for slug, copy in self._workspace.current.items():
            if new_slug := self._records.renames.get(slug):
                reasons[copy] = f"renamed to {new_slug}"
            elif slug not in self._outcomes:
                reasons[copy] = self._records.statuses.get(slug, "retired")

        outcomes = {}
        for copy, reason in reasons.items():
            # The next boot puts a missing skill back, and it should keep its remote id.
            is_needed = reason == "missing" or self._awaits_replacement(copy.slug)
            if reason == "duplicate" or (prune and agents_done and not is_needed):
                outcomes[copy] = _outcome_of(copy, "delete", reason)
            else:
                if prune and not agents_done:
                    reason += ", but an agent may still have it"
                outcomes[copy] = _outcome_of(copy, "keep", reason)

        if not self._ledger.dry_run:
            copies = [copy for copy in outcomes if outcomes[copy].action == "delete"]
            for copy, error in self._in_parallel(
                self._workspace.delete, copies, "deleting"
            ):
                if error:
                    reason = f"{reasons[copy]}, and not deleted: {error}"
                    outcomes[copy] = _warn(copy.slug, "failed", reason)
        return list(outcomes.values())

    def _in_parallel(
        self, work: Callable[[T], None], items: list[T], label: str
    ) -> list[tuple[T, ApiError | None]]:
        """Call `work` for each item, and return each item with its API error, if any.

        Any other error is raised, and cancels the calls that have not started.
        """

        def attempt(item: T) -> tuple[T, ApiError | None]:
            try:
                work(item)
            except ApiError as error:
                return item, error
            return item, None

        pool = ThreadPoolExecutor(PARALLEL_REQUESTS)
        try:
            futures = [pool.submit(attempt, item) for item in items]
            return [future.result() for future in self._progress(futures, label)]
        finally:
            pool.shutdown(cancel_futures=True)


def _outcome_of(copy: Copy, action: str, reason: str | None = None) -> SkillOutcome:
    return SkillOutcome(
        copy.slug, action, copy.remote_id, copy.version_id, copy.content_hash, reason
    )


def _warn(slug: str, action: str, reason: object) -> SkillOutcome:
    """Log a skill that was refused or has failed, and return its outcome."""
    get_logger().warning(f"skill_{action}", slug=slug, reason=str(reason))
    return SkillOutcome(slug, action, reason=str(reason))
