"""Installed as `sitecustomize`, it makes workers misbehave on texts that start with a code word.

No real text is known to hang or crash a worker; one that did would be a fault to mend.
"""

import os
import sys
import time
from pathlib import Path

GATE = Path(__file__).with_name("open")


def misbehave(text):
    if text.startswith("CRASH"):
        os.kill(os.getpid(), 9)
    if text.startswith("RAISE"):
        raise KeyError("odd")
    if text.startswith("WAIT") and not GATE.exists():
        GATE.with_name(f"waiting-{os.getpid()}").touch()
        while not GATE.exists():
            time.sleep(0.02)


if "_serve" in sys.orig_argv[-1]:
    from extrait.reading import assembly

    GATE.with_name(f"started-{os.getpid()}").touch()
    from_text = assembly.from_text
    assembly.from_text = lambda text, *rest: misbehave(text) or from_text(text, *rest)
