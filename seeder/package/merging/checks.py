"""Check the rules that span several files or layers, on the merged result."""

import os
import re
from collections.abc import Callable

from seeder.package import limits
from seeder.package.finding.disk import LFS_ADVICE
from seeder.package.finding.folders import Folder
from seeder.package.finding.search import TOO_MANY_SKILLS
from seeder.package.merging.entries import (
    PROSE,
    Entry,
    Merged,
    lacks_endpoint,
    new_name,
    no_match,
    renames,
)
from seeder.package.paths import is_pattern
from seeder.package.problems import File, Place, Report
from seeder.package.reading.schema import complaints, is_valid, missing, missing_keys
from seeder.package.reading.skill_md import too_long
from seeder.package.source import Source
from seeder.text import quoted

_Complain = Callable[[Place, str], None]  # Report.error or Report.warn


class Checker:
    """Records the problems of a merged package in a report.

    With `unset_ok`, a variable that is unset or empty is not a problem.
    """

    def __init__(
        self, merged: Merged, source: Source, report: Report, unset_ok: bool
    ) -> None:
        self._merged = merged
        self._source = source
        self._report = report
        self._unset_ok = unset_ok
        self._entries = {
            "skill": merged.skills,
            "agent": merged.agents,
            "channel": merged.channels,
        }
        self._renamed = renames(merged.skills)
        self._complete = {
            kind: {
                name
                for name, entry in entries.items()
                if is_valid(entry.values, kind, "complete")
            }
            for kind, entries in self._entries.items()
        }

    def check_tenant(self, is_optional: bool) -> None:
        """Check that brand.yaml or --tenant names the tenant, and that they agree."""
        tenant = self._merged.tenant
        given = self._source.tenant
        if tenant is None:
            if given is None and not is_optional and not self._report.has_gaps:
                absent = File(os.path.join(self._source.path, "brand.yaml"))
                self._report.error(
                    self._source.top.files.get("brand.yaml", absent).at(),
                    "is missing or empty, so this may be the wrong folder or an empty "
                    "mount; give it 'tenant: {id: …, product_name: …}', "
                    "or pass --tenant",
                )
            return
        self._check_variables(tenant, "id")
        if not self._report.has_gaps:
            if given is None:
                self._check_blank_brands(tenant)
            for key in missing_keys(tenant.values, "brand", "tenant"):
                self._report.error(tenant.at(key), missing(key))
        if given is not None and tenant.name and given != tenant.name:
            self._report.error(
                tenant.at("id"),
                f"the id is {quoted(tenant.name)}, but --tenant is {quoted(given)}",
            )

    def check_entries(self) -> None:
        """Check every skill, agent and channel."""
        error = self._report.error
        if len(self._merged.skills) > limits.SKILLS:
            error(File(self._source.path).at(), TOO_MANY_SKILLS)
        claimed: dict[str, str] = {}
        for skill in self._merged.skills.values():
            self._check_variables(skill, "slug")
            self._check_complete(skill, "skill", error)
            self._check_conflict_markers(skill, "instructions")
            instructions = skill.values.get("instructions")
            if isinstance(instructions, str) and (message := too_long(instructions)):
                error(skill.at("instructions"), message)
            if skill.folder and skill.enabled:
                self._warn_of_lfs_pointers(skill.folder)
            if "former_slugs" in skill.values and skill.enabled:
                self._check_former_slugs(skill, claimed)

        for agent in self._merged.agents.values():
            self._check_variables(agent, "id")
            complain: _Complain = error
            if lacks_endpoint(agent.values):
                # It is left out, so its mistakes can wait until it has an endpoint.
                complain = self._report.warn
                if "endpoint" not in agent.values and agent.enabled:
                    message = "'endpoint' is missing, so the agent is left out"
                    complain(agent.at("endpoint"), message)
            self._check_complete(agent, "agent", complain)
            # A patch can make the title longer than the schema allows.
            title = agent.values.get("title")
            for message in complaints(title, "'title'", "agent", "title"):
                error(agent.at("title"), message)
            self._check_conflict_markers(agent, "system_prompt")
            self._check_names(agent, "skills", "skill", complain)

        for channel in self._merged.channels.values():
            self._check_variables(channel, "id")
            self._check_complete(channel, "channel", error)
            self._check_names(channel, "permitted_agents", "agent", error)

    def _check_blank_brands(self, tenant: Entry) -> None:
        """A fork whose brand.yaml was emptied must not be seeded as its upstream."""
        named_by = (tenant.in_force("id") or tenant.declarations)[0]
        layers = self._merged.layers
        for layer in layers[layers.index(named_by.layer) + 1 :]:
            if layer.path_of("brand.yaml") in self._merged.blank:
                self._report.error(
                    layer.files["brand.yaml"].at(),
                    f"is blank, so the tenant would be {quoted(tenant.name)} of a "
                    "lower layer; give it 'tenant: {id: …}', or remove it",
                )

    def _check_variables(self, entry: Entry, name_key: str) -> None:
        """Report the variables that failed, unless their values are not used."""
        for declaration in entry.declarations:
            for key, uses in declaration.fields.variables.items():
                in_force = any(each is declaration for each in entry.in_force(key))
                is_used = key == name_key or (in_force and entry.enabled)
                if not is_used:
                    continue
                for use in uses:
                    is_replaced = (
                        key in PROSE and "${" + use.name not in entry.template(key)
                    )
                    if not is_replaced and not (use.is_unset and self._unset_ok):
                        use.report_to(self._report)

    def _check_complete(self, entry: Entry, kind: str, complain: _Complain) -> None:
        if entry.name in self._complete[kind]:
            return
        keys = missing_keys(entry.values, kind)
        first = entry.declarations[0]
        layer = first.layer
        # A seeder.yaml includes skills. If it is blank, it may have lost its `extends`.
        has_settings = "seeder.yaml" in layer.files and (
            kind == "skill" or "seeder.yaml" not in layer.present
        )
        may_patch = has_settings or layer is not self._merged.layers[0]
        was_complete = entry.lower and is_valid(first.fields, kind, "complete")
        if was_complete or not may_patch:
            for key in keys:
                complain(entry.declarations[-1].fields.at(), missing(key))
        elif not self._report.has_gaps:
            hint = self._hint(entry.name, kind) or "; complete it, or remove it"
            complain(
                first.fields.at(),
                f"no lower layer has this {kind} to patch, "
                f"and on its own it lacks {', '.join(map(repr, keys))}{hint}",
            )

    def _check_names(
        self, entry: Entry, key: str, kind: str, complain: _Complain
    ) -> None:
        """Check that a list names only this package's skills or agents."""
        unknown = [
            name for name in entry.listed(key) if name not in self._entries[kind]
        ]
        # If a file was skipped, every name that it declares would be reported too.
        if not unknown or not entry.enabled or self._report.has_gaps:
            return
        places = entry.places_in(key)
        for name in unknown:
            is_unset = self._unset_ok and "${" in name
            if places[name] not in self._report.errors and not is_unset:
                hint = self._hint(name, kind) or "; declare it, or remove it here"
                message = f"this package has no {kind} {quoted(name)}{hint}"
                is_for_several = kind == "skill" and is_pattern(name)
                complain(places[name], no_match(name) if is_for_several else message)

    def _check_conflict_markers(self, entry: Entry, key: str) -> None:
        marker = _conflict_marker(str(entry.values.get(key)))
        if marker and entry.enabled:
            # A patch may add to the text, but a marker is rarely part of the patch.
            start = entry.in_force(key)[-1].fields.at(key)
            self._report.warn(
                start.find(marker),
                f"{quoted(marker)} is a merge conflict marker; resolve the conflict, "
                "or put an example in a code block",
            )

    def _warn_of_lfs_pointers(self, folder: Folder) -> None:
        for file in folder.bundled.values():
            if file.is_lfs_pointer:
                message = f"is a Git LFS pointer, so it is left out; {LFS_ADVICE}"
                self._report.warn(File(file.path).at(), message)

    def _check_former_slugs(self, skill: Entry, claimed: dict[str, str]) -> None:
        places = skill.places_in("former_slugs")
        skills = self._merged.skills
        for former in skill.listed("former_slugs"):
            claimant = claimed.setdefault(former, skill.name)
            if claimant != skill.name:
                self._report.error(
                    places[former],
                    f"{quoted(former)} is also a former slug of {quoted(claimant)}; "
                    "only one skill can take its place",
                )
            elif former in self._complete["skill"] and skills[former].enabled:
                self._report.error(
                    places[former],
                    f"{quoted(former)} is still shipped, at "
                    f"{skills[former].at('slug')}; remove that skill, "
                    "or this former slug",
                )

    def _hint(self, name: str, kind: str) -> str:
        renamed = self._renamed if kind == "skill" else {}
        return new_name(name, renamed) or self._report.suggest(
            name, self._complete[kind]
        )


def _conflict_marker(text: str) -> str | None:
    """Return a text's first conflict marker that is not in a code block."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return None
    from pyromark import events_with_range  # only a text with a marker needs it

    prose = bytearray(text.encode())  # the parser's offsets count bytes
    for event, span in events_with_range(text):
        if event == {"End": "CodeBlock"}:
            prose[span["start"] : span["end"]] = b"\n" * (span["end"] - span["start"])
    found = re.search(r"(?m)^(<{7}|>{7})( .*)?$", prose.decode())
    return found[0] if found else None
