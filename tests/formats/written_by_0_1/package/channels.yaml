channels:
  - id: room
    name: Room
    description: Talk.
    permitted_agents: [bot, far]
    allowed_groups: [all]
