"""How many of a bestiary's fighting abilities are played.

`python -m benchmarks.abilities FOLDER` measures a folder of Foundry files. With a number after the folder, it draws
that many of the abilities that are played whole, and prints each beside its text for checking.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import SHARED, Row, unzipped
from scathe.importers import import_paths
from scathe.roster.combatant import Combatant

_BY_NAME = re.compile(
    r"(?:improved )?(?:grab|knockdown)$|rend$|reactive strike|attack of opportunity|ferocity$|pack attack",
    re.IGNORECASE,
)
_SAVE = re.compile(r"@Check\[(?:type:)?(?:fortitude|reflex|will)|DC \d+ (?:basic )?(?:Fortitude|Reflex|Will)")
_DAMAGE = re.compile(r"@Damage\[(?![^ ]*healing)|\d+d\d+\S* (?:\w+ ){0,3}damage")
_OWN_KEYS = {"sneak attack": "sneak_attack", "pack attack": "pack_attack"}


class Finding(NamedTuple):
    creature: Combatant
    name: str
    played: list[Any]
    """The parts of the stat block that play it."""
    verdict: str


def findings(folder: Path) -> Iterator[Finding]:
    for path in sorted(folder.rglob("*.json")):
        actor = json.loads(path.read_bytes())
        if isinstance(actor, dict) and actor.get("type") == "npc":
            imported = import_paths(path)
            for refusal in imported.refusals:
                print(f"Not counted: {refusal}", file=sys.stderr)
            for creature in imported.combatants:
                for item in filter(_is_fighting_ability, actor["items"]):
                    yield _finding(creature, item)


def _is_fighting_ability(item: dict[str, Any]) -> bool:
    """Judged from the file's own markup. None of the importer goes into this."""
    text = item["system"].get("description", {}).get("value", "")
    return item["type"] == "action" and bool(_BY_NAME.match(item["name"]) or _SAVE.search(text) or _DAMAGE.search(text))


def _finding(creature: Combatant, item: dict[str, Any]) -> Finding:
    name = " ".join(item["name"].replace("’", "'").split())
    played = _parts_playing(creature, name.lower())
    notes = [note.lower() for note in creature.not_modelled]
    if name.lower() in notes:
        verdict = "listed"
    elif any(note.startswith(f"{name.lower()}:") for note in notes):
        is_by_hand = any(isinstance(part, dict) and part.get("trigger") == "other" for part in played)
        verdict = "by hand" if is_by_hand else "in part"
    else:
        verdict = "whole" if played else "neither"
    return Finding(creature, name, played, verdict)


def _parts_playing(creature: Combatant, name: str) -> list[Any]:
    named = (*creature.power, *creature.affliction)
    parts: list[Any] = [part.as_table() for part in named if f"{part.name.lower()} (".startswith(f"{name} (")]
    for attack in creature.attack:
        for key in ("on_hit", "on_critical"):
            parts += [f"{attack.name} {key}" for rider in getattr(attack, key) if rider.lower() == name]
    built_in = name.partition(" (")[0].replace("attack of opportunity", "reactive strike")
    parts += [reaction for reaction in creature.reactions if reaction == built_in]
    parts += [
        {key: getattr(creature, key)} for words, key in _OWN_KEYS.items() if words in name and getattr(creature, key)
    ]
    parts += [note for note in creature.conversions if note.lower().startswith(f"{name}: its damage is part")]
    return parts or _parts_without_its_name(creature, name)


def _parts_without_its_name(creature: Combatant, name: str) -> list[Any]:
    """Extra damage may be in a Strike's own numbers or riders, where only its dice can be looked for."""
    text = next((ability.text for ability in creature.abilities if ability.name.lower() == name), "")
    dice = re.findall(r"\d+d\d+", text)
    holders = [attack.as_table() for attack in creature.attack]
    holders += [{key: getattr(creature, key)} for key in _OWN_KEYS.values()]
    return [holder for holder in holders if dice and dice[0] in json.dumps(holder)]


def coverage(title: str, folder: Path) -> Iterator[Row]:
    counts = Counter(finding.verdict for finding in findings(folder))
    total = counts.total()
    yield Row(f"{title}: of {total:,} fighting abilities, played whole", f"{counts['whole'] / total:.1%}", "60%")
    simulated = counts["whole"] + counts["in part"]
    yield Row("  whole or in part", f"{(simulated + counts['by hand']) / total:.1%}", "85%")
    yield Row("  the same, less those that only the GM can set off", f"{simulated / total:.1%}")
    yield Row("  neither played nor listed", f"{counts['neither'] / total:.1%}", "under 1%")


def measure() -> Iterator[Row]:
    if SHARED:
        with unzipped(SHARED / "data" / "monster-core.zip") as folder:
            yield from coverage("Monster Core", folder)
        with unzipped(SHARED / "data" / "bestiaries.zip") as folder:
            for pack in sorted(folder.iterdir()):
                if pack.is_dir() and any(findings(pack)):
                    yield from coverage(pack.name, pack)


def print_sample(folder: Path, count: int) -> None:
    whole = [finding for finding in findings(folder) if finding.verdict == "whole"]
    for number, finding in enumerate(random.Random(0).sample(whole, min(count, len(whole))), 1):
        texts = [ability.text for ability in finding.creature.abilities if ability.name == finding.name]
        print(f"{number}. {finding.creature.name}: {finding.name}", *texts[:1], f"=> {finding.played}\n", sep="\n")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print_sample(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        for row in coverage(sys.argv[1], Path(sys.argv[1])):
            print(*row, sep="  ")
