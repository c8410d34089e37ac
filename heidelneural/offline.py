"""Switch off the telemetry of dependencies. They read these variables when they are imported.

Every process that tags or trains imports the package first, and so this module.
"""

import os

for _name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ.setdefault(_name, "1")
