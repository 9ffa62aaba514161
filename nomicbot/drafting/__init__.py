"""A rule's plain English as a clause, exactly or not at all. See docs/plain-rules.md."""

from nomicbot.drafting.known import Known, RuleDraft

__all__ = ["Known", "RuleDraft", "draft"]


def draft(prose: str, known: Known) -> RuleDraft:
    """Drafts a clause for the sentences of a rule that can be enforced exactly."""
    # Imported here, so that only a game in which a rule is being written pays for the grammar.
    from nomicbot.drafting.drafter import draft_rule

    return draft_rule(prose, known)
