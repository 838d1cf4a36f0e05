"""A creature of any level, by role."""

from scathe.errors import ScatheError, unknown
from scathe.library.casting import keys_of, spellbook_of
from scathe.library.conversion import for_soak_too
from scathe.library.data import data_file
from scathe.library.spells import Caster
from scathe.roster.combatant import Combatant
from scathe.roster.words import folded

CREATURE_LEVELS = range(-1, 25)
_SLOTS_TO_A_RANK = 3


def roles() -> list[str]:
    return list(data_file("creatures")["role"])


def creature(role: str, level: int) -> Combatant:
    kind = folded(role)
    if kind not in roles():
        raise unknown("role", role, roles())
    if level not in CREATURE_LEVELS:
        raise ScatheError(f"there is no creature of level {level}; choose a level from -1 to 24")
    row = data_file("creatures")["role"][kind]
    usual = {name: scale[CREATURE_LEVELS.index(level)] for name, scale in data_file("creatures")["scale"].items()}
    table = {
        "name": f"{kind.title()} (level {level})",
        "level": level,
        "rank": row.get("rank", "front"),
        "ac": usual["ac"] + row["ac"],
        "hp": round(usual["hp"] * row["hp"]),
        **dict.fromkeys(("initiative", "perception"), usual["save"] + row["perception"]),
        **{save: usual["save"] + step for save, step in row["saves"].items()},
        **{name: usual["attribute"] + step for name, step in row["attributes"].items()},
        "attack": [
            strike | {"bonus": usual["attack"] + strike["bonus"], "damage": usual[strike["damage"]]}
            for strike in row["strikes"]
        ],
        "speed": row["speed"],
        "skills": {name: usual["skill"] + step for name, step in row["skills"].items()},
        **{key: row[key] for key in ("power", "reactions") if key in row},
        "traits": ["creature", kind],
        "source": f"library: {kind} {level}",
    }
    if "tradition" in row:
        caster = Caster(level, usual["dc"], tradition=row["tradition"])
        table |= keys_of(spellbook_of(caster, row, _SLOTS_TO_A_RANK if level >= 1 else 0))
    return for_soak_too(Combatant.read(table))
