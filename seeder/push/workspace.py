"""Which remote skills are ours, and the changes to them, each with its record.

A create request may be carried out even though its response is lost. So each request
gets a random mark, which is first recorded and then sent in the display name. A remote
skill is ours if its id is recorded, or if it has the mark of an unanswered request.
"""

import secrets
from dataclasses import replace

from anthropic.types import Skill as RemoteSkill

from seeder.push.api import Api, ApiError
from seeder.push.bundle import Bundle, Files
from seeder.push.ledger import Copy, Ledger


class Workspace:
    """Our copies in one workspace, as of the last `refresh` and the changes since."""

    def __init__(self, api: Api, ledger: Ledger, copies: list[Copy]) -> None:
        self._api = api
        self._ledger = ledger
        self._copies = {copy.mark: copy for copy in copies}
        self._remote: dict[str | None, RemoteSkill] = {}  # by id, oldest first
        self.current: dict[str, Copy] = {}  # by slug
        # Further copies of a slug, each with its reason: "duplicate" if a request was
        # carried out after we had repeated it, or "superseded" if two tenants that had
        # both pushed the slug became one.
        self.extra: dict[Copy, str] = {}

    @property
    def unanswered(self) -> list[Copy]:
        """The create requests that may or may not have created a skill."""
        return [copy for copy in self._copies.values() if not copy.remote_id]

    @property
    def slugs(self) -> dict[str, str]:
        """The slug of every remote id that is or was ours."""
        return {
            copy.remote_id: copy.slug
            for copy in self._copies.values()
            if copy.remote_id
            and (self._is_here(copy) or copy.remote_id not in self._remote)
        }

    def refresh(self) -> None:
        """List the workspace, and update the records to match it."""
        recorded = [c for c in self._copies.values() if c.remote_id and not c.deleted]
        # All API calls come first, so that a failed call leaves this object unchanged.
        self._remote = self._list(recorded)
        self.current = {}
        self.extra = {}
        for copy in recorded:
            self._check_record(copy)
        self._match_unanswered_requests()

    def has(self, bundle: Bundle) -> bool:
        """Return whether the skill's latest remote version has this content."""
        copy = self.current.get(bundle.slug)
        if not copy:
            return False
        remote = self._remote[copy.remote_id]
        if remote.latest_version_id == copy.version_id:
            return copy.content_hash == bundle.content_hash
        # This version is not recorded. Either a person uploaded it, or we did and the
        # response was lost, so compare its files.
        try:
            matches = bundle.matches(self._api.download(remote))
        except ApiError:
            return False
        if matches:
            self._save_version(copy, remote.latest_version_id, bundle)
        return matches

    def upload(self, bundle: Bundle) -> None:
        """Create the skill, or add a version if it exists, and record the result."""
        files = bundle.files(self._ledger.blobs(bundle.digests.values()))
        if copy := self.current.get(bundle.slug):
            self._ledger.check_lease()
            version_id = self._api.add_version(str(copy.remote_id), files)
            self._save_version(copy, version_id, bundle)
        else:
            self._create(bundle, files)

    def delete(self, copy: Copy) -> None:
        """Delete a remote skill, and record that."""
        self._ledger.check_lease()
        self._api.delete(str(copy.remote_id))
        self._save(replace(copy, deleted=True))

    def _create(self, bundle: Bundle, files: Files) -> None:
        mark = secrets.token_hex(8)
        request = Copy(mark, bundle.slug, self._api.workspace, bundle.content_hash)
        self._save(request)
        try:
            remote = self._api.create(_display_name(request), files)
        except ApiError as error:
            if not error.in_doubt:
                self._ledger.write("delete_request", mark=mark)
                del self._copies[mark]
            raise
        created = replace(request, remote_id=remote.id)
        self._save_version(created, remote.latest_version_id, bundle)

    def _list(self, recorded: list[Copy]) -> dict[str | None, RemoteSkill]:
        found: dict[str | None, RemoteSkill] = {s.id: s for s in self._api.skills()}
        # Pages can shift while they are read, so only a 404 proves a skill is gone.
        for copy in recorded:
            unlisted = self._is_here(copy) and copy.remote_id not in found
            if unlisted and (remote := self._api.skill(str(copy.remote_id))):
                found[remote.id] = remote
        return found

    def _check_record(self, copy: Copy) -> None:
        remote = self._remote.get(copy.remote_id)
        if not self._is_here(copy):
            if not remote or remote.display_name != _display_name(copy):
                return  # it is in another workspace, and its record stays
            # It is in this workspace, but was recorded under an earlier key.
            copy = self._save(replace(copy, workspace=self._api.workspace))
        if not remote:
            self._save(replace(copy, deleted=True))
        elif copy.slug in self.current:
            self.extra[copy] = "superseded"
        else:
            self.current[copy.slug] = copy

    def _match_unanswered_requests(self) -> None:
        # If someone has copied a display name, the oldest skill with it is ours.
        by_name = {
            skill.display_name: skill for skill in reversed(self._remote.values())
        }
        for request in self.unanswered:
            remote = by_name.get(_display_name(request))
            if not remote:
                if self._is_here(request):
                    self._ledger.write("delete_old_request", mark=request.mark)
                continue
            is_first_version = remote.updated_at == remote.created_at
            copy = replace(
                request,
                workspace=self._api.workspace,
                remote_id=remote.id,
                version_id=remote.latest_version_id if is_first_version else None,
            )
            if copy.slug in self.current:
                self.extra[copy] = "duplicate"
            else:
                self.current[copy.slug] = self._save(copy)

    def _is_here(self, copy: Copy) -> bool:
        return copy.workspace == self._api.workspace

    def _save_version(self, copy: Copy, version_id: str, bundle: Bundle) -> None:
        updated = replace(copy, version_id=version_id, content_hash=bundle.content_hash)
        self.current[copy.slug] = self._save(updated)

    def _save(self, copy: Copy) -> Copy:
        self._ledger.save(copy)
        self._copies[copy.mark] = copy
        return copy


def _display_name(copy: Copy) -> str:
    return f"{copy.slug} [seeder {copy.mark}]"
