"""The stat or skill that a GM calls for, and what each character rolls when they do."""

import re
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.game import Game
from aplomb.games.mechanics import Pools, RollChoice, SkillRanks
from aplomb.model import Character, NamedRoll, name_key, signed
from aplomb.model.immutable import replace

# The `ref` of the button for the called roll.
CALLED = "called"


class Call(NamedTuple):
    """A stat, a skill, or both."""

    stat: str = ""  # empty to leave it to the skill
    skill: str = ""  # empty for a bare stat

    @property
    def title(self) -> str:
        if self.stat and self.skill:
            return f"{self.skill[:100]} ({self.stat})"
        return self.skill or self.stat


def _stat_named(game: Game, text: str) -> str:
    """Give the stat that has this name or abbreviation, or "" if none has."""
    key = name_key(text)
    for stat in game.stats:
        if key in (name_key(stat), name_key(game.full_stat_names.get(stat, stat))):
            return stat
    return ""


def _skill_named(game: Game, text: str) -> str:
    """Give a skill's name as the game's list spells it, or else as it was given."""
    skills, key = game.skill_list(), name_key(text)
    # "Sword" is Swords, and "lift" is Lift/Shift.
    near = (
        each
        for each in skills.skills
        if key in map(name_key, each.name.removesuffix("s").split("/"))
    )
    listed = skills.skill_named(text) or next(near, None)
    return listed.name if listed else text.strip(" ()+/,.:;-")


@lru_cache(maxsize=64)
def read_call(game: Game, text: str) -> Call:
    """Read a call, such as "brawn", "lift shift", "AGI + stealth" or "stealth (Agility)"."""
    if stat := _stat_named(game, text):
        return Call(stat)
    words = list(re.finditer(r"[^\W_]+", text))
    if len(words) > 1 and not game.skill_list().skill_named(text):
        if stat := _stat_named(game, words[-1][0]):
            return Call(stat, _skill_named(game, text[: words[-1].start()]))
        if stat := _stat_named(game, words[0][0]):
            return Call(stat, _skill_named(game, text[words[0].end() :]))
    return Call(skill=_skill_named(game, text))


def stats_for(game: Game, call: Call) -> tuple[str, ...]:
    """Give the stats that a call can be rolled with by anyone; none if that is not known."""
    if call.stat:
        return (call.stat,)
    listed = game.skill_list().skill_named(call.skill)
    return listed.stats if listed else ()


def _as_they_know_it(game: Game, character: Character, call: Call) -> Call:
    """Read again a call that names none of a character's skills, by the names that they have.

    It may be a stat under a stat block's name for it, or a stat and a skill with no space between.
    """
    if not call.skill or character.skill_named(call.skill):
        return call
    key = name_key(call.title)
    for stat in character.stats:
        if stat.alias and key == name_key(stat.alias):
            return Call(stat.name)
    for named in character.rolls:
        skill = name_key(named.title)
        if key == skill:  # such as "Power tools", whose first word is also a stat
            return Call(skill=named.title)
        for rest in (key.removeprefix(skill), key.removesuffix(skill)):
            if rest != key and (stat_name := _stat_named(game, rest)):
                return Call(stat_name, named.title)
    return call


def _skill_for(game: Game, character: Character, call: Call) -> tuple[NamedRoll, str]:
    """Give a character's version of a called skill, and the words that say which it is."""
    ranks = game.mechanic(SkillRanks)
    if own := character.skill_named(call.skill):
        note = f"{ranks.names[own.skill]} {signed(own.skill)}" if ranks else ""
        return replace(own, stat=call.stat or own.stat or own.last_stat), note
    key = name_key(call.skill)
    if weapon := next((each for each in character.rolls if name_key(each.title) == key), None):
        if name_key(weapon.uses_skill) not in ("", key):
            skill, note = _skill_for(game, character, Call(weapon.stat, weapon.uses_skill))
            weapon = replace(weapon, skill=skill.skill, uses_skill="")
            return replace(weapon, damage=None, defence_name=""), note
        return replace(weapon, damage=None, defence_name="", defends=False), ""
    lacking = NamedRoll(call.skill, call.stat)
    if ranks is None:
        return lacking, "no skill dice"
    listed = game.skill_list().skill_named(call.skill)
    if character.foe:
        return lacking, "a foe’s +0"
    if listed and listed.is_common:
        return lacking, "common skill +0"
    note = f"untrained {signed(ranks.untrained)}"
    if listed and listed.needs_training:
        note = f"needs training; if the GM allows, {signed(ranks.untrained)}"
    return replace(lacking, skill=ranks.untrained), note


def _button(game: Game, character: Character, named: NamedRoll, ref: str) -> RollChoice:
    """Make the roll button that a character would have if this were one of their skills."""
    if choices := game.named_choices(replace(character, rolls=(named,))):
        choice = choices[0]
    else:  # a game with no skills rolls the stat
        choice = next(each for each in game.roll_choices(character) if each.ref == named.stat)
    name = named.title
    if named.stat not in ("", name) and named.printed_dice is None and game.mechanic(Pools):
        name = Call(named.stat, name).title  # there, any attribute can go with any skill
    return choice._replace(ref=ref, name=name, attribute_choices=())


def choice_for(game: Game, character: Character, call: Call) -> RollChoice:
    """Give what a character rolls for a call. If that leaves the stat open, offer each of them."""
    call = _as_they_know_it(game, character, call)
    if not call.skill:
        choice = _button(game, character, NamedRoll(call.stat, call.stat), CALLED)
        return choice._replace(name=character.stat(call.stat).title)
    skill, note = _skill_for(game, character, call)
    if skill.stat or skill.printed_dice is not None or stats_for(game, call):
        return _button(game, character, skill, CALLED)._replace(note=note)
    by_stat = [
        _button(game, character, replace(skill, stat=stat.name), f"{CALLED}:{stat.name}")._replace(
            name=Call(stat.title[:15], skill.title).title
        )
        for stat in character.stats
        if stat.value
    ]
    return RollChoice(CALLED, skill.title, 0, attribute_choices=tuple(by_stat), note=note)


def advice_without_character(game: Game, call: Call) -> str:
    """Say which number a player must look up on their own sheet."""
    stats = " or ".join(stats_for(game, call))
    if game.mechanic(Pools) and call.skill:
        attribute = call.stat or "Attribute"
        return f"{attribute} dice, plus any for {call.skill}, up to your cap: tap the sum"
    listed = game.skill_list().skill_named(call.skill)
    if listed and listed.needs_training:
        return f"{call.skill} needs training: tap your {stats}"
    if game.mechanic(Pools) or not stats:
        return f"{call.title}: tap {game.sizes.prompt} for it"
    return f"{call.skill}: tap your {stats}" if call.skill else f"Tap your {stats} to roll"
