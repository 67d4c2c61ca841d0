"""The package that an unmodified OpenBot server is given, and OpenBot's rules for it.

The server syncs its package at every start. This one has another tenant id and no
agents, channels or skills, so that sync touches nothing that the seeder wrote.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seeder.authoring.files import Content, Files
from seeder.authoring.starter import known_tenant
from seeder.authoring.yaml_text import in_quotes
from seeder.errors import Problem
from seeder.package import limits
from seeder.package.finding.disk import decode
from seeder.package.merging.entries import Entry
from seeder.package.model import Package, Skill
from seeder.package.problems import File, Report
from seeder.package.reading.document import Map, Seq, parseable
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import check
from seeder.package.reading.variables import VARIABLE, Variables
from seeder.package.source import Source
from seeder.text import did_you_mean, listed, quoted

# The most that OpenBot's form accepts, in UTF-16 units, as JavaScript counts a length.
_FORM_LIMITS = {"title": 120, "summary": 200}
_THEME_VARIABLES = """
    --background --foreground --card --card-foreground --popover --popover-foreground
    --primary --primary-foreground --secondary --secondary-foreground --muted
    --muted-foreground --accent --accent-foreground --destructive --border --input
    --ring --radius --chart-1 --chart-2 --chart-3 --chart-4 --chart-5 --sidebar
    --sidebar-foreground --sidebar-primary --sidebar-primary-foreground --sidebar-accent
    --sidebar-accent-foreground --sidebar-border --sidebar-ring
""".split()  # noqa: SIM905 - as a list, this would take a line for each name

# YAML 1.2 reads these as true, false or a number, unless they are in quotes.
_NOT_TEXT = re.compile(
    r"(?P<boolean>true|True|TRUE|false|False|FALSE)|0o[0-7]+|0x[0-9a-fA-F]+"
    r"|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
)
# The YAML that a package may have, but OpenBot's parser does not read.
_NOT_READ = {
    r"(?m)^[^#\n]*(<<) *:": "OpenBot does not merge '<<'; write the keys out",
    r"(?m)^[^#\n]*:(?s:.*?)^(---)": "OpenBot refuses a '---' here; remove it",
}
_CSS_BLOCK = re.compile(r"(?::root|\.dark)\s*\{([^{}]*)\}")


@dataclass(frozen=True)
class ServerPackage:
    """The server's files, and the environment variables that it must be given."""

    files: Files
    variables: dict[str, str]
    # DEPLOYMENT_ID is in `variables` only if there is one candidate. After a rename,
    # the package cannot tell under which of its ids a deployment was set up.
    deployment_ids: list[str]
    needs: list[str]  # the variables in these files that have no default
    warnings: tuple[Problem, ...]


def server_package(source: Source, package: Package, folder: Path) -> ServerPackage:
    """Make the server's package, which will be written to `folder`.

    Raises `PackageError` for whatever OpenBot's loader would refuse in it.
    """
    report = Report()
    texts = {
        "brand.yaml": _brand_yaml(source, package, report),
        "agents.yaml": "agents: []\n",
        "channels.yaml": "channels: []\n",
        "knowledge.yaml": "sources: []\n",
    }
    for name, path in package.merged.application_files.items():
        with report.skip_if_unreadable():
            file = decode(path, Path(path).read_bytes())
            texts[name] = file.text
            if name.endswith(".yaml"):
                _check_yaml(file, report)
            elif file.text.strip():
                _check_theme(file, report)
    if "model.yaml" not in package.merged.application_files:
        report.error(
            File(os.path.join(source.path, "model.yaml")).at(),
            "is missing, and OpenBot does not start without it; give it "
            "'model: {provider: openai, credential_secret_ref: openai-api-key, "
            "default_model: gpt-4.1}', or another model",
        )
    for slug, skill in package.skills.items():
        _warn_of_limits(skill, package.merged.skills[slug], report)

    # OpenBot expands the whole text, so a variable in a comment counts too.
    needs = {
        use["name"]
        for name, text in texts.items()
        for use in re.finditer(VARIABLE, text)
        if name.endswith(".yaml") and use["default"] is None
    }
    variables = {"TENANT_PACKAGE_DIR": os.path.abspath(folder)}
    if not package.former_ids:
        variables["DEPLOYMENT_ID"] = package.tenant
    return ServerPackage(
        files={name: Content(text) for name, text in texts.items()},
        variables=variables,
        deployment_ids=[*package.former_ids, package.tenant],
        needs=sorted(needs),
        warnings=report.close(),
    )


def _warn_of_limits(skill: Skill, entry: Entry, report: Report) -> None:
    """Warn of what the seeder can write, but OpenBot cannot use or save again."""
    named = [
        path for path in skill.files if os.path.basename(path) in skill.instructions
    ]
    if named:
        report.warn(
            entry.at("instructions"),
            f"its text refers to {listed(named, most=5)}, but OpenBot never reads "
            "bundled files; put what the model needs in the instructions",
        )
    for field, limit in _FORM_LIMITS.items():
        length = len(getattr(skill, field).strip().encode("utf-16-le")) // 2
        if length > limit:
            report.warn(
                entry.at(field),
                f"its {field} has {length:,} characters, and OpenBot's form cannot "
                f"save a skill with more than {limit}; shorten it",
            )


def _brand_yaml(source: Source, package: Package, report: Report) -> str:
    # There are no former_ids: the sync would move their agents and channels to this id.
    server_id = f"{known_tenant(package)}-server"
    while server_id in package.former_ids:
        server_id += "-server"
    brands = [
        layer.files["brand.yaml"]
        for layer in source.layers
        if "brand.yaml" in layer.files
    ]
    tenant = package.merged.tenant
    name = in_quotes(tenant.values["product_name"] if tenant else package.tenant)
    text = f"tenant:\n  id: {in_quotes(server_id)}\n  product_name: {name}\n"

    skin = package.merged.skin
    stylesheet = skin.get("stylesheet") if isinstance(skin, dict) else None
    if isinstance(stylesheet, str) and stylesheet.strip():
        text += f"skin:\n  stylesheet: {in_quotes(stylesheet)}\n"
    elif skin is not None:
        file = [file for file in brands if "skin" in file.text][-1]
        message = "OpenBot needs skin.stylesheet to be text"
        report.error(file.at(file.text.index("skin")), message)
    return text


def _check_yaml(file: File, report: Report) -> None:
    """Check model.yaml or knowledge.yaml, which the package's reader has accepted."""
    for pattern, message in _NOT_READ.items():
        if found := re.search(pattern, file.text):
            report.error(file.at(found.start(1)), message)
    root = Reader(report).parse(file, parseable(file), limits.YAML_BYTES, ours=False)
    _read_as_openbot(root, Variables(os.environ))
    check(root, "openbot", report)


def _read_as_openbot(values: Map | Seq, variables: Variables) -> None:
    """Expand the variables that are set, and give values the types of YAML 1.2."""
    values.subject = "for OpenBot"
    keys: Iterable[Any] = values if isinstance(values, Map) else range(len(values))
    for key in keys:
        value, place = values[key], values.at(key)
        if isinstance(value, Map | Seq):
            _read_as_openbot(value, variables)
        elif value:
            # Like an endpoint, these files are not seeded, and may hold a credential.
            values[key], _ = variables.expand(value, place, is_endpoint=True)
            is_plain = place.file.line(place.line)[place.column - 1] not in "\"'|>!"
            if is_plain and (typed := _NOT_TEXT.fullmatch(values[key])):
                values[key] = True if typed["boolean"] else 0.0  # only its type matters


def _check_theme(file: File, report: Report) -> None:
    css = re.sub(r"(?s)/\*.*?\*/", _as_spaces, file.text)
    if found := re.search(r"(?i)@import|url\s*\(", css):
        report.error(file.at(found.start()), "OpenBot allows no @import or url() here")
        return
    outside = re.search(r"\S", _CSS_BLOCK.sub(_as_spaces, css))
    if outside or not _CSS_BLOCK.search(css):
        place = file.at(outside.start() if outside else 0)
        report.error(place, "OpenBot needs ':root' or '.dark' blocks, and nothing else")
    for block in _CSS_BLOCK.finditer(css):
        for declaration in re.finditer(r"[^;\s][^;]*", block[1]):
            place = file.at(block.start(1) + declaration.start())
            name, _, value = map(str.strip, declaration[0].partition(":"))
            if name not in _THEME_VARIABLES:
                hint = did_you_mean(name, _THEME_VARIABLES)
                report.error(
                    place, f"OpenBot has no theme variable {quoted(name)}{hint}"
                )
            elif not value:
                report.error(place, f"OpenBot needs a value for {name}")


def _as_spaces(found: re.Match[str]) -> str:
    """Blank out a match, so that the text after it keeps its offset."""
    return " " * len(found[0])
