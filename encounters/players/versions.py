"""The released name of `encounters.stage._versions`."""

import sys

from encounters.stage import _versions

sys.modules[__name__] = _versions
