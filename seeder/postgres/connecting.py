"""The old name of `Address.connect_arguments`."""

from seeder.postgres.url import Address

arguments = Address.connect_arguments
