"""Keeping rolls and their characters' ledgers in step."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.model import Character, Line, Logged, Roll, ledger
from aplomb.store import records
from aplomb.store.shelf import Shelf


def _concerned(shelf: Shelf, roll: Logged) -> list[Character]:
    return [
        who
        for who in shelf.all(Character)
        if who.id in roll.costs or ledger.line_with(who, roll.id)
    ]


def _later(roll: Logged, people: Iterable[Character], now: int) -> int:
    lines = filter(None, (ledger.line_with(who, roll.id) for who in people))
    return max(now, 1 + max([roll.changed, *(line.changed for line in lines)]))


def add(shelf: Shelf, roll: Logged) -> Shelf:
    for id in roll.costs:
        if who := shelf.get(Character, id):
            shelf = shelf.put(ledger.booked(who, roll))
    return shelf.put(roll)


def change(shelf: Shelf, roll: Logged, now: int) -> Shelf:
    people = _concerned(shelf, roll)
    roll = replace(roll, changed=_later(roll, people, now))
    for who in people:
        shelf = shelf.put(ledger.booked(who, roll))
    return shelf.put(roll)


def remove(shelf: Shelf, roll: Logged, now: int) -> Shelf:
    """As if it had never been rolled. Clearing the log does not come here: it keeps the lines."""
    people = _concerned(shelf, roll)
    gone = Line(roll.id, _later(roll, people, now), gone=True)
    for who in people:
        shelf = shelf.put(ledger.entered(who, [gone]))
    return shelf.change({records.key_of(roll): None})


def balanced(shelf: Shelf, keys: Iterable[str] = ()) -> Shelf:
    """Where these rolls, or any that a ledger names, disagree with a ledger, the later stands."""
    people = {who.id: who for who in shelf.all(Character)}
    lines = {id: {line.id: line for line in who.ledger} for id, who in people.items()}
    named = {records.prefix(Roll) + id for each in lines.values() for id in each}
    costly = {
        key
        for key in keys
        if (text := shelf.text(key))
        and ('"claimed"' in text or 'luck"' in text or '"ward"' in text)
    }
    changes: dict[str, str | None] = {}
    for key in named | costly:
        if not isinstance(roll := shelf.read(key), Roll):
            continue
        for id, held in lines.items():
            if id in roll.costs or roll.id in held:
                points, luck = roll.costs.get(id, (0, 0))
                fresh = Line(roll.id, roll.changed, points=points, luck=luck)
                line = held[roll.id] = max(fresh, held.get(roll.id, fresh))
                if line.gone:
                    changes[key] = None
                elif id == roll.claimant and line.points != points and key not in changes:
                    changes[key] = records.write(replace(roll, claimed=min(2, max(0, line.points))))
    shelf = shelf.change(changes)
    for id, who in people.items():
        if (now := ledger.entered(who, lines[id].values())) != who:
            shelf = shelf.put(now)
    return shelf
