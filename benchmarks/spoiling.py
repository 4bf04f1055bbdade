"""Spoiling a corpus as scraping does. A column `spoilt` says how each row was, or is empty."""

import random
from collections.abc import Callable

Row = dict[str, str]
Spoiler = Callable[[Row, list[Row], random.Random], str]

BOILERPLATE = (
    "Click here to read the full story.",
    "Subscribe to our newsletter for more updates.",
    "No summary available.",
    "This page uses cookies to improve your experience.",
    "All rights reserved.",
)


def _cut(row: Row, rows: list[Row], chance: random.Random) -> str:
    words = row["summary"].split()
    return " ".join(words[: max(1, int(len(words) * chance.uniform(0.3, 0.7)))])


def _shuffled(row: Row, rows: list[Row], chance: random.Random) -> str:
    words = row["summary"].split()
    return " ".join(chance.sample(words, len(words)))


def _lead(row: Row, rows: list[Row], chance: random.Random) -> str:
    return " ".join(row["source"].split()[: max(8, len(row["summary"].split()))])


SCRAPED: dict[str, Spoiler] = {
    "swapped": lambda row, rows, chance: chance.choice(rows)["summary"],
    "cut short": _cut,
    "boilerplate": lambda row, rows, chance: chance.choice(BOILERPLATE),
}
OTHERWISE: dict[str, Spoiler] = {
    "shuffled": _shuffled,
    "source's opening": _lead,
    "stock ending": lambda row, rows, chance: f"{row['summary']} {chance.choice(BOILERPLATE)}",
    "markup": lambda row, rows, chance: f"<p>{row['summary']}</p>",
    "said twice": lambda row, rows, chance: f"{row['summary']} {row['summary']}",
}


def spoil(rows: list[Row], spoilers: dict[str, Spoiler], seed: int = 0) -> list[Row]:
    """A quarter of the summaries are spoilt, and a fifth as many rows again repeat one topic."""
    chance = random.Random(seed)
    spoilt = [{**row, "spoilt": ""} for row in rows]
    for row in chance.sample(spoilt, len(rows) // 4):
        how = chance.choice(list(spoilers))
        if (summary := spoilers[how](row, rows, chance)) != row["summary"]:
            row.update(summary=summary, spoilt=how)
    topic = _one_topic(rows, chance)
    spoilt += (_reposted(chance.choice(topic), chance) for _ in range(len(rows) // 5))
    chance.shuffle(spoilt)
    return spoilt


def _one_topic(rows: list[Row], chance: random.Random) -> list[Row]:
    """The 20 rows whose words are most like a random row's."""
    words = set(chance.choice(rows)["source"].split())

    def likeness(row: Row) -> float:
        own = set(row["source"].split())
        return len(own & words) / len(own | words)

    return sorted(rows, key=likeness)[-20:]


def _reposted(row: Row, chance: random.Random) -> Row:
    """With one word in twenty lost and a line added, so that no two copies are the same."""
    words = [word for word in row["source"].split(" ") if chance.random() > 0.05]
    source = f"{' '.join(words)} (post {chance.randrange(100_000)})"
    return {**row, "source": source, "spoilt": "repeated"}
