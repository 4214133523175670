"""The reports. What they say is worded once, and each format only lays it out.

They are made from an `analysis` or a season, in one of the `formats`: `terminal`, `page`,
`workbook` or `data`. The wording is by subject:

    player_view   a player's name, rank, rounds and working
    prize_view    awards, totals, the prizegiving and certificates
    norm_view     title norms
    finding_view  findings, and the files that failed
    season_view   a season's table and rules
    check_view    how a file was read
    needs         who needs what in the last round
    method        the rules that an event's figures follow
    arithmetic    the sums of a performance, which the calculators show too
    columns       the one list of a player's columns
"""
