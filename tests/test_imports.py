"""Which parts of the source may import which."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.support.packages import ROOT, SUPPORT_DESK

SOURCE = ROOT / "seeder"
BASICS = {"errors", "merge", "text"}


def imported_names(node, for_types=False):
    """Yield the dotted names that code imports. Those for type checks are optional."""
    is_for_types = (
        isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    )
    if is_for_types and not for_types:
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imported_names(child, for_types)


@pytest.fixture(scope="module")
def imports():
    """Pairs of a file and a name that it imports, both relative to `seeder`."""
    return [
        (file.relative_to(SOURCE).with_suffix("").parts, tuple(name.split(".")[1:]))
        for file in SOURCE.rglob("*.py")
        for name in imported_names(ast.parse(file.read_text()))
        if name.startswith("seeder.") and name != "seeder.__version__"
    ]


@pytest.fixture(scope="module")
def uses(imports):
    """For each top-level folder or module, the others that it imports."""
    found = defaultdict(set)
    for file, name in imports:
        if file[0] != name[0]:
            found[file[0]].add(name[0])
    return found


def test_imports_between_folders_have_no_cycle(uses):
    order = list(TopologicalSorter(uses).static_order())
    assert order.index("postgres") < order.index("store") < order.index("cli")


@pytest.mark.parametrize(
    "folder, allowed",
    [
        ("postgres", set()),
        ("package", set()),
        ("planning", {"package"}),
        ("store", {"package", "planning", "postgres"}),
        ("catalogue", {"package", "planning", "postgres", "store"}),
    ],
)
def test_a_lower_folder_imports_only_those_beneath_it(uses, folder, allowed):
    assert BASICS & uses[folder]
    assert uses[folder] - BASICS - allowed == set()


def imports_within(folder):
    """For each module of a folder, the others that it imports in any way at all."""
    files = {
        file.relative_to(SOURCE / folder).with_suffix("").parts: file
        for file in (SOURCE / folder).rglob("*.py")
    }
    found = {module: set() for module in files}
    for module, file in files.items():
        for name in imported_names(ast.parse(file.read_text()), for_types=True):
            if name.startswith(f"seeder.{folder}."):
                parts = tuple(name.split(".")[2:])
                # The last part is a module, or a name that a module defines.
                candidates = [parts, parts[:-1], (*parts[:-1], "__init__")]
                found[module].add(next(each for each in candidates if each in files))
    return found


@pytest.mark.parametrize("folder", ["package", "planning", "store", "operations"])
def test_the_modules_of_a_folder_import_each_other_in_no_circle(folder):
    graph = imports_within(folder)
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle


def test_each_step_of_reading_a_package_imports_only_those_before_it():
    steps = "limits paths problems reading finding source merging presence model"
    order = ["__init__", *steps.split(), "load", "render"]
    backwards = [
        (module, imported)
        for module, imports in imports_within("package").items()
        for imported in imports
        if order.index(imported[0]) > order.index(module[0])
    ]
    assert backwards == []


def test_only_the_entry_point_imports_the_command_line(uses):
    assert [name for name, used in uses.items() if "cli" in used] == ["__main__"]


@pytest.mark.parametrize("extra, command", [("mcp", "serve"), ("push", "push")])
def test_only_its_own_command_imports_the_modules_of_an_extra(imports, extra, command):
    modules = {file.stem for file in (SOURCE / extra).glob("*.py")}
    importers = {
        file
        for file, name in imports
        if name[0] == extra != file[0] and modules.intersection(name[1:2])
    }
    commands = {
        ("cli", file.stem)
        for file in SOURCE.glob("cli/*.py")
        if f"def {command}(" in file.read_text()
    }
    assert importers == commands


def test_an_unchanged_boot_imports_no_planner_authoring_or_catalogue(app, cli):
    app.seed(SUPPORT_DESK)
    # Unlike -X importtime, this also reports what importlib loads.
    result = cli("run", SUPPORT_DESK, env={"PYTHONVERBOSE": "1"})
    loaded = set(re.findall(r"^import 'seeder\.([\w.]+)'", result.stderr, re.MULTILINE))
    assert "unchanged" in result.stdout and "boot" in loaded
    assert not loaded & {"authoring", "catalogue", "mcp", "operations", "push"}
    # The result of a run is a Plan, so that one module of values is needed.
    assert {name for name in loaded if name.startswith("planning.")} == {
        "planning.plan"
    }
    assert {name for name in loaded if name.startswith("cli.")} <= {
        "cli.boot",
        "cli.options",
        "cli.output",
        "cli.program",
        "cli.summary",
    }
