"""How large a package may be. The schemas limit the lengths of ids and tool refs."""

YAML_BYTES = 64 * 2**20
NESTING = 64
LAYERS = 16
SKILLS = 100_000
SEARCHED_FOLDERS = 200_000
UNREACHED_LEVELS = 4  # how far down a folder that is not read is checked for skills
INSTRUCTION_BYTES = 2**20
FRONTMATTER_BYTES = 4 * 2**20
SKILL_FILES = 2_000
SKILL_BYTES = 30_000_000
# How much aliases and variables may add to a package, in all of its files together.
VALUES_FROM_ALIASES = 2_000_000
CHARACTERS_FROM_VARIABLES = 64 * 2**20
