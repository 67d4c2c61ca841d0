"""Parse YAML and SKILL.md files into values that know their file and line."""

# These are here so that they can be used without importing the YAML parser.
YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")
BY_HAND_ONLY = "disable-model-invocation"
