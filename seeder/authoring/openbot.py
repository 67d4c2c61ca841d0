"""The package that an unmodified OpenBot server is given, and OpenBot's rules for it.

The server syncs its package at every start. This one has another tenant id and no
agents, channels or skills, so that sync touches nothing that the seeder wrote.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from seeder.authoring.files import Content, Files
from seeder.authoring.yaml_text import in_quotes
from seeder.errors import Problem, SettingsError
from seeder.package.finding.disk import decode
from seeder.package.model import Package, digests_of
from seeder.package.problems import File, Place, Report
from seeder.package.reading.variables import VARIABLE, named_in
from seeder.package.source import Source
from seeder.text import did_you_mean, listed, quoted

# What OpenBot requires of each file. A dict stands for a mapping with those keys, a
# list for a list of such items, and a tuple for a choice of words.
_ANY_TEXT = "text"
_NOT_BLANK = "text that is not blank"
_SHAPES = {
    "model.yaml": {
        "model": {
            "provider": ("openai", "anthropic"),
            "credential_secret_ref": _NOT_BLANK,
            "default_model": _NOT_BLANK,
        }
    },
    "knowledge.yaml": {
        "sources": [
            {"type": ("google-drive", "microsoft-onedrive"), "roots": [_ANY_TEXT]}
        ]
    },
}
_THEME_VARIABLES = """
    --background --foreground --card --card-foreground --popover --popover-foreground
    --primary --primary-foreground --secondary --secondary-foreground --muted
    --muted-foreground --accent --accent-foreground --destructive --border --input
    --ring --radius --chart-1 --chart-2 --chart-3 --chart-4 --chart-5 --sidebar
    --sidebar-foreground --sidebar-primary --sidebar-primary-foreground --sidebar-accent
    --sidebar-accent-foreground --sidebar-border --sidebar-ring
""".split()  # noqa: SIM905 - as a list, this would take a line for each name

_UNSET = "an-unset-variable"  # replaces a value that only the server will have
# YAML 1.2 reads these as a null, a boolean or a number, unless they are in quotes.
_NOT_TEXT = re.compile(
    r"|~|null|Null|NULL|true|True|TRUE|false|False|FALSE|0o[0-7]+|0x[0-9a-fA-F]+"
    r"|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
)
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
            if name in _SHAPES:
                _check_yaml(file, _SHAPES[name], report)
            elif file.text.strip():
                _check_theme(file, report)
    if "model.yaml" not in package.merged.application_files:
        report.error(
            File(os.path.join(source.path, "model.yaml")).at(),
            "is missing, and OpenBot does not start without it; give it "
            "'model: {provider: openai, credential_secret_ref: openai-api-key, "
            "default_model: gpt-4.1}', or another model",
        )
    _warn_of_bundled_files(package, report)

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


def _warn_of_bundled_files(package: Package, report: Report) -> None:
    for slug, skill in package.skills.items():
        bundled = digests_of(skill)
        named = [
            path for path in bundled if os.path.basename(path) in skill.instructions
        ]
        if named:
            report.warn(
                package.merged.skills[slug].at("instructions"),
                f"its text refers to {listed(sorted(named), most=5)}, but OpenBot "
                "never reads bundled files; "
                "put what the model needs in the instructions",
            )


def _brand_yaml(source: Source, package: Package, report: Report) -> str:
    if named_in(package.tenant):
        message = f"the tenant's id is {quoted(package.tenant)}; set that variable"
        raise SettingsError(message)
    # There are no former_ids: the sync would move their agents and channels to this id.
    server_id = f"{package.tenant}-server"
    while server_id in package.former_ids:
        server_id += "-server"
    brands = [
        layer.files["brand.yaml"]
        for layer in source.layers
        if "brand.yaml" in layer.files
    ]
    tenant = package.merged.tenant
    name = in_quotes(tenant.values["product_name"] if tenant else package.tenant)
    # OpenBot has no `$${`, but it expands before it parses, so a YAML escape works.
    for variable in named_in(name):
        if any("$${" + variable in file.text for file in brands):
            name = name.replace("${" + variable, "\\x24{" + variable)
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


def _check_yaml(file: File, shape: Any, report: Report) -> None:
    """Read a file as OpenBot does: variables first, then YAML 1.2 without `<<`."""
    try:
        root = yaml.compose(re.sub(VARIABLE, _expand, file.text), yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        report.error(Place(file, line), f"OpenBot cannot parse this: {error.problem}")
        return
    for node, need in _unmet_needs(root, shape, "this file"):
        mark = node.start_mark if node else None
        place = Place(file, mark.line + 1, mark.column + 1) if mark else file.at()
        report.error(place, f"OpenBot needs {need}")


def _expand(use: re.Match[str]) -> str:
    """Expand a variable as OpenBot does, which has no escape and no other operator."""
    if not use["end"] or use["operator"] not in (None, ":-"):
        return use[0]
    default = _UNSET if use["default"] is None else use["default"]
    return use["dollars"][1:] + (os.environ.get(use["name"]) or default)


def _unmet_needs(node: Any, shape: Any, label: str) -> Iterator[tuple[Any, str]]:
    """Yield each YAML node that does not have its shape, with what OpenBot needs."""
    if isinstance(shape, dict):
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        fields = {str(key.value): value for key, value in pairs}
        hint = ", and does not merge '<<'" if "<<" in fields else ""
        for key, inner_shape in shape.items():
            if key in fields:
                yield from _unmet_needs(fields[key], inner_shape, key)
            else:
                yield node, f"{key!r} here{hint}"
    elif isinstance(shape, list) and isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _unmet_needs(item, shape[0], f"each of {label}")
    elif isinstance(shape, list):
        yield node, f"{label} to be a list"
    elif not _is_text(node):
        yield node, f"{label} to be text; write it in quotes"
    elif shape == _NOT_BLANK and not node.value.strip():
        yield node, f"a value for {label}"
    elif (
        isinstance(shape, tuple)
        and node.value not in shape
        and _UNSET not in node.value
    ):
        yield node, f"{label} to be {' or '.join(shape)}"


def _is_text(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and (
        bool(node.style) or not _NOT_TEXT.fullmatch(node.value)
    )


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
