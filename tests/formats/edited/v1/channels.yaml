channels:
  - id: room
    name: Room
    description: Description of v1.
    permitted_agents: [bot, other]
    allowed_groups: [contractors, finance]
