"""How often a process of our own looks for cyclic garbage. A program that calls the API keeps its own setting."""

import gc


def collect_rarely() -> None:
    """Syntax trees are many objects and no cycles. At Python's default, searching them took a tenth of a scan."""
    gc.set_threshold(500_000, 5, 5)
