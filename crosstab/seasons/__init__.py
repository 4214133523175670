"""The same players across many events.

`entries` keeps a little of each event, as a stage. `calendar` puts the stages in order and drops
copies, which it knows by their `fingerprints`. `circuit` gives the points, `people` finds who is
one person, helped by the user's `matches`, `standings` ranks them, and `awards` gives the prizes.
"""
