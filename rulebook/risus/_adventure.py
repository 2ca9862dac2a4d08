"""A night's play for the Classic example, as a page of the notebook."""

LAST_MILES = """\
# The Last Nine Miles

The judging is at sunset, and the cheese will be ripe at five past. One evening's play, in four scenes.

What nobody aboard knows: Alderman Crumb has won the Golden Rind eleven years running with a cheese made of painted \
cork. He has paid everyone on this stretch to make the *Unhurried* live up to her name.

## Ninth Lock

> The gates are shut. On the balance beam sits a man with a boathook across his knees, and behind him is a board of \
fees, on which the paint is still wet.

[[Lock-Keeper Grum]] wants the cheese as a toll. He can be kept talking while someone creeps to the sluice. \
Check: Open the paddles unheard (10). If that fails, it comes to blows:

[[Stand-off at Ninth Lock]]

In his hut is a purse with a note: *Until sunset. Burn this. A.C.*

## Mumbling Tunnel

> There is no towpath, so the horse goes over the hill and you go under it. A long way ahead hangs a speck of \
daylight. The tunnel repeats everything you say, a little changed.

The barge has to be walked through by people lying on their backs. Check: Keep her off the walls (10). For each \
hero who fails, roll once.

What comes out of the dark:

1. Cold water, straight down the collar.
2. A bat, which stays.
3. The echo, telling everyone what this hero really thinks of the cheese.
4. A barge coming the other way, crewed by nuns who will not reverse.
5. A floating crate of corks, stencilled CRUMB.
6. [[The Swan]]. It has been thinking about what was said earlier.

## The aqueduct

> The canal leaves the hillside and carries on through the air, in an iron trough with no rail. Halfway across stands \
a lady with a clipboard. Two large men are unscrewing the plug.

She is no inspector, but her forms are very good. Her men give up if she does.

Mistress Whey: Bogus Cheese Inspector (4), Umbrella Fencer (3)

Hired Plumber x2: Big Spanner (3)

Reinforcements: [[River Pirate]]

Whoever loses goes over the side into a haystack. If the plug comes out, it takes a Plumbing roll, target 15, to \
stop the leak with something dear to its owner.

## The judging

> Three judges, one knife, and the sun on the rim of the Corn Exchange. On a velvet cushion lies a cheese so perfect \
that no fly has ever landed on it.

Alderman Crumb: Pillar of Society (5), Cork Painter (3)

Settle it with one contest: make him a foe, then pick him under **Contest** on the dashboard. The note and the crate \
of corks are each worth a die to whoever speaks for the barge. [[Pell]] may simply drop both cheeses in the canal, \
and see which one floats.
"""
