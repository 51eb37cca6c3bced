"""The words that credit a quote, the same in the terminal and in a hover."""

from stackhint.core.report import Point, ShownAnswer, ShownThread
from stackhint.core.sites import DEMO_SITE


def author_of(thread: ShownThread, answer: ShownAnswer) -> str:
    return "no author" if thread.site == DEMO_SITE else answer.author or "author not given"


def standing_of(answer: ShownAnswer) -> list[str]:
    votes = [f"{answer.score:,} vote{'' if abs(answer.score) == 1 else 's'}"] if answer.score else []
    return votes + ["accepted"] * answer.accepted


def licence_of(thread: ShownThread, answer: ShownAnswer) -> list[str]:
    """Every post is under some version of CC BY-SA, even when the source does not say which."""
    return [] if thread.site == DEMO_SITE else [answer.license or "CC BY-SA"]


def agreement_of(point: Point) -> list[str]:
    count = len(point.agreeing)
    agreeing = [f"{count} other{' agrees' if count == 1 else 's agree'}"] if count else []
    return agreeing + ["newer, and has overtaken the accepted answer"] * point.overtakes
