"""The examples of the shorthand that the help and the manual show. Every one is played by a test."""

EXAMPLES: dict[str, tuple[tuple[str, str], ...]] = {
    "Attacking": (
        ("bran > ogre 2", "Brannoc attacks Ogre 2, and the table rolls the dice"),
        ("bran > ogre 2 : 23 11", "The same, with totals that were called out: 23 to hit, and 11 damage"),
        ("bran > ogre 2 : n17 _", "The die showed 17, and `_` has the table roll. `31n20` is a total with its face"),
        ("> ogre 2 dagger", "The combatant whose turn it is uses the attack or power that you name"),
        ("sela casts fireball on ogres", "Words work too, as in `bran attacks ogre 2` and `cast fireball on ogres`"),
        (
            "bran > ogre 2 +1 dmg+2 flanked",
            "Add modifiers for this attack. Others are `ac+2`, `+2d6`, `cover`, `pack`, `nonlethal` and `reaction`",
        ),
        ("bran > ogre 2 =crit", "Overrule the dice. Others are `=miss`, `=lands`, `=down`, `=success` and `attack=23`"),
        ("ogre 1 > bran ask", "Stop to ask for the party's rolls and decisions. `ask-all` asks for everyone's"),
        ("ogre > bran, sela", "A whole group attacks, taking the targets in turn"),
        ("dmg ogre 2 14 fire crit", "Deal damage with no attack roll. `ogre 2 takes 14 fire` works too"),
        ("area ogre, sela 6d6 fire reflex 20", "Deal damage to an area, with a basic save"),
        ("fall sela 30", "Sela falls 30 feet"),
    ),
    "Actions and powers": (
        ("bran trips giant", "Take an action. Others are demoralizes, grapples, feints, shoves, aids and takes cover"),
        ("sela demoralizes ogre 2 : 24", "The same, with the total that was called out"),
        ("trip giant", "With no name, it is the combatant whose turn it is. A beginning will do, as in `dem giant`"),
        ("sela anthem", "Use a power by any word of its name. One for its user or for all allies needs no target"),
        ("bran escapes dc 22", "Escape, or Retch with `retches`. Give a DC only if the condition came with none"),
        ("yes", "Take an offer, such as a Grab or a reaction. If there are several, type `yes 2` or `yes stand`"),
    ),
    "Checks": (
        ("save giant will 19", "Roll a save against DC 19. Add `against fear` for a bonus that depends on that"),
        ("check party perception", "Roll any skill, with or without a DC. `flat bran 11` is a flat check"),
        ("roll 2d6+3", "Roll any dice. Add `public` to show the players"),
        ("expose bran venom", "Save against an affliction. `stage bran 2` sets its stage, and `cure bran` ends it"),
    ),
    "Turns": (
        ("start", "Roll initiative. `start bran=18` gives one total, and `start bran, ogre, sela` the whole order"),
        ("next", "End this turn and start the next. `n` is short for it, and `next : 12` gives the recovery check"),
        ("delay", "Delay this turn. Later, `act bran` brings Brannoc back after the present turn"),
        ("move sela before bran", "Change the order. `move sela =15` sets her initiative"),
        ("turn sela", "Jump to Sela's turn, rolling nothing"),
        ("shield bran", "Raise a Shield. `stand` gets up from prone"),
    ),
    "Healing and rest": (
        ("heal bran 2d8+8", "Heal, as a spell or a potion does"),
        ("temp bran 8", "Give temporary Hit Points. `temp bran off` takes them away"),
        ("treat bran dc 20 +7 by sela", "Treat Wounds. Add `battle` for Battle Medicine"),
        ("aid sela +5 : 18", "Give first aid to someone who is dying"),
        ("assist sela fire", "Help someone to end persistent damage"),
        ("wake ogre 1", "Shake a sleeper awake. `wake ogre 1 20 min` sets a time, and `noise 15` a Perception DC"),
        ("patch up", "After a fight, the best medic treats everyone for as long as it helps"),
        ("rest night", "Rest for a night. `rest short` is ten minutes, and `wait 1 hour` only passes time"),
    ),
    "Conditions": (
        ("ogre 2 frightened 2", "Set a condition. `0` or `off` ends it"),
        ("ogre 2 blinded until end bran", "It lasts to the end of Brannoc's next turn. `for 3 rounds` works too"),
        ("sela persistent 3 fire", "Give persistent damage"),
        (
            "effect party bless attack+1 status for 1 min",
            "Add an effect of your own. Put a name of several words in quotes",
        ),
        ("wound bran broken nose", "Add a named wound. With `off` at the end, remove it"),
    ),
    "Combatants and rules": (
        (
            "add 4 brute 2, hidden",
            "Add from this fight, the library or the built-ins. Other options are `party`, `init 15` and `after bran`",
        ),
        ("remove ogre 1", "Take someone out of the fight"),
        ("hide ogre 2", "Hide it from players until `reveal`. `mask ogre 2 Hooded figure` shows them another name"),
        ("set ogre 2 ac=19", "Change a key of a stat block, or `name`, `hp_left` or `hero_points_left`"),
        ("rules lethality=2", "Change an option of the rules"),
    ),
    "Correcting and ending": (
        ("undo", "Take back the last command. `u` is short for it, and `redo` puts it back with the same dice"),
        ("amend cover", "Play the last command again with the same dice and this change. `amend > sela` aims it anew"),
        ("block", "Use Shield Block against the last blow after all. `hero` spends Hero Points to stay alive"),
        ("reroll hero", "Play the last command again with a new d20, for a Hero Point"),
        ("end", "End the fight, and keep the heroes' wounds. See also `abandon`, `pause`, `resume`, `keep` and `open`"),
    ),
}
"""Under each heading, a line and what it does."""
