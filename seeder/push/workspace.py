"""Which remote skills are ours, and every change to them, each with its record.

A skill is ours if its id is recorded, or if its display name holds the mark of a
request whose answer never came. Each request to create a skill has a mark of its own,
which is recorded first. The request is sent only once.
"""

import secrets

from seeder.push.api import Api, ApiError, Remote
from seeder.push.bundle import Bundle, Files
from seeder.push.ledger import Copy, Ledger


def display_name(copy: Copy) -> str:
    return f"{copy.slug} [seeder {copy.mark}]"


class Workspace:
    def __init__(
        self, api: Api, ledger: Ledger, copies: list[Copy], dry_run: bool
    ) -> None:
        self._api = api
        self._ledger = ledger
        self._dry_run = dry_run
        self._copies = {copy.mark: copy for copy in copies}
        self._listed: dict[str, Remote] = {}  # by id
        self.current: dict[str, Copy] = {}  # by slug
        # The older copy, if two tenants that became one had both pushed a slug.
        self.superseded: list[Copy] = []
        # Made by a request that was carried out after we had given it up.
        self.duplicates: list[Copy] = []

    def look(self) -> None:
        """List the workspace, and bring the records in line with it."""
        recorded = [
            copy
            for copy in self._copies.values()
            if copy.remote_id and not copy.deleted
        ]
        # Every call to the API comes first, so a failure leaves the last picture whole.
        self._listed = self._list(recorded)
        self.current = {}
        self.superseded = []
        self.duplicates = []
        for copy in recorded:
            self._confirm(copy)
        self._settle_requests()

    @property
    def requests(self) -> list[Copy]:
        """The requests that may or may not have created a skill."""
        return [copy for copy in self._copies.values() if not copy.remote_id]

    @property
    def slugs(self) -> dict[str, str]:
        """The slug of every id that is or was ours."""
        slugs = {}
        for copy in self._copies.values():
            if not copy.remote_id:
                continue
            if self._is_here(copy) or copy.remote_id not in self._listed:
                slugs[copy.remote_id] = copy.slug
        return slugs

    def has(self, bundle: Bundle) -> bool:
        """Whether the skill's latest version is this bundle."""
        copy = self.current.get(bundle.skill.slug)
        if not copy:
            return False
        remote = self._listed[str(copy.remote_id)]
        if remote.version_id == copy.version_id:
            return copy.content_hash == bundle.content_hash
        # This version is not on record. It is a person's, or else ours and its answer
        # was lost. Only its files tell.
        try:
            archive = self._api.download(remote)
        except ApiError:
            return False
        if not bundle.is_in(archive):
            return False
        self._record_version(copy, remote.version_id, bundle)
        return True

    def upload(self, bundle: Bundle) -> None:
        files = bundle.files(self._ledger.files(bundle.skill))
        if copy := self.current.get(bundle.skill.slug):
            self._ledger.check_lease()
            version_id = self._api.add_version(str(copy.remote_id), files)
            self._record_version(copy, version_id, bundle)
        else:
            self._create(bundle, files)

    def delete(self, copy: Copy) -> None:
        self._ledger.check_lease()
        self._api.delete(str(copy.remote_id))
        self._save(copy._replace(deleted=True))

    def _create(self, bundle: Bundle, files: Files) -> None:
        request = Copy(
            mark=secrets.token_hex(8),
            slug=bundle.skill.slug,
            workspace=self._api.workspace,
            content_hash=bundle.content_hash,
        )
        self._save(request)
        try:
            remote = self._api.create(display_name(request), files)
        except ApiError as error:
            if not error.in_doubt:
                self._ledger.forget_request(request.mark)
                del self._copies[request.mark]
            raise
        created = request._replace(remote_id=remote.id, version_id=remote.version_id)
        self._make_current(created)

    def _list(self, recorded: list[Copy]) -> dict[str, Remote]:
        listed = {remote.id: remote for remote in self._api.skills()}
        # Pages can shift while they are read, so only a 404 proves a skill gone.
        for copy in recorded:
            unlisted = self._is_here(copy) and copy.remote_id not in listed
            if unlisted and (remote := self._api.skill(str(copy.remote_id))):
                listed[remote.id] = remote
        return listed

    def _confirm(self, copy: Copy) -> None:
        remote = self._listed.get(str(copy.remote_id))
        if not self._is_here(copy):
            if not remote or remote.display_name != display_name(copy):
                return  # it is in another workspace, and stays on record
            # It was recorded under another key of this workspace.
            copy = copy._replace(workspace=self._api.workspace)
            self._save(copy)
        if not remote:
            self._save(copy._replace(deleted=True))
        elif copy.slug in self.current:
            self.superseded.append(copy)
        else:
            self.current[copy.slug] = copy

    def _settle_requests(self) -> None:
        """Find what the requests whose answers never came have created."""
        oldest_by_name: dict[str, Remote] = {}
        for remote in self._listed.values():
            oldest_by_name.setdefault(remote.display_name, remote)
        fruitless = []
        for request in self.requests:
            if created := oldest_by_name.get(display_name(request)):
                self._claim(request, created)
            elif self._is_here(request):
                fruitless.append(request.mark)
        if fruitless and not self._dry_run:
            self._ledger.forget_old_requests(fruitless)

    def _claim(self, request: Copy, remote: Remote) -> None:
        copy = request._replace(workspace=self._api.workspace, remote_id=remote.id)
        if remote.untouched:
            copy = copy._replace(version_id=remote.version_id)
        if copy.slug in self.current:
            self.duplicates.append(copy)
        else:
            self._make_current(copy)

    def _is_here(self, copy: Copy) -> bool:
        return copy.workspace == self._api.workspace

    def _record_version(self, copy: Copy, version_id: str, bundle: Bundle) -> None:
        updated = copy._replace(version_id=version_id, content_hash=bundle.content_hash)
        self._make_current(updated)

    def _make_current(self, copy: Copy) -> None:
        self._save(copy)
        self.current[copy.slug] = copy

    def _save(self, copy: Copy) -> None:
        if not self._dry_run:
            self._ledger.save(copy)
        self._copies[copy.mark] = copy
