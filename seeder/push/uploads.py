"""Uploading the skills that differ, in rounds.

An upload that failed may have been carried out all the same, so it is never just
repeated. Each further round first looks at the workspace again.
"""

from seeder.push.api import TRIES, ApiError, pause
from seeder.push.bundle import Bundle
from seeder.push.parallel import for_each
from seeder.push.report import Observer, SkillOutcome, left_undone
from seeder.push.workspace import Workspace


class Uploads:
    def __init__(
        self, workspace: Workspace, observer: Observer, bundles: list[Bundle]
    ) -> None:
        self._workspace = workspace
        self._observer = observer
        # By slug. A pending skill has the outcome that it gets if all goes well.
        self.outcomes: dict[str, SkillOutcome] = {}
        self._pending = {bundle.skill.slug: bundle for bundle in bundles}
        self._compare()

    def send(self) -> None:
        errors: dict[str, ApiError] = {}
        for tries in range(1, TRIES + 1):
            if not self._pending:
                return
            sent = set(self._pending)
            errors = self._send_round()
            # A request that was given up earlier may since have made a duplicate.
            in_doubt = any(copy.slug in sent for copy in self._workspace.requests)
            if not self._pending and not in_doubt:
                return
            pause(tries)
            try:
                self._workspace.look()
            except ApiError:
                break  # the requests stay on record for the next push
            self._compare()
        for slug in list(self._pending):
            self._fail(slug, errors[slug])

    def _send_round(self) -> dict[str, ApiError]:
        """Upload each pending skill once. Those worth another try stay pending."""
        upload = self._workspace.upload
        errors = for_each(self._pending, upload, self._observer, "uploading")
        for slug in list(self._pending):
            error = errors.get(slug)
            if error is None:
                self._finish(slug)
            elif error.status == 404:
                continue  # it was deleted since the listing, and can be made anew
            elif not error.passing:
                self._fail(slug, error)
        return errors

    def _compare(self) -> None:
        """Finish the skills that the workspace has, and plan the others."""
        for slug, bundle in list(self._pending.items()):
            if self._workspace.has(bundle):
                self._finish(slug)
                continue
            planned = SkillOutcome(slug, "create", content_hash=bundle.content_hash)
            if copy := self._workspace.current.get(slug):
                planned = planned._replace(action="update", remote_id=copy.remote_id)
            self.outcomes[slug] = planned

    def _finish(self, slug: str) -> None:
        action = "unchanged"
        if planned := self.outcomes.get(slug):
            action = planned.action
        copy = self._workspace.current[slug]
        self.outcomes[slug] = SkillOutcome.of_copy(copy, action)
        del self._pending[slug]

    def _fail(self, slug: str, error: ApiError) -> None:
        self.outcomes[slug] = left_undone(self._observer, slug, "failed", str(error))
        del self._pending[slug]
