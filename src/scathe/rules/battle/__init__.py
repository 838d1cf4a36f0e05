"""A fight that plays itself: whom each combatant attacks, with what, and when it is over.

Every decision is noted, so that a `Ledger` of the fight is enough to retell it or to replay it at the table.
"""
