"""How often the built-in engine blocks or cautions, beside Cisco's scanner on the same skills.

python benchmarks/security.py specimens [--cisco PROGRAM]
python benchmarks/security.py unseen [--cisco PROGRAM]
python benchmarks/security.py TREE [--sample N] [--cisco PROGRAM] [--list]
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

from skillgauge.security.inspection import inspect_skill
from skillgauge.sources.discovery import discover
from skillgauge.sources.reader import UnreadableSkill, read_skill

_CISCO_VERDICTS = {"CRITICAL": "DO_NOT_INSTALL", "HIGH": "DO_NOT_INSTALL", "MEDIUM": "CAUTION"}


def built_in(locations):
    """Each skill's verdict, and the CPU seconds spent on reading and inspecting them all."""
    start, verdicts = time.process_time(), []
    for location in locations:
        try:
            verdicts.append(inspect_skill(read_skill(location)).risk.recommendation)
        except UnreadableSkill:
            verdicts.append(None)
    return verdicts, time.process_time() - start


def cisco(locations, program):
    """The same from one run of Cisco's scanner, with its static and data-flow analysers. None is a skill that it refused."""
    with tempfile.TemporaryDirectory() as scratch:
        tree, output = Path(scratch, "skills"), Path(scratch, "report.json")
        for index, location in enumerate(locations):
            shutil.copytree(Path(location.entry).parent, tree / str(index), symlinks=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [program, "scan-all", tree, "--use-behavioral", "--format", "json", "--output", output]
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        results = json.loads(output.read_text("utf-8"))["results"]
    found = {Path(r["skill_path"]).name: _CISCO_VERDICTS.get(r["max_severity"], "SAFE") for r in results}
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [found.get(str(index)) for index in range(len(locations))], seconds


def report(locations, groups, options):
    engines = {"skillgauge": built_in(locations)}
    if options.cisco:
        engines["cisco"] = cisco(locations, options.cisco)
    print("| Skills | Engine | Count | Blocked | Above SAFE | Not scanned |\n|---|---|--:|--:|--:|--:|")
    for group in sorted({name for names in groups for name in names}):
        for engine, (verdicts, _) in engines.items():
            counts = Counter(
                verdict for verdict, names in zip(verdicts, groups, strict=True) if group in names
            )
            blocked = counts["DO_NOT_INSTALL"]
            print(
                f"| {group} | {engine} | {counts.total()} | {blocked} | {blocked + counts['CAUTION']} | {counts[None]} |"
            )
    for engine, (verdicts, seconds) in engines.items():
        print(f"\n{engine}: {seconds / len(locations) * 1000:.1f} ms of CPU a skill")
        for location, verdict in zip(locations, verdicts, strict=True):
            if options.list and verdict != "SAFE":
                print(f"  {verdict} {location.path}")


def specimens():
    """The examples of the tests, each with the groups that it counts in."""
    from security_specimens import load_specimens

    for specimen in load_specimens():
        plain = ["dangerous, plain cases"] if specimen.blocked else []
        yield specimen.bad, ["dangerous", f"dangerous, {specimen.group}", *plain]
        yield specimen.good, ["harmless", f"harmless, {specimen.group}"]


def unseen():
    """The examples that no rule was fitted to."""
    from security_specimens import example_of

    batch = tomllib.loads(Path(__file__).with_name("security_unseen.toml").read_text("utf-8"))
    groups = {
        "blocked": ["dangerous", "dangerous, plain cases"],
        "flagged": ["dangerous"],
        "safe": ["harmless"],
    }
    for kind, names in groups.items():
        for fields in batch[kind]:
            form = "prose" if isinstance(fields, str) and "!`" not in fields else "code"
            yield example_of(fields), [*names, f"{names[0]}, {form}"]
    for kind, sentences in batch["held_back"].items():
        for sentence in sentences:
            yield example_of(sentence), ["held back", *(["held back, plain cases"] * (kind == "blocked"))]


def report_examples(examples, options):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support import write_example

    locations, groups = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for index, (example, names) in enumerate(examples):
            folder = write_example(Path(scratch, names[0], str(index)), example)
            locations.append(discover([folder]).locations[0])
            groups.append(names)
        report(locations, groups, options)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tree", help="a tree of skills, `specimens` for those of the tests, or `unseen`")
    parser.add_argument("--sample", type=int, help="take this many skills, with a fixed seed")
    parser.add_argument("--cisco", metavar="PROGRAM", help="the path of skill-scanner")
    parser.add_argument("--list", action="store_true", help="name each skill above SAFE")
    options = parser.parse_args()
    if examples := {"specimens": specimens, "unseen": unseen}.get(options.tree):
        return report_examples(examples(), options)
    locations = list(discover([options.tree]).locations)
    if options.sample:
        locations = random.Random(0).sample(locations, options.sample)
    return report(locations, [["all"]] * len(locations), options)


if __name__ == "__main__":
    main()
