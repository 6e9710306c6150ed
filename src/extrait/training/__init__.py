"""Training models: labels, objectives, recipes and one loop."""

import os

# Torch returns each large tensor's memory to the system, and takes it back at the next step. In
# huge pages that costs little; in small ones, a third of a transformer's training time.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
