"""Print every ratio beside its target: python -m tests.benchmarks [NAME ...]"""

import platform
import sys
from importlib import import_module
from pathlib import Path

FILES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
NAMES = [file.stem for file in FILES if "\ndef measure()" in file.read_text("utf-8")]


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark named {', '.join(unknown)}: choose from {', '.join(NAMES)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| Work | Figure | Target | Met |\n|---|---|---|---|")
    all_met = True
    for name in names or NAMES:
        for work, figure, target, met in import_module(f"tests.benchmarks.{name}").measure():
            print(f"| {work} | {figure} | {target} | {'yes' if met else 'NO'} |", flush=True)
            all_met &= met
    return 0 if all_met else 1


sys.exit(main(sys.argv[1:]))
