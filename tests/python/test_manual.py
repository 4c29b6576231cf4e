"""The manual's examples, each page's in order, as a reader would type them."""
import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "learning.md"])
def test_the_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert len(examples) > 2
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", "\n".join(examples)], check=True, timeout=300)


@pytest.mark.skipif(importlib.util.find_spec("stable_baselines3") is None, reason="it needs Stable-Baselines3")
def test_the_training_example_runs():
    import lander
    script = lander.data_folder() / "assets/learning/train_ppo.py"
    printed = subprocess.run([sys.executable, script, "Flat-v0", "10000"], check=True, capture_output=True, text=True)
    assert "ppo" in printed.stdout and "optimal" in printed.stdout
