"""Every way in which two gliders can collide, and what each leaves. There are 71."""

import itertools
from collections.abc import Iterator

import petri

# It flies down and to the right, and starts far enough from the origin to touch nothing yet.
GLIDER = petri.loads("bo$2bo$3o!").moved((-9, -9))


def partners() -> Iterator[petri.Universe]:
    """A glider that comes from the side or head-on, in every lane and with every timing."""
    for phase, nudge, lane in itertools.product(range(4), range(2), range(-14, 15)):
        other = GLIDER.copy().step(phase)
        yield other.rotated(90).moved((nudge, lane))
        yield other.rotated(180).moved((lane, nudge))


def contact(other: petri.Universe) -> petri.Universe:
    """The two gliders in the last generation in which each still flies as it would alone."""
    one, other = GLIDER.copy(), other.copy()
    while True:
        both = one | other
        if not both.copy().step().same_cells(one.step() | other.step()):
            return both


def canonical(pattern: petri.Universe) -> bytes:
    """The same for every position and orientation."""
    forms = (form.rotated(degrees).cells() for form in (pattern, pattern.flipped("x"))
             for degrees in (0, 90, 180, 270))
    return min(bytes(cells - cells[0]) for cells in forms)


def collisions() -> dict[bytes, petri.Identity]:
    found = {}
    for other in partners():
        outcome = (GLIDER | other).identify()
        if outcome.lifespan:   # Gliders that miss each other are settled from the start.
            found[canonical(contact(other))] = outcome
    return found


if __name__ == "__main__":
    outcomes = sorted(collisions().values(), key=lambda outcome: outcome.lifespan or 0)
    for outcome in outcomes:
        print(", ".join(f"{find.count} {find.name}" for find in outcome.objects) or "nothing")
    print(len(outcomes), "collisions")
