"""`seeder explain`: which tools an agent is offered."""

from seeder.catalogue.narrowing import Offer, offer
from seeder.operations.history import SQL
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import connected_tools, require_agent


def explain(transaction: Transaction, agent: str) -> Offer:
    """Return the agent's skills and tools, and say which tools it can really use."""
    require_agent(transaction, agent)
    rows = transaction.dicts(SQL["agent_skills"], agent=agent)
    refs = {row["slug"]: sorted(row["refs"]) for row in rows}
    return offer(
        agent,
        skills=dict(sorted(refs.items())),
        granted=set(transaction.column(SQL["agent_tools"], agent=agent)),
        connected=set(connected_tools(transaction)),
    )
