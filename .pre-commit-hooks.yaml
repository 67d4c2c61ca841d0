- id: seeder-validate
  name: validate the tenant package
  description: Set args to the package's folder.
  entry: seeder validate
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: seeder-lint
  name: lint the tenant package
  description: Set args to the package's folder.
  entry: seeder lint
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
