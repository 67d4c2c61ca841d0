apiVersion: v2
name: tenant-seeder
description: A hook Job that makes PostgreSQL match a tenant package.
version: 0.5.0
kubeVersion: ">=1.26.0-0" # podFailurePolicy
