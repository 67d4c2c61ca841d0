"""One item on its way through the steps of a plan."""

from typing import Any, NamedTuple

from seeder.planning.items import Item, Values, Version, is_same_version
from seeder.planning.plan import What
from seeder.planning.rows import Row


class Draft(NamedTuple):
    """An item, and what the steps have found out. Each step returns a new draft."""

    item: Item
    recorded: Item  # as it was after step 1, before the package had a say
    found: Row | None = None  # its row, if the tenant owns or adopts one
    versions: tuple[Version, ...] = ()  # for its history
    notices: tuple[tuple[What, str], ...] = ()  # with the reasons

    def with_item(self, **attributes: Any) -> "Draft":
        """Change some attributes of the item."""
        return self._replace(item=self.item._replace(**attributes))

    def with_notice(self, what: What, reason: str) -> "Draft":
        return self._replace(notices=(*self.notices, (what, reason)))

    def with_entry(
        self, reason: str, values: Values | None = None, **details: Any
    ) -> "Draft":
        """Add an entry for the history, under the item's present version."""
        entry = Version(self.item.version, reason, values, **details)
        return self._replace(versions=(*self.versions, entry))

    def with_values(self, values: Values, reason: str, **details: Any) -> "Draft":
        """Store the row's new values, and add a version if its content has changed."""
        if is_same_version(values, self.item.last):
            return self.with_item(last=values)
        draft = self.with_item(last=values, version=self.item.version + 1)
        return draft.with_entry(reason, values, **details)


def new_draft(item: Item) -> Draft:
    return Draft(item, recorded=item)
