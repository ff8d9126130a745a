"""The Django project."""

import gc
import os

# Start-up and big queries make many objects and little garbage; by default, Python would look for some every 700.
gc.set_threshold(50_000)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# The models run one sequence on each core; threads inside the libraries would only compete with them.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
