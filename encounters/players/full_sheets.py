"""The released name of `encounters.stage._full_sheets`."""

import sys

from encounters.stage import _full_sheets

sys.modules[__name__] = _full_sheets
