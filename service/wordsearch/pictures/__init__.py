"""Reads a word search from a photo, a scan or a screenshot. docs/pictures.md has the method.

Importing this package needs no extra, and neither does `kinds`. Its other modules need the
libraries of the extra `pictures`.
"""

import os

# ONNX Runtime stores a device id and reports to Microsoft, unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
