"""Invented events that are small enough to work out by hand."""

from pathlib import Path

from tests.support import ROOT, SAMPLES  # noqa: F401

# Una Vale: 2½ of 3 against 1500, 1700 and 1900, so 1700 + 273 = 1973.
# Tor Wren: 2 of 3 against 1700, 1500 and 1800, so 1667 + 125 = 1792.
# Sol Yorke: 1 of 3 against 1900, 1800 and 1500, so 1733 − 125 = 1608.
# Rae Zinn: ½ of 3 against 1800, 1900 and 1700, so 1800 − 273 = 1527.
FOUR = """\
No.,Name,Rtg,Born,1.Rd,2.Rd,3.Rd,Pts.
1,Tor Wren,1900,1961-03-17,3w1,4b1,2w0,2
2,Una Vale,1800,1987-11-05,4b½,3w1,1b1,2.5
3,Sol Yorke,1700,2009-06-23,1b0,2b0,4w1,1
4,Rae Zinn,1500,2011-01-30,2w½,1w0,3b0,0.5
"""
TPRS = {"Una Vale": 1973, "Tor Wren": 1792, "Sol Yorke": 1608, "Rae Zinn": 1527}
BOTH_WIN = FOUR.replace("1b0,2b0", "1b1,2b0")
UNFINISHED = FOUR.replace("2w0,2", "2w,2").replace("1b1,2.5", "1b,1.5")
DETAILED = """\
No.,Title,Name,Rtg,FED,Club,Sex,Born,Typ,1.Rd,2.Rd,3.Rd,Pts.
1,CM,Tor Wren,1900,NOR,Northgate,m,1961-03-17,,3w1,4b1,2w0,2
2,,Una Vale,1800,SWE,Old Mill,w,1987-11-05,,4b½,3w1,1b1,2.5
3,,Sol Yorke,1700,NOR,,m,2009-06-23,U18,1b0,2b0,4w1,1
4,,Rae Zinn,1500,NOR,Old Mill,w,2011-01-30,U18,2w½,1w0,3b0,0.5
"""
# The same players on another day.
OTHER_RESULTS = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Tor Wren,1900,3w0,4b1,2w1,2
2,Una Vale,1800,4b0,3w0,1b0,0
3,Sol Yorke,1700,1b1,2b1,4w1,3
4,Rae Zinn,1500,2w1,1w0,3b0,1
"""
# The same results among other players.
OTHER_PLAYERS = FOUR
for _name, _other in zip(TPRS, ["Ida Holm", "Max Pike", "Joy Lund", "Ed Garth"], strict=True):
    OTHER_PLAYERS = OTHER_PLAYERS.replace(_name, _other)
STARTING_LIST = "No.,Name,Rtg,FED\n1,Tor Wren,1900,NOR\n2,Una Vale,1800,NOR\n3,Sol Yorke,1700,SWE\n"
ODD_NAMES = ["=1+1", "<b>Una</b> & co", "@SUM(A1)", "[red]</script><img src=x onerror=alert(1)>"]
WITH_ODD_NAMES = FOUR
for _name, _odd in zip(TPRS, ODD_NAMES, strict=True):
    WITH_ODD_NAMES = WITH_ODD_NAMES.replace(_name, _odd)


def files_in(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())
