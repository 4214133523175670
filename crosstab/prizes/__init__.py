"""From the regulations' prizes to awards, with a reason for everyone passed over.

`awards.decide` leads through it. A `prize_file` gives each `prize` its `conditions`, and `checks`
holds them against the `field` of entrants. Each prize makes `contests`, which rank those whom
`eligibility` lets in; `allocation` hands out the places; `decisions` explain them for the
`prize_list`; and `doubts` and `alternatives` warn of what an award hangs on.
"""
