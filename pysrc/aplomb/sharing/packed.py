"""Compressing text for links: a character, and any link that must fit in a QR code."""

import base64
import re
import zlib
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import cast

from aplomb.model import Character, Creature, as_creature
from aplomb.rules import AplombError
from aplomb.store import encoding
from aplomb.store.migrations import arrivals

_MOST_UNPACKED_BYTES = 1_000_000  # more than the longest link holds
# zlib's preset dictionary: likely text, which packed links refer to and need not hold. It is part
# of the link format, so never change it.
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
# A second dictionary, for characters, which must never change either. zlib counts back from the
# end, so with this one in front, the pair also unpacks text that was packed without it.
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


def _to_base64(data: bytes) -> str:
    # Chat apps read _ as formatting.
    return base64.urlsafe_b64encode(data).decode().rstrip("=").replace("_", ".")


def _from_base64(text: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9.-]+", text):
        raise ValueError(text)
    return base64.urlsafe_b64decode(text.replace(".", "_") + "==")


def _damaged_error(what: str) -> AplombError:
    return AplombError(f"{what} was damaged on the way. Ask for it again.")


def pack_text(text: str, *, character: bool = False) -> str:
    """Compress text into characters that are safe in a link, after a checksum of four bytes.

    Set `character` if the text is a character's record, which has a dictionary of its own.
    """
    dictionary = _CHARACTER_DICTIONARY + _DICTIONARY if character else _DICTIONARY
    deflater = zlib.compressobj(9, wbits=-15, zdict=dictionary)  # negative: with no zlib header
    data = text.encode()
    return _to_base64(zlib.crc32(data).to_bytes(4) + deflater.compress(data) + deflater.flush())


def unpack_text(packed: str) -> str:
    """Undo `pack_text`, or refuse text that was damaged."""
    try:
        data = _from_base64(packed)
        checksum, compressed = data[:4], data[4:]
        inflater = zlib.decompressobj(wbits=-15, zdict=_CHARACTER_DICTIONARY + _DICTIONARY)
        unpacked = inflater.decompress(compressed, _MOST_UNPACKED_BYTES)
        if zlib.crc32(unpacked).to_bytes(4) == checksum:
            return unpacked.decode()
    except (ValueError, zlib.error):
        pass
    raise _damaged_error("This link")


def _write_differences(numbers: list[int]) -> str:
    """Write each number as its difference from the one before, so 5, 7, 6 is "5 2 -1"."""
    return " ".join(str(number - previous) for previous, number in pairwise([0, *numbers]))


def _read_differences(differences: str) -> list[int]:
    """Undo `_write_differences`."""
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
    sorted_times = sorted(set(times))
    index_of = {time: index for index, time in enumerate(sorted_times)}
    indexes = [index_of[time] for time in times]
    lines = [marked, _write_differences(sorted_times), _write_differences(indexes), "".join(tokens)]
    return "\n".join(lines)


def restore_times(text: str) -> str:
    """Undo `separate_times`."""
    try:
        marked, times_line, indexes_line, tokens_line = text.split("\n")
        sorted_times = _read_differences(times_line)
        times = iter([f"{sorted_times[index]:013}" for index in _read_differences(indexes_line)])
        tokens = iter(re.findall(".{8}", tokens_line))
        marked = re.sub(_TOKEN_MARK, lambda _: f"-{next(tokens)}", marked)
        return re.sub(_TIME_MARK, lambda _: next(times), marked)
    except (ValueError, IndexError, StopIteration):
        raise _damaged_error("This link") from None


def pack_character(character: Character) -> str:
    """Pack the whole record, so that wherever two copies meet again they merge exactly."""
    return pack_record(encoding.write(character))


def pack_record(text: str) -> str:
    """Compress a record's JSON for a link. zlib's own checksum catches damage on the way."""
    return _to_base64(zlib.compress(text.encode(), 9))


def unpack_character(packed: str) -> Character:
    """Undo `pack_character`, upgrading an older format. Refuse damage, or a newer format."""
    inflater = zlib.decompressobj()
    text = ""
    with suppress(ValueError, zlib.error):
        text = inflater.decompress(_from_base64(packed), _MOST_UNPACKED_BYTES).decode()
    if not text or not inflater.eof:
        raise _damaged_error("The character in this link")
    try:
        value = encoding.parse_json(text)
        fields = value if isinstance(value, dict) else {}
        encoding.check_version(fields.get("v"))
        key = f"{encoding.key_prefix(Character, fields['v'])}{fields.get('id')}"
        character = cast(Character, encoding.from_json(key, value))
    except AplombError as error:
        raise type(error)(f"The character in this link cannot be opened. {error}") from None
    if fields["v"] < encoding.VERSION:
        character = arrivals.character_from_link(character, fields["v"], text)
    return as_creature(character) if character.id.endswith(Creature.ID_ENDING) else character
