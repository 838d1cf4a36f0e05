"""The shorthand at a glance. Every example is played by a test."""

EXAMPLES: dict[str, tuple[tuple[str, str], ...]] = {
    "Attacking": (
        ("bran > ogre 2", "Brannoc attacks Ogre 2, and the table rolls"),
        ("bran > ogre 2 : 23 11", "with the totals that were called out: attack 23, damage 11"),
        ("bran > ogre 2 : n17 _", "n17 is a face, 31n20 a total with a natural 20, and _ is rolled"),
        ("> ogre 2 dagger", "whoever's turn it is, with a named attack or power"),
        (
            "sela casts fireball on ogres",
            "in words; also `cast fireball on ogres` in her turn, and `bran attacks ogre 2`",
        ),
        ("bran > ogre 2 +1 dmg+2 flanked", "one-off modifiers; also ac+2, +2d6, cover, pack, nonlethal, reaction"),
        ("bran > ogre 2 =crit", "overrule the dice: =miss, =lands, =crit, =down, =success, attack=23"),
        ("ogre 1 > bran ask", "stop for the party's own rolls and decisions (ask-all: for everyone's)"),
        ("ogre > bran, sela", "a whole group attacks, taking the targets in turn"),
        ("dmg ogre 2 14 fire crit", "damage that was rolled somewhere else, or a trap; also `ogre 2 takes 14 fire`"),
        ("area ogre, sela 6d6 fire reflex 20", "an area with a basic save"),
        ("fall sela 30", "a fall, in feet"),
    ),
    "Actions and powers": (
        ("bran trips giant", "also demoralizes, grapples, feints, shoves, aids, takes cover, sustains"),
        ("sela demoralizes ogre 2 : 24", "with the total that was called out"),
        ("trip giant", "whoever's turn it is needs no name, and any clear beginning will do, such as `dem giant`"),
        ("sela anthem", "any word of a power's name; one for its user or all allies needs no target"),
        ("bran escapes dc 22", "or retches; the DC is needed only if the condition came with none"),
        (
            "yes",
            "take an offer, such as a Grab or a reaction (also y); of several, `yes 2` or `yes stand`",
        ),
    ),
    "Checks": (
        ("save giant will 19", "a save against DC 19; add `against fear` for a bonus that depends on that"),
        ("check party perception", "any skill, with or without a DC; `flat bran 11` is a flat check"),
        ("roll 2d6+3", "any dice; add public to show the players"),
        ("expose bran venom", "save against an affliction; `stage bran 2` sets its stage, and `cure bran` ends it"),
    ),
    "Turns": (
        ("start", "roll initiative; `start bran=18` gives a total, and `start bran, ogre, sela` the order"),
        ("next", "end this turn and start the next (also n); `next : 12` types the recovery check"),
        ("delay", "wait; `act bran` comes back after the present turn"),
        ("move sela before bran", "change the order; `move sela =15` sets an initiative"),
        ("turn sela", "give the turn to someone, rolling nothing"),
        ("shield bran", "Raise a Shield; `stand` gets up from prone"),
    ),
    "Mending": (
        ("heal bran 2d8+8", "a spell or a potion"),
        ("temp bran 8", "temporary Hit Points; `temp bran off` takes them away"),
        ("treat bran dc 20 +7 by sela", "Treat Wounds; add battle for Battle Medicine"),
        ("aid sela +5 : 18", "first aid for the dying"),
        ("assist sela fire", "assisted recovery from persistent damage"),
        ("wake ogre 1", "shake awake; `wake ogre 1 20 min` sets a time, and `noise 15` a Perception DC"),
        ("patch up", "after a fight, the best medic treats everyone for as long as it helps"),
        ("rest night", "a night's rest; `rest short` is ten minutes, and `wait 1 hour` only passes time"),
    ),
    "Conditions": (
        ("ogre 2 frightened 2", "set a condition; 0 or off ends it"),
        ("ogre 2 blinded until end bran", "until the end of Brannoc's next turn; or for 3 rounds, for 10 minutes"),
        ("sela persistent 3 fire", "persistent damage"),
        ("effect party bless attack+1 status for 1 min", "an effect of your own; quote a name of several words"),
        ("wound bran broken nose", "a named wound; add off to remove it"),
    ),
    "Who is here": (
        ("add 4 brute 2, hidden", "from this fight, the library or the built-ins; also party, init 15, after bran"),
        ("remove ogre 1", "take out of the fight"),
        ("hide ogre 2", "also reveal; `mask ogre 2 Hooded figure` gives the name that players see"),
        ("set ogre 2 ac=19", "change a stat block; also name, hp_left and hero_points_left"),
        ("rules lethality=2", "change an option"),
    ),
    "Second thoughts": (
        ("undo", "take back the last command (also u); redo keeps its dice"),
        ("amend cover", "the last command again, with the same dice; `block` and `hero` add those decisions"),
        ("reroll hero", "the last command again with a new d20, for a Hero Point"),
        ("end", "end the fight, and take the wounds home; also abandon, pause, resume, keep, open NAME"),
    ),
}
"""Under each heading, a line and what it does."""
