"""Recorded answers that were wrong. Correcting one is no break, but each must be listed here.

For each release: the name of a request or a limit in its snapshot, and the parts of the answer
that are now different, with their right values. All other parts must still be as recorded.
"""

CORRECTIONS = {
    "1.0.0": {
        # The suggested cell was one that PEACH needs.
        "validate: misprint beside a word": {
            "body/warnings/0/cells": [{"row": 2, "col": 2}],
            "body/warnings/0/suggestion": {
                "start": {"row": 2, "col": 1},
                "direction": "E",
                "endpoint": {"row": 2, "col": 4},
                "found": "PZAR",
                "cell": {"row": 2, "col": 2},
            },
        },
        # The count of cases was taken for the height, and three rows for words.
        "validate: file, count of cases on top": {
            "body/warnings": [],
            "body/puzzle/height": 4,
            "body/puzzle/grid": [list(row) for row in ("QCAT", "XBEE", "HENQ", "ZZKP")],
            "body/puzzle/words": ["CAT", "BEE"],
        },
        # The list was taken for the title.
        "validate: file, short list on top": {
            "body/puzzle/title": None,
            "body/puzzle/words": ["OX", "HE"],
        },
        # The first puzzle was printed on the back of the title page, which is now left blank.
        "books?page=6x9&solution=true: book": {"body/page_count": 6},
        # A theme's puzzle had no title, so its sheet was headed "Word search".
        "generate: theme": {"body/puzzle/title": "Animals"},
        # A name with a sign in it was refused.
        "generate: sign in a word": {
            "status": 200,
            "media_type": "application/json",
            "body": {"puzzle": {"words": ["ACDC"], "labels": {"ACDC": "AC/DC"}}},
        },
    },
}

# New answers that no program of a release can get, since only a new parameter asks for them.
ONLY_WHEN_ASKED = {"POST /v1/sets: may now succeed with 200"}  # with ?reference=
