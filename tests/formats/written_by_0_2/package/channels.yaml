channels:
- id: room
  name: Room
  description: Talk.
  permitted_agents:
  - bot
  allowed_groups:
  - all
