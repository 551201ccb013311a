"""Packing for links: a character, and any link that must be small enough for a QR code."""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import cast

from aplomb.model.characters import Character
from aplomb.rules import AplombError
from aplomb.store import encoding
from aplomb.store.merge_characters import FROM_OLD_LINK

_LARGEST = 1_000_000  # bytes: more than the longest link holds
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


# More of the same, for characters. It goes before the rest, so that earlier links still unpack.
_CHARACTER_DICTIONARY = (
    b"Axes Brawling Lift/Shift Maces Shields Swords Bows Crossbows Dodge Escape Fencing Knives "
    b"Long Guns Murder Pistols Pursuit Quarterstaff Sleight-of-hand Sling Spears Thrown Weapons "
    b"Tumble Alertness Camouflage Disable Forage Healing Insight Investigation Knowledge Language "
    b"Literacy Pathfinding Profession Research Tracking Trivia Veterinarian Command Deception "
    b"Disguise Drive Entertain Intimidate Negotiate Train Ride Burst Endure "
    b'"},{"id":"\1-evening","changed":\1,"points":1},{"id":"\1-hand\2","changed":\1,"points":-'
    b'{"id":"\1\2","points":2,"claim_changed":\1},{"id":"\1\2","luck":1},"unclaimed":true'
    b'"stamps":[{"part":"armour","at":\1},{"part":"defences.0","at":\1},{"part":"name","at":\1},'
    b'{"part":"rolls.\1.name","at":\1},{"part":"rolls.\1.skill","at":\1},{"part":"rolls.\1.stat"'
    b',"at":\1},{"part":"stats.Brawn.value","at":\1},{"part":"stats.Finesse.value","at":\1},'
    b'{"part":"stats.Nerve.value","at":\1},{"part":"stats.Savvy.value","at":\1}]}'
    b'hero={"v":3,"id":"\1\2","game":"'
)
# What stands in a character's JSON for a time, and for the random end of an id.
_TIME_MARK, _TOKEN_MARK = "\1", "\2"


def _encoded(data: bytes) -> str:
    # Chat apps read _ as formatting.
    return base64.urlsafe_b64encode(data).decode().rstrip("=").replace("_", ".")


def _decoded(text: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9.-]+", text):
        raise ValueError(text)
    return base64.urlsafe_b64decode(text.replace(".", "_") + "==")


def _damaged(what: str) -> AplombError:
    return AplombError(f"{what} was damaged on the way. Ask for it again.")


def pack_text(text: str, *, character: bool = False) -> str:
    dictionary = _CHARACTER_DICTIONARY + _DICTIONARY if character else _DICTIONARY
    deflater, data = zlib.compressobj(9, wbits=-15, zdict=dictionary), text.encode()
    return _encoded(zlib.crc32(data).to_bytes(4) + deflater.compress(data) + deflater.flush())


def unpack_text(packed: str) -> str:
    try:
        data = _decoded(packed)
        inflater = zlib.decompressobj(-15, _CHARACTER_DICTIONARY + _DICTIONARY)
        found = inflater.decompress(data[4:], _LARGEST)
        if zlib.crc32(found).to_bytes(4) == data[:4]:
            return found.decode()
    except (ValueError, zlib.error):
        pass
    raise _damaged("This link")


def _differences(numbers: list[int]) -> str:
    return " ".join(str(this - last) for last, this in pairwise([0, *numbers]))


def _sums(differences: str) -> list[int]:
    return list(accumulate(int(each) for each in differences.split()))


def separate_times(record: str) -> str:
    """Rearrange a record's JSON so that it compresses to about half the size. Nothing is lost.

    Most of a character is times, which lie close together. The result has four lines: the JSON with
    marks in place of its times and of the ends of its ids; the times, in order; which time each
    mark stands for; and the ends of the ids. Lists of numbers are given as differences.
    """
    times = [int(each) for each in re.findall(r"[0-9]{13}", record)]
    marked = re.sub(r"[0-9]{13}", _TIME_MARK, record)
    tokens = re.findall(r"-([0-9a-f]{8})", marked)
    marked = re.sub(r"-[0-9a-f]{8}", _TOKEN_MARK, marked)
    in_order = sorted(set(times))
    places = {time: place for place, time in enumerate(in_order)}
    which = [places[time] for time in times]
    return "\n".join([marked, _differences(in_order), _differences(which), "".join(tokens)])


def restore_times(text: str) -> str:
    """Undo `separate_times`."""
    try:
        marked, differences, which, joined_tokens = text.split("\n")
        in_order = _sums(differences)
        times = iter([f"{in_order[place]:013}" for place in _sums(which)])
        tokens = iter(re.findall(".{8}", joined_tokens))
        marked = re.sub(_TOKEN_MARK, lambda _: f"-{next(tokens)}", marked)
        return re.sub(_TIME_MARK, lambda _: next(times), marked)
    except (ValueError, IndexError, StopIteration):
        raise _damaged("The character in this link") from None


def pack_character(character: Character) -> str:
    """Pack the whole record, so that wherever two copies meet again they merge exactly."""
    return pack_record(encoding.write(character))


def pack_record(text: str) -> str:
    """zlib's checksum catches any damage on the way."""
    return _encoded(zlib.compress(text.encode(), 9))


def unpack_character(packed: str) -> Character:
    inflater, text = zlib.decompressobj(), ""
    with suppress(ValueError, zlib.error):
        text = inflater.decompress(_decoded(packed), _LARGEST).decode()
    if not text or not inflater.eof:
        raise _damaged("The character in this link")
    try:
        value = encoding.parse_json(text)
        held = value if isinstance(value, dict) else {}
        encoding.check_version(held.get("v"))
        key = f"{encoding.key_prefix(Character, held['v'])}{held.get('id')}"
        character = cast(Character, encoding.from_json(key, value))
    except AplombError as error:
        raise type(error)(f"The character in this link cannot be opened. {error}") from None
    if held["v"] > 1:
        return character
    # Format 1 carried no id. One made from the link is the same each time that it is opened.
    return replace(character, id=f"{FROM_OLD_LINK}{zlib.crc32(text.encode()):08x}")
