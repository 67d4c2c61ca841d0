# yaml-language-server: $schema=../../schemas/skills.schema.json
skills:
  - slug: refund
    title: Refund an order
    summary: Check a refund request, and pay it.
    instructions: Refund within 30 days. Ask for the receipt.
    tools: [billing/refund]
