"""Made-up pairs with as many different words as real ones have."""

import random

LATIN, CYRILLIC, THAI = "bcdfglmnprstaeiou", "бвгдклмнпрстаеиоу", "กขคงจชดตทนบปพมยรลว"

# Real words at the start, by which the language is known.
OPENINGS = {
    LATIN: "This is what our reporter heard as she went up to the old town on a wet day in May. ",
    CYRILLIC: "Вот что услышала наша корреспондентка, когда рано утром шла по старому городу. ",
    THAI: "นี่คือสิ่งที่ผู้สื่อข่าวของเราได้ยินเมื่อเดินผ่านเมืองเก่าในเช้าวันจันทร์ซึ่งมีฝนตกเล็กน้อย ",
}


def prose(count, seed=0, letters=LATIN):
    """A summary is three stretches of its source, of 4 to 6 words each, in another order."""
    chance = random.Random(seed)
    small = ["the", "of", "and"] if letters == LATIN else [letters[:2], letters[2:4], letters[4:6]]

    def stretch(length):
        words = ["".join(chance.choices(letters, k=7)) for _ in range(length)]
        words[-2] = chance.choice(small)
        return " ".join(words)

    rows = []
    for _ in range(count):
        length = chance.randint(4, 6)
        parts = [stretch(length) for _ in range(12)]
        source = f"{OPENINGS[letters] * 4}{' '.join(parts)}."
        rows.append({"source": source, "summary": f"{' '.join(parts[8::-4])}."})
    return rows
