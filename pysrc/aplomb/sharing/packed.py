"""Packing for links: a character, and any link that must be small enough for a QR code."""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import cast

from aplomb.model import Character, Line, ledger
from aplomb.model.fields import moment_of, new_id
from aplomb.rules import AplombError
from aplomb.store import records

_LARGEST = 500_000  # bytes: more than the longest link holds
# Text that packed links may refer back to. It is part of the link format: never change it.
_DICTIONARY = (
    b"guard door lock gate trap bridge wall tower river cave tomb dragon goblin captain secret "
    b"Climb Sneak past Search Spot Find Pick Open Cross Leap Jump Swim Persuade Bluff Stealth "
    b"Perception Athletics Medicine sword Longsword Dagger Pistol Rifle ing the of the and "
    b'"harm":"ballistic""harm":"slashing""harm":"piercing""harm":"blunt""aim":"ranged""aim":"melee"'
    b'"printed":"alias":"cap":"foe":true,"initiative":"copied":true,"refilled":"luck":'
    b'"stats":[{"name":"STR","value":4},{"name":"AGI","value":4},{"name":"END","value":4},'
    b'{"name":"INT","value":4},{"name":"LOG","value":4},{"name":"WIL","value":4},'
    b'{"name":"CHA","value":4},{"name":"LUC","value":4},{"name":"REP","value":0},'
    b'{"name":"POW","value":0}],"grade":'
    b'"stats":[{"name":"Brawn","value":7},{"name":"Finesse","value":7},{"name":"Savvy","value":7},'
    b'{"name":"Nerve","value":7}],"rolls":[{"name":"'
    b'"}],"defences":[],"armour":,"ledger":[{"id":"0000000000000-opening","changed":1,"points":'
    b'","stat":"AGI","skill":3,"id":1","stat":"Savvy","skill":2,"bonus":1,"id":1},{"name":"'
    b'","stat":"Finesse","skill":1,"damage":{"count":2,"sides":8,"bonus":1},"id":1},{"name":"'
    b'character={"v":2,"id":"1","game":"woin","name":"","game":"olde","name":"'
    b"scene=&sid=&rev=&ff=1&ex=1&secret=1&needs=3&party=&vsadj=&kind=opposed&vs=&kind=assist"
    b"&kind=attack&kind=fight&kind=countdown&dice=&speed=slow&id=|game=woin&cr=1&label="
    b"|game=olde&cr=1&label="
)


def _encoded(data: bytes) -> str:
    # Chat apps read _ as formatting.
    return base64.urlsafe_b64encode(data).decode().rstrip("=").replace("_", ".")


def _decoded(text: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9.-]+", text):
        raise ValueError(text)
    return base64.urlsafe_b64decode(text.replace(".", "_") + "==")


def _damaged(what: str) -> AplombError:
    return AplombError(f"{what} was damaged on the way. Ask for it again.")


def squeeze(text: str) -> str:
    deflater, data = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY), text.encode()
    return _encoded(zlib.crc32(data).to_bytes(4) + deflater.compress(data) + deflater.flush())


def unsqueeze(packed: str) -> str:
    try:
        data = _decoded(packed)
        found = zlib.decompressobj(-15, _DICTIONARY).decompress(data[4:], _LARGEST)
        if zlib.crc32(found).to_bytes(4) == data[:4]:
            return found.decode()
    except (ValueError, zlib.error):
        pass
    raise _damaged("This link")


def record_of(who: Character) -> str:
    """With their id and ledger, so that wherever they meet again they are one character."""
    spent = [line for line in who.ledger if moment_of(line.id) < who.refilled]
    past = {line for line in spent if line.luck and not line.points}
    return records.write(
        replace(who, ledger=tuple(each for each in who.ledger if each not in past))
    )


def slimmed(who: Character) -> list[Character]:
    """Smaller and smaller: without the time of each change, and then with totals for a ledger."""
    from aplomb.store.format1 import OPENING  # not needed for most links

    latest = max([who.changed, *(stamp.at for stamp in who.stamps)])
    undated = replace(who, changed=latest, stamps=())
    at = max([0, *(max(line.changed, moment_of(line.id)) for line in who.ledger)])
    sums = [Line(OPENING, at, points=who.points)]
    sums += [Line(new_id(who.refilled, "spent"), at, luck=who.luck_spent)] * bool(who.luck_spent)
    summed = ledger.entered(replace(undated, ledger=(), copied=True), sums)
    return [undated] if who.copied else [undated, summed]


def pack(who: Character) -> str:
    return pack_record(record_of(who))


def pack_record(text: str) -> str:
    """zlib's checksum catches any damage on the way."""
    return _encoded(zlib.compress(text.encode(), 9))


def unpack(packed: str) -> Character:
    inflater, text = zlib.decompressobj(), ""
    with suppress(ValueError, zlib.error):
        text = inflater.decompress(_decoded(packed), _LARGEST).decode()
    if not text or not inflater.eof:
        raise _damaged("The character in this link")
    try:
        value = records.parse_json(text)
        held = value if isinstance(value, dict) else {}
        early = held.get("v") == 1
        start = records.family(Character) if early else records.prefix(Character)
        who = cast(Character, records.from_json(f"{start}{held.get('id')}", value))
    except AplombError as error:
        raise type(error)(f"The character in this link cannot be opened. {error}") from None
    # Format 1 carried no id. One made from the link is the same each time that it is opened.
    return replace(who, id=f"link-{zlib.crc32(text.encode()):08x}", copied=True) if early else who
