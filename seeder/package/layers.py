"""TRANSITIONAL: import these from `seeder.package.finding.layers`."""

from seeder.package.finding.layers import APPLICATION_FILES, Layer

__all__ = ["APPLICATION_FILES", "Layer"]
