"""Make PostgreSQL match a tenant package."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from seeder.errors import (
    DatabaseError,
    DisabledError,
    NotFoundError,
    NotReadyError,
    PackageError,
    Problem,
    RefusalError,
    SeederError,
    SettingsError,
)

if TYPE_CHECKING:
    from seeder.authoring.lint import Finding, lint
    from seeder.boot import plan, seed
    from seeder.catalogue.catalogue import Catalogue, prompt
    from seeder.catalogue.skills import ServedSkill
    from seeder.operations.status import Status, TenantStatus, status
    from seeder.operations.why import Cause, Explanation, why
    from seeder.package.load import validate
    from seeder.package.model import Package
    from seeder.planning.plan import Change, Notice, Plan

__version__ = "0.5.0"

__all__ = [
    "Catalogue",
    "Cause",
    "Change",
    "DatabaseError",
    "DisabledError",
    "Explanation",
    "Finding",
    "NotFoundError",
    "NotReadyError",
    "Notice",
    "Package",
    "PackageError",
    "Plan",
    "Problem",
    "RefusalError",
    "SeederError",
    "ServedSkill",
    "SettingsError",
    "Status",
    "TenantStatus",
    "lint",
    "plan",
    "prompt",
    "seed",
    "status",
    "validate",
    "why",
]

# Imports take most of a small boot's time, so each name is imported on first use.
_MODULES = {
    "seed": "boot",
    "plan": "boot",
    "lint": "authoring.lint",
    "Finding": "authoring.lint",
    "status": "operations.status",
    "Status": "operations.status",
    "TenantStatus": "operations.status",
    "why": "operations.why",
    "Explanation": "operations.why",
    "Cause": "operations.why",
    "Catalogue": "catalogue.catalogue",
    "prompt": "catalogue.catalogue",
    "ServedSkill": "catalogue.skills",
    "validate": "package.load",
    "Package": "package.model",
    "Change": "planning.plan",
    "Notice": "planning.plan",
    "Plan": "planning.plan",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'seeder' has no attribute {name!r}")
    module = import_module(f"seeder.{_MODULES[name]}")
    return getattr(module, name)


def __dir__() -> list[str]:
    return __all__
