"""How often files are read right, and how often wrong without a warning. See tests/corpus.

Each verdict that differs from the one in `frozen.json` is listed. To accept the differences, run
with WORDSEARCH_TEST_FREEZE=1, and give the reasons in the commit.
"""

import json
import os
from collections import Counter
from pathlib import Path

from tests.benchmarks.measure import goal
from tests.corpus import sources
from tests.corpus.verdicts import Verdict, verdict_on

FROZEN = Path(sources.__file__).with_name("frozen.json")  # all that is not simply right
# Rules are tuned on seeds below 40,000. Once these have been tuned on, move them on.
SEEDS = range(40_000, 40_100)


def run():
    groups = sources.own_files(SEEDS[:60], SEEDS[:60:5]) | sources.peer_files(SEEDS[:40])
    groups |= sources.worksheet_files(SEEDS) | sources.picture_files(SEEDS[:21])
    if folder := os.environ.get("WORDSEARCH_TEST_DATA"):
        groups = sources.outside_files(Path(folder)) | groups
    else:
        print("WORDSEARCH_TEST_DATA is not set, so other people's files are left out.")
    verdicts = {
        group: {case.name: verdict_on(case) for case in cases} for group, cases in groups.items()
    }
    print_table(verdicts)
    compare_with_frozen(verdicts)

    def among(*starts):
        chosen = [group for group in verdicts if group.startswith(starts)]
        return [(group, each) for group in chosen for each in verdicts[group].values()]

    def share_right(*starts):
        judged = [each.is_right for group, each in among(*starts) if not group.endswith("rare")]
        return 100 * sum(judged) / len(judged)

    counts = Counter(verdict for _, verdict in among(""))
    goal("Silently wrong", counts[Verdict.SILENT], "files", at_most=0)
    goal("Right: the peer's files and our own", share_right("Peer", "Our"), "%", at_least=100)
    goal("Right: random worksheets", share_right("Worksheets"), "%", at_least=99)
    if folder:
        goal("Right: outside files but for the rare", share_right("Outside"), "%", at_least=100)
    needless, right = counts[Verdict.NEEDLESS_WARNING], counts[Verdict.RIGHT]
    goal(
        "Right readings with a needless warning",
        100 * needless / (needless + right),
        "%",
        at_most=3,
    )


def print_table(verdicts):
    headings = ("files", "right", "warned", "refused", "silent", "needless")
    print(f"{'':<34}" + "".join(f"{heading:>10}" for heading in headings))
    for group, by_name in verdicts.items():
        counts = Counter(by_name.values())
        right = sum(verdict.is_right for verdict in by_name.values())
        others = (Verdict.WARNED, Verdict.REFUSED, Verdict.SILENT, Verdict.NEEDLESS_WARNING)
        row = (len(by_name), right, *(counts[verdict] for verdict in others))
        print(f"{group:<34}" + "".join(f"{count:>10}" for count in row))


def compare_with_frozen(verdicts):
    frozen = json.loads(FROZEN.read_text("utf-8"))
    for group, by_name in verdicts.items():
        for name, verdict in by_name.items():
            if verdict != (before := frozen.get(group, {}).get(name, Verdict.RIGHT)):
                print(f"{group}, {name}: was {before}; is {verdict}")
        frozen[group] = {name: each for name, each in by_name.items() if each != Verdict.RIGHT}
    if os.environ.get("WORDSEARCH_TEST_FREEZE"):
        FROZEN.write_text(json.dumps(frozen, indent=1) + "\n", "utf-8")
