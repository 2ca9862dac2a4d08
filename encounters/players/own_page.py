"""The released name of `encounters.stage._own_page`."""

import sys

from encounters.stage import _own_page

sys.modules[__name__] = _own_page
