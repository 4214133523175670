"""Invented events that are strong enough for norms, and their analyses."""

from dataclasses import replace
from random import Random

from crosstab.api import pipeline
from crosstab.api.job import job_for
from crosstab.figures.section import work_out
from tests.support import invented
from tests.support.truth import read


def field(count, seed, unrated=0):
    """Titles lag behind ratings, so that many have a norm to play for."""
    random, found = Random(f"masters {seed}"), []
    for at, player in enumerate(invented.people(count, seed)):
        rating = None if at < unrated else random.randint(2230, 2540)
        titles = ["GM", "IM", "IM", "FM", "FM", "WIM" if player.sex == "w" else ""]
        found.append(
            replace(
                player,
                rating=rating,
                strength=(rating or 1500) + random.randint(-80, 160),
                title=random.choice(titles) if rating else "",
                federation=random.choice(["NOR", "NOR", "NOR", "NOR", "SWE", "DEN", "GER"]),
            )
        )
    return found


def analyses(files, **options):
    job = job_for(options)
    sections = work_out([read(data) for data in files], job.rules)
    return [pipeline.awarded([section], job)[0] for section in sections]


def analysis(data, **options):
    return analyses([data], **options)[0]
