channels:
  - {id: room, name: Room, description: "For ${GROUP}.", permitted_agents: [bot], allowed_groups: [staff, "${GROUP}"]}
