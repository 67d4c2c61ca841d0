"""Parse YAML and SKILL.md files into values that know their file and line."""
