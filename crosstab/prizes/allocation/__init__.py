"""Who gets what: from ranked entrants and amounts to shares, each with the sum behind it.

Nothing here knows of conditions or of wording. An `entry` stands for one entrant.
"""
