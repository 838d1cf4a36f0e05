"""The commands that change or end what a combatant has on it."""

from scathe.table.views.badges import Badge


def damage_type_of(persistent: Badge) -> str:
    return persistent.name.removeprefix("persistent ")


def to_set(badge: Badge, target: str, value: int) -> dict[str, object]:
    command: dict[str, object] = {"do": "condition", "target": target, "name": badge.name, "value": value}
    command |= {"keep_duration": True}
    return command | {"name": "persistent", "type": damage_type_of(badge)} if badge.kind == "persistent" else command


def to_end(badge: Badge, target: str) -> dict[str, object]:
    match badge.kind:
        case "temp_hp":
            return {"do": "temp_hp", "target": target, "amount": 0, "exactly": True}
        case "effect" | "affliction" | "immunity":
            return {"do": "effect", "target": target, "name": badge.name, "end": True}
        case "shield":
            return {"do": "shield", "target": target, "raised": False}
        case "gear":
            return {"do": "edit", "target": target, "shield_damage": 0}
    return to_set(badge, target, 0)
