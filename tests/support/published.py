"""Figures that come from FIDE's regulations and lists, or follow from them by hand."""

# B.02 8.1.1: dp for 0% to 100%.
DP = """
-800 -677 -589 -538 -501 -470 -444 -422 -401 -383 -366 -351 -336 -322 -309 -296 -284 -273 -262
-251 -240 -230 -220 -211 -202 -193 -184 -175 -166 -158 -149 -141 -133 -125 -117 -110 -102 -95
-87 -80 -72 -65 -57 -50 -43 -36 -29 -21 -14 -7 0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110
117 125 133 141 149 158 166 175 184 193 202 211 220 230 240 251 262 273 284 296 309 322 336 351
366 383 401 422 444 470 501 538 589 677 800
"""

# B.02 8.1.2: the gaps at which the higher-rated player expects 0.50, 0.51 and so on to 0.99.
PD = """
0-3 4-10 11-17 18-25 26-32 33-39 40-46 47-53 54-61 62-68 69-76 77-83 84-91 92-98 99-106 107-113
114-121 122-129 130-137 138-145 146-153 154-162 163-170 171-179 180-188 189-197 198-206 207-215
216-225 226-235 236-245 246-256 257-267 268-278 279-290 291-302 303-315 316-328 329-344 345-357
358-374 375-391 392-411 412-432 433-456 457-484 485-517 518-559 560-619 620-735
"""

# Own rating, K, the games (+ won, = drawn, - lost), the expected score and the change.
CHANGES = [
    # From FIDE's published calculations, 2025 and 2026.
    (2813, 10, "1787+ 2025+ 2310+ 2400+ 2505=", 4.75, -2.50),
    (2395, 10, "1995+ 2205= 2325- 1995+ 1995+", 4.11, -6.10),
    (2400, 10, "2000+ 2000+ 2121+ 2813- 2084+", 3.63, 3.70),
    (2400, 10, "2000+ 2000+ 2230+ 2505+ 2155=", 3.72, 7.80),
    (2499, 10, "2099+ 2322+ 2422+ 2325= 2255=", 3.79, 2.10),
    (2505, 10, "2105+ 2105+ 2237= 2134+ 2813=", 3.71, 2.90),
    (2505, 10, "2105+ 2105+ 2105+ 2400- 2118+", 4.31, -3.10),
    (2053, 20, "1675+ 2310- 1653+ 1884+ 2218-", 3.01, -0.20),
    (2054, 17, "2406- 1908+ 2220+ 2216- 2204= 2189+ 2223- 2221=", 2.56, 24.48),
    (2054, 17, "2350- 1928- 2085+ 1993+ 1931+ 2055= 2454= 1861+", 3.86, 19.38),
    (2054, 17, "2217+ 1743+ 1947+ 2266= 2189= 2186+", 2.66, 39.78),
    (2054, 17, "1654+ 2283- 1822+ 2251- 1884+ 2215= 2210= 1872+", 4.21, 13.43),
    (2054, 17, "1654+ 2247+ 2308- 2168- 1810- 1747+ 1852+ 1875= 1654+", 5.77, -4.59),
    # The edges of the rules.
    (2649, 10, "2000+", 0.92, 0.80),
    (2650, 10, "2000+", 0.99, 0.10),
    (2650, 10, "1914=", 1.00, -5.00),
    (2500, 10, "2467=", 0.55, -0.50),
    (1500, 40, "2100-", 0.08, -3.20),
]

# The norm, the player's federation and the games; then games kept, percent, Ra and Rp; opponents
# with a title and with a required one; the clauses failed; the rounds ignored. The first three
# were reported in the press. Where only a total is known, the points are put first.
NORMS = {
    "Cairns Cup 2025, made": (
        "GM", "USA",
        "GM2546CHN+ GM2543IND+ IM2509KAZ+ GM2505GEO+ GM2492UKR+ GM2483IND+ GM2462GEO- "
        "IM2459POL- IM2389USA-",
        (9, 67, 2488, 2613), (9, 6), [], [],
    ),
    "Cairns Cup 2025, half a point short": (
        "GM", "USA",
        "GM2546CHN+ GM2543IND+ IM2509KAZ+ GM2505GEO+ GM2492UKR+ GM2483IND= GM2462GEO- "
        "IM2459POL- IM2431USA-",
        (9, 61, 2492, 2572), (9, 6), ["1.4.8"], [],
    ),
    "Queenstown 2012, by the floor": (
        "IM", "AUS",
        "1904AUS+ WIM2053ENG+ GM2693CHN- 2127NZL+ WGM2234IND+ IM2401BRA= IM2459AUS+ 2422AUS- "
        "2188AUS+",
        (9, 72, 2292, 2458), (5, 3), [], [],
    ),
    "ra rounds up": (
        "GM", "NED",
        "GM2380GER+ GM2380GER+ GM2380FRA+ IM2380FRA+ IM2380ESP+ 2380ESP+ 2380NED+ 2380NED- "
        "2376NED-",
        (9, 78, 2380, 2600), (5, 3), [], [],
    ),
    "ra one short": (
        "GM", "NED",
        "GM2380GER+ GM2380GER+ GM2380FRA+ IM2380FRA+ IM2380ESP+ 2380ESP+ 2380NED+ 2380NED+ "
        "2375NED-",
        (9, 89, 2379, 2730), (5, 3), ["1.4.8a"], [],
    ),
    "two unrated": (
        "IM", "NED",
        "GM2500GER+ GM2500GER+ GM2500FRA+ IM2500FRA+ IM2500ESP+ 2500ESP+ 2500NED+ 0NED- 0NED-",
        (9, 78, 2328, 2548), (5, 5), [], [],
    ),
    "cm not counted": (
        "IM", "NED",
        "IM2400GER+ IM2400GER+ IM2400FRA+ FM2400FRA+ CM2400ESP+ WCM2400ESP+ 2400NED- 2400NED- "
        "2400NED-",
        (9, 67, 2400, 2525), (4, 3), ["1.4.5a"], [],
    ),
    "six compatriots": (
        "IM", "NED",
        "GM2400GER+ GM2400FRA+ GM2400ESP+ IM2400NED+ IM2400NED+ 2400NED+ 2400NED- 2400NED- "
        "2400NED-",
        (9, 67, 2400, 2525), (5, 5), ["1.4.4 own"], [],
    ),
    "seven of one federation": (
        "IM", "NED",
        "GM2400GER+ GM2400GER+ GM2400GER+ IM2400GER+ IM2400GER+ 2400GER+ 2400GER- 2400FRA- "
        "2400ESP-",
        (9, 67, 2400, 2525), (5, 5), ["1.4.4 one"], [],
    ),
    "under 35 percent": (
        "IM", "NED",
        "GM2600GER+ GM2600GER+ GM2600FRA+ IM2600FRA- IM2600ESP- 2600ESP- 2600NED- 2600NED- "
        "2600NED-",
        (9, 33, 2600, 2475), (5, 5), ["1.4.8b"], [],
    ),
    "eight plus bye": (
        "IM", "NED",
        "GM2400GER+ GM2400GER+ GM2400FRA+ IM2400FRA+ IM2400ESP+ 2400ESP- 2400NED- 2400NED-",
        (8, 63, 2400, 2495), (5, 5), [], [],
    ),
    "ignore a win": (
        "IM", "NED",
        "1500NED+ 1600NED+ GM2500GER= GM2500GER= IM2450FRA= IM2450FRA= IM2400ESP+ FM2350ESP= "
        "FM2350NED= FM2300NED+",
        (9, 67, 2372, 2497), (8, 5), [], [1],
    ),
    "ignore the tail": (
        "IM", "NED",
        "GM2500GER= GM2500GER= IM2450FRA= IM2450FRA= IM2400ESP+ FM2350ESP= FM2350NED= "
        "FM2300NED+ 2300NED+ 2300NED- 2300BEL-",
        (9, 67, 2400, 2525), (8, 5), [], [10, 11],
    ),
}  # fmt: skip
